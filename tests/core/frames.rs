//! The benchmarks' scenes, made smaller.

use hitmask::{Context, ContextDesc, Query};

use crate::allocator;
use crate::common::{counting, listed};
use crate::scenes::{NAMES, Scene, Stage};
use crate::textbook::Textbook;

#[test]
fn every_scene_has_the_pairs_that_a_test_of_each_pixel_finds() {
    for name in NAMES {
        let (scene, mut poses) = (Scene::new(name, 0.04), Vec::new());
        let (mut stage, mut textbook) = (Stage::new(&scene, Context::default()), Textbook::new(&scene));
        for frame in 0..3 {
            scene.poses(frame, &mut poses);
            let mut ours: Vec<_> =
                listed(stage.play(&poses, &counting())).iter().map(|&(a, b, n)| (a.min(b), a.max(b), n)).collect();
            let mut expected = textbook.play(&poses, usize::MAX);
            ours.sort_unstable();
            expected.sort_unstable();
            assert!(expected.len() > 10, "{name}");
            assert_eq!(ours, expected, "{name}, frame {frame}");
        }
    }
}

#[test]
fn many_pairs_ascend_by_the_order_of_insertion() {
    let (scene, mut poses) = (Scene::new("churn", 0.2), Vec::new());
    let mut stage = Stage::new(&scene, Context::default());
    for frame in 0..5 {
        scene.poses(frame, &mut poses);
        let pairs = stage.play(&poses, &Query::default()).to_vec();
        let order = |sprite| stage.context.sprite_serial(sprite).unwrap();
        assert!(pairs.len() > 2_000 && pairs.iter().all(|pair| order(pair.a) < order(pair.b)));
        assert!(pairs.is_sorted_by_key(|pair| (order(pair.a), order(pair.b))));
    }
}

#[test]
fn steady_frames_allocate_nothing() {
    for (name, threads) in NAMES.map(|name| (name, 1)).into_iter().chain([("asteroids", 2)]) {
        let (scene, mut poses) = (Scene::new(name, 0.05), Vec::new());
        let mut stage = Stage::new(&scene, Context::new(&ContextDesc::default().threads(threads)).unwrap());
        let (mut pairs, mut events) = (Vec::new(), Vec::new());
        // Buffers grow to fit the busiest frame so far, so the frames that count are ones that have been played.
        let allocations = [0; 3].map(|_| {
            let before = allocator::calls();
            for frame in 0..12 {
                scene.poses(frame, &mut poses);
                stage.play(&poses, &counting());
                stage.context.collide_events(&mut events).unwrap();
                stage.context.collide_sprite(stage.sprites[frame], &counting(), &mut pairs).unwrap();
                stage.context.collide_pair(stage.sprites[0], stage.sprites[frame]).unwrap();
            }
            allocator::calls() - before
        });
        assert!(allocations[0] > 0 && allocations[2] == 0, "{name} on {threads} thread(s): {allocations:?}");
    }
}

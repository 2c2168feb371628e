use hitmask::Matrix;

use crate::common::{counting, random_pose};
use crate::scene::{any, random_world};

#[test]
fn a_probe_finds_what_moving_there_would_and_moves_nothing() {
    let (mut found, mut probed, mut expected) = (0, Vec::new(), Vec::new());
    for seed in 0..30 {
        let (mut context, sprites, mut rng) = random_world(seed, 60, 80);
        for &sprite in sprites.iter().step_by(3) {
            context.set_min_pixels(sprite, rng.u32(..40)).unwrap();
            context.set_layers(sprite, rng.u32(1..=3), rng.u32(..3)).unwrap();
        }
        for &sprite in &sprites {
            let (pose, before, mut query) = (random_pose(&mut rng, 80), context.sprite_info(sprite), counting());
            let skewed = rng.bool().then(|| Matrix { c: 0.4, ..pose.into() });
            query.layers_b = rng.u32(..3);
            let filter = any().layers(query.layers_b);
            match skewed {
                Some(matrix) => context.probe_matrix(sprite, matrix, &filter, &mut probed).unwrap(),
                None => context.probe(sprite, pose, &filter, &mut probed).unwrap(),
            }
            assert_eq!(context.sprite_info(sprite), before);
            match skewed {
                Some(matrix) => context.set_matrix(sprite, matrix).unwrap(),
                None => context.set_pose(sprite, pose).unwrap(),
            }
            context.collide_sprite(sprite, &query, &mut expected).unwrap();
            assert_eq!(probed, expected, "seed {seed}");
            found += probed.len();
        }
    }
    assert!(found > 500, "{found}");
}

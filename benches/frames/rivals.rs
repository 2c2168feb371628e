//! Beside other ways to do the same.

use std::hint::black_box;

use hitmask::{Context, Query};

use crate::scenes::{NAMES, Scene, Stage};
use crate::textbook::Textbook;
use crate::{Player, chart, race, report};

/// Against a grid that is rebuilt each frame, with a test of each pixel.
pub fn scenes() {
    let mut bars = Vec::new();
    for (name, counts) in NAMES.map(|name| (name, false)).into_iter().chain([("asteroids", true)]) {
        let (scene, enough) = (Scene::new(name, 1.0), if counts { usize::MAX } else { 1 });
        let mut textbook = Textbook::new(&scene);
        let ours = Player::hitmask(&scene, Context::default(), Query::default().count_pixels(counts));
        let [ours, theirs] = race(15, [ours, Player::new(&scene, |poses| _ = black_box(textbook.play(poses, enough)))]);
        let name = format!("{name}{}", if counts { ", counted" } else { "" });
        let what =
            format!("{name}, {} sprites: {ours:.2} ms, textbook {theirs:.2} ms; times as fast", scene.members.len());
        report(&what, theirs / ours, 1.0..);
        bars.push((name, ours, theirs));
    }
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/frames.svg");
    std::fs::write(path, chart::svg(&bars)).unwrap();
    println!("chart: {path}");
}

/// One move and then one question, 2,000 times. The rival is spared its grid: it scans the boxes, or is given the pair.
pub fn singles() {
    const MOVES: usize = 2_000;
    let (scene, mut poses) = (Scene::new("asteroids", 1.0), Vec::new());
    scene.poses(0, &mut poses);
    for asks_pair in [true, false] {
        let (mut stage, mut textbook) = (Stage::new(&scene, Context::default()), Textbook::new(&scene));
        textbook.play(&poses, 1);
        let pairs: Vec<_> = stage.play(&poses, &Query::default())[..MOVES]
            .iter()
            .map(|it| (it.user_a as usize, it.user_b as usize))
            .collect();
        let Stage { context, sprites, pairs: found, .. } = &mut stage;
        let ours = Player::new(&scene, |poses| {
            for &(a, b) in &pairs {
                context.set_pose(sprites[a], poses[a]).unwrap();
                if asks_pair {
                    black_box(context.collide_pair(sprites[a], sprites[b]).unwrap());
                } else {
                    context.collide_sprite(sprites[a], &Query::default(), found).unwrap();
                }
            }
        });
        let theirs = Player::new(&scene, |poses| {
            for &(a, b) in &pairs {
                textbook.place(a, &poses[a]);
                let near = (0..poses.len()).filter(|&b| a != b && textbook.may_meet(a, b));
                black_box(if asks_pair {
                    textbook.shared(a, b, usize::MAX)
                } else {
                    near.map(|b| textbook.shared(a, b, 1)).sum()
                });
            }
        });
        let [ours, theirs] = race(5, [ours, theirs]).map(|ms| ms * 1e3 / MOVES as f64);
        let call = if asks_pair { "collide_pair" } else { "collide_sprite" };
        report(
            &format!("a move and {call}: {ours:.2} us, textbook {theirs:.2} us; times as fast"),
            theirs / ours,
            1.0..,
        );
    }
}

/// A whole frame, pixels included, against the boxes alone in the `broccoli` crate.
pub fn broccoli() {
    let scene = Scene::new("swarm", 1.0);
    let mut judge = Context::default();
    let solid: Vec<_> = scene.art.iter().map(|art| (art.texture(&mut judge), art.pivot)).collect();
    let solid: Vec<_> =
        solid.iter().map(|&(texture, pivot)| (judge.texture_info(texture).unwrap().solid, pivot)).collect();
    let (mut boxes, mut pairs) = (Vec::new(), Vec::new());
    let theirs = Player::new(&scene, |poses| {
        boxes.clear();
        boxes.extend((0u32..).zip(poses.iter().zip(&scene.members)).map(|(index, (pose, member))| {
            let (solid, pivot) = solid[member.art];
            let (x, y) = ((pose.x - pivot[0]) as i32 + solid.x, (pose.y - pivot[1]) as i32 + solid.y);
            (broccoli::rect(x, x + solid.width as i32 - 1, y, y + solid.height as i32 - 1), index)
        }));
        pairs.clear();
        broccoli::Tree::new(&mut boxes).find_colliding_pairs(|a, b| pairs.push((a.1, b.1)));
        black_box(&pairs);
    });
    let [ours, theirs] = race(31, [Player::hitmask(&scene, Context::default(), Query::default()), theirs]);
    report(
        &format!("swarm: {ours:.2} ms, broccoli's boxes alone {theirs:.2} ms; share of its time"),
        ours / theirs,
        ..=1.0,
    );
}

//! Beside itself: with more sprites, more threads, and over many frames.

use hitmask::{Context, ContextDesc, Query};

use crate::common::{HAS_HEADLESS_GL, counting};
use crate::scenes::{Scene, Stage};
use crate::{Player, median, milliseconds, race, report};

pub fn growth() {
    for (name, times, on_gl) in
        [("swarm", 0.1, false), ("swarm", 1.0, false), ("asteroids", 1.0, false), ("asteroids", 0.2, true)]
    {
        if on_gl && !HAS_HEADLESS_GL {
            println!("{name} on the GL: NOT MEASURED, because there is no headless GL context here");
            continue;
        }
        let scenes = [Scene::new(name, times), Scene::new(name, 10.0 * times)];
        let players = scenes.each_ref().map(|scene| {
            let mut context = Context::default();
            if on_gl {
                context.attach_gl_headless().unwrap();
            }
            Player::hitmask(scene, context, Query::default())
        });
        let ([few, many], sprites) = (race(31, players), scenes[0].members.len());
        let on = if on_gl { "GL" } else { "CPU" };
        report(
            &format!("{name} on the {on}, {sprites} sprites {few:.2} ms, ten times {many:.2} ms; ratio"),
            many / few,
            ..=13.0,
        );
    }
}

pub fn threads() {
    two_cores();
    for (name, times, query, frames, goal) in [
        ("swarm", 1.0, Query::default(), 61, 1.6),
        ("bullets", 1.0, Query::default(), 61, 1.6),
        ("asteroids", 1.0, counting(), 31, 1.6),
        ("asteroids", 0.01, counting(), 1001, 0.91),
    ] {
        let (scene, counted) = (Scene::new(name, times), if query.count_pixels { ", counted" } else { "" });
        let player =
            |threads| Player::hitmask(&scene, Context::new(&ContextDesc::default().threads(threads)).unwrap(), query);
        let ([one, two], sprites) = (race(frames, [player(1), player(2)]), scene.members.len());
        report(
            &format!("{name}{counted}, {sprites} sprites: {one:.3} ms, two threads {two:.3} ms; times as fast"),
            one / two,
            goal..,
        );
    }
}

/// What two threads that share nothing gain on this machine, which is under 2 if its cores are not whole ones.
fn two_cores() {
    let scene = Scene::new("asteroids", 1.0);
    let mut stages = [0; 2].map(|_| Stage::new(&scene, Context::default()));
    let both = Player::new(&scene, |poses| {
        let [first, second] = &mut stages;
        std::thread::scope(|scope| {
            scope.spawn(|| _ = first.play(poses, &counting()));
            second.play(poses, &counting());
        });
    });
    let [one, both] = race(31, [Player::hitmask(&scene, Context::default(), counting()), both]);
    println!("two separate contexts at once do {:.2} times the work of one", 2.0 * one / both);
}

/// A frame's time is the least of three replays, which takes out the machine's spikes and leaves the library's.
pub fn spikes() {
    for (name, times) in [("swarm", 0.1), ("level", 1.0), ("churn", 0.2)] {
        let (scene, mut poses, mut least) = (Scene::new(name, times), Vec::new(), vec![f64::MAX; 1_010]);
        for _ in 0..3 {
            let mut stage = Stage::new(&scene, Context::default());
            for (frame, least) in least.iter_mut().enumerate() {
                scene.poses(frame, &mut poses);
                *least = least.min(milliseconds(|| _ = stage.play(&poses, &Query::default())));
            }
        }
        let steady = least.split_off(10);
        let slowest = steady.iter().copied().fold(0.0, f64::max);
        report(&format!("{name}: the slowest of 1,000 frames over the median"), slowest / median(steady), ..=2.0);
    }
}

//! Whole frames, each figure a ratio of two things measured in this run. Arguments name the parts to run.

#[path = "../../tests/common/allocator.rs"]
mod allocator;
#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/common/scenes.rs"]
mod scenes;
#[path = "../../tests/common/textbook.rs"]
mod textbook;

mod chart;
mod memory;
mod rivals;
mod scaling;

use std::time::Instant;

use hitmask::{Context, Pose, Query};
use scenes::{Scene, Stage};

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

type Play<'a> = dyn FnMut(&[Pose]) + 'a;

/// Something that plays the frames of a scene.
struct Player<'a> {
    scene: &'a Scene,
    play: Box<Play<'a>>,
}

impl<'a> Player<'a> {
    fn new(scene: &'a Scene, play: impl FnMut(&[Pose]) + 'a) -> Self {
        Self { scene, play: Box::new(play) }
    }

    fn hitmask(scene: &'a Scene, context: Context, query: Query) -> Self {
        let mut stage = Stage::new(scene, context);
        Self::new(scene, move |poses| _ = stage.play(poses, &query))
    }
}

/// Each player's median frame in milliseconds. They take turns, so that noise and cold caches fall on all alike.
fn race<const N: usize>(frames: usize, mut players: [Player; N]) -> [f64; N] {
    const WARM_UP: usize = 3;
    let (mut times, mut poses) = ([const { Vec::new() }; N], Vec::new());
    for frame in 0..WARM_UP + frames {
        for (player, times) in players.iter_mut().zip(&mut times) {
            player.scene.poses(frame, &mut poses);
            times.push(milliseconds(|| (player.play)(&poses)));
        }
    }
    times.map(|mut times| median(times.split_off(WARM_UP)))
}

fn report(what: &str, figure: f64, goal: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    println!("{what:<78}{figure:>9.2}   goal {goal:?}{}", if goal.contains(&figure) { "" } else { "   MISSED" });
}

fn main() {
    let parts: [(&str, fn()); 7] = [
        ("scenes", rivals::scenes),
        ("singles", rivals::singles),
        ("broccoli", rivals::broccoli),
        ("growth", scaling::growth),
        ("threads", scaling::threads),
        ("spikes", scaling::spikes),
        ("memory", memory::sprites),
    ];
    let asked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("kernel: {:?}", Context::default().info().kernel);
    for (name, part) in
        parts.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|asked| asked == name))
    {
        println!("\n{name}");
        part();
    }
}

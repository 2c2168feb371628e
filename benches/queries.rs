//! Whether a query's cost depends on what is near it and not on the size of the world.
//!
//! `cargo bench --bench queries` prints each ratio beside its target.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use hitmask::{Context, Filter, Pose, Ray, Result, Sprite, SpriteDesc, TextureDesc};

/// Rounds of each measurement, of which the quickest counts. The two worlds take turns, so noise falls on both.
const ROUNDS: usize = 15;
const QUESTIONS: usize = 20_000;
/// Square pixels of world for each sprite.
const ROOM: f32 = 80.0 * 80.0;

/// Turned bars and discs at a fixed density, and questions spread over all of them.
struct Field {
    context: Context,
    /// A sprite, a point, and a move of 200 pixels.
    questions: Vec<(Sprite, [f32; 2], [f32; 2])>,
}

impl Field {
    fn new(count: usize) -> Result<Self> {
        let (mut context, mut rng) = (Context::default(), Rng::with_seed(1));
        let (side, centred) = ((count as f32 * ROOM).sqrt(), TextureDesc::default().relative_pivot(0.5, 0.5));
        let textures = [context.texture_from_circle(14.0, &centred)?, context.texture_from_rect(36, 10, &centred)?];
        let mut sprites = Vec::new();
        for index in 0..count {
            let pose = Pose::at(rng.f32() * side, rng.f32() * side).angle((index % 2) as f32 * rng.f32() * 7.0);
            sprites.push(context.insert(&SpriteDesc::new(textures[index % 2]).pose(pose))?);
        }
        let question = |_| {
            let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
            (sprites[rng.usize(..count)], [rng.f32() * side, rng.f32() * side], [cos * 200.0, sin * 200.0])
        };
        Ok(Self { context, questions: (0..QUESTIONS).map(question).collect() })
    }

    /// Seconds for one question of a kind.
    fn time(&mut self, kind: Kind) -> Result<f64> {
        let (context, filter, mut hits) = (&mut self.context, Filter::default(), Vec::new());
        let start = Instant::now();
        for &(sprite, [x, y], [dx, dy]) in &self.questions {
            match kind {
                Kind::Point => context.collide_point(x, y, &filter, black_box(&mut hits))?,
                Kind::Ray => _ = black_box(context.ray_cast(Ray::new(x, y, x + dx, y + dy), &filter)?),
                Kind::Sweep => _ = black_box(context.sweep(sprite, dx, dy, &filter)?),
            }
        }
        Ok(start.elapsed().as_secs_f64() / QUESTIONS as f64)
    }
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Point,
    Ray,
    Sweep,
}

/// Prints the least of each of two times, and their ratio.
fn compare(name: &str, target: f64, mut time: impl FnMut() -> Result<[f64; 2]>) -> Result<()> {
    let [mut base, mut other] = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let times = time()?;
        (base, other) = (base.min(times[0]), other.min(times[1]));
    }
    let (ratio, [base, other]) = (other / base, [base, other].map(|seconds| seconds * 1e6));
    let verdict = if ratio <= target { "met" } else { "MISSED" };
    println!("{name:<38} {other:>8.3} us / {base:>9.3} us = {ratio:.4} (target {target}: {verdict})");
    Ok(())
}

fn main() -> Result<()> {
    for few in [1000, 10_000] {
        let (mut small, mut large) = (Field::new(few)?, Field::new(10 * few)?);
        for kind in [Kind::Point, Kind::Ray, Kind::Sweep] {
            let name = format!("{kind:?}, {} / {few} sprites", 10 * few);
            compare(&name, 1.5, || Ok([small.time(kind)?, large.time(kind)?]))?;
        }
    }
    Ok(())
}

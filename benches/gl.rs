//! What GL costs beside the CPU, and what batching saves: `cargo bench --bench gl`. It runs on the headless context.

use std::time::Instant;

use fastrand::Rng;
use hitmask::{Context, Pose, Query, Result, Sprite, SpriteDesc, TextureDesc};

const SPRITES: usize = 2000;
const WORLD_SIDE: f32 = 4000.0;
/// Rounds of each measurement, of which the quickest counts. All take turns, so noise falls on each.
const ROUNDS: usize = 9;

/// Turned discs and bars.
fn field() -> Result<Context> {
    let (mut context, mut rng) = (Context::default(), Rng::with_seed(1));
    let centred = TextureDesc::default().relative_pivot(0.5, 0.5);
    let textures = [context.texture_from_circle(32.0, &centred)?, context.texture_from_rect(100, 20, &centred)?];
    for index in 0..SPRITES {
        let pose = Pose::at(rng.f32() * WORLD_SIDE, rng.f32() * WORLD_SIDE).angle(rng.f32() * 7.0);
        context.insert(&SpriteDesc::new(textures[index % 2]).pose(pose))?;
    }
    Ok(context)
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<()> {
    let (mut cpu, mut gl, mut pairs) = (field()?, field()?, Vec::new());
    let (attach, query) = (milliseconds(|| gl.attach_gl_headless())?, Query::default().count_pixels(true));
    gl.collide_all(&query, &mut pairs)?;
    println!("{}: attached in {attach:.0} ms; {:?}", gl.gl_info().renderer, gl.stats());
    let (a, b): (Vec<Sprite>, Vec<Sprite>) = pairs.iter().map(|pair| (pair.a, pair.b)).unzip();
    let (mut pixels, mut least) = (vec![0; a.len()], [f64::MAX; 4]);
    for _ in 0..ROUNDS {
        let times = [
            milliseconds(|| cpu.collide_all(&query, &mut pairs))?,
            milliseconds(|| gl.collide_all(&query, &mut pairs))?,
            milliseconds(|| gl.collide_pairs(&a, &b, &mut pixels))?,
            milliseconds(|| a.iter().zip(&b).try_for_each(|(&a, &b)| gl.collide_pair(a, b).map(drop)))?,
        ];
        least = std::array::from_fn(|index| least[index].min(times[index]));
    }
    let [on_cpu, on_gl, batched, singly] = least;
    println!("all pairs: CPU {on_cpu:.2} ms, GL {on_gl:.2} ms, {:.1} times the CPU's", on_gl / on_cpu);
    println!("{} given pairs on GL: in one call {batched:.2} ms, in a call each {singly:.2} ms", a.len());
    Ok(())
}

//! What a large terrain costs to make, to dig in and to keep. Each time is a ratio of two from the same run.

#[path = "../tests/common/allocator.rs"]
mod allocator;

use std::hint::black_box;
use std::io::Cursor;
use std::time::Instant;

use hitmask::{Context, Format, Pixels, Query, SpriteDesc, TextureDesc};
use image::{ImageFormat, Rgba, RgbaImage};

const SIDE: u32 = 4096;

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

/// Hills over ground that is full of caves, in flat colours: quick to decode, and with edges in every tile.
fn terrain() -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let is_cave = (x / 37.0).sin() * (y / 29.0).sin() + ((x + y) / 91.0).sin() > 0.9;
        let is_ground = y > 400.0 + 150.0 * (x / 200.0).sin() && !is_cave;
        Rgba(if is_ground { [120, 80, 40, 255] } else { [0; 4] })
    })
}

fn median_seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut time = |_| {
        let start = Instant::now();
        let _kept = black_box(work());
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> = (0..runs).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn report(what: &str, figure: f64, target: f64) {
    println!("{what:<62} {figure:>7.3}  (at most {target}){}", if figure <= target { "" } else { "  MISSED" });
}

fn bytes_kept(width: u32, height: u32) -> f64 {
    let (mut context, desc) = (Context::default(), TextureDesc::default());
    context.texture_from_rect(1, 1, &desc).unwrap();
    let before = allocator::bytes();
    context.texture_from_rect(width, height, &desc).unwrap();
    (allocator::bytes() - before) as f64
}

fn main() {
    let (image, desc, mut png) = (terrain(), TextureDesc::default(), Vec::new());
    image.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).unwrap();
    let pixels = Pixels::new(&image, SIDE, SIDE, Format::Rgba8);
    let decode = median_seconds(9, || image::load_from_memory(&png).unwrap());
    let from_png = median_seconds(9, || Context::default().texture_from_encoded(&png, &desc).unwrap());
    let from_pixels = median_seconds(9, || Context::default().texture_from_pixels(pixels, &desc).unwrap());

    let (mut context, mut rng, mut pairs) = (Context::default(), fastrand::Rng::with_seed(1), Vec::new());
    let textures = [context.texture_from_pixels(pixels, &desc), context.texture_from_circle(40.0, &desc)];
    let [ground, ball] = textures.map(|texture| context.insert(&SpriteDesc::new(texture.unwrap())).unwrap());
    // The dearest crater is one whose tiles a snapshot holds, so that they are copied first.
    let crater = median_seconds(501, || {
        let (x, y) = (rng.f32() * SIDE as f32, 600.0 + rng.f32() * (SIDE - 600) as f32);
        context.take_snapshot().unwrap();
        context.erase_circle(ground, x, y, 30.0).unwrap();
        context.set_position(ball, x - 40.0, y - 40.0).unwrap();
        context.collide_all(&Query::default(), &mut pairs).unwrap();
    });

    let [decode_ms, png_ms, pixels_ms, crater_ms] = [decode, from_png, from_pixels, crater].map(|time| time * 1e3);
    println!("decoding {decode_ms:.1} ms, from PNG {png_ms:.1} ms, from pixels {pixels_ms:.1} ms");
    println!("snapshot, crater and query {crater_ms:.3} ms");
    report("texture from PNG / decoding it alone", from_png / decode, 2.0);
    report("snapshot, crater and query / texture from pixels, in %", 100.0 * crater / from_pixels, 1.0);
    for (width, height) in [(1, 1), (32, 32), (65, 65), (257, 257), (SIDE, SIDE), (34, 16384), (16384, 24)] {
        let per_texel = (bytes_kept(width, height) - 1024.0).max(0.0) / f64::from(width * height);
        report(&format!("bytes a texel beyond 1 KB, {width}x{height}"), per_texel, 1.5);
    }
    println!("thinner: 1x16384 takes {} bytes, 16384x1 takes {}", bytes_kept(1, 16384), bytes_kept(16384, 1));
}

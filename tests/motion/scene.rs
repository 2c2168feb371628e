//! Worlds to move through, and the slow questions that the fast ones are checked by.

use fastrand::Rng;
use hitmask::{Context, ContextDesc, Filter, Pose, Query, Sprite, SpriteDesc, TextureDesc};

use crate::common::{Art, random_pose};

pub fn any() -> Filter {
    Filter::default()
}

pub fn put(context: &mut Context, art: &str, x: f32, y: f32) -> Sprite {
    Art::parse(art).put(context, Pose::at(x, y))
}

pub fn block(context: &mut Context, [x, y]: [f32; 2], width: u32, height: u32) -> Sprite {
    Art::solid(width, height).put(context, Pose::at(x, y))
}

/// A disc with its centre at a point.
pub fn disc(context: &mut Context, [x, y]: [f32; 2], radius: f32) -> Sprite {
    let texture = context.texture_from_circle(radius, &TextureDesc::default().relative_pivot(0.5, 0.5)).unwrap();
    context.insert(&SpriteDesc::new(texture).at(x, y)).unwrap()
}

/// Ground at the origin, 400 pixels a side, that is solid from row `top(column)` down.
pub fn ground(context: &mut Context, top: impl Fn(i32) -> i32) -> Sprite {
    Art::from_fn(400, 400, |x, y| y as i32 >= top(x as i32)).put(context, Pose::default())
}

/// Sprites of all kinds within `spread` of the origin, on layers 1 and 2. The seed also chooses the cells and the
/// kernel, and slots are used again, so that their order is not that of insertion.
pub fn random_world(seed: u64, count: usize, spread: i32) -> (Context, Vec<Sprite>, Rng) {
    let mut rng = Rng::with_seed(seed);
    let desc = ContextDesc::default().cell_size([0, 4, 64][seed as usize % 3]).portable(seed.is_multiple_of(2));
    let mut context = Context::new(&desc).unwrap();
    let early: Vec<_> = (0..count).map(|_| put(&mut context, "#", 0.0, 0.0)).collect();
    context.remove_many(&early).unwrap();
    let mut insert = |index: usize| {
        let texture = Art::random(&mut rng, if index == 0 { 300 } else { 33 }).texture(&mut context);
        let desc = SpriteDesc::new(texture).pose(random_pose(&mut rng, spread)).layers(rng.u32(1..=3));
        context.insert(&desc.user_data(index as u64 + 1)).unwrap()
    };
    let sprites = (0..count).map(&mut insert).collect();
    (context, sprites, rng)
}

/// A whole number, a half or any float, up to `most` either way.
pub fn random_length(rng: &mut Rng, most: i32) -> f32 {
    match rng.u32(..8) {
        0 => 0.0,
        1 | 2 => rng.i32(-most..=most) as f32,
        3 => rng.i32(-2 * most..=2 * most) as f32 / 2.0,
        _ => (rng.f32() * 2.0 - 1.0) * most as f32,
    }
}

pub fn position(context: &Context, sprite: Sprite) -> [f32; 2] {
    let matrix = context.sprite_info(sprite).unwrap().matrix;
    [matrix.x, matrix.y]
}

/// The first sprite on these layers that a sprite collides with if it is really put at a position.
pub fn blocker(context: &mut Context, sprite: Sprite, [x, y]: [f32; 2], layers: u32) -> Option<Sprite> {
    let ([old_x, old_y], mut pairs, mut query) = (position(context, sprite), Vec::new(), Query::default());
    query.layers_b = layers;
    context.set_position(sprite, x, y).unwrap();
    context.collide_sprite(sprite, &query, &mut pairs).unwrap();
    context.set_position(sprite, old_x, old_y).unwrap();
    pairs.first().map(|pair| pair.b)
}

pub fn degrees_between(a: [f32; 2], b: [f32; 2]) -> f32 {
    assert!((a[0].hypot(a[1]) - 1.0).abs() < 1e-6, "{a:?} is not a unit vector");
    (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1]).abs().to_degrees()
}

use hitmask::{Context, Sprite};

use crate::scene::{any, block, blocker, position, random_world};

fn push(context: &mut Context, sprite: Sprite, max_distance: u32) -> Option<[i32; 2]> {
    context.push_out(sprite, max_distance, &any()).unwrap().map(|push| [push.dx, push.dy])
}

#[test]
fn a_push_is_the_first_free_move_in_order_of_length() {
    let mut moves: Vec<[i32; 2]> = (-12..=12).flat_map(|y| (-12..=12).map(move |x| [x, y])).collect();
    moves.sort_by_key(|[x, y]| x * x + y * y);
    let mut seen = [0; 3];
    for seed in 0..40 {
        let (mut context, sprites, mut rng) = random_world(seed, 40, 120);
        for &sprite in &sprites {
            let [x, y] = position(&context, sprite).map(|at| at + rng.f32());
            context.set_position(sprite, x, y).unwrap();
            let (most, layers) = (rng.i32(1..=12), rng.u32(..3));
            let near = moves.iter().filter(|[dx, dy]| dx * dx + dy * dy <= most * most);
            let mut ends = near.map(|&[dx, dy]| (dx, dy, [x + dx as f32, y + dy as f32]));
            let expected = ends.find(|end| blocker(&mut context, sprite, end.2, layers).is_none());
            let found = context.push_out(sprite, most as u32, &any().layers(layers)).unwrap();
            assert_eq!(found.map(|push| (push.dx, push.dy, [push.x, push.y])), expected, "seed {seed}");
            assert_eq!(position(&context, sprite), [x, y]);
            seen[expected.map_or(0, |(dx, dy, _)| 1 + usize::from((dx, dy) != (0, 0)))] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "stuck, free, pushed: {seen:?}");
}

#[test]
fn the_default_distance_is_64() {
    let mut context = Context::default();
    block(&mut context, [0.0, 0.0], 300, 300);
    let dot = block(&mut context, [150.0, 63.0], 1, 1);
    assert_eq!(push(&mut context, dot, 0), Some([0, -64]));
    context.set_position(dot, 150.0, 64.0).unwrap();
    assert_eq!((push(&mut context, dot, 0), push(&mut context, dot, 1024)), (None, Some([0, -65])));
}

#[test]
fn a_push_stays_inside_the_world() {
    let (mut context, edge) = (Context::default(), 16_777_216.0);
    block(&mut context, [edge - 10.0, -50.0], 10, 100);
    let dot = block(&mut context, [edge - 1.0, 0.0], 1, 1);
    assert_eq!(push(&mut context, dot, 0), Some([-10, 0]));
}

//! The coverage rule.

use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use hitmask::{Context, Matrix, Pose, Rect};

use crate::common::{Art, random_pose};

#[test]
fn counts_are_those_of_the_rule() {
    let (mut rng, mut context, mut hits) = (Rng::with_seed(2), Context::default(), 0);
    for round in 0..300 {
        let most = if round % 20 == 0 { 300 } else { 65 };
        let [a, b] = [0; 2].map(|_| (Art::random(&mut rng, most), random_pose(&mut rng, 20)));
        let expected = a.0.coverage(a.1).intersection(&b.0.coverage(b.1)).count() as u64;
        let sprites = [&a, &b].map(|(art, pose)| art.put(&mut context, *pose));
        assert_eq!(context.collide_pair(sprites[0], sprites[1]).unwrap(), expected, "{:?} and {:?}", a.1, b.1);
        hits += usize::from(expected > 0);
    }
    assert!(hits > 50);
}

#[test]
fn a_shift_by_whole_pixels_changes_nothing() {
    let (mut rng, mut context) = (Rng::with_seed(3), Context::default());
    for _ in 0..200 {
        let poses = [0; 2].map(|_| random_pose(&mut rng, 20));
        let [a, b] = poses.map(|pose| Art::random(&mut rng, 129).put(&mut context, pose));
        let before = context.collide_pair(a, b).unwrap();
        let [dx, dy] = [0; 2].map(|_| rng.i32(-65_000..65_000) as f32);
        context.set_poses(&[a, b], &poses.map(|pose| Pose { x: pose.x + dx, y: pose.y + dy, ..pose })).unwrap();
        assert_eq!(context.collide_pair(b, a).unwrap(), before);
    }
}

#[test]
fn many_poses_at_once_place_as_each_alone_does() {
    let (mut rng, mut context) = (Rng::with_seed(4), Context::default());
    let far = |pose: Pose, rng: &mut Rng| pose.angle(pose.angle * [1.0, 1.0, 1.0, 1e3, 1e20][rng.usize(..5)]);
    let poses: Vec<_> = (0..203).map(|_| far(random_pose(&mut rng, 500), &mut rng)).collect();
    let sprites: Vec<_> = poses.iter().map(|&pose| Art::random(&mut rng, 33).put(&mut context, pose)).collect();
    let boxes =
        |context: &Context| sprites.iter().map(|&it| context.sprite_info(it).unwrap().bounds).collect::<Vec<_>>();
    let alone = (boxes(&context), sprites.iter().map(|&it| context.collide_pair(it, it).unwrap()).collect::<Vec<_>>());
    context.set_poses(&sprites, &poses).unwrap();
    let mut pixels = vec![0; sprites.len()];
    context.collide_pairs(&sprites, &sprites, &mut pixels).unwrap();
    assert_eq!((boxes(&context), pixels), alone);
}

#[test]
fn a_matrix_skews() {
    let mut context = Context::default();
    let (skewed, stairs) = (Art::solid(2, 3), Art::parse("##..../..##../....##"));
    let [a, b] = [skewed, stairs].map(|art| art.put(&mut context, Pose::default()));
    context.set_matrix(a, Matrix { a: 1.0, b: 0.0, c: 2.0, d: 1.0, x: -1.0, y: 0.0 }).unwrap();
    assert_eq!([context.collide_pair(a, b).unwrap(), context.collide_pair(a, a).unwrap()], [6, 6]);
}

#[test]
fn nearly_a_quarter_turn_is_one_as_a_pose_and_as_a_matrix() {
    let mut context = Context::default();
    let line = Art::solid(16_384, 1).put(&mut context, Pose::default());
    for (quarters, bounds) in
        [(1.0, Rect::new(-1, 0, 1, 16_384 * 60)), (2.0, Rect::new(-16_384 * 60, -1, 16_384 * 60, 1))]
    {
        let angle = quarters * FRAC_PI_2 + 3e-6;
        context.set_pose(line, Pose::default().angle(angle).scale(60.0, 1.0)).unwrap();
        assert_eq!(context.sprite_info(line).unwrap().bounds, bounds);
        let (sin, cos) = angle.sin_cos();
        context.set_matrix(line, Matrix { a: 60.0 * cos, b: 60.0 * sin, c: -sin, d: cos, x: 0.0, y: 0.0 }).unwrap();
        assert_eq!(context.sprite_info(line).unwrap().bounds, bounds);
    }
    context.set_pose(line, Pose::default().angle(PI + 5e-6).scale(60.0, 1.0)).unwrap();
    assert!(context.sprite_info(line).unwrap().bounds.height > 1);
}

#[test]
fn the_far_end_of_a_long_sprite_is_exact() {
    let mut context = Context::default();
    let stripes = Art::from_fn(16_384, 1, |x, _| x % 2 == 1).put(&mut context, Pose::default());
    let probe = Art::solid(1, 1).put(&mut context, Pose::default());
    for scale in [3.0, 55.0, 63.0] {
        context.set_pose(stripes, Pose::at(0.5, 0.0).scale(scale, 1.0)).unwrap();
        for (x, covered) in
            [(16_383.0 * scale - 1.0, 0), (16_383.0 * scale, 1), (16_384.0 * scale - 1.0, 1), (16_384.0 * scale, 0)]
        {
            context.set_position(probe, x, 0.0).unwrap();
            assert_eq!(context.collide_pair(stripes, probe).unwrap(), covered, "scale {scale}, x {x}");
        }
    }
}

#[test]
fn squeezed_and_empty_sprites_cover_nothing() {
    let mut context = Context::default();
    let bar = Art::solid(4096, 1).put(&mut context, Pose::default());
    for (scale, covered) in [(1.0 / 1024.0, 4), (1.0 / 1025.0, 0), (0.0, 0)] {
        context.set_pose(bar, Pose::default().scale(scale, 1.0)).unwrap();
        assert_eq!(context.collide_pair(bar, bar).unwrap(), covered);
        context.set_matrix(bar, Pose::default().scale(scale, 1.0).into()).unwrap();
        assert_eq!(context.collide_pair(bar, bar).unwrap(), covered);
    }
    let clear = Art::parse("..").put(&mut context, Pose::default().angle(1.0));
    assert_eq!(context.collide_pair(clear, clear).unwrap(), 0);
}

use std::fmt::Debug;

use fastrand::Rng;
use hitmask::ErrorKind::{self, InvalidArgument, InvalidHandle, Limit};
use hitmask::{Context, Matrix, Move, Pose, Ray, RayHit, Result, SlideDesc, SweepHit};

use crate::common::Art;
use crate::scene::{any, block, blocker, position, put};

#[track_caller]
fn assert_refused(result: Result<impl Debug>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{error:?}");
}

#[test]
fn numbers_that_are_not_finite_or_past_a_limit_are_named() {
    let (mut context, desc) = (Context::default(), SlideDesc::default());
    let dot = put(&mut context, "#", 1.0, 2.0);
    for (bad, kind) in
        [(f32::NAN, InvalidArgument), (f32::NEG_INFINITY, InvalidArgument), (2e7, Limit), (f32::MAX, Limit)]
    {
        let (value, pose) = (format!("{bad:?}"), Pose::at(bad, 0.0));
        assert_refused(context.ray_cast(Ray::new(0.0, 0.0, 1.0, bad), &any()), kind, &format!("y1 is {value}"));
        assert_refused(context.ray_cast_all(Ray::new(bad, 0.0, 1.0, 1.0), &any(), &mut Vec::new()), kind, "x0");
        assert_refused(context.sweep(dot, 0.0, bad, &any()), kind, &value);
        assert_refused(context.move_and_slide(dot, bad, 0.0, &desc, &any()), kind, &value);
        assert_refused(context.probe(dot, pose, &any(), &mut Vec::new()), kind, "");
        assert_refused(context.probe_matrix(dot, Matrix::from(pose), &any(), &mut Vec::new()), kind, "");
    }
    assert_refused(context.push_out(dot, 1025, &any()), Limit, "max_distance is 1025; the limit is 1024");
    assert_refused(context.move_and_slide(dot, 0.0, -16_385.0, &desc, &any()), Limit, "the limit is 16384");
    for (desc, kind, words) in [
        (desc.up(1.0, 1.0), InvalidArgument, "up is (1.0, 1.0)"),
        (desc.up(0.0, f32::NAN), InvalidArgument, "up is (0.0, NaN)"),
        (desc.one_way_layers(4), InvalidArgument, "one_way_layers is 0x4"),
        (desc.step_height(257), Limit, "step_height is 257"),
        (desc.push_distance(u32::MAX), Limit, "push_distance is 4294967295"),
    ] {
        assert_refused(context.move_and_slide(dot, 1.0, 1.0, &desc, &any()), kind, words);
    }
    assert_eq!(position(&context, dot), [1.0, 2.0]);
}

#[test]
fn a_stale_sprite_is_refused_wherever_it_is_given() {
    let (mut context, ray) = (Context::default(), Ray::new(0.0, 0.0, 1.0, 1.0));
    let [dot, gone] = [0.0; 2].map(|x| put(&mut context, "#", x, 0.0));
    context.remove(gone).unwrap();
    for (sprite, filter) in [(gone, any()), (dot, any().exclude(gone))] {
        assert_refused(context.ray_cast(ray.exclude(sprite), &filter), InvalidHandle, "");
        assert_refused(context.sweep(sprite, 1.0, 1.0, &filter), InvalidHandle, "");
        assert_refused(context.push_out(sprite, 0, &filter), InvalidHandle, "");
        assert_refused(context.probe(sprite, Pose::default(), &filter, &mut Vec::new()), InvalidHandle, "");
        assert_refused(context.move_and_slide(sprite, 1.0, 1.0, &SlideDesc::default(), &filter), InvalidHandle, "");
    }
    assert_refused(context.collide_contact(dot, gone), InvalidHandle, "");
    assert_refused(context.rays_cast(&[], &any().exclude(gone), &mut []), InvalidHandle, "");
}

#[test]
fn one_bad_element_is_named_and_zeroes_every_answer() {
    let mut context = Context::default();
    let dot = put(&mut context, "#", 0.0, 0.0);
    let (rays, mut hits) = ([1.0, f32::NAN].map(|x| Ray::new(0.0, 0.0, x, 0.0)), [RayHit::default(); 2]);
    assert_refused(context.rays_cast(&rays, &any(), &mut hits), InvalidArgument, "element 1");
    assert_refused(context.rays_cast(&rays[..1], &any(), &mut hits), InvalidArgument, "1 rays but 2");
    assert_eq!(hits, [RayHit::default(); 2]);
    let (moves, mut hits) = ([1.0, 1e9].map(|dx| Move { dx, dy: 0.0 }), [SweepHit::default(); 2]);
    assert_refused(context.sweep_many(&[dot; 2], &moves, &any(), &mut hits), Limit, "element 1");
    assert_refused(context.sweep_many(&[dot], &moves, &any(), &mut hits), InvalidArgument, "1 sprites but 2 moves");
    assert_eq!(hits, [SweepHit::default(); 2]);
}

#[test]
fn extreme_numbers_give_an_answer_or_a_limit() {
    let numbers = [
        0.0,
        1e-42,
        1e-9,
        0.5,
        0.999_999_94,
        1.0,
        37.3,
        16_384.0,
        8_388_607.5,
        16_777_200.0,
        16_777_216.0,
        33_554_400.0,
    ];
    let (mut rng, mut context, mut answered) = (Rng::with_seed(3), Context::default(), 0);
    let hero = Art::solid(3, 3).put(&mut context, Pose::default());
    for corner in [-16_777_216.0, -4.0, 8_388_600.0, 16_777_196.0] {
        block(&mut context, [corner, corner], 20, 20);
    }
    for round in 0..20_000 {
        let [x, y, dx, dy] = [0; 4].map(|_| numbers[rng.usize(..numbers.len())] * if rng.bool() { 1.0 } else { -1.0 });
        let (scale, desc) = ([1.0, 0.0, 0.1, -2.5][round % 4], SlideDesc::default().up(0.0, -1.0).step_height(2));
        let mut ask = || -> Result<()> {
            context.ray_cast(Ray::new(x, y, dx, dy), &any())?;
            context.set_pose(hero, Pose::at(x, y).angle(rng.u32(..2) as f32).scale(scale, scale))?;
            let hit = context.sweep(hero, dx, dy, &any())?;
            assert_eq!(blocker(&mut context, hero, [hit.x, hit.y], 0).is_some(), hit.started_inside == 1);
            let slide = context.move_and_slide(hero, dx % 100.0, dy % 100.0, &desc, &any())?;
            assert_eq!(blocker(&mut context, hero, [slide.x, slide.y], 0).is_some(), slide.is_crushed);
            Ok(())
        };
        match ask() {
            Ok(()) => answered += 1,
            Err(error) => assert_eq!(error.kind(), Limit),
        }
    }
    assert!(answered > 5000, "{answered}");
}

//! Points of impact, sweeps out of overlaps and from pose to pose, and shapes.

use fastrand::Rng;
use hitmask::glam::{Vec2, vec2};
use hitmask::{BodyDesc, Context, ErrorKind, Impact, Matrix, Pose, Ray, Shape, Sprite, SpriteDesc, SweepDesc};

use crate::common::{Art, random_pose};
use crate::level::{CUTS, Level, exact_pose};
use crate::scene::{any, block, random_length, random_world};

fn leaving() -> SweepDesc {
    SweepDesc::default().leave_overlap(true)
}

fn nameless(impact: Option<Impact>) -> Option<(Pose, f32, [Vec2; 3], bool)> {
    impact.map(|it| (it.pose, it.fraction, [it.point, it.normal, it.step], it.started_inside))
}

#[test]
fn the_point_of_impact_is_where_the_two_meet() {
    let mut context = Context::default();
    let (crate_, _) = (block(&mut context, [0.0, 0.0], 9, 9), block(&mut context, [-50.0, 30.0], 100, 5));
    Art::parse("..#/###/..#").put(&mut context, Pose::at(20.0, 6.0));
    let point = |by: Vec2| context.reader().sweep(crate_, by, &any()).unwrap().unwrap().point;
    assert_eq!([point(vec2(40.0, 0.0)), point(vec2(0.0, 40.0))], [vec2(20.0, 7.5), vec2(4.5, 30.0)]);
}

#[test]
fn a_body_leaves_two_overlaps_however_far_apart_they_are() {
    let mut context = Context::default();
    let square = context.texture_from_rect(10, 10, &Default::default()).unwrap();
    let body = context.insert_body(&BodyDesc::default()).unwrap();
    // A bit for each pixel between them would be 125 GB.
    for at in [-3.0, 1e6] {
        context.insert(&SpriteDesc::new(square).at(at, at).body(body)).unwrap();
        block(&mut context, [at - 20.0, at + 8.0], 50, 10);
    }
    let sweep = |by: [f32; 2]| context.reader().sweep_by(body, by, &leaving(), &any()).unwrap();
    assert_eq!([sweep([0.0, -5.0]), sweep([7.5, 0.0])], [None; 2]);
    assert_eq!(sweep([0.0, 5.0]).map(|it| (it.position, it.normal)), Some((Vec2::ZERO, Vec2::NEG_Y)));
}

#[test]
fn an_overlap_blocks_only_the_way_deeper() {
    let mut context = Context::default();
    let hero = block(&mut context, [0.0, -8.0], 10, 10);
    // The floor and the wall are one picture.
    Art::from_fn(100, 40, |x, y| y >= 30 || x >= 80).put(&mut context, Pose::at(-50.0, -30.0));
    let ceiling = block(&mut context, [-50.0, -40.0], 100, 1);
    let sweep = |context: &Context, by: [f32; 2]| context.reader().sweep_by(hero, by, &leaving(), &any()).unwrap();
    let gist = |impact: Option<Impact>| impact.map(|it| (it.position, it.normal, it.started_inside));
    assert!(context.reader().sweep(hero, [0.0, -5.0], &any()).unwrap().unwrap().started_inside);
    assert_eq!([[0.0, -5.0], [-30.5, 0.0], [0.0; 2], [5.0, -5.0]].map(|by| sweep(&context, by)), [None; 4]);
    assert_eq!(gist(sweep(&context, [0.0, 5.0])), Some((vec2(0.0, -8.0), Vec2::NEG_Y, false)));
    assert_eq!(gist(sweep(&context, [50.0, 0.0])), Some((vec2(20.0, -8.0), Vec2::NEG_X, false)));
    assert_eq!(sweep(&context, [0.0, -99.0]).map(|it| (it.sprite, it.position.y)), Some((ceiling, -39.0)));
    // This is met while the overlap as a whole shrinks.
    let speck = block(&mut context, [3.0, -9.0], 1, 1);
    assert_eq!(sweep(&context, [0.0, -5.0]).map(|it| (it.sprite, it.point)), Some((speck, vec2(3.5, -8.0))));
    assert_eq!(context.reader().sweep_by(hero, [2e4, 0.0], &leaving(), &any()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_sweep_out_of_an_overlap_never_ends_deeper_and_is_an_ordinary_one_outside() {
    let mut left = 0;
    for seed in 0..10 {
        let (context, sprites, mut rng) = random_world(seed, 40, 120);
        let mut reader = context.reader();
        for &sprite in &sprites[1..] {
            let (by, matrix) =
                (Vec2::from([0; 2].map(|_| random_length(&mut rng, 30))), context.sprite_info(sprite).unwrap().matrix);
            let (plain, impact) =
                (reader.sweep(sprite, by, &any()).unwrap(), reader.sweep_by(sprite, by, &leaving(), &any()).unwrap());
            if !plain.is_some_and(|it| it.started_inside) {
                assert_eq!(plain, impact);
                continue;
            }
            let Vec2 { x, y } = impact.map_or(vec2(matrix.x, matrix.y) + by, |it| it.position);
            let mut pixels =
                |at| reader.probe_matrix(sprite, at, &any()).unwrap().map(|it| it.pixels).collect::<Vec<_>>();
            let (before, after) = (pixels(matrix).iter().sum(), pixels(Matrix { x, y, ..matrix }).into_iter().max());
            assert!(after.unwrap_or(0) <= before && !impact.is_some_and(|it| it.started_inside), "seed {seed}");
            left += i32::from(after.is_none());
        }
    }
    assert!(left > 10, "{left}");
}

#[test]
fn a_sword_swung_in_three_frames_hits_every_target_as_a_sprite_a_body_or_a_part() {
    for kind in ["sprite", "matrix", "body", "part"] {
        let mut context = Context::default();
        let blade = SpriteDesc::new(Art { pivot: [0.0, 1.0], ..Art::solid(60, 2) }.texture(&mut context));
        let body = context.insert_body(&BodyDesc::default()).unwrap();
        let part = context.insert(&if ["body", "part"].contains(&kind) { blade.body(body) } else { blade }).unwrap();
        let place = |degrees: i32| Vec2::from_angle((degrees as f32).to_radians()) * 55.0;
        let targets: Vec<_> = (0..=120).map(|it| block(&mut context, place(it).floor().into(), 1, 1)).collect();
        let (sword, mut met) = (if kind == "body" { body } else { part }, Vec::new());
        for frame in 1..=3 {
            let (mut reader, pose) = (context.reader(), Pose::default().angle((40.0 * frame as f32).to_radians()));
            let contacts: Vec<_> = reader.sweep_to_all(sword, pose, &any()).unwrap().collect();
            assert!(contacts.is_sorted_by_key(|it| it.fraction) && contacts.iter().all(|it| it.part == part));
            assert!(contacts.iter().all(|it| (vec2(it.point_x, it.point_y).length() - 55.0).abs() < 1.5));
            met.extend(contacts.iter().map(|it| it.sprite));
            drop(reader);
            if kind == "matrix" { context.set_matrix(sword, pose.into()) } else { context.set_pose(sword, pose) }
                .unwrap();
        }
        assert!(targets.iter().all(|it| met.contains(it)), "{kind}");
    }
}

#[test]
fn a_sweep_to_a_pose_meets_what_many_small_probes_meet() {
    let mut stopped = 0;
    for seed in 0..60 {
        let (mut context, _, mut rng) = random_world(seed, 30, 200);
        let (from, mut to) = (random_pose(&mut rng, 200), random_pose(&mut rng, 60));
        (to.x, to.y) = (to.x + from.x, to.y + from.y);
        let sprite = Art::solid(20, 6).put(&mut context, from);
        let mut reader = context.reader();
        let all: Vec<_> = reader.sweep_to_all(sprite, to, &any()).unwrap().collect();
        for share in (0..=300).map(|it| it as f32 / 300.0) {
            let mix = |of: fn(Pose) -> f32| of(from) + (of(to) - of(from)) * share;
            let pose = Pose::at(mix(|it| it.x), mix(|it| it.y)).angle(mix(|it| it.angle));
            let pairs = reader.probe(sprite, pose.scale(mix(|it| it.scale_x), mix(|it| it.scale_y)), &any()).unwrap();
            // A few pixels may be touched between two tests.
            for pair in pairs.filter(|pair| pair.pixels > 8) {
                assert!(all.iter().any(|it| it.sprite == pair.b && it.fraction <= share), "seed {seed}");
            }
        }
        let first = reader.sweep_to(sprite, to, &SweepDesc::default(), &any()).unwrap();
        assert_eq!(first.map(|it| (it.sprite, it.fraction)), all.first().map(|it| (it.sprite, it.fraction)));
        if let Some(impact) = first.filter(|it| !it.started_inside) {
            assert_eq!(reader.probe(sprite, impact.pose, &any()).unwrap().len(), 0);
            assert!(impact.normal.is_normalized() && impact.step.length() <= 0.8, "{impact:?}");
            assert!(reader.collide_circle(impact.point, 0.51, &any().exclude(sprite)).unwrap().len() > 0);
            stopped += 1;
        }
    }
    assert!(stopped > 5, "{stopped}");
}

#[test]
fn a_door_stops_at_a_wall_and_may_swing_out_of_one() {
    let mut context = Context::default();
    let door = Art::solid(40, 2).put(&mut context, Pose::default());
    let floor = block(&mut context, [-99.0, 22.0], 200, 50);
    let swing =
        |context: &Context, angle, desc| context.reader().sweep_to(door, Pose::default().angle(angle), &desc, &any());
    let impact = swing(&context, 1.5, SweepDesc::default()).unwrap().unwrap();
    assert_eq!((impact.sprite, impact.normal, impact.point.y), (floor, Vec2::NEG_Y, 22.0));
    assert!((impact.pose.angle - 0.54).abs() < 0.03, "{impact:?}");
    context.set_pose(door, Pose::default().angle(0.7)).unwrap();
    assert_eq!(swing(&context, 0.0, leaving()).unwrap(), None);
    assert!(swing(&context, 1.5, leaving()).unwrap().is_some_and(|it| it.pose.angle < 0.75));
    assert_eq!(swing(&context, 1e9, leaving()).unwrap_err().kind(), ErrorKind::Limit);
    context.set_matrix(door, Matrix { c: 0.5, ..Pose::default().into() }).unwrap();
    assert_eq!(swing(&context, 0.0, leaving()).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn shapes_hold_the_pixels_that_their_definitions_give() {
    let (mut context, mut rng) = (Context::default(), Rng::with_seed(1));
    let places = (-25..25).flat_map(|y| (-25..25).map(move |x| vec2(x as f32, y as f32)));
    let dots: Vec<_> = places.map(|at| (block(&mut context, at.into(), 1, 1), at + 0.5)).collect();
    let mut reader = context.reader();
    for _ in 0..100 {
        let (centre, angle) = (Vec2::from([0; 2].map(|_| random_length(&mut rng, 5))), rng.f32() * 7.0);
        let [width, height, radius] = [24, 24, 8].map(|most| random_length(&mut rng, most).abs());
        let outside_rect = |at: Vec2| (at.abs() - vec2(width, height) / 2.0).max_element();
        let outside_capsule = |at: Vec2| at.distance(vec2(at.x.clamp(-width / 2.0, width / 2.0), 0.0)) - radius;
        let shapes: [(_, &dyn Fn(Vec2) -> f32); 2] =
            [(Shape::rect(width, height), &outside_rect), (Shape::capsule(width, radius), &outside_capsule)];
        for (shape, outside) in shapes {
            let found: Vec<Sprite> =
                reader.collide_shape(&shape.at(centre).angle(angle), &any()).unwrap().map(|it| it.sprite).collect();
            for &(dot, at) in &dots {
                let outside = outside(Vec2::from_angle(-angle).rotate(at - centre));
                assert!(outside.abs() < 1e-4 || found.contains(&dot) == (outside < 0.0), "{shape:?}, {at}");
            }
        }
        let circle: Vec<_> = reader.collide_circle(centre, radius, &any()).unwrap().collect();
        assert!(reader.collide_shape(&Shape::circle(radius).at(centre).angle(angle), &any()).unwrap().eq(circle));
        let size = (vec2(width, height) * 2.0).round() / 2.0;
        let rect: Vec<_> = reader.collide_rect(centre - size / 2.0, size, &any()).unwrap().collect();
        assert!(
            reader.collide_shape(&Shape::rect(size.x, size.y).at(centre), &any()).unwrap().eq(rect),
            "{centre}, {size}"
        );
    }
    for (shape, kind) in [(Shape::circle(-1.0), ErrorKind::InvalidArgument), (Shape::rect(1e9, 1.0), ErrorKind::Limit)]
    {
        assert_eq!(reader.collide_shape(&shape, &any()).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_cast_ends_free_and_next_to_what_stops_it_and_a_texture_goes_as_its_sprite_does() {
    let mut stopped = 0;
    for seed in 0..60 {
        let (mut context, _, mut rng) = random_world(seed, 40, 200);
        let (texture, pose) = (Art::random(&mut rng, 20).texture(&mut context), random_pose(&mut rng, 200));
        let (by, desc) = (Vec2::from([0; 2].map(|_| random_length(&mut rng, 200))), SweepDesc::default());
        let shapes = [
            Shape::circle(4.3),
            Shape::rect(9.0, 3.5),
            Shape::capsule(12.0, 2.0),
            Shape::texture(texture, pose.scale_x, pose.scale_y),
        ];
        let (mut reader, mut last) = (context.reader(), None);
        for shape in shapes.map(|it| it.at([pose.x, pose.y]).angle(pose.angle)) {
            last = reader.shape_cast(&shape, by, &desc, &any()).unwrap();
            let mut found = |at: Vec2| reader.collide_shape(&shape.at(at), &any()).unwrap().next().map(|it| it.sprite);
            match last {
                None => assert_eq!(found(vec2(pose.x, pose.y) + by), None),
                Some(it) if it.started_inside => assert_eq!(found(it.position), Some(it.sprite)),
                Some(it) => {
                    assert_eq!(
                        (found(it.position), found(it.position + it.step)),
                        (None, Some(it.sprite)),
                        "seed {seed}"
                    );
                    stopped += 1;
                }
            }
        }
        drop(reader);
        let sprite = context.insert(&SpriteDesc::new(texture).pose(pose)).unwrap();
        assert_eq!(nameless(context.reader().sweep(sprite, by, &any()).unwrap()), nameless(last), "seed {seed}");
    }
    assert!(stopped > 30, "{stopped}");
}

#[test]
fn how_a_level_is_cut_up_changes_no_answer() {
    for seed in 0..6 {
        let answers = CUTS.map(|cut| {
            let (mut context, mut rng, mut answers) = (Context::default(), Rng::with_seed(seed), Vec::new());
            let (level, pose) = (Level::random(&mut rng), exact_pose(&mut rng));
            level.build(&mut context, cut, pose);
            let hero = block(&mut context, [0.0; 2], 7, 11);
            for round in 0..60 {
                let [at, by] = [80, 40].map(|most| Vec2::from([0; 2].map(|_| random_length(&mut rng, most))));
                context.set_position(hero, at.x, at.y).unwrap();
                let (mut reader, others, desc) =
                    (context.reader(), any().exclude(hero), leaving().leave_overlap(round % 2 == 0));
                let impacts = [
                    reader.sweep_by(hero, by, &desc, &any()),
                    reader.sweep_to(hero, Pose::from(at + by).angle(2.0), &desc, &any()),
                    reader.shape_cast(&Shape::capsule(6.0, 3.0).at(at), by, &desc, &others),
                ];
                let mut ray = |from: Vec2, by: Vec2| reader.ray_cast(Ray::between(from, from + by), &others).unwrap();
                let bounce =
                    ray(at, by).and_then(|hit| ray(hit.point(), by.reflect(hit.normal().normalize_or(Vec2::X))));
                answers.push((impacts.map(|it| nameless(it.unwrap())), bounce.map(|it| (it.point(), it.normal()))));
            }
            answers
        });
        assert!(answers.iter().all(|it| *it == answers[0]), "seed {seed}");
    }
}

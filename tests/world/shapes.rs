//! Points, rectangles and circles.

use fastrand::Rng;
use hitmask::ErrorKind::{InvalidArgument, InvalidHandle, Limit};
use hitmask::{Context, ContextDesc, Filter, Hit, Pose, Sprite, SpriteDesc, TextureDesc};

use crate::common::Art;
use crate::scene::{PixelSet, Shape, assert_refused, populate, put, text};

fn at_point(context: &mut Context, x: f32, y: f32, filter: &Filter) -> Vec<Hit> {
    let mut hits = vec![Hit::default()];
    context.collide_point(x, y, filter, &mut hits).unwrap();
    hits
}

fn found(context: &mut Context, shape: Shape) -> Vec<Sprite> {
    shape.hits(context, &Filter::default()).iter().map(|hit| hit.sprite).collect()
}

#[test]
fn each_shape_finds_the_sprites_that_cover_its_pixels() {
    let mut hits = 0;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut context = Context::new(&ContextDesc::default().cell_size([0, 4, 64][seed as usize % 3])).unwrap();
        let sprites = populate(&mut context, &mut rng, 40, 150);
        context.set_enabled(sprites[5].0, false).unwrap();
        context.set_min_pixels(sprites[6].0, 1000).unwrap();
        for _ in 0..300 {
            let (layers, excluded) = (rng.u32(..8), rng.usize(..sprites.len()));
            let filter = Filter::default().layers(layers).exclude(sprites[excluded].0);
            let expected = |pixels: PixelSet| -> Vec<Hit> {
                let passes = |&i: &usize| i != 5 && i != excluded && (layers == 0 || layers >> (i % 3) & 1 == 1);
                let hit = |i: usize| Hit { sprite: sprites[i].0, user_data: i as u64 };
                let is_met = |&i: &usize| !sprites[i].1.is_disjoint(&pixels);
                (0..sprites.len()).filter(passes).filter(is_met).map(hit).collect()
            };
            let shape = Shape::random(&mut rng, [0.0; 2], 200.0);
            let got = shape.hits(&mut context, &filter);
            assert_eq!(got, expected(shape.pixels()), "seed {seed}, {shape:?}");
            let (x, y) = (rng.f32() * 300.0 - 150.0, rng.f32() * 300.0 - 150.0);
            assert_eq!(at_point(&mut context, x, y, &filter), expected([(x.floor() as i32, y.floor() as i32)].into()));
            hits += got.len();
        }
    }
    assert!(hits > 500, "only {hits} hits");
}

#[test]
fn a_point_at_negative_coordinates_rounds_down() {
    let mut context = Context::new(&ContextDesc::default().cell_size(16)).unwrap();
    put(&mut context, "#", 0.0, 0.0);
    put(&mut context, "####", -18.0, -17.0);
    let points = [(-0.3, 0.5), (0.5, -0.3), (0.0, 0.0), (1.0, 0.0), (-17.0, -17.0), (-14.01, -16.01), (-14.0, -17.0)];
    assert_eq!(points.map(|(x, y)| at_point(&mut context, x, y, &Filter::default()).len()), [0, 0, 1, 0, 1, 1, 0]);
}

#[test]
fn edges_follow_the_stated_rule() {
    let mut context = Context::default();
    put(&mut context, "#", 0.0, 0.0);
    let mut holds = |shape| found(&mut context, shape).len() == 1;
    assert!(holds(Shape::Rect(0.5, 0.5, 0.01, 0.01)));
    assert!(!holds(Shape::Rect(-0.5, 0.0, 1.0, 1.0)) && !holds(Shape::Rect(0.0, -0.5, 1.0, 1.0)));
    assert!(!holds(Shape::Rect(0.5, 0.5, 0.0, 0.0)));
    assert!(holds(Shape::Circle(3.5, 4.5, 5.0)) && holds(Shape::Circle(-2.5, -3.5, 5.0)));
    assert!(!holds(Shape::Circle(3.5, 4.5, 4.999)));
    assert!(holds(Shape::Circle(0.5, 0.5, 0.0)) && !holds(Shape::Circle(0.4, 0.5, 0.0)));
}

#[test]
fn a_shape_that_holds_the_whole_world_finds_every_sprite_in_order() {
    let mut context = Context::new(&ContextDesc::default().cell_size(1)).unwrap();
    let (edge, most) = (16_777_216.0, f32::MAX);
    let gone = put(&mut context, "#", 0.0, 0.0);
    let mut all = vec![put(&mut context, "#", -edge, -edge), put(&mut context, "#", edge - 1.0, edge - 1.0)];
    context.remove(gone).unwrap();
    all.push(put(&mut context, ".#", 0.0, 0.0));
    put(&mut context, "..", 0.0, 0.0);
    assert_eq!(found(&mut context, Shape::Rect(-edge, -edge, 2.0 * edge, 2.0 * edge)), all);
    assert_eq!(found(&mut context, Shape::Rect(-1e30, -1e30, most, most)), all);
    assert_eq!(found(&mut context, Shape::Circle(0.0, 0.0, most)), all);
    assert_eq!(found(&mut context, Shape::Circle(0.0, 0.0, edge)), all[2..]);
    for far in [Shape::Rect(most, -most, most, 1.0), Shape::Circle(most, most, most), Shape::Circle(-most, 0.0, 1.0)] {
        assert_eq!(found(&mut context, far), []);
    }
    assert_eq!(at_point(&mut context, most, -most, &Filter::default()), []);
}

#[test]
fn a_huge_circle_fits_inside_a_huge_turned_frame() {
    let mut context = Context::default();
    let art = Art { pivot: [1.5; 2], ..Art::parse("###/#.#/###") };
    let frame = art.put(&mut context, Pose::at(0.0, 0.0).angle(0.5).scale(7000.0, 7000.0));
    assert_eq!(found(&mut context, Shape::Circle(0.0, 0.0, 3499.0)), []);
    assert_eq!(found(&mut context, Shape::Circle(0.0, 0.0, 3501.0)), [frame]);
}

#[test]
fn bad_shapes_and_filters_are_refused() {
    let (mut context, any, hits) = (Context::default(), Filter::default(), &mut Vec::new());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_refused(context.collide_point(bad, 0.0, &any, hits), InvalidArgument, "(x, y)");
        assert_refused(context.collide_rect(0.0, bad, 1.0, 1.0, &any, hits), InvalidArgument, "(x, y)");
        assert_refused(context.collide_circle(bad, 0.0, 1.0, &any, hits), InvalidArgument, "(x, y)");
    }
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        assert_refused(context.collide_rect(0.0, 0.0, bad, 1.0, &any, hits), InvalidArgument, "width");
        assert_refused(context.collide_rect(0.0, 0.0, 1.0, bad, &any, hits), InvalidArgument, "height");
        assert_refused(context.collide_circle(0.0, 0.0, bad, &any, hits), InvalidArgument, "radius");
        assert_refused(context.texture_from_circle(bad, &TextureDesc::default()), InvalidArgument, "radius");
    }
    let gone = put(&mut context, "#", 0.0, 0.0);
    context.remove(gone).unwrap();
    assert_refused(context.collide_point(0.0, 0.0, &any.exclude(gone), hits), InvalidHandle, "stale");
    let desc = TextureDesc::default();
    assert_refused(context.texture_from_circle(0.0, &desc), InvalidArgument, "radius");
    assert_refused(context.texture_from_circle(8192.5, &desc), Limit, "8192");
    assert_refused(context.texture_from_rect(0, 4, &desc), InvalidArgument, "0x4");
    assert_refused(context.texture_from_rect(4, u32::MAX, &desc), Limit, "16384");
}

#[test]
fn small_shapes_make_these_textures() {
    let (mut context, desc) = (Context::default(), TextureDesc::default());
    let circles = [(1e-30, "#"), (0.7, "#"), (0.75, "##/##"), (1.25, ".#./###/.#."), (2.0, ".##./####/####/.##.")];
    for (radius, expected) in circles {
        let circle = context.texture_from_circle(radius, &desc).unwrap();
        assert_eq!(text(&context, circle), expected, "radius {radius}");
    }
    let rect = context.texture_from_rect(3, 2, &desc).unwrap();
    assert_eq!(text(&context, rect), "###/###");
}

#[test]
fn a_shape_as_a_texture_covers_the_pixels_that_it_holds_as_a_query() {
    let (mut context, centred) = (Context::default(), TextureDesc::default().relative_pivot(0.5, 0.5));
    for (radius, centre) in [(1.5, 0.5), (32.0, 0.0), (32.5, 0.5), (69.9, 0.0)] {
        let circle = context.texture_from_circle(radius, &centred).unwrap();
        let covered = crate::scene::read(&context, circle).coverage(Pose::at(centre, centre));
        assert_eq!(covered, Shape::Circle(centre, centre, radius).pixels());
    }
    let rect = context.texture_from_rect(321, 257, &centred).unwrap();
    let sprite = context.insert(&SpriteDesc::new(rect)).unwrap();
    assert_eq!(context.collide_pair(sprite, sprite).unwrap(), 321 * 257);
}

#[test]
fn a_filter_for_nothing_passes_no_sprite() {
    let (mut context, mut hits) = (hitmask::Context::new(&Default::default()).unwrap(), Vec::new());
    let texture = context.texture_from_rect(2, 2, &Default::default()).unwrap();
    context.insert(&hitmask::SpriteDesc::new(texture)).unwrap();
    for (nothing, found) in [(false, 1), (true, 0)] {
        context.collide_point(0.5, 0.5, &Filter::default().nothing(nothing), &mut hits).unwrap();
        assert_eq!(hits.len(), found);
    }
}

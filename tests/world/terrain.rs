//! Edits.

use std::collections::BTreeSet;

use fastrand::Rng;
use hitmask::ErrorKind::{InvalidArgument, InvalidHandle};
use hitmask::{Context, Filter, Format, Matrix, Pixels, Pose, Rect, SpriteDesc, TextureDesc};

use crate::common::{Art, all_pairs, counting, random_pose};
use crate::scene::{PixelSet, Shape, assert_refused, hits_pixel, on_both_back_ends, put, read, text, texture_of};

/// The picture after an edit, by the rule: the texels that the pixels sample, and those whose centres are in them.
fn painted(art: &Art, pose: Pose, pixels: &PixelSet, fills: bool) -> Art {
    let Matrix { a, b, c, d, x, y } = pose.into();
    let [a, b, c, d, x, y, pivot_x, pivot_y] = [a, b, c, d, x, y, art.pivot[0], art.pivot[1]].map(f64::from);
    let (hair, det) = (1.0 / 1024.0, a * d - b * c);
    let sample = |&(i, j): &(i32, i32)| {
        let (dx, dy) = (f64::from(i) + 0.5 + hair - x, f64::from(j) + 0.5 + hair - y);
        [(d * dx - c * dy) / det + pivot_x, (a * dy - b * dx) / det + pivot_y].map(|n| n.floor() as i64)
    };
    let sampled: BTreeSet<_> = pixels.iter().map(sample).collect();
    let is_solid = |column: u32, row: u32| {
        let (u, v) = (f64::from(column) + 0.5 - pivot_x, f64::from(row) + 0.5 - pivot_y);
        let centre = ((a * u + c * v + x - hair).floor() as i32, (b * u + d * v + y - hair).floor() as i32);
        let is_under = sampled.contains(&[column.into(), row.into()]) || pixels.contains(&centre);
        if is_under { fills } else { art.is_solid(column.into(), row.into()) }
    };
    Art { pivot: art.pivot, ..Art::from_fn(art.width, art.height, is_solid) }
}

/// The least rectangle around the texels that differ.
fn difference(old: &Art, new: &Art) -> Rect {
    let places = || (0..old.width * old.height).filter(|&i| old.alpha[i as usize] != new.alpha[i as usize]);
    let span = |of: &dyn Fn(u32) -> u32| Some((places().map(of).min()?, places().map(of).max()? + 1));
    let spans = span(&|i| i % old.width).zip(span(&|i| i / old.width));
    spans.map_or(Rect::default(), |((x0, x1), (y0, y1))| Rect::new(x0 as i32, y0 as i32, x1 - x0, y1 - y0))
}

#[test]
fn an_edit_changes_the_texels_under_it_and_no_other() {
    let mut changes = 0;
    for seed in 0..400 {
        let (mut rng, mut context) = (Rng::with_seed(seed), Context::default());
        let (mut art, pose) = (Art::random(&mut rng, 300), random_pose(&mut rng, 20));
        let ground = art.put(&mut context, pose);
        for _ in 0..6 {
            let fills = rng.bool();
            let (changed, pixels) = if rng.u32(..3) == 0 {
                let (brush_art, brush_pose) = (Art::random(&mut rng, 65), random_pose(&mut rng, 40));
                let brush = brush_art.put(&mut context, brush_pose);
                context.set_enabled(brush, false).unwrap();
                let changed =
                    if fills { context.fill_sprite(ground, brush) } else { context.erase_sprite(ground, brush) };
                assert!(fills || context.collide_pair(ground, brush).unwrap() == 0);
                (changed.unwrap(), brush_art.coverage(brush_pose))
            } else {
                let shape = Shape::random(&mut rng, [pose.x, pose.y], 30.0);
                let changed = shape.paint(&mut context, ground, fills).unwrap();
                assert!(fills || shape.hits(&mut context, &Filter::default()).is_empty());
                (changed, shape.pixels())
            };
            let (expected, got) = (painted(&art, pose, &pixels, fills), read(&context, texture_of(&context, ground)));
            assert_eq!(difference(&expected, &got), Rect::default(), "seed {seed}, {pose:?}");
            assert_eq!(changed, difference(&art, &expected), "seed {seed}");
            changes += u32::from(changed.width > 0);
            art = expected;
        }
    }
    assert!(changes > 200, "only {changes} edits changed anything");
}

#[test]
fn an_edited_texture_collides_as_a_new_one_with_its_texels_does() {
    on_both_back_ends(|context| {
        let mut rng = Rng::with_seed(3);
        let island = Art::from_fn(600, 300, |x, y| (200..300).contains(&x) && (100..200).contains(&y));
        let ground = island.put(context, Pose::at(-300.0, -150.0));
        let texture = texture_of(context, ground);
        let twin = SpriteDesc::new(texture).pose(Pose::at(200.0, -300.0).angle(1.0).scale(0.8, 1.1)).user_data(1);
        context.insert(&twin).unwrap();
        for index in 2..80 {
            let sprite = Art::random(&mut rng, 129).put(context, random_pose(&mut rng, 150));
            context.set_user_data(sprite, index).unwrap();
        }
        let mut sprites = Vec::new();
        context.sprites(&mut sprites).unwrap();
        let mut answers = BTreeSet::new();
        for _ in 0..70 {
            Shape::random(&mut rng, [0.0; 2], 150.0).paint(context, ground, rng.u32(..3) > 0).unwrap();
            let mut fresh = Context::default();
            for &sprite in &sprites {
                let info = context.sprite_info(sprite).unwrap();
                let copy = read(context, info.texture).put(&mut fresh, info.pose.unwrap());
                fresh.set_user_data(copy, info.user_data).unwrap();
            }
            let pairs = all_pairs(context, counting());
            assert_eq!(pairs, all_pairs(&mut fresh, counting()));
            answers.insert(pairs);
        }
        assert!(answers.len() > 15);
    });
}

#[test]
fn erasing_at_a_negative_offset_leaves_nothing() {
    on_both_back_ends(|context| {
        let (ground, brush) = (put(context, "#.#", 0.0, 0.0), put(context, ".#.#", -1.0, 0.0));
        assert_eq!(context.collide_pair(ground, brush).unwrap(), 2);
        assert_eq!(context.erase_sprite(ground, brush).unwrap(), Rect::new(0, 0, 3, 1));
        assert_eq!(text(context, texture_of(context, ground)), "...");
        assert_eq!(context.collide_pair(ground, ground).unwrap(), 0);
        assert_eq!(all_pairs(context, counting()), []);
    });
}

#[test]
fn filling_an_empty_texture_brings_all_its_sprites_to_life() {
    on_both_back_ends(|context| {
        let first = put(context, "..../....", 0.0, 0.0);
        let desc = SpriteDesc::new(texture_of(context, first));
        let second = context.insert(&desc.at(100.0, 0.0)).unwrap();
        let disabled = context.insert(&desc.at(200.0, 0.0).enabled(false)).unwrap();
        for x in [2.0, 102.0, 202.0] {
            put(context, "#", x, 1.0);
        }
        assert_eq!(all_pairs(context, counting()).len(), 0);
        assert_eq!(context.fill_rect(second, 102.0, 1.0, 50.0, 50.0).unwrap(), Rect::new(2, 1, 2, 1));
        assert_eq!(all_pairs(context, counting()).len(), 2);
        context.set_enabled(disabled, true).unwrap();
        assert_eq!(all_pairs(context, counting()).len(), 3);
    });
}

#[test]
fn a_clone_and_a_query_in_flight_keep_the_texels_that_they_had() {
    on_both_back_ends(|context| {
        let ground = Art { pivot: [5.0, 0.0], ..Art::solid(600, 4) }.put(context, Pose::at(5.0, 0.0));
        let clone = context.clone_texture(texture_of(context, ground)).unwrap();
        let copy = context.insert(&SpriteDesc::new(clone).at(5.0, 0.0)).unwrap();
        let (ticket, mut pairs) = (context.submit_all(&counting()).unwrap(), Vec::new());
        context.erase_rect(ground, 250.0, 0.0, 10.0, 4.0).unwrap();
        context.erase_rect(copy, 0.0, 0.0, 1.0, 4.0).unwrap();
        context.collect(ticket, &mut pairs).unwrap();
        assert_eq!(pairs[0].pixels, 2400);
        assert_eq!(all_pairs(context, counting()), [(0, 0, 2356)]);
        assert!(hits_pixel(context, copy, 255.0, 0.0) && hits_pixel(context, ground, 0.0, 0.0));
    });
}

#[test]
fn a_sprite_can_erase_its_own_texture() {
    let mut context = Context::default();
    let ground = put(&mut context, "####", 0.0, 0.0);
    let texture = texture_of(&context, ground);
    let brush = context.insert(&SpriteDesc::new(texture).at(1.0, 0.0)).unwrap();
    context.erase_sprite(ground, brush).unwrap();
    assert_eq!(text(&context, texture), "#...");
    context.erase_sprite(ground, ground).unwrap();
    assert_eq!(text(&context, texture), "....");
}

#[test]
fn extreme_poses_and_shapes_are_edited_too() {
    let mut context = Context::default();
    let skewed = Matrix { a: 300.0, b: 299.0, c: 299.0, d: 300.0, x: 0.0, y: 0.0 };
    let huge = Pose::at(-1e7, 1e7).angle(0.5).scale(500.0, 500.0);
    for matrix in [skewed, huge.into(), Pose::at(0.5, 0.5).scale(0.001, 0.001).into()] {
        let ground = Art::solid(40, 40).put(&mut context, Pose::default());
        context.set_matrix(ground, matrix).unwrap();
        assert_eq!(context.erase_circle(ground, 0.0, 0.0, f32::MAX).unwrap(), Rect::new(0, 0, 40, 40));
        assert_eq!(context.collide_pair(ground, ground).unwrap(), 0);
        assert_eq!(context.fill_rect(ground, f32::MAX, 0.0, f32::MAX, 1.0).unwrap(), Rect::default());
    }
    let flat = Art::solid(4, 4).put(&mut context, Pose::default().scale(0.0, 1.0));
    let plain = put(&mut context, "#", 0.0, 0.0);
    assert_eq!(context.erase_circle(flat, 0.0, 0.0, 10.0).unwrap(), Rect::default());
    assert_eq!(context.erase_sprite(plain, flat).unwrap(), Rect::default());
}

#[test]
fn a_region_is_replaced_and_read_back() {
    let (mut rng, mut context) = (Rng::with_seed(5), Context::default());
    let mut art = Art::from_fn(700, 620, |_, _| false);
    let texture = art.texture(&mut context);
    for _ in 0..25 {
        let patch = Art::random(&mut rng, 600);
        let (x, y) = (rng.u32(..=art.width - patch.width), rng.u32(..=art.height - patch.height));
        let region = Rect::new(x as i32, y as i32, patch.width, patch.height);
        let mut expected = art.clone();
        for (row, texels) in (y..).zip(patch.alpha.chunks(patch.width as usize)) {
            expected.alpha[(row * art.width + x) as usize..][..texels.len()].copy_from_slice(texels);
        }
        let changed = context.replace_texels(texture, region.x, region.y, patch.pixels()).unwrap();
        assert_eq!(changed, difference(&art, &expected));
        assert!(read(&context, texture).alpha == expected.alpha);
        let mut alpha = vec![7; patch.alpha.len()];
        context.read_texels(texture, Some(region), &mut alpha).unwrap();
        assert!(alpha == patch.alpha);
        art = expected;
    }
}

#[test]
fn replacing_goes_by_the_options_of_the_texture() {
    let mut context = Context::default();
    let desc = TextureDesc::default().alpha_threshold(10).color_key([255, 0, 255]);
    let original = context.texture_from_rect(3, 2, &desc).unwrap();
    let texture = context.clone_texture(original).unwrap();
    let rgba = [0, 0, 0, 10, 0, 0, 0, 9, 255, 0, 255, 255];
    context.replace_texels(texture, 0, 0, Pixels::new(&rgba, 3, 1, Format::Rgba8)).unwrap();
    context.replace_texels(texture, 1, 1, Pixels::new(&[9, 10], 2, 1, Format::A8)).unwrap();
    assert_eq!([texture, original].map(|each| text(&context, each)), ["#../#.#", "###/###"]);
}

#[test]
fn a_bad_edit_is_refused_and_changes_nothing() {
    let mut context = Context::default();
    let (ground, gone) = (put(&mut context, "##/##", 0.0, 0.0), put(&mut context, "#", 0.0, 0.0));
    let (texture, blank) = (texture_of(&context, ground), Art::parse(".."));
    context.remove(gone).unwrap();
    assert_refused(context.erase_circle(ground, 0.0, 0.0, -1.0), InvalidArgument, "radius is -1");
    assert_refused(context.fill_rect(ground, f32::NAN, 0.0, 1.0, 1.0), InvalidArgument, "NaN");
    assert_refused(context.erase_sprite(ground, gone), InvalidHandle, "stale");
    assert_refused(context.erase_sprite(gone, ground), InvalidHandle, "stale");
    for (x, y) in [(1, 0), (-1, 0), (0, 2), (i32::MAX, 0), (0, i32::MIN)] {
        assert_refused(context.replace_texels(texture, x, y, blank.pixels()), InvalidArgument, "inside the texture");
    }
    let too_wide = Some(Rect::new(1, 0, u32::MAX, 1));
    assert_refused(context.read_texels(texture, too_wide, &mut [0; 4]), InvalidArgument, "inside the texture");
    assert_refused(context.read_texels(texture, None, &mut [0; 3]), InvalidArgument, "take 4 bytes");
    context.read_texels(texture, Some(Rect::default()), &mut []).unwrap();
    assert_eq!(text(&context, texture), "##/##");
}

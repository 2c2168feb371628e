//! Regions and sheets.

use fastrand::Rng;
use hitmask::ErrorKind::{InvalidArgument, Limit};
use hitmask::{Context, Pose, Rect, Region, Sheet, SpriteDesc, TextureDesc, Turn};

use crate::common::Art;
use crate::scene::{assert_refused, hits_pixel, on_both_back_ends, read, text};

#[test]
fn a_neighbour_in_the_atlas_never_leaks_in() {
    on_both_back_ends(|context| {
        let (atlas, mut frames) = (Art::parse("#.##").texture(context), Vec::new());
        context.textures_from_sheet(atlas, &Sheet::new(2, 1), &TextureDesc::default(), &mut frames).unwrap();
        context.remove_texture(atlas).unwrap();
        let [first, second] = [0, 1].map(|index| context.insert(&SpriteDesc::new(frames[index])).unwrap());
        assert_eq!([0.0, 1.0, 2.0].map(|x| hits_pixel(context, first, x, 0.0)), [true, false, false]);
        assert_eq!([-1.0, 1.0, 2.0].map(|x| hits_pixel(context, second, x, 0.0)), [false, true, false]);
    });
}

#[test]
fn a_trimmed_frame_keeps_its_place_also_when_mirrored() {
    on_both_back_ends(|context| {
        let atlas = Art::parse("####/####/##.#").texture(context);
        let region = Region::new(Rect::new(1, 1, 2, 2)).trimmed(2, 1, 5, 4);
        let frame = context.texture_from_region(atlas, &region, &TextureDesc::default()).unwrap();
        assert_eq!(text(context, frame), "...../..##./..#../.....");
        let sprite = context.insert(&SpriteDesc::new(frame).at(10.0, 10.0)).unwrap();
        let pixels = [(13.0, 11.0), (12.0, 12.0), (10.0, 10.0)];
        assert_eq!(pixels.map(|(x, y)| hits_pixel(context, sprite, x, y)), [true, true, false]);
        context.set_pose(sprite, Pose::at(10.0, 10.0).scale(-1.0, 1.0)).unwrap();
        assert_eq!([11.0, 12.0].map(|y| hits_pixel(context, sprite, 6.0, y)), [true, false]);
    });
}

#[test]
fn a_turned_frame_is_turned_back() {
    let mut context = Context::default();
    for (packed, turn) in [("##/.#/.#", Turn::Clockwise), ("#./#./##", Turn::Counterclockwise)] {
        let (atlas, region) = (Art::parse(packed).texture(&mut context), Region::new(Rect::new(0, 0, 2, 3)).turn(turn));
        let frame = context.texture_from_region(atlas, &region, &TextureDesc::default()).unwrap();
        assert_eq!(text(&context, frame), "###/#..");
    }
}

#[test]
fn any_packed_frame_comes_back_as_it_was() {
    let clockwise =
        |art: &Art| Art::from_fn(art.height, art.width, |x, y| art.is_solid(y.into(), (art.height - 1 - x).into()));
    let (mut rng, mut context) = (Rng::with_seed(1), Context::default());
    for _ in 0..60 {
        let frame = Art::random(&mut rng, 300);
        let (turn, packed) = match rng.u32(..3) {
            0 => (Turn::None, frame.clone()),
            1 => (Turn::Clockwise, clockwise(&frame)),
            _ => (Turn::Counterclockwise, clockwise(&clockwise(&clockwise(&frame)))),
        };
        let [x, y, left, top, after] = [300, 300, 100, 100, 70].map(|most| rng.u32(..most));
        let atlas = Art::from_fn(x + packed.width + after, y + packed.height + after, |i, j| {
            let (u, v) = (i.wrapping_sub(x), j.wrapping_sub(y));
            u >= packed.width || v >= packed.height || packed.is_solid(u.into(), v.into())
        });
        let (width, height) = (left + frame.width + after, top + frame.height);
        let region = Region::new(Rect::new(x as i32, y as i32, packed.width, packed.height)).turn(turn);
        let (atlas, desc) = (atlas.texture(&mut context), TextureDesc::default().relative_pivot(0.5, 1.0));
        let cut = context.texture_from_region(atlas, &region.trimmed(left, top, width, 0), &desc).unwrap();
        let from = |at: u32, offset: u32| i64::from(at) - i64::from(offset);
        let expected = Art::from_fn(width, height, |i, j| frame.is_solid(from(i, left), from(j, top)));
        let got = read(&context, cut);
        assert_eq!((got.width, got.pivot), (width, [width as f32 / 2.0, height as f32]));
        assert!(got.alpha == expected.alpha, "{region:?}");
    }
}

#[test]
fn a_sheet_skips_its_margin_and_spacing() {
    let mut context = Context::default();
    let atlas = Art::parse("########/########/##.#.###/#..#####/########").texture(&mut context);
    let (sheet, mut frames) = (Sheet::new(2, 1).margin(1, 2).spacing(1, 0), vec![atlas]);
    for (count, expected) in [(0, &["#.", ".#", "..", "##", "##", "##"][..]), (3, &["#.", ".#", ".."])] {
        context.textures_from_sheet(atlas, &sheet.count(count), &TextureDesc::default(), &mut frames).unwrap();
        assert_eq!(frames.iter().map(|&frame| text(&context, frame)).collect::<Vec<_>>(), expected);
    }
    context
        .textures_from_sheet(atlas, &sheet.spacing(u32::MAX, u32::MAX), &TextureDesc::default(), &mut frames)
        .unwrap();
    assert_eq!(frames.len(), 1);
}

#[test]
fn bad_regions_and_sheets_make_no_texture() {
    let (mut context, desc) = (Context::default(), TextureDesc::default());
    let (atlas, whole) = (Art::solid(8, 4).texture(&mut context), Region::new(Rect::new(0, 0, 8, 4)));
    let mut cut = |region: Region, desc: TextureDesc| context.texture_from_region(atlas, &region, &desc);
    for rect in [Rect::new(-1, 0, 2, 2), Rect::new(7, 0, 2, 2), Rect::new(0, i32::MAX, 1, u32::MAX)] {
        assert_refused(cut(Region::new(rect), desc), InvalidArgument, "inside the texture, which is 8x4");
    }
    assert_refused(cut(Region::new(Rect::default()), desc), InvalidArgument, "0x0");
    assert_refused(cut(whole.trimmed(1, 0, 8, 4), desc), InvalidArgument, "untrimmed");
    assert_refused(cut(whole.turn(Turn::Clockwise).trimmed(0, 0, 8, 4), desc), InvalidArgument, "4x8");
    assert_refused(cut(whole.trimmed(u32::MAX, 0, 0, 0), desc), Limit, "16384");
    assert_refused(cut(whole, desc.alpha_threshold(1)), InvalidArgument, "source");
    assert_refused(cut(whole, desc.color_key([0; 3])), InvalidArgument, "source");
    let mut cut = |sheet: Sheet, desc: TextureDesc| context.textures_from_sheet(atlas, &sheet, &desc, &mut Vec::new());
    assert_refused(cut(Sheet::new(0, 1), desc), InvalidArgument, "0x1");
    assert_refused(cut(Sheet::new(9, 1), desc), InvalidArgument, "holds 0");
    assert_refused(cut(Sheet::new(1, 1).margin(u32::MAX, 0), desc), InvalidArgument, "holds 0");
    assert_refused(cut(Sheet::new(4, 2).count(5), desc), InvalidArgument, "holds 4");
    assert_refused(cut(Sheet::new(4, 2), desc.pivot(f32::NAN, 0.0)), InvalidArgument, "pivot");
    assert_eq!(context.info().textures, 1);
}

#[test]
fn a_sheet_of_more_frames_than_a_context_holds_is_refused() {
    let (mut context, desc) = (Context::default(), TextureDesc::default());
    let atlas = context.texture_from_rect(4096, 4096, &desc).unwrap();
    assert_refused(context.textures_from_sheet(atlas, &Sheet::new(1, 1), &desc, &mut Vec::new()), Limit, "16777216");
}

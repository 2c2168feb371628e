//! Pictures of the world.

use fastrand::Rng;
use hitmask::ErrorKind::{InvalidArgument, Limit};
use hitmask::{Context, ContextDesc, Filter, Rect, ViewDesc};

use crate::scene::{assert_refused, populate, put};

/// Rows that end in `/`: `#` is covered, `X` shared, `b` a box and `+` a cell's edge.
fn drawn(context: &mut Context, desc: ViewDesc, filter: Filter) -> String {
    let [width, height] = if desc.size == [0; 2] { [desc.area.width, desc.area.height] } else { desc.size };
    let mut rgba = vec![7; (4 * width * height) as usize];
    context.draw(&desc, &filter, &mut rgba).unwrap();
    let letter = |color: &[u8]| match color {
        [0, 0, 0, 0] => '.',
        [128, 160, 192, 255] => '#',
        [255, 48, 48, 255] => 'X',
        [48, 208, 80, 255] => 'b',
        [128, 128, 128, 96] => '+',
        other => panic!("{other:?} is not a documented colour"),
    };
    rgba.chunks(4 * width as usize).flat_map(|row| row.chunks(4).map(letter).chain(['/'])).collect()
}

#[test]
fn each_pixel_shows_how_many_sprites_cover_it_at_any_zoom() {
    let (mut rng, mut context) = (Rng::with_seed(4), Context::default());
    let sprites = populate(&mut context, &mut rng, 60, 60);
    for (width, height) in [(200, 150), (400, 300), (67, 31), (333, 20), (1, 1)] {
        let desc = ViewDesc::new(Rect::new(-110, -70, 200, 150)).size(width, height);
        let letter = |x: u32, y: u32| {
            let pixel = (((2 * x + 1) * 100 / width) as i32 - 110, ((2 * y + 1) * 75 / height) as i32 - 70);
            ['.', '#', 'X'][sprites[1..].iter().filter(|(_, pixels)| pixels.contains(&pixel)).count().min(2)]
        };
        let expected: String = (0..height).flat_map(|y| (0..width).map(move |x| letter(x, y)).chain(['/'])).collect();
        assert!(drawn(&mut context, desc, Filter::default().exclude(sprites[0].0)) == expected, "{width}x{height}");
        assert!(width == 1 || ['.', '#', 'X'].iter().all(|&letter| expected.contains(letter)));
    }
}

#[test]
fn boxes_and_cells_are_drawn_on_request() {
    let context = &mut Context::new(&ContextDesc::default().cell_size(4)).unwrap();
    put(context, ".#./###/.#.", -1.0, -1.0);
    put(context, "#", 1.0, 0.0);
    let (desc, any) = (ViewDesc::new(Rect::new(-2, -2, 7, 5)), Filter::default());
    assert_eq!(drawn(context, desc, any), "......./..#..../.##X.../..#..../......./");
    assert_eq!(drawn(context, desc.boxes(true), any), "......./.bbb.../.b#X.../.bbb.../......./");
    assert_eq!(drawn(context, desc.cells(true), any), "..+...+/..#...+/+##X+++/..#...+/..+...+/");
    assert_eq!(drawn(context, ViewDesc::new(Rect::new(0, 0, 1, 1)).boxes(true), any), "#/");
}

#[test]
fn any_area_can_be_drawn_into_a_small_image() {
    let context = &mut Context::default();
    put(context, "#", -1.0, -1.0);
    let mut picture = |area, side| drawn(context, ViewDesc::new(area).size(side, side).cells(true), Filter::default());
    assert_eq!(picture(Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX), 3), ".../.#./.../");
    assert_eq!(picture(Rect::new(i32::MAX, i32::MAX, u32::MAX, u32::MAX), 2), "../../");
}

#[test]
fn a_bad_picture_is_refused() {
    let mut draw = {
        let mut context = Context::default();
        move |desc: ViewDesc| context.draw(&desc, &Filter::default(), &mut [0; 15])
    };
    assert_refused(draw(ViewDesc::new(Rect::default())), InvalidArgument, "area is 0x0");
    assert_refused(draw(ViewDesc::new(Rect::new(0, 0, 2, 2))), InvalidArgument, "takes 16 bytes");
    assert_refused(draw(ViewDesc::new(Rect::new(0, 0, u32::MAX, 1))), Limit, "16384");
}

#[cfg(feature = "image")]
#[test]
fn the_png_holds_the_same_pixels() {
    let (mut context, any) = (Context::default(), Filter::default());
    populate(&mut context, &mut Rng::with_seed(1), 5, 20);
    let (desc, mut rgba) = (ViewDesc::new(Rect::new(-30, -20, 60, 40)).boxes(true).cells(true), vec![0; 9600]);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("world.png");
    context.draw(&desc, &any, &mut rgba).unwrap();
    context.draw_png(&desc, &any, &path).unwrap();
    let png = image::open(&path).unwrap().into_rgba8();
    assert!(png.dimensions() == (60, 40) && png.into_raw() == rgba);
    assert_refused(context.draw_png(&desc, &any, path.join("inside.png")), hitmask::ErrorKind::Io, "inside.png");
}

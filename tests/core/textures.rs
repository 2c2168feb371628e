//! Pixels and image files.

use std::io::Cursor;

use hitmask::{Context, ErrorKind, Format, Pixels, Rect, Texture, TextureDesc};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const KEY: [u8; 3] = [255, 0, 64];

/// 70x3: clear in column 0, of the key colour in row 2, and otherwise solid and of the key's channels swapped.
fn picture() -> RgbaImage {
    RgbaImage::from_fn(70, 3, |x, y| {
        let [r, g, b] = if y == 2 { KEY } else { [64, 0, 255] };
        Rgba([r, g, b, if x == 0 { 0 } else { 255 }])
    })
}

fn solid(context: &Context, texture: Texture) -> Rect {
    context.texture_info(texture).unwrap().solid
}

#[test]
fn every_channel_order_has_its_alpha_and_its_colour_key() {
    let mut context = Context::default();
    let (with_alpha, without) = (Rect::new(1, 0, 69, 2), Rect::new(0, 0, 70, 2));
    for (format, order, expected) in [
        (Format::Rgba8, &[0, 1, 2, 3][..], with_alpha),
        (Format::Bgra8, &[2, 1, 0, 3], with_alpha),
        (Format::Argb8, &[3, 0, 1, 2], with_alpha),
        (Format::Abgr8, &[3, 2, 1, 0], with_alpha),
        (Format::Rgb8, &[0, 1, 2], without),
        (Format::Bgr8, &[2, 1, 0], without),
        (Format::Rgbx8, &[0, 1, 2, 3], without),
        (Format::Bgrx8, &[2, 1, 0, 3], without),
    ] {
        let data: Vec<u8> = picture().pixels().flat_map(|pixel| order.iter().map(|&channel| pixel[channel])).collect();
        let pixels = Pixels::new(&data, 70, 3, format);
        let keyed = context.texture_from_pixels(pixels, &TextureDesc::default().color_key(KEY)).unwrap();
        let plain = context.texture_from_pixels(pixels, &TextureDesc::default()).unwrap();
        assert_eq!(
            [solid(&context, keyed), solid(&context, plain)],
            [expected, Rect { height: 3, ..expected }],
            "{format:?}"
        );
    }
}

#[test]
fn strides_row_order_threshold_and_pivot() {
    let mut context = Context::default();
    let pixels = Pixels::new(&[0, 199, 255, 255, 200, 0], 2, 2, Format::A8).stride(4);
    let desc = TextureDesc::default().alpha_threshold(200).relative_pivot(0.5, 1.0);
    let [down, up] = [pixels, pixels.bottom_up()].map(|pixels| context.texture_from_pixels(pixels, &desc).unwrap());
    assert_eq!([solid(&context, down), solid(&context, up)], [Rect::new(0, 1, 1, 1), Rect::new(0, 0, 1, 1)]);
    let info = context.texture_info(up).unwrap();
    assert_eq!((info.width, info.height, info.pivot, info.alpha_threshold), (2, 2, [1.0, 2.0], 200));
}

#[test]
fn every_kind_of_file_is_read_whatever_its_name() {
    use ImageFormat::{Bmp, Gif, Png, Qoi, Tga, WebP};
    let (mut context, desc) = (Context::default(), TextureDesc::default().color_key(KEY));
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("d\u{e9}cor, any kind.png");
    let image = DynamicImage::from(picture());
    let deep = DynamicImage::from(image.to_rgba16());
    for (image, format) in
        [Png, Bmp, Tga, Gif, WebP, Qoi].map(|format| (&image, format)).into_iter().chain([(&deep, Png)])
    {
        let mut bytes = Vec::new();
        image.write_to(Cursor::new(&mut bytes), format).unwrap();
        std::fs::write(&path, &bytes).unwrap();
        for texture in [context.texture_from_encoded(&bytes, &desc), context.texture_from_file(&path, &desc)] {
            assert_eq!(solid(&context, texture.unwrap()), Rect::new(1, 0, 69, 2), "{format:?}");
        }
        let cut = context.texture_from_encoded(&bytes[..bytes.len() / 2], &desc).unwrap_err();
        assert_eq!(cut.kind(), ErrorKind::Decode, "{format:?}");
    }
}

#[test]
fn bad_textures_are_refused_by_their_cause() {
    let (mut context, desc) = (Context::default(), TextureDesc::default());
    let a8 = |width, height| Pixels::new(&[255; 4], width, height, Format::A8);
    for (pixels, desc, kind, words) in [
        (a8(0, 1), desc, ErrorKind::InvalidArgument, "0x1"),
        (a8(1, 16_385), desc, ErrorKind::Limit, "16384"),
        (a8(3, 2), desc, ErrorKind::InvalidArgument, "6 bytes"),
        (a8(2, 2).stride(1), desc, ErrorKind::InvalidArgument, "stride"),
        (a8(2, 2).stride(usize::MAX), desc, ErrorKind::InvalidArgument, "stride"),
        (a8(2, 2), desc.alpha_threshold(0), ErrorKind::InvalidArgument, "alpha_threshold"),
        (a8(2, 2), desc.pivot(f32::NAN, 0.0), ErrorKind::InvalidArgument, "pivot"),
        (a8(2, 2), desc.relative_pivot(0.0, -6e5), ErrorKind::Limit, "1048576"),
        (a8(2, 2), desc.color_key(KEY), ErrorKind::InvalidArgument, "colour"),
    ] {
        let error = context.texture_from_pixels(pixels, &desc).unwrap_err();
        assert!(error.kind() == kind && error.message().contains(words), "{error}");
    }
    let missing = context.texture_from_file("no such.png", &desc).unwrap_err();
    assert!(missing.kind() == ErrorKind::Io && missing.message().contains("no such.png"), "{missing}");
    for bytes in [&b""[..], b"This is a line of text, and no image at all."] {
        assert_eq!(context.texture_from_encoded(bytes, &desc).unwrap_err().kind(), ErrorKind::Decode);
    }
    assert_eq!(context.info().textures, 0);
}

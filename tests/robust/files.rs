//! A small file of each format, and ways to damage it.

use std::io::Cursor;
use std::sync::LazyLock;

use hitmask::{Context, ErrorKind, TextureDesc};
use image::{ImageFormat, Rgba, RgbaImage};

pub const FORMATS: [ImageFormat; 6] =
    [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Qoi];

pub fn encode(format: ImageFormat, side: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8 & 3, 0, 0, if x < y { 255 } else { 0 }]));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The first byte picks a file, and each two after it overwrite, insert or cut. Returns whether it could be read.
pub fn read_damaged(damage: &[u8]) -> bool {
    static FILES: LazyLock<[Vec<u8>; 6]> = LazyLock::new(|| FORMATS.map(|format| encode(format, 5)));
    let (&first, changes) = damage.split_first().unwrap_or((&0, &[]));
    let mut file = FILES[usize::from(first) % FILES.len()].clone();
    for &[place, byte] in changes.as_chunks().0 {
        match (place, usize::from(place) % file.len()) {
            (..=239, at) => file[at] = byte,
            (240..=253, _) => file.push(byte),
            _ => file.truncate(usize::from(byte) + 1),
        }
    }
    let mut context = Context::default();
    let kind = context.texture_from_encoded(&file, &TextureDesc::default()).err().map(|error| error.kind());
    let expected = [ErrorKind::Decode, ErrorKind::Limit, ErrorKind::InvalidArgument, ErrorKind::OutOfMemory];
    assert!(kind.is_none_or(|kind| expected.contains(&kind)), "{kind:?}");
    assert_eq!(context.info().textures, kind.is_none().into());
    kind.is_none()
}

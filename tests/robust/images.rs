//! Image files that lie about their size, are damaged, or need more memory than there is.

use hitmask::{Context, ErrorKind, TextureDesc};
use image::ImageFormat;

use crate::caps::{MIB, assert_past, capped};
use crate::exhaustion::starve;
use crate::files::{FORMATS, encode, read_damaged};

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

/// A file of a few pixels whose header claims a square of this side, or of as much of it as the field holds.
fn claiming(format: ImageFormat, side: u32) -> Vec<u8> {
    let mut file = encode(format, 5);
    let (short, less) = ((side as u16).to_le_bytes().repeat(2), side - 1);
    let (at, field) = match format {
        ImageFormat::Png => (16, side.to_be_bytes().repeat(2)),
        ImageFormat::Qoi => (4, side.to_be_bytes().repeat(2)),
        ImageFormat::Bmp => (18, side.to_le_bytes().repeat(2)),
        ImageFormat::Tga => (12, short),
        ImageFormat::Gif => (6, short),
        _ => {
            // Only the extended header can claim more than the limit.
            let canvas = [&b"VP8X\x0A\0\0\0\0\0\0\0"[..], &less.to_le_bytes()[..3].repeat(2)].concat();
            file.splice(12..12, canvas);
            (4, (file.len() as u32 - 8).to_le_bytes().to_vec())
        }
    };
    file[at..][..field.len()].copy_from_slice(&field);
    if format == ImageFormat::Png {
        let crc = crc32(&file[12..29]);
        file[29..33].copy_from_slice(&crc.to_be_bytes());
    }
    file
}

#[test]
fn a_header_that_claims_an_enormous_size() {
    capped(16 * MIB, Context::default(), |context| {
        for format in FORMATS {
            println!("{format:?}");
            let mut read = |side| context.texture_from_encoded(&claiming(format, side), &TextureDesc::default());
            read(5).unwrap();
            assert_eq!(read(16_384).unwrap_err().kind(), ErrorKind::OutOfMemory);
            assert_past(read(16_385), 16_384);
            // Some decoders refuse these before they tell the size.
            for error in [65_535, i32::MAX as u32, u32::MAX].map(|side| read(side).unwrap_err()) {
                assert!([ErrorKind::Limit, ErrorKind::Decode].contains(&error.kind()), "{error}");
            }
        }
    });
}

#[test]
fn a_gif_whose_frame_is_far_larger_than_its_screen() {
    let mut file = encode(ImageFormat::Gif, 5);
    let frame = file.windows(9).position(|it| it == b",\0\0\0\0\x05\0\x05\0").unwrap();
    file[frame + 5..][..4].copy_from_slice(&10_000u16.to_le_bytes().repeat(2));
    capped(16 * MIB, Context::default(), |context| {
        assert_eq!(context.texture_from_encoded(&file, &TextureDesc::default()).unwrap_err().kind(), ErrorKind::Decode);
    });
}

#[test]
fn decoding_without_enough_memory() {
    for file in FORMATS.map(|format| encode(format, 700)) {
        starve(&mut Context::default(), |context| context.texture_from_encoded(&file, &TextureDesc::default()));
    }
}

#[test]
fn damaged_files() {
    capped(16 * MIB, Context::default(), |_| {
        let mut rng = fastrand::Rng::with_seed(1);
        let read = (0..6000).filter(|_| read_damaged(&[(); 9].map(|()| rng.u8(..))[..rng.usize(3..=9)])).count();
        assert!((500..5500).contains(&read), "{read}");
    });
}

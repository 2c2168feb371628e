//! Image files, through the `image` crate.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Cursor, Seek, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};

use super::pixels::Layout;
use super::{Mask, Pixels, TextureDesc, check_size};
use crate::error::{Error, Result, error, out_of_memory};

pub(crate) fn from_file(path: &Path, desc: &TextureDesc) -> Result<Mask> {
    let mask = File::open(path).map_err(unreadable).and_then(|file| read(BufReader::new(file), desc));
    mask.map_err(|error| Error::new(error.kind(), format_args!("{error} (file \"{}\")", path.display())))
}

pub(crate) fn from_memory(bytes: &[u8], desc: &TextureDesc) -> Result<Mask> {
    read(Cursor::new(bytes), desc)
}

pub(crate) fn write_png(path: &Path, rgba: &[u8], [width, height]: [u32; 2]) -> Result<()> {
    let write = || -> Result<(), ImageError> {
        let mut file = BufWriter::new(File::create(path)?);
        PngEncoder::new(&mut file).write_image(rgba, width, height, ExtendedColorType::Rgba8)?;
        Ok(file.flush()?)
    };
    write().map_err(|cause| error!(Io, "cannot write the image: {cause} (file \"{}\")", path.display()))
}

fn read(source: impl BufRead + Seek, desc: &TextureDesc) -> Result<Mask> {
    // TGA is the one format with no signature.
    let reader = ImageReader::with_format(source, ImageFormat::Tga).with_guessed_format().map_err(unreadable)?;
    let decoder = reader.into_decoder().map_err(undecodable)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    check_size(width, height)?;
    let mut data = bytemuck::try_zeroed_vec(decoder.total_bytes() as usize).map_err(|()| out_of_memory())?;
    decoder.read_image(&mut data).map_err(undecodable)?;

    // Of a 16-bit channel, which comes in the machine's byte order, the high byte counts.
    let (bytes, channels) = (usize::from(color.bytes_per_pixel()), usize::from(color.channel_count()));
    let depth = bytes / channels;
    let high_byte = |channel: usize| channel * depth + if cfg!(target_endian = "little") { depth - 1 } else { 0 };
    let rgb = if color.has_color() { [0, 1, 2] } else { [0; 3] };
    let layout =
        Layout { bytes, alpha: color.has_alpha().then(|| high_byte(channels - 1)), rgb: Some(rgb.map(high_byte)) };
    Pixels::laid_out(&data, width, height, layout).to_mask(desc)
}

fn unreadable(cause: std::io::Error) -> Error {
    error!(Io, "cannot read the image: {cause}")
}

fn undecodable(cause: ImageError) -> Error {
    error!(Decode, "the image is not a whole PNG, BMP, TGA, GIF, WebP or QOI: {cause}")
}

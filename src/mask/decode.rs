//! Image files. The `image` crate names a file's format, and each format has one decoder.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{ColorType, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader, Limits};
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

use super::pixels::Layout;
use super::{Mask, Pixels, TextureDesc, check_size};
use crate::base::{Error, ErrorKind, Result, check_room, ensure, error, out_of_memory, panic};

/// Bytes for a codec's tables and rows. Codecs abort if they cannot allocate, so there must be room beforehand.
const CODEC_BYTES: usize = 2 << 20;
/// What the TIFF decoder allows itself for one tag of the header, which it reads before it takes any limit.
const TIFF_TAG_BYTES: usize = 256 << 20;

/// Files and memory go through one type of reader, so that each decoder is compiled once.
trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}
type Reader<'a> = BufReader<&'a mut dyn Source>;

pub(crate) fn from_file(path: &Path, desc: &TextureDesc) -> Result<Mask> {
    let named_tga = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"));
    let mask = File::open(path).map_err(unreadable).and_then(|mut file| read(&mut file, named_tga, desc));
    mask.map_err(|error| Error::new(error.kind(), format_args!("{error} (file \"{}\")", path.display())))
}

pub(crate) fn from_memory(bytes: &[u8], desc: &TextureDesc) -> Result<Mask> {
    read(&mut Cursor::new(bytes), false, desc)
}

pub(crate) fn write_png(path: &Path, rgba: &[u8], [width, height]: [u32; 2]) -> Result<()> {
    // The encoder holds the compressed image, in a vector that doubles.
    check_room(CODEC_BYTES + rgba.len())?;
    let write = || -> Result<(), ImageError> {
        let mut file = BufWriter::new(File::create(path)?);
        PngEncoder::new(&mut file).write_image(rgba, width, height, ExtendedColorType::Rgba8)?;
        Ok(file.flush()?)
    };
    write().map_err(|cause| error!(Io, "cannot write the image: {cause} (file \"{}\")", path.display()))
}

/// A decoder that panics over a damaged file has changed nothing of the context's.
fn read(source: &mut dyn Source, named_tga: bool, desc: &TextureDesc) -> Result<Mask> {
    panic::catch(|| decode(source, named_tga)?.to_mask(desc)).map_err(|error| match error.kind() {
        ErrorKind::Panic => error!(Decode, "the decoder gave up on the image ({error})"),
        _ => error,
    })
}

/// `named_tga` only words an error.
fn decode(source: &mut dyn Source, named_tga: bool) -> Result<Image> {
    check_room(CODEC_BYTES)?;
    let reader = ImageReader::new(BufReader::new(source)).with_guessed_format().map_err(unreadable)?;
    match (reader.format(), reader.into_inner()) {
        (Some(ImageFormat::Png), reader) => decode_png(reader),
        (Some(ImageFormat::Jpeg), reader) => decode_jpeg(reader),
        (Some(ImageFormat::Dds), reader) => decode_dds(reader),
        (Some(format), reader) if format.reading_enabled() => decode_other(reader, format),
        (Some(_), _) => Err(unknown_format()),
        // TGA is the one format with no signature.
        (None, reader) => decode_other(reader, ImageFormat::Tga).map_err(|error| match error.kind() {
            ErrorKind::Decode if !named_tga => unknown_format(),
            _ => error,
        }),
    }
}

/// Through `image`, this decoder needs an IEND chunk, and keeps metadata that may be far larger than the pixels.
fn decode_png(reader: Reader) -> Result<Image> {
    let failed = |cause: png::DecodingError| undecodable(ImageFormat::Png, cause);
    let mut decoder = png::Decoder::new_with_limits(reader, png::Limits { bytes: CODEC_BYTES / 2 });
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(failed)?.size();
    check_size(width, height)?;
    let mut rows = decoder.read_info().map_err(failed)?;
    let color =
        [ColorType::L8, ColorType::La8, ColorType::Rgb8, ColorType::Rgba8][rows.output_color_type().0.samples() - 1];
    let (mut image, mut filled) = (Image::blank(width, height, color, 0)?, 0);
    let (stride, bits) = (image.data.len() / height as usize, color.bits_per_pixel() as u8);
    loop {
        let row = match rows.next_interlaced_row() {
            Ok(Some(row)) => row,
            Ok(None) => return Ok(image),
            // The file ends after its last pixel, with no IEND chunk.
            Err(png::DecodingError::IoError(_)) if filled == image.data.len() => return Ok(image),
            Err(cause) => return Err(failed(cause)),
        };
        match row.interlace() {
            png::InterlaceInfo::Null(_) => image.data[filled..][..stride].copy_from_slice(row.data()),
            png::InterlaceInfo::Adam7(at) => png::expand_interlaced_row(&mut image.data, stride, row.data(), at, bits),
        }
        filled += row.data().len();
    }
}

/// It gets the same type of reader as from the TIFF decoder. Through `image` it is compiled twice more, at 200 KB each.
fn decode_jpeg(mut reader: Reader) -> Result<Image> {
    let (failed, mut file) = (|cause| undecodable(ImageFormat::Jpeg, cause), Vec::new());
    let bytes = file_bytes(&mut reader)?;
    file.try_reserve_exact(bytes)?;
    // A file's own `read_to_end` calls `fstat`, whose struct differs between versions of Emscripten.
    reader.take(bytes as u64).read_to_end(&mut file).map_err(unreadable)?;
    // The decoder copies the metadata.
    check_room(file.len().saturating_mul(2).saturating_add(CODEC_BYTES))?;
    // With no SIMD, a colour key meets the same colours on every machine.
    let options = DecoderOptions::default().set_use_unsafe(false).set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(failed)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    let mut image = Image::blank(width, height, ColorType::Rgb8, scratch_bytes(width, height, 12)?)?;
    decoder.decode_into(&mut image.data).map_err(failed)?;
    Ok(image)
}

/// The DDS decoder in `image` drops DXT1's alpha, and reads no uncompressed file.
fn decode_dds(mut reader: Reader) -> Result<Image> {
    let failed = |cause| undecodable(ImageFormat::Dds, cause);
    // Some programs, such as Pillow, write a count of surfaces that only the file's length can correct.
    let options = dds::header::ParseOptions::new_permissive(Some(file_bytes(&mut reader)? as u64));
    let mut decoder = dds::Decoder::new_with_options(reader, &options).map_err(failed)?;
    decoder.options.memory_limit = CODEC_BYTES / 2;
    let size = decoder.main_size();
    let mut image = Image::blank(size.width, size.height, ColorType::Rgba8, 0)?;
    let view = dds::ImageViewMut::new(&mut image.data, size, dds::ColorFormat::RGBA_U8).expect("made for this size");
    decoder.read_surface(view).map_err(failed)?;
    Ok(image)
}

fn decode_other(mut reader: Reader, format: ImageFormat) -> Result<Image> {
    let failed = |cause: ImageError| undecodable(format, cause);
    // What each decoder may hold beside the pixels: bytes for the file and its header, and bytes for each pixel.
    let (fixed, per_pixel) = match format {
        ImageFormat::Tiff => (file_bytes(&mut reader)?.saturating_add(TIFF_TAG_BYTES), 8),
        ImageFormat::WebP => (0, 12),
        ImageFormat::Gif | ImageFormat::Tga => (0, 4),
        _ => (0, 0),
    };
    check_room(fixed.saturating_add(CODEC_BYTES))?;
    let mut decoder = ImageReader::with_format(reader, format).into_decoder().map_err(failed)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    let is_float = matches!(color, ColorType::Rgb32F | ColorType::Rgba32F);
    ensure!(!is_float, Decode, "the image has floating-point channels; save it with 8 or 16 bits a channel");
    // SDL mirrors such a TIFF as it loads it, but ignores the orientation in any other format.
    let is_upright = format != ImageFormat::Tiff || decoder.orientation().map_err(failed)? == Orientation::NoTransforms;
    ensure!(is_upright, Decode, "the TIFF image is stored turned or mirrored; save it upright");
    let (scratch, mut limits) = (scratch_bytes(width, height, per_pixel)?.saturating_add(fixed), Limits::default());
    let mut image = Image::blank(width, height, color, scratch)?;
    // A GIF's frame may claim any size, whatever its header said.
    limits.max_alloc = Some((scratch + CODEC_BYTES / 2) as u64);
    decoder.set_limits(limits).map_err(failed)?;
    decoder.read_image(&mut image.data).map_err(failed)?;
    Ok(image)
}

fn file_bytes(reader: &mut Reader) -> Result<usize> {
    let end = reader.seek(SeekFrom::End(0)).and_then(|end| reader.rewind().map(|()| end)).map_err(unreadable)?;
    usize::try_from(end).map_err(|_| out_of_memory())
}

/// Decoders work in blocks of up to 32 pixels a side.
fn scratch_bytes(width: u32, height: u32, per_pixel: usize) -> Result<usize> {
    check_size(width, height)?;
    Ok((width.next_multiple_of(32) as usize * height.next_multiple_of(32) as usize).saturating_mul(per_pixel))
}

/// Decoded pixels, with no gap between rows.
struct Image {
    width: u32,
    height: u32,
    color: ColorType,
    data: Vec<u8>,
}

impl Image {
    /// Also checks that `scratch` more bytes are left for the decoder that fills it.
    fn blank(width: u32, height: u32, color: ColorType, scratch: usize) -> Result<Self> {
        check_size(width, height)?;
        let bytes = width as usize * height as usize * usize::from(color.bytes_per_pixel());
        let data = bytemuck::try_zeroed_vec(bytes).map_err(|()| out_of_memory())?;
        check_room(scratch.saturating_add(CODEC_BYTES))?;
        Ok(Self { width, height, color, data })
    }

    /// Of a 16-bit channel, which comes in the machine's byte order, the high byte counts.
    fn to_mask(&self, desc: &TextureDesc) -> Result<Mask> {
        let (bytes, channels) = (usize::from(self.color.bytes_per_pixel()), usize::from(self.color.channel_count()));
        let depth = bytes / channels;
        let high_byte = |channel: usize| channel * depth + if cfg!(target_endian = "little") { depth - 1 } else { 0 };
        let rgb = if self.color.has_color() { [0, 1, 2] } else { [0; 3] };
        let alpha = self.color.has_alpha().then(|| high_byte(channels - 1));
        let layout = Layout { bytes, alpha, rgb: Some(rgb.map(high_byte)) };
        Pixels::laid_out(&self.data, self.width, self.height, layout).to_mask(desc)
    }
}

fn unreadable(cause: io::Error) -> Error {
    error!(Io, "cannot read the image: {cause}")
}

fn undecodable(format: ImageFormat, cause: impl Display) -> Error {
    let name = format!("{format:?}").to_uppercase();
    error!(Decode, "the {name} image is damaged, or of a kind that hitmask cannot read ({cause}); save it anew as PNG")
}

fn unknown_format() -> Error {
    error!(Decode, "this is no image that hitmask reads; save it as PNG, JPEG, BMP, TGA, GIF, WebP, QOI, TIFF or DDS")
}

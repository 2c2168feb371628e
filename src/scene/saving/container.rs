//! The header around saved bytes, and their compression. Every version of the format has this same header.

use bytemuck::{Pod, Zeroable, bytes_of};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::stream::{damaged, hash};
use crate::base::{Result, check_room, ensure, limits, out_of_memory, try_copy, try_vec};

const MAGIC: [u8; 8] = *b"\x89HITMASK";
const VERSION: u32 = 1;
/// No byte of DEFLATE stands for more than this many.
const GREATEST_RATIO: u64 = 1032;
const LEVEL: u8 = 6;
/// More than the tables of a compressor, which aborts for want of them.
const COMPRESSOR_BYTES: usize = 1 << 19;

#[derive(Clone, Copy)]
pub(super) enum Content {
    World = 1,
    Changes = 2,
    Texture = 3,
}

/// By the number of the [`Content`], from 1.
const CONTENT_NAMES: [&str; 3] = ["a world", "changes", "a texture"];

/// Its numbers are little-endian.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    magic: [u8; 8],
    version: [u8; 4],
    content: [u8; 4],
    packed_len: [u8; 8],
    len: [u8; 8],
    packed_hash: [u8; 8],
    /// Of all before it.
    own_hash: [u8; 8],
}

impl Header {
    fn hash(&self) -> [u8; 8] {
        hash(0, &bytes_of(self)[..size_of::<Self>() - 8]).to_le_bytes()
    }
}

pub(super) fn pack(content: Content, body: &[u8]) -> Result<Vec<u8>> {
    check_len(body.len() as u64)?;
    let mut bytes = try_copy(bytes_of(&Header::zeroed()))?;
    check_room(COMPRESSOR_BYTES)?;
    // It is larger than the stack that Emscripten gives a program. Unlike `Box::new`, this builds it in place.
    let mut compressor = Box::<CompressorOxide>::default();
    compressor.set_format_and_level(DataFormat::Raw, LEVEL);
    let mut has_room = true;
    compress_to_output(&mut compressor, body, TDEFLFlush::Finish, |part| {
        has_room &= bytes.try_reserve(part.len()).map(|()| bytes.extend_from_slice(part)).is_ok();
        has_room
    });
    let (start, packed) = has_room.then(|| bytes.split_at_mut(size_of::<Header>())).ok_or_else(out_of_memory)?;
    let header = Header {
        magic: MAGIC,
        version: VERSION.to_le_bytes(),
        content: (content as u32).to_le_bytes(),
        packed_len: (packed.len() as u64).to_le_bytes(),
        len: (body.len() as u64).to_le_bytes(),
        packed_hash: hash(0, packed).to_le_bytes(),
        own_hash: [0; 8],
    };
    start.copy_from_slice(bytes_of(&Header { own_hash: header.hash(), ..header }));
    Ok(bytes)
}

/// The body of some bytes. Nothing is allocated until all that the header claims has been checked.
pub(super) fn unpack(content: Content, bytes: &[u8]) -> Result<Vec<u8>> {
    let (given, wanted) = (bytes.len(), CONTENT_NAMES[content as usize - 1]);
    let is_ours = MAGIC.starts_with(&bytes[..given.min(MAGIC.len())]);
    ensure!(
        is_ours,
        Decode,
        "the bytes were not saved by hitmask, or their start is damaged; pass {wanted} that it saved"
    );
    let least = size_of::<Header>();
    ensure!(given >= least, Decode, "the bytes are truncated: there are {given}, and the header alone takes {least}");
    let (header, packed): (&Header, _) = (bytemuck::from_bytes(&bytes[..least]), &bytes[least..]);
    ensure!(header.own_hash == header.hash(), Decode, "the bytes are damaged: the header does not match its hash");

    let [version, found] = [header.version, header.content].map(u32::from_le_bytes);
    ensure!(
        version <= VERSION,
        Unsupported,
        "the bytes are of a newer format, version {version}, and this release reads up to {VERSION}; update hitmask"
    );
    let name = CONTENT_NAMES.get((found as usize).wrapping_sub(1)).filter(|_| version > 0);
    let name = name.ok_or_else(|| damaged("the header names no known format"))?;
    ensure!(found == content as u32, InvalidArgument, "the bytes hold {name}, not {wanted}; load them as {name}");

    let [packed_len, len] = [header.packed_len, header.len].map(u64::from_le_bytes);
    check_len(len)?;
    let saved = packed_len.saturating_add(least as u64);
    ensure!(given as u64 >= saved, Decode, "the bytes are truncated: there are {given} of {saved}");
    ensure!(given as u64 == saved, Decode, "the bytes are damaged: there are {given}, and {saved} were saved");
    let is_intact = header.packed_hash == hash(0, packed).to_le_bytes();
    ensure!(is_intact, Decode, "the bytes are damaged: they do not match their hash");
    ensure!(len <= packed_len * GREATEST_RATIO, Decode, "the bytes are damaged: {packed_len} cannot unpack to {len}");
    let mut body = try_vec(0, len as usize)?;
    let unpacked = decompress_slice_iter_to_slice(&mut body, std::iter::once(packed), false, true);
    if unpacked == Ok(body.len()) { Ok(body) } else { Err(damaged("they do not unpack to their stated size")) }
}

fn check_len(len: u64) -> Result<()> {
    let most = limits::SAVED_BYTES;
    ensure!(len <= most, Limit, "the saved data is {len} bytes before compression; the limit is {most}");
    Ok(())
}

//! A square of a mask, which knows nothing of its neighbours: all that lies outside it is empty.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

use super::field;
use crate::error::{Result, try_copy, try_vec};
use crate::rect::Bounds;

/// A tile's side is at most `1 << TILE_SHIFT` texels.
pub(crate) const TILE_SHIFT: u32 = 8;
/// Empty rows after each strip, so that a kernel can take this many rows at a time from any row.
pub(crate) const ROW_PADDING: usize = 16;
/// Rows of a [window](Tile::window).
pub(crate) const WINDOW_ROWS: usize = 16;

pub(crate) struct Tile {
    id: u64,
    width: usize,
    height: usize,
    bits: Vec<u64>,
    /// The same bits in strips of 8 columns, with one more strip that is empty and empty rows around each.
    bytes: Vec<u8>,
    /// The signed distance field that [`field`] describes, in rows of `width + 1` cells. The cells of column `width`
    /// and of row `height` are empty, for a kernel to send there whatever lies outside.
    field: Vec<i8>,
}

impl Tile {
    /// A tile with no solid texel.
    pub(super) fn new(width: usize, height: usize) -> Result<Self> {
        let bits = try_vec(0, width.div_ceil(64) * (height + ROW_PADDING))?;
        let field = try_vec(field::REACH as i8, (width + 1) * (height + 1))?;
        let bytes = try_vec(0, (width.div_ceil(8) + 1) * (height + WINDOW_ROWS) + WINDOW_ROWS)?;
        Ok(Self { id: new_id(), width, height, bits, bytes, field })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { bits: try_copy(&self.bits)?, bytes: try_copy(&self.bytes)?, field: try_copy(&self.field)?, ..*self })
    }

    /// Tiles with one id hold the same texels, so that it can be the key of a cache.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only GL needs it"))]
    pub fn id(&self) -> u64 {
        self.id
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Columns `64 * index` and up, a word for each row with the least column in bit 0, and then [`ROW_PADDING`].
    #[inline]
    pub fn strip(&self, index: usize) -> &[u64] {
        let len = self.height + ROW_PADDING;
        &self.bits[index * len..][..len]
    }

    /// The word that holds a texel, and the next few of its [strip](Self::strip).
    #[inline(always)]
    pub fn rows(&self, x: i32, y: i32) -> &[u64; ROW_PADDING] {
        let start = (x as u32 / 64 * (self.height + ROW_PADDING) as u32 + y as u32) as usize;
        self.bits[start..start + ROW_PADDING].try_into().expect("the range has this length")
    }

    /// Columns `8 * strip` and up, a byte for each row from `row` on. Both may lie anywhere outside the tile.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub fn window(&self, strip: i32, row: i32) -> &[u8; WINDOW_ROWS] {
        let strip = (strip as usize).min(self.width.div_ceil(8));
        let row = (row.wrapping_add(WINDOW_ROWS as i32) as usize).min(self.height + WINDOW_ROWS);
        self.bytes[strip * (self.height + WINDOW_ROWS) + row..].first_chunk().expect("the strips are padded")
    }

    /// The word that holds a texel.
    #[inline]
    pub(super) fn word(&self, x: i32, y: i32) -> u64 {
        self.strip(x as usize / 64)[y as usize]
    }

    /// The field at eight texels, of which any outside the tile reads as empty. Eight loads take half the time of
    /// AVX2's gather instruction, which many processors run as microcode.
    #[inline(always)]
    pub fn cells(&self, x: [u32; 8], y: [u32; 8]) -> [i32; 8] {
        let (width, height) = (self.width as u32, self.height as u32);
        let indices: [u32; 8] = from_fn(|i| y[i].min(height) * (width + 1) + x[i].min(width));
        // Through memory, so that the indices are worked out as one vector.
        let (field, indices) = (&self.field[..], black_box(&indices));
        from_fn(|i| field[indices[i] as usize].into())
    }

    /// The field at one texel.
    #[inline(always)]
    pub fn cell(&self, x: usize, y: usize) -> i8 {
        self.field[y * (self.width + 1) + x]
    }

    #[inline]
    pub fn is_solid(&self, x: usize, y: usize) -> bool {
        self.cell(x, y) < 0
    }

    /// Replaces each word that `region` touches by `change(x, y, word)`, where x is the column of the word's bit 0.
    /// Bits outside the region stay. Returns the bounds of the texels that changed.
    pub(super) fn rewrite(&mut self, region: Bounds, mut change: impl FnMut(i32, i32, u64) -> u64) -> Bounds {
        let mut changed = Bounds::EMPTY;
        for x in (region.x0 & !63..region.x1).step_by(64) {
            let inside = span(region.x0 - x, region.x1 - x);
            let strip = &mut self.bits[x as usize / 64 * (self.height + ROW_PADDING)..];
            let (mut columns, mut top, mut bottom) = (0, region.y1, region.y0);
            for y in region.y0..region.y1 {
                let word = &mut strip[y as usize];
                let flips = (change(x, y, *word) ^ *word) & inside;
                *word ^= flips;
                if flips != 0 {
                    (columns, top, bottom) = (columns | flips, top.min(y), y + 1);
                }
            }
            let (left, right) = (columns.trailing_zeros() as i32, 64 - columns.leading_zeros() as i32);
            changed = changed.join(Bounds::new(x + left, top, x + right, bottom));
        }
        if !changed.is_empty() {
            self.id = new_id();
            for strip in changed.x0 as usize / 8..(changed.x1 as usize).div_ceil(8) {
                let rows = changed.y0 as usize..changed.y1 as usize;
                let words = &self.bits[strip / 8 * (self.height + ROW_PADDING)..][rows.clone()];
                let bytes = &mut self.bytes[strip * (self.height + WINDOW_ROWS) + WINDOW_ROWS..][rows];
                bytes.iter_mut().zip(words).for_each(|(byte, word)| *byte = (word >> (strip % 8 * 8)) as u8);
            }
            let mut field = std::mem::take(&mut self.field);
            field::update(self, changed, &mut field);
            self.field = field;
        }
        changed
    }
}

/// The word with bits `from..to` set, as far as they lie in it.
pub(crate) fn span(from: i32, to: i32) -> u64 {
    let below = |n: i32| 1u64.unbounded_shl(n.max(0) as u32).wrapping_sub(1);
    below(to) & !below(from)
}

/// The words that hold a rectangle of texels: the column of bit 0, the row, and the bits that are in the rectangle.
#[inline]
pub(super) fn words_of(texels: Bounds) -> impl Iterator<Item = (i32, i32, u64)> {
    (texels.x0 & !63..texels.x1).step_by(64).flat_map(move |x| {
        let bits = span(texels.x0 - x, texels.x1 - x);
        (texels.y0..texels.y1).map(move |y| (x, y, bits))
    })
}

fn new_id() -> u64 {
    static TILES: AtomicU64 = AtomicU64::new(0);
    TILES.fetch_add(1, Ordering::Relaxed)
}

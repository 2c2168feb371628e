//! A page: up to 256x256 texels of a mask, the unit in which masks are copied, shared and sent to GL.
//!
//! It knows nothing of its neighbours. All that lies outside it is empty.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{field, span};
use crate::base::{Bounds, Result, try_copy, try_vec};

/// A page's side is at most `1 << PAGE_SHIFT` texels.
pub(crate) const PAGE_SHIFT: u32 = 8;
/// Empty rows after each strip, so that a kernel can take this many rows at a time from any row.
pub(crate) const ROW_PADDING: usize = 16;
/// Rows of a [window](Page::window).
pub(crate) const WINDOW_ROWS: usize = 16;

pub(crate) struct Page {
    id: u64,
    width: usize,
    height: usize,
    bits: Vec<u64>,
    /// The same bits in strips of 8 columns, with one more strip that is empty and empty rows around each.
    bytes: Vec<u8>,
    /// The signed distance field that [`field`] describes, in rows of `width + 1` cells. The cells of column `width`
    /// and of row `height` are empty, for a kernel to send there whatever lies outside.
    field: Vec<i8>,
    /// The hash of its texels, once a checksum has needed it.
    pub digest: OnceLock<u64>,
}

impl Page {
    /// A page with no solid texel.
    pub(super) fn new(width: usize, height: usize) -> Result<Self> {
        let bits = try_vec(0, width.div_ceil(64) * (height + ROW_PADDING))?;
        let field = try_vec(field::REACH as i8, (width + 1) * (height + 1))?;
        let bytes = try_vec(0, (width.div_ceil(8) + 1) * (height + WINDOW_ROWS) + WINDOW_ROWS)?;
        Ok(Self { id: new_id(), width, height, bits, bytes, field, digest: OnceLock::new() })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            bits: try_copy(&self.bits)?,
            bytes: try_copy(&self.bytes)?,
            field: try_copy(&self.field)?,
            digest: self.digest.clone(),
            ..*self
        })
    }

    /// Pages with one id hold the same texels, so that it can be the key of a cache.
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

    /// Columns `8 * strip` and up, a byte for each row from `row` on. Both may lie anywhere outside the page.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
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

    /// The field at eight texels, of which any outside the page reads as empty. Eight loads take half the time of
    /// AVX2's gather instruction, which many processors run as microcode.
    #[inline(always)]
    pub fn distances(&self, x: [u32; 8], y: [u32; 8]) -> [i32; 8] {
        let (width, height) = (self.width as u32, self.height as u32);
        let indices: [u32; 8] = from_fn(|i| y[i].min(height) * (width + 1) + x[i].min(width));
        // Through memory, so that the indices are worked out as one vector.
        let (field, indices) = (&self.field[..], black_box(&indices));
        from_fn(|i| field[indices[i] as usize].into())
    }

    /// The field's cells, and how many a row has.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    pub fn field(&self) -> (&[i8], usize) {
        (&self.field, self.width + 1)
    }

    /// The field at one texel.
    #[inline(always)]
    pub fn distance(&self, x: usize, y: usize) -> i8 {
        self.field[y * (self.width + 1) + x]
    }

    #[inline]
    pub fn is_solid(&self, x: usize, y: usize) -> bool {
        self.distance(x, y) < 0
    }

    /// Whether no texel is solid. The field's middle often tells without a search.
    pub(super) fn is_empty(&self) -> bool {
        self.distance(self.width / 2, self.height / 2) == field::REACH as i8 && self.bits.iter().all(|&word| word == 0)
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
            (self.id, self.digest) = (new_id(), OnceLock::new());
            for strip in changed.x0 as usize / 8..(changed.x1 as usize).div_ceil(8) {
                let rows = changed.y0 as usize..changed.y1 as usize;
                let words = &self.bits[strip / 8 * (self.height + ROW_PADDING)..][rows.clone()];
                let bytes = &mut self.bytes[strip * (self.height + WINDOW_ROWS) + WINDOW_ROWS..][rows];
                bytes.iter_mut().zip(words).for_each(|(byte, word)| *byte = (word >> (strip % 8 * 8)) as u8);
            }
            let bits = field::Bits { width: self.width, height: self.height, padding: ROW_PADDING, words: &self.bits };
            field::update(&bits, changed, &mut self.field);
        }
        changed
    }

    /// Panics unless all that edits have kept up to date is what a new page with these texels would have.
    pub(super) fn validate(&self) {
        // Tests validate after every step, and an edit gives a page a new id, so recent ids need no second look.
        static SEEN: [AtomicU64; 1024] = [const { AtomicU64::new(0) }; _];
        if SEEN[self.id as usize % SEEN.len()].swap(!self.id, Ordering::Relaxed) == !self.id {
            return;
        }
        let mut fresh = Self::new(self.width, self.height).expect("there is memory to validate");
        fresh.rewrite(Bounds::sized(self.width as u32, self.height as u32), |x, y, _| self.word(x, y));
        assert!(self.bits == fresh.bits, "a bit is set outside the page");
        assert!(self.bytes == fresh.bytes, "the bytes differ from the bits");
        assert!(self.field == fresh.field, "the distance field is out of date");
    }
}

fn new_id() -> u64 {
    static PAGES: AtomicU64 = AtomicU64::new(0);
    PAGES.fetch_add(1, Ordering::Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_exact(page: &Page) {
        let whole = Bounds::sized(page.width() as u32, page.height() as u32);
        let solid =
            |x: i32, y: i32| whole.contains(x, y) && page.strip(x as usize / 64)[y as usize] >> (x % 64) & 1 == 1;
        let is_edge = |&(x, y): &(i32, i32)| {
            Bounds::new(x - 1, y - 1, x + 2, y + 2).points().any(|(i, j)| solid(i, j) != solid(x, y))
        };
        let edges: Vec<_> = whole.points().filter(is_edge).collect();
        for (x, y) in whole.points().step_by(7) {
            let k =
                edges.iter().fold(field::REACH.into(), |k: i32, (i, j)| k.min((i - x).abs().max((j - y).abs()))) as i8;
            let cell = page.distance(x as usize, y as usize);
            assert_eq!(cell, if solid(x, y) { !k } else { k }, "at {x}, {y}");
        }
    }

    #[test]
    fn the_field_is_exact_after_each_edit() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (64, 9), (65, 130), (200, 70), (256, 256)] {
            let mut page = Page::new(width as usize, height as usize).unwrap();
            for edit in 0..6 {
                let (x, y) = (rng.i32(0..width), rng.i32(0..height));
                let region = Bounds::new(x, y, rng.i32(x..width) + 1, rng.i32(y..height) + 1);
                page.rewrite(region, |_, _, _| if edit % 3 == 2 { 0 } else { !0 });
                assert_exact(&page);
            }
        }
    }

    /// A distance is right everywhere if it is 0 at the edges, and elsewhere 1 more than the least of its neighbours'.
    #[test]
    fn the_field_is_exact_after_small_edits() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (width, height) in [(3, 2), (16, 16), (70, 40), (130, 100)] {
            let (mut page, whole) = (Page::new(width as usize, height as usize).unwrap(), Bounds::sized(width, height));
            let mut last = whole;
            for edit in 0..60 {
                // Every third is where the one before was, so that edges vanish too.
                let new =
                    Bounds::point(rng.i32(0..whole.x1), rng.i32(0..whole.y1)).grown(rng.i32(0..3) * rng.i32(0..9));
                last = if edit % 30 == 0 {
                    whole
                } else if edit % 3 == 2 {
                    last
                } else {
                    new.meet(whole)
                };
                page.rewrite(last, |_, _, word| if edit % 30 == 0 { span(0, 64 - 3 * edit) } else { !word });
                let solid = |x: i32, y: i32| whole.contains(x, y) && page.word(x, y) >> (x % 64) & 1 == 1;
                let k = |(x, y): (i32, i32)| page.distance(x as usize, y as usize) ^ -i8::from(solid(x, y));
                for (x, y) in whole.points() {
                    let around = Bounds::point(x, y).grown(1);
                    let least = around.meet(whole).points().filter(|&at| at != (x, y)).map(k).min().unwrap();
                    let is_edge = around.points().any(|(i, j)| solid(i, j) != solid(x, y));
                    let right = if is_edge { 0 } else { (least + 1).min(field::REACH as i8) };
                    assert_eq!(k((x, y)), right, "at {x}, {y} of {width}x{height}, after edit {edit}");
                }
            }
        }
    }
}

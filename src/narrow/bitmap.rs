//! A small part of the world with a bit for each pixel. Masks are drawn into it once, however they are turned, and each
//! of the many tests that follow is a few ANDs.

use std::ops::ControlFlow;

use glam::IVec2;

use super::aligned::Shifted;
use super::{Cover, Kernel, PixelSink, PlacedMask};
use crate::base::Bounds;
use crate::mask::ROW_PADDING;
use crate::rule::TexelMap;

const COLUMNS: i32 = u64::BITS as i32;
const ROWS: i32 = 96;
/// Rows that are drawn or tested at once.
const BATCH: usize = ROW_PADDING;

/// It has each pixel of its area that has been drawn. Past its right and lower edges it may have some that have.
pub(crate) struct Bitmap {
    area: Bounds,
    /// With the least column in bit 0.
    rows: [u64; ROWS as usize + BATCH],
}

impl Bitmap {
    #[inline]
    pub fn can_hold(area: Bounds) -> bool {
        (area.width() <= COLUMNS) & (area.height() <= ROWS)
    }

    /// An empty one, of an area that it [can hold](Self::can_hold).
    #[inline(always)]
    pub fn new(area: Bounds) -> Self {
        debug_assert!(Self::can_hold(area));
        Self { area, rows: [0; _] }
    }

    /// Gives an area to one that has none yet.
    #[inline(always)]
    pub fn open(&mut self, area: Bounds) {
        debug_assert!(self.area.is_empty() && Self::can_hold(area));
        self.area = area;
    }

    #[inline(always)]
    pub fn area(&self) -> Bounds {
        self.area
    }

    /// Adds the pixels that a mask covers.
    pub fn draw(&mut self, kernel: Kernel, placed: &PlacedMask) {
        let area = self.area.meet(placed.bounds);
        match placed.map {
            _ if area.is_empty() => {}
            TexelMap::Shift([x, y]) => kernel.run(
                #[inline(always)]
                || self.copy(Shifted { mask: placed.mask, x, y }, area),
            ),
            TexelMap::Affine(_) => kernel.scan_one(placed, area, self),
        }
    }

    /// Adds any other set, a pixel at a time.
    pub fn draw_each(&mut self, cover: &impl Cover) {
        let Bounds { x0, y0, x1, y1 } = self.area;
        for (y, row) in (y0..y1).zip(&mut self.rows) {
            *row = (x0..x1).fold(*row, |row, x| row | u64::from(cover.covers(x, y)) << (x - x0));
        }
    }

    #[inline(always)]
    fn copy(&mut self, shifted: Shifted, area: Bounds) {
        let corner = self.area.corner();
        shifted.strips(
            area,
            #[inline(always)]
            |words, x, part| {
                let (left, right) = ((x - corner.x).max(0), (corner.x - x).max(0));
                let rows = self.rows[(part.y0 - corner.y) as usize..].as_chunks_mut::<BATCH>().0;
                let batches = rows.iter_mut().zip(words.as_chunks::<BATCH>().0);
                for (rows, &words) in batches.take((part.height() as usize).div_ceil(BATCH)) {
                    rows.iter_mut().zip(words).for_each(|(row, word)| *row |= word << left >> right);
                }
            },
        );
    }

    /// The pixels of a row of its area, or of one of the next few, from the first column on.
    #[inline(always)]
    pub fn row(&self, y: i32) -> u64 {
        self.rows[(y - self.area.y0) as usize]
    }

    /// Every [row](Self::row), from the first of its area on. There are more than the highest area has.
    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// For a pixel of its area.
    #[inline(always)]
    pub fn has(&self, pixel: IVec2) -> bool {
        self.row(pixel.y) >> (pixel.x - self.area.x0) & 1 != 0
    }

    /// Whether it shares a pixel with `other` once it is moved `by` so much. It has nothing outside its own area, and
    /// that then lies in the other's.
    #[inline(always)]
    pub fn meets(&self, by: IVec2, other: &Self) -> bool {
        let IVec2 { x, y } = self.area.corner() + by - other.area.corner();
        let (mut any, mut first) = (0, 0);
        loop {
            for (own, other) in self.rows[first..][..BATCH].iter().zip(&other.rows[first + y as usize..][..BATCH]) {
                any |= own & (other >> x);
            }
            first += BATCH;
            if first >= self.area.height() as usize {
                return any != 0;
            }
        }
    }
}

impl PixelSink for Bitmap {
    #[inline(always)]
    fn add(&mut self, x: i32, y: i32, bits: u64) -> ControlFlow<()> {
        let (rows, skip) = (&mut self.rows[(y - self.area.y0) as usize..][..8], x - self.area.x0);
        rows.iter_mut().zip(0..8).for_each(|(row, nth)| *row |= (bits >> (8 * nth) & 0xFF) << skip);
        ControlFlow::Continue(())
    }
}

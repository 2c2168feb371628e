//! The walk over two tiles in blocks of 8x8 pixels.
//!
//! One read of the distance field, at a block's middle pixel, settles most blocks as all empty or all solid. Only the
//! others are sampled, and only after the field has had its chance to find a hit in the blocks near them.

use std::ops::ControlFlow;

use super::tally::Tally;
use crate::placement::Sampler;
use crate::rect::Bounds;
use crate::texture::Tile;

/// Pixels from a block's corner to its middle pixel, which is also the farthest that any of its pixels is from that.
pub(super) const MIDDLE: i32 = 4;
/// Blocks across a group. A group is two such rows, and block `i` of it is in column `i % 4` and row `i / 4`.
pub(super) const GROUP_COLUMNS: i32 = 4;

/// A tile under a sampler whose origin is the corner of the walk, and whose texels count from the tile's corner.
pub(super) struct View<'a> {
    pub tile: &'a Tile,
    pub sampler: Sampler,
}

impl View<'_> {
    /// The most by which a texel of a block is from that of its middle pixel.
    #[inline(always)]
    pub fn radius(&self) -> i32 {
        self.sampler.u.spread(MIDDLE as u32).max(self.sampler.v.spread(MIDDLE as u32))
    }
}

/// A bit for each block of a group.
pub(super) struct Verdicts {
    pub empty: u32,
    pub solid: u32,
    /// The middle pixel is covered.
    pub middle: u32,
}

/// What an instruction set does for one view. Pixels count from the corner of the walk.
pub(super) trait Lanes {
    /// Reads the field for the group of blocks whose corner is this pixel.
    fn classify(&self, x: i32, y: i32) -> Verdicts;
    /// The covered pixels of the block whose corner is this pixel, as [`Tally::add`] takes them.
    fn sample(&self, x: i32, y: i32) -> u64;
}

/// A group with blocks left to look at.
#[derive(Clone, Copy, Default)]
struct Open {
    x: i32,
    y: i32,
    blocks: u8,
    solid_a: u8,
    solid_b: u8,
}

/// Gives the tally the pixels of `area` that both views cover.
#[inline(always)]
pub(super) fn walk<L: Lanes, T: Tally>(a: &L, b: &L, area: Bounds, tally: &mut T) -> ControlFlow<()> {
    let (width, height) = (area.width(), area.height());
    let (mut open, mut count) = ([Open::default(); 16], 0);
    let mut y = 0;
    while y < height {
        let mut x = 0;
        while x < width {
            let (in_a, in_b) = (a.classify(x, y), b.classify(x, y));
            if in_a.middle & in_b.middle & group_mask(width - x - MIDDLE, height - y - MIDDLE) != 0 {
                tally.glimpse()?;
            }
            let blocks = group_mask(width - x, height - y) & !(in_a.empty | in_b.empty);
            open[count] = Open { x, y, blocks: blocks as u8, solid_a: in_a.solid as u8, solid_b: in_b.solid as u8 };
            count += usize::from(blocks != 0);
            if count == open.len() {
                settle(a, b, &open, area, tally)?;
                count = 0;
            }
            x += 8 * GROUP_COLUMNS;
        }
        y += 16;
    }
    settle(a, b, &open[..count], area, tally)
}

#[inline(always)]
fn settle<L: Lanes, T: Tally>(a: &L, b: &L, open: &[Open], area: Bounds, tally: &mut T) -> ControlFlow<()> {
    for group in open {
        let mut blocks = group.blocks;
        while blocks != 0 {
            let i = blocks.trailing_zeros() as i32;
            blocks &= blocks - 1;
            let (x, y) = (group.x + i % GROUP_COLUMNS * 8, group.y + i / GROUP_COLUMNS * 8);
            let mut bits = block_mask(area.width() - x, area.height() - y);
            if T::SAMPLES && group.solid_a >> i & 1 == 0 {
                bits &= a.sample(x, y);
            }
            if T::SAMPLES && bits != 0 && group.solid_b >> i & 1 == 0 {
                bits &= b.sample(x, y);
            }
            tally.add(area.x0 + x, area.y0 + y, bits)?;
        }
    }
    ControlFlow::Continue(())
}

/// The blocks of a group whose corners are within this many pixels of the group's. Neither number is under -7.
#[inline(always)]
fn group_mask(width: i32, height: i32) -> u32 {
    let (columns, rows) = (((width + 7) >> 3).min(GROUP_COLUMNS), ((height + 7) >> 3).min(2));
    (((1 << columns) - 1) * 0x11) & ((1 << (rows * GROUP_COLUMNS)) - 1)
}

/// The pixels of a block that are within this many of its corner. Both numbers are positive.
#[inline(always)]
fn block_mask(width: i32, height: i32) -> u64 {
    ((0xFF >> (8 - width.min(8))) * 0x0101_0101_0101_0101) & (!0 >> (64 - 8 * height.min(8)))
}

//! How large the cells are, and which level a box belongs to.

use crate::base::{Bounds, limits, ones};

/// A box of size `n` is at most `1 << n` pixels a side. A tile map's may span the world, and rounding can add a pixel.
const SIZES: usize = limits::WORLD.ilog2() as usize + 3;
/// The size of an empty box, which is in no cell.
pub(super) const ABSENT: u8 = SIZES as u8;
/// Smaller cells than this cost more to keep than they save.
const LEAST_CHOSEN_SHIFT: u32 = 4;
/// At a few pixels a frame, a sprite stays in a cell this large for most of a second.
const SELDOM_CROSSED_SHIFT: u32 = 8;
/// Cells are *crowded* if the usual box shares its own with more boxes than this.
const CROWDED: u64 = 256;
/// A cell this large is half the world.
const GREATEST_SHIFT: u32 = limits::WORLD.ilog2();

#[inline(always)]
pub(super) fn size_of(bounds: Bounds) -> u8 {
    // A side of an empty box less 1 is negative, and so has all 32 bits.
    (32 - ((bounds.width() - 1) | (bounds.height() - 1)).leading_zeros()).min(ABSENT.into()) as u8
}

/// The level of a box of this size, where `base` is the finest.
#[inline(always)]
pub(super) fn shift_of(base: u32, size: u8) -> u32 {
    base.max(u32::from(size) + ((u32::from(size) ^ base) & 1))
}

/// A *shift* is the base-2 logarithm of a cell's side, and names a level.
#[derive(Clone)]
pub(super) struct Sizing {
    is_given: bool,
    /// Of the finest level.
    base: u32,
    /// Boxes of each size. That of [`ABSENT`] means nothing.
    counts: [u32; SIZES + 1],
    has_changed: bool,
    is_crowded: bool,
    /// A bit for the shift of each level that holds a box, as of the last update of the cells.
    pub levels: u32,
}

impl Sizing {
    /// A `cell_size` of 0 is chosen from the boxes, and any other is rounded up to a power of two.
    pub fn new(cell_size: u32) -> Self {
        let base = cell_size.clamp(1, 1 << GREATEST_SHIFT).next_power_of_two().ilog2();
        let base = if cell_size == 0 { LEAST_CHOSEN_SHIFT } else { base };
        Self { is_given: cell_size != 0, base, counts: [0; _], has_changed: false, is_crowded: false, levels: 0 }
    }

    pub fn base(&self) -> u32 {
        self.base
    }

    /// The level of a box of this size.
    #[inline(always)]
    pub fn shift(&self, size: u8) -> u32 {
        shift_of(self.base, size)
    }

    /// The levels in use, finest first.
    #[inline]
    pub fn levels(&self) -> impl Iterator<Item = u32> + use<> {
        ones(self.levels.into()).map(|shift| shift as u32)
    }

    #[inline]
    pub fn recount(&mut self, old: u8, new: u8) {
        self.counts[usize::from(old)] = self.counts[usize::from(old)].wrapping_sub(1);
        self.counts[usize::from(new)] = self.counts[usize::from(new)].wrapping_add(1);
        self.has_changed |= old != new;
    }

    /// Takes in the boxes' new sizes, and how many pairs of them share a cell. True if the cells should now be of
    /// another size.
    #[inline]
    pub fn review(&mut self, neighbours: u64) -> bool {
        let is_crowded = 2 * neighbours > CROWDED * self.total();
        let was_crowded = std::mem::replace(&mut self.is_crowded, is_crowded);
        (std::mem::take(&mut self.has_changed) || is_crowded != was_crowded) && self.choose()
    }

    /// How many boxes are not empty.
    pub fn total(&self) -> u64 {
        self.counts[..SIZES].iter().copied().map(u64::from).sum()
    }

    /// Panics unless these are the sizes that were counted.
    pub fn validate(&self, sizes: impl Iterator<Item = u8>) {
        let mut counts = [0; SIZES + 1];
        sizes.for_each(|size| counts[usize::from(size)] += 1);
        assert_eq!(counts[..SIZES], self.counts[..SIZES], "the counts of sizes");
    }

    fn choose(&mut self) -> bool {
        let old = self.base;
        // The margins keep a population that hovers between two choices from being moved again and again.
        // Small boxes that come later are no reason to move all the others, unless they do crowd the cells.
        let most = self.ideal(95, if self.is_crowded { 20 } else { 100 });
        if !self.is_given && !(self.ideal(80, 5)..=most).contains(&old) {
            self.base = self.ideal(90, 10);
        }
        self.base != old
    }

    /// Twice the size of the `large` percentile, so that most boxes are in one or two cells, or up to eight times if
    /// they are small enough to cross cells often. But no more than sixteen times that of the `small` percentile, so
    /// that a cell cannot hold too many boxes that miss each other.
    fn ideal(&self, large: u64, small: u64) -> u32 {
        let (counts, total) = (&self.counts[..SIZES], self.total());
        let percentile = |percent: u64| {
            let mut seen = 0;
            let reaches = |&count: &u32| {
                seen += u64::from(count);
                seen * 100 >= total * percent
            };
            counts.iter().position(reaches).unwrap_or(0) as u32
        };
        SELDOM_CROSSED_SHIFT
            .clamp(percentile(large) + 1, percentile(large) + 3)
            .min(percentile(small) + 4)
            .max(LEAST_CHOSEN_SHIFT)
    }
}

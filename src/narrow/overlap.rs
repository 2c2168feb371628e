//! The pixels that several scans find.

use std::ops::ControlFlow;

use glam::IVec2;
use hashbrown::HashTable;

use super::sink::{Midmost, PixelSink, block_mask};
use crate::base::{Bounds, Result, hash_point, ones, out_of_memory};

/// A set of pixels, which counts each once however many scans find it. Its cost does not grow with their distance.
#[derive(Default)]
pub(crate) struct Overlap {
    /// The world's blocks of 8x8 that have any: column and row, and bits as [`PixelSink::add`] takes them.
    blocks: HashTable<(IVec2, u64)>,
    pub count: u64,
    /// There was no memory for some pixel.
    is_incomplete: bool,
}

impl Overlap {
    /// Replaces its pixels by those that `scan` adds.
    pub fn fill(&mut self, scan: impl FnOnce(&mut Self)) -> Result<()> {
        self.blocks.clear();
        (self.count, self.is_incomplete) = (0, false);
        scan(self);
        if self.is_incomplete { Err(out_of_memory()) } else { Ok(()) }
    }

    fn has(&self, pixel: IVec2) -> bool {
        let (block, within) = (pixel >> 3i32, pixel & 7);
        let found = self.blocks.find(hash(block), |it| it.0 == block);
        found.is_some_and(|(_, bits)| bits >> (8 * within.y + within.x) & 1 != 0)
    }

    fn pixels(&self) -> impl Iterator<Item = IVec2> {
        let within = |bit: usize| IVec2::new(bit as i32 % 8, bit as i32 / 8);
        self.blocks.iter().flat_map(move |&(block, bits)| ones(bits).map(move |bit| 8 * block + within(bit)))
    }

    /// The midmost of its pixels that are farther than `reach` from all of another's.
    pub fn midmost_beyond(&self, other: &Self, reach: i32) -> Option<IVec2> {
        let around = |pixel: IVec2| Bounds::point(pixel.x, pixel.y).grown(reach).points().map(IVec2::from);
        let beyond = || self.pixels().filter(|&pixel| !other.has(pixel) && !around(pixel).any(|it| other.has(it)));
        let mut midmost = Midmost::of(beyond().fold(Bounds::EMPTY, |all, it| all.join(Bounds::point(it.x, it.y))));
        let _: ControlFlow<()> = beyond().try_for_each(|pixel| midmost.add(pixel.x, pixel.y, 1));
        midmost.pixel()
    }

    fn add_to_block(&mut self, block: IVec2, bits: u64) {
        if bits != 0 {
            let entry = self.blocks.entry(hash(block), |it| it.0 == block, |it| hash(it.0));
            let known = &mut entry.or_insert((block, 0)).into_mut().1;
            self.count += u64::from((bits & !*known).count_ones());
            *known |= bits;
        }
    }
}

impl PixelSink for Overlap {
    /// A scan's block lies over up to four of the world's.
    fn add(&mut self, x: i32, y: i32, bits: u64) -> ControlFlow<()> {
        if self.blocks.try_reserve(4, |it| hash(it.0)).is_err() {
            self.is_incomplete = true;
            return ControlFlow::Break(());
        }
        let (first, fitting) = (IVec2::new(x, y) >> 3i32, block_mask(8 - (x & 7), 8));
        for (column, bits) in (0..).zip([(bits & fitting) << (x & 7), (bits & !fitting) >> (8 - (x & 7))]) {
            let both = u128::from(bits) << (8 * (y & 7));
            self.add_to_block(first + IVec2::new(column, 0), both as u64);
            self.add_to_block(first + IVec2::new(column, 1), (both >> 64) as u64);
        }
        ControlFlow::Continue(())
    }
}

fn hash(block: IVec2) -> u64 {
    hash_point(block.x, block.y, 0)
}

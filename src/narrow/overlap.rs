//! The pixels that several scans find.

use std::ops::ControlFlow;

use glam::IVec2;

use super::sink::{Midmost, PixelSink};
use crate::base::{Bounds, Result, TryGrow, ones};

/// A set of pixels, which counts each once however many scans find it.
#[derive(Default)]
pub(crate) struct Overlap {
    bounds: Bounds,
    /// One for each pixel of the bounds, row by row.
    bits: Vec<u64>,
    pub count: u64,
}

impl Overlap {
    /// Empties it, with room for the pixels of `bounds`.
    pub fn reset(&mut self, bounds: Bounds) -> Result<()> {
        (self.bounds, self.count) = (bounds, 0);
        self.bits.clear();
        (0..bounds.area().div_ceil(64)).try_for_each(|_| self.bits.try_push(0))
    }

    /// The word and the bit of a pixel of the bounds.
    fn place(&self, x: i32, y: i32) -> (usize, u64) {
        // Two bodies may span more pixels than a 32-bit `usize` counts.
        let index = (y - self.bounds.y0) as u64 * self.bounds.width() as u64 + (x - self.bounds.x0) as u64;
        ((index / 64) as usize, 1 << (index % 64))
    }

    fn has(&self, x: i32, y: i32) -> bool {
        self.bounds.contains(x, y) && {
            let (word, bit) = self.place(x, y);
            self.bits[word] & bit != 0
        }
    }

    /// The midmost of its pixels that are farther than `reach` from all of another's.
    pub fn midmost_beyond(&self, other: &Self, reach: i32) -> Option<IVec2> {
        let is_near = |x, y| other.has(x, y) || Bounds::point(x, y).grown(reach).points().any(|(x, y)| other.has(x, y));
        let beyond = || self.bounds.points().filter(|&(x, y)| self.has(x, y) && !is_near(x, y));
        let mut midmost = Midmost::of(beyond().fold(Bounds::EMPTY, |all, (x, y)| all.join(Bounds::point(x, y))));
        let _: ControlFlow<()> = beyond().try_for_each(|(x, y)| midmost.add(x, y, 1));
        midmost.pixel()
    }
}

impl PixelSink for Overlap {
    fn add(&mut self, x: i32, y: i32, bits: u64) -> ControlFlow<()> {
        for bit in ones(bits) {
            let (word, bit) = self.place(x + bit as i32 % 8, y + bit as i32 / 8);
            self.count += u64::from(self.bits[word] & bit == 0);
            self.bits[word] |= bit;
        }
        ControlFlow::Continue(())
    }
}

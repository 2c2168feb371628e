//! Turns the bits that a roster's comparisons set into pairs of boxes, and hands those on in batches.
//!
//! Each step fills a small buffer for the next, so that no branch depends on whether two boxes overlap.

use std::hint::select_unpredictable;

use bytemuck::cast;
use wide::i32x4;

use super::roster::{Boxed, LANES};
use crate::error::{Result, TryGrow};
use crate::simd::hot;

const NEARS: usize = 64;
const BATCH: usize = 256;

/// Takes a batch of overlaps. If it fails, the search stops.
pub(crate) type Visit<'a> = dyn FnMut(&[Overlap]) -> Result<()> + 'a;

/// A box's slot, and the tag that the grid keeps for it.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(crate) struct Tagged {
    pub tag: u32,
    pub slot: u32,
}

/// Two boxes that overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap {
    pub a: Tagged,
    pub b: Tagged,
    /// From the corner of a's box to that of b's.
    pub offset: [i32; 2],
}

impl Overlap {
    #[inline(always)]
    fn of(a: &Boxed, b: &Boxed) -> Self {
        Self { a: a.tagged, b: b.tagged, offset: [b.bounds.x0 - a.bounds.x0, b.bounds.y0 - a.bounds.y0] }
    }
}

/// Bit `LANES * i + j` says that members `rows + i` and `lanes + j` may overlap.
#[derive(Clone, Copy, Default)]
pub(super) struct Near {
    pub bits: u64,
    pub rows: u32,
    pub lanes: u32,
}

#[derive(Default)]
pub(super) struct Overlaps {
    /// Both keep their length, and the first so many are in use.
    nears: Vec<Near>,
    batch: Vec<Overlap>,
    nears_len: usize,
    batch_len: usize,
    visited: usize,
}

impl Overlaps {
    pub fn start(&mut self) -> Result<()> {
        (self.nears_len, self.batch_len, self.visited) = (0, 0, 0);
        self.nears.try_resize(NEARS + 1, Near::default())?;
        self.batch.try_resize(BATCH, Overlap::default())
    }

    /// Of those that have been resolved since the start.
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.visited + self.batch_len
    }

    #[inline(always)]
    pub fn add(&mut self, near: Near, members: &[Boxed], visit: &mut Visit) -> Result<()> {
        self.nears[self.nears_len] = near;
        self.nears_len += usize::from(near.bits != 0);
        if self.nears_len == NEARS { self.resolve(members, visit) } else { Ok(()) }
    }

    /// Keeps the pairs of `a` with those of a few others that `is_pair(index, other)` accepts.
    #[inline(always)]
    pub fn add_row(
        &mut self,
        a: &Boxed,
        others: &[Boxed],
        visit: &mut Visit,
        is_pair: impl Fn(usize, &Boxed) -> bool,
    ) -> Result<()> {
        if self.batch_len + others.len() >= BATCH {
            self.flush(visit)?;
        }
        let (batch, mut len) = (&mut self.batch[..], self.batch_len);
        for (index, b) in others.iter().enumerate() {
            batch[len] = Overlap::of(a, b);
            len += usize::from(is_pair(index, b));
        }
        self.batch_len = len;
        Ok(())
    }

    /// Keeps the pairs that do overlap, of all that have been added. It must be done before the members change.
    #[inline(never)]
    pub fn resolve(&mut self, members: &[Boxed], visit: &mut Visit) -> Result<()> {
        let (end, mut index, mut bits) = (std::mem::take(&mut self.nears_len), 0, self.nears[0].bits);
        while index < end {
            let (nears, batch, len) = (&self.nears[..=end], &mut self.batch[..], self.batch_len);
            (index, bits, self.batch_len) = hot(
                #[inline(always)]
                move || fill(batch, len, nears, index, bits, members),
            );
            if self.batch_len == BATCH {
                self.flush(visit)?;
            }
        }
        Ok(())
    }

    pub fn flush(&mut self, visit: &mut Visit) -> Result<()> {
        self.visited += self.batch_len;
        visit(&self.batch[..std::mem::take(&mut self.batch_len)])
    }
}

/// Goes on from the `bits` that are left of `nears[index]`, until the batch is full or only the last word is left.
#[inline(always)]
fn fill(
    batch: &mut [Overlap],
    mut len: usize,
    nears: &[Near],
    mut index: usize,
    mut bits: u64,
    members: &[Boxed],
) -> (usize, u64, usize) {
    while let (Some(next), Some(overlap)) = (nears.get(index + 1), batch.get_mut(len)) {
        let (Near { rows, lanes, .. }, bit) = (nears[index], bits.trailing_zeros() as usize);
        let (a, b) = (&members[rows as usize + bit / LANES], &members[lanes as usize + bit % LANES]);
        let rest = bits & bits.wrapping_sub(1);
        (index, bits) = (index + usize::from(rest == 0), select_unpredictable(rest == 0, next.bits, rest));
        let [[a0, a1], [b0, b1]] = [a, b].map(|boxed| cast::<_, [[i32; 2]; 2]>(boxed.bounds));
        *overlap = Overlap::of(a, b);
        len += usize::from(cast::<_, i32x4>([a1, b1]).simd_gt(cast::<_, i32x4>([b0, a0])).all());
    }
    (index, bits, len)
}

//! The pairs within one cell.
//!
//! Boxes are grouped by their layers, so that groups which cannot meet cost nothing, and then compared sixteen at a
//! time by their edges within the cell, a byte each.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, i16x8, i16x16, i32x4, u8x16};

use super::cells::Key;
use super::filing::Entry;
use crate::error::{Result, TryGrow};
use crate::layers::{Layers, Pairing};
use crate::rect::Bounds;

const LANES: usize = 16;
/// Boxes whose comparisons with the same lanes fill one 64-bit word.
const ROWS: usize = 4;

/// A box as the search for pairs hands it out.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Boxed {
    pub bounds: Bounds,
    layers: Layers,
    pub tag: u32,
    pub slot: u32,
}

/// The boxes over one cell: its own, and then *visitors* from coarser levels, which meet each other elsewhere.
#[derive(Default)]
pub(crate) struct Roster {
    cell: Bounds,
    /// Of pixels to one step of an edge's byte.
    coarseness: u32,
    /// The first `len` are in use. The rest are kept so that adding needs no branch.
    members: Vec<Boxed>,
    len: usize,
    own: usize,
    layers: Layers,
    /// Not all members have the same layers.
    is_mixed: bool,
    /// The members' first column, first row, last column and last row: 0 to 127 in the cell, negative before it.
    edges: [Vec<i8>; 4],
    groups: Vec<Range<usize>>,
}

impl Roster {
    /// Begins a cell with this many boxes of its own, which are added first.
    #[inline(always)]
    pub(super) fn start(&mut self, key: Key, own: u32) {
        (self.cell, self.coarseness, self.own) = (key.bounds(), key.shift.saturating_sub(7), own as usize);
        (self.len, self.layers, self.is_mixed) = (0, Layers { on: 0, ignores: !0 }, false);
    }

    /// Adds those of a few slots whose bounds are wanted.
    #[inline(always)]
    pub(super) fn add(&mut self, slots: &[u32], entries: &[Entry], is_wanted: impl Fn(Bounds) -> bool) -> Result<()> {
        if self.members.len() < self.len + slots.len() + LANES {
            self.grow(2 * (self.len + slots.len() + LANES))?;
        }
        let (mut len, mut all, mut is_mixed) = (self.len, self.layers, self.is_mixed);
        let first = if len == 0 { entries[slots[0] as usize].layers } else { self.members[0].layers };
        for &slot in slots {
            let Entry { bounds, layers, tag, .. } = entries[slot as usize];
            self.members[len] = Boxed { bounds, layers, tag, slot };
            len += usize::from(is_wanted(bounds));
            (all, is_mixed) = (all.join(layers), is_mixed | (layers.key() != first.key()));
        }
        (self.len, self.layers, self.is_mixed) = (len, all, is_mixed);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, len: usize) -> Result<()> {
        self.edges.iter_mut().try_for_each(|edges| edges.try_resize(len, 0))?;
        self.members.try_resize(len, Boxed::default())
    }

    /// Those of all members, joined, and maybe more.
    #[inline(always)]
    pub(super) fn layers(&self) -> Layers {
        self.layers
    }

    /// Visits the pairs whose overlap has its corner in this cell. False if no query could find one here.
    #[inline(always)]
    pub(super) fn pair_up(
        &mut self,
        pairing: Pairing,
        visit: &mut impl FnMut(&Boxed, &Boxed) -> Result<()>,
    ) -> Result<bool> {
        if self.len < 2 || !self.layers.wants(self.layers) {
            return Ok(false);
        }
        self.group()?;
        self.measure();
        let mut has_pairs = false;
        for (index, first) in self.groups.iter().enumerate().take_while(|(_, group)| group.start < self.own) {
            for second in &self.groups[index..] {
                let (a, b) = (self.members[first.start].layers, self.members[second.start].layers);
                if !pairing.allows(a, b) {
                    continue;
                }
                has_pairs |= if pairing.fits_either_way(a, b) {
                    let (few, many) = if first.len() <= second.len() { (first, second) } else { (second, first) };
                    self.compare(few.clone(), many.clone(), visit)?
                } else {
                    first != second || first.len() > 1
                };
            }
        }
        Ok(has_pairs)
    }

    #[inline(always)]
    fn group(&mut self) -> Result<()> {
        self.groups.clear();
        for part in [0..self.own, self.own..self.len] {
            if self.is_mixed {
                self.split(part)?;
            } else if !part.is_empty() {
                self.groups.try_push(part)?;
            }
        }
        Ok(())
    }

    /// Most cells have few kinds of layers, and one kind far more than the others: that one is not moved.
    fn split(&mut self, Range { mut start, end }: Range<usize>) -> Result<()> {
        if let Some(common) = self.members[start..end].get((end - start) / 2).map(|member| member.layers.key()) {
            let (first, mut rest) = (start, end);
            while start < rest {
                if self.members[start].layers.key() == common {
                    start += 1;
                } else {
                    rest -= 1;
                    self.members.swap(start, rest);
                }
            }
            self.groups.try_push(first..rest)?;
        }
        let rest = &mut self.members[start..end];
        rest.sort_unstable_by_key(|member| member.layers.key());
        for group in rest.chunk_by(|a, b| a.layers == b.layers) {
            self.groups.try_push(start..start + group.len())?;
            start += group.len();
        }
        Ok(())
    }

    #[inline(always)]
    fn measure(&mut self) {
        let Bounds { x0, y0, .. } = self.cell;
        let (corner, coarseness) = (i32x4::from_array([x0, y0, x0 + 1, y0 + 1]), self.coarseness);
        for (batch, members) in
            self.members[..self.len.next_multiple_of(LANES)].as_chunks::<LANES>().0.iter().enumerate()
        {
            let one = |i: usize| {
                let Bounds { x0, y0, x1, y1 } = members[i].bounds;
                (i32x4::from_array([x0, y0, x1, y1]) - corner) >> coarseness
            };
            let two = |i: usize| i16x8::from_i32x8_saturate(cast([one(i), one(i + 1)]));
            let four = |i: usize| cast(i8x16::from_i16x16_saturate(cast::<_, i16x16>([two(i), two(i + 2)])));
            // Four perfect shuffles turn 16 rows of 4 bytes into 4 rows of 16.
            let mut bytes: [u8x16; 4] = [four(0), four(4), four(8), four(12)];
            for _ in 0..4 {
                let [a, b, c, d] = bytes;
                bytes = [a.interleave_low(c), a.interleave_high(c), b.interleave_low(d), b.interleave_high(d)];
            }
            for (edges, bytes) in self.edges.iter_mut().zip(bytes) {
                edges[batch * LANES..][..LANES].copy_from_slice(&cast::<_, [i8; LANES]>(bytes));
            }
        }
    }

    /// Compares two groups, or one with itself. True if it found a pair.
    #[inline(always)]
    fn compare(
        &self,
        few: Range<usize>,
        many: Range<usize>,
        visit: &mut impl FnMut(&Boxed, &Boxed) -> Result<()>,
    ) -> Result<bool> {
        const EACH_ROW: u64 = 0x0001_0001_0001_0001;
        let (is_self, mut has_pairs) = (few == many, false);
        let mut start = many.start;
        while start < many.end {
            let lanes = self.edges_from::<LANES>(start).map(|edges| i8x16::from_array(*edges));
            let end = many.end.min(start + LANES);
            let (mut first, last) = (few.start, if is_self { end - 1 } else { few.end });
            while first < last {
                let mut near = near(self.edges_from::<ROWS>(first), lanes);
                near &= (((1 << (end - start)) - 1) * EACH_ROW) & (!0 >> (LANES * (first + ROWS).saturating_sub(last)));
                if is_self && first >= start {
                    // Within the lanes' own rows, a box meets only those after it.
                    near &= !(0x0010_0008_0004_0002_u64 << (first - start)).wrapping_sub(EACH_ROW);
                }
                while near != 0 {
                    let bit = near.trailing_zeros() as usize;
                    let (a, b) = (&self.members[first + bit / LANES], &self.members[start + bit % LANES]);
                    near &= near - 1;
                    if self.coarseness == 0 || a.bounds.overlaps(b.bounds) {
                        has_pairs = true;
                        visit(a, b)?;
                    }
                }
                first += ROWS;
            }
            start += LANES;
        }
        Ok(has_pairs)
    }

    #[inline(always)]
    fn edges_from<const N: usize>(&self, start: usize) -> [&[i8; N]; 4] {
        let edge = |edge: usize| self.edges[edge][start..].first_chunk().expect("the edges have spare lanes");
        [edge(0), edge(1), edge(2), edge(3)]
    }
}

/// A bit for each row and lane whose boxes may overlap, and do not both start left of the cell or both above it.
#[inline(always)]
fn near(rows: [&[i8; ROWS]; 4], [x0, y0, x1, y1]: [i8x16; 4]) -> u64 {
    let mut ruled_out = 0;
    for row in [0, 1, 2, 3] {
        let edge = |edge: usize| i8x16::splat(rows[edge][row]);
        let apart = x0.simd_gt(edge(2)) | y0.simd_gt(edge(3)) | edge(0).simd_gt(x1) | edge(1).simd_gt(y1);
        ruled_out |= u64::from((apart | (x0 & edge(0)) | (y0 & edge(1))).to_bitmask()) << (LANES * row);
    }
    !ruled_out
}

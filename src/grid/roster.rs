//! The pairs within one cell.
//!
//! Boxes are grouped by their layers, so that groups which cannot meet cost nothing, and then compared sixteen at a
//! time by their edges within the cell, a byte each.

use std::ops::Range;

use wide::i8x16;

use super::cells::Key;
use super::filing::Entry;
use crate::error::{Result, TryGrow};
use crate::layers::{Layers, Pairing};
use crate::rect::Bounds;

const LANES: usize = 16;

#[derive(Clone, Copy)]
struct Member {
    bounds: Bounds,
    layers: Layers,
    slot: u32,
}

/// The boxes over one cell: its own, and then *visitors* from coarser levels, which meet each other elsewhere.
#[derive(Default)]
pub(crate) struct Roster {
    cell: Bounds,
    /// Of pixels to one step of an edge's byte.
    coarseness: u32,
    members: Vec<Member>,
    own: usize,
    layers: Layers,
    /// The members' first column, first row, last column and last row.
    edges: [Vec<i8>; 4],
    groups: Vec<Range<usize>>,
}

impl Roster {
    /// Begins a cell with this many boxes of its own, which are added first.
    #[inline]
    pub(super) fn start(&mut self, key: Key, own: u32) -> Result<()> {
        (self.cell, self.coarseness, self.own) = (key.bounds(), key.shift.saturating_sub(8), own as usize);
        self.layers = Layers { on: 0, ignores: !0 };
        self.members.clear();
        self.reserve(own)
    }

    #[inline]
    pub(super) fn reserve(&mut self, more: u32) -> Result<()> {
        Ok(self.members.try_reserve(more as usize)?)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, slot: u32, entry: &Entry) {
        self.layers = self.layers.join(entry.layers);
        self.members.push(Member { bounds: entry.bounds, layers: entry.layers, slot });
    }

    /// Those of all members, joined.
    pub(super) fn layers(&self) -> Layers {
        self.layers
    }

    /// Adds the pairs whose overlap has its corner in this cell. False if no query could find one here.
    #[inline]
    pub(super) fn pair_up(&mut self, pairing: Pairing, limit: usize, pairs: &mut Vec<[u32; 2]>) -> Result<bool> {
        if self.members.len() < 2 || !self.layers.wants(self.layers) {
            return Ok(false);
        }
        self.group()?;
        self.measure()?;
        let (before, mut is_filtered) = (pairs.len(), false);
        for (index, first) in self.groups.iter().enumerate().take_while(|(_, group)| group.start < self.own) {
            for second in &self.groups[index..] {
                let (a, b) = (self.members[first.start].layers, self.members[second.start].layers);
                if !pairing.allows(a, b) {
                    continue;
                }
                if pairing.fits_either_way(a, b) {
                    let (few, many) = if first.len() <= second.len() { (first, second) } else { (second, first) };
                    self.compare(few.clone(), many.clone(), limit, pairs)?;
                } else {
                    is_filtered |= first != second || first.len() > 1;
                }
            }
        }
        Ok(is_filtered || pairs.len() > before || before > limit)
    }

    fn group(&mut self) -> Result<()> {
        self.groups.clear();
        let (own, visitors) = self.members.split_at_mut(self.own);
        let mut start = 0;
        for part in [own, visitors] {
            part.sort_unstable_by_key(|member| u64::from(member.layers.on) << 32 | u64::from(member.layers.ignores));
            for group in part.chunk_by(|a, b| a.layers == b.layers) {
                self.groups.try_push(start..start + group.len())?;
                start += group.len();
            }
        }
        Ok(())
    }

    fn measure(&mut self) -> Result<()> {
        let len = self.members.len();
        if self.edges[3].len() < len + LANES {
            self.edges.iter_mut().try_for_each(|edges| edges.try_resize(len + LANES, 0))?;
        }
        let [x0, y0, x1, y1] = self.edges.each_mut().map(|edges| &mut edges[..len]);
        let byte = |pixels: i32| ((pixels >> self.coarseness) - 128) as i8;
        for (i, member) in self.members.iter().enumerate() {
            let within = member.bounds.meet(self.cell).shifted(-self.cell.x0, -self.cell.y0);
            (x0[i], y0[i], x1[i], y1[i]) = (byte(within.x0), byte(within.y0), byte(within.x1 - 1), byte(within.y1 - 1));
        }
        Ok(())
    }

    /// Compares two groups, or one with itself.
    #[inline]
    fn compare(&self, few: Range<usize>, many: Range<usize>, limit: usize, pairs: &mut Vec<[u32; 2]>) -> Result<()> {
        let is_self = few == many;
        for i in few {
            let a = &self.members[i];
            let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|edge| i8x16::splat(self.edges[edge][i]));
            for start in (if is_self { i + 1 } else { many.start }..many.end).step_by(LANES) {
                let load = |edge: usize| {
                    bytemuck::pod_read_unaligned::<i8x16>(bytemuck::cast_slice(&self.edges[edge][start..start + LANES]))
                };
                let apart = load(0).simd_gt(x1) | load(1).simd_gt(y1) | x0.simd_gt(load(2)) | y0.simd_gt(load(3));
                let mut near = !apart.to_bitmask() & ((1 << (many.end - start).min(LANES)) - 1);
                while near != 0 {
                    let b = &self.members[start + near.trailing_zeros() as usize];
                    near &= near - 1;
                    let shared = a.bounds.meet(b.bounds);
                    if !shared.is_empty() & (shared.x0 >= self.cell.x0) & (shared.y0 >= self.cell.y0) {
                        pairs.try_push([a.slot, b.slot])?;
                    }
                }
            }
            if pairs.len() > limit {
                break;
            }
        }
        Ok(())
    }
}

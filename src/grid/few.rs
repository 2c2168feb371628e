//! The pairs in a cell with a few boxes, most of which ignore each other: the tiles under a mover, say.
//!
//! Comparing the rest with each box costs less than grouping and measuring them all.

use super::overlaps::{Overlaps, Visit};
use super::roster::Boxed;
use crate::error::Result;
use crate::layers::Pairing;
use crate::rect::Bounds;
use crate::simd::ones;

const MOST: usize = 16;

pub(super) struct Few<'a> {
    members: &'a [Boxed],
    pairing: Pairing,
    /// A bit for each member with the same layers, which do not want themselves.
    aloof: u64,
}

impl<'a> Few<'a> {
    /// `None` for any other cell, and for a query that asks about some layers only.
    #[inline(always)]
    pub fn new(members: &'a [Boxed], pairing: Pairing) -> Option<Self> {
        if members.len() > MOST || pairing.layers_a | pairing.layers_b != 0 {
            return None;
        }
        let kinds = members.iter().rev().map(|member| member.layers);
        let common = kinds.clone().find(|&kind| !kind.wants(kind))?;
        let aloof = kinds.fold(0, |aloof, kind| aloof << 1 | u64::from(kind.key() == common.key()));
        Some(Self { members, pairing, aloof })
    }

    /// Visits the pairs whose overlap has its corner in the cell, and that have one of its first `own` members.
    #[inline(always)]
    pub fn pair_up(self, cell: Bounds, own: usize, overlaps: &mut Overlaps, visit: &mut Visit) -> Result<()> {
        let (Self { members, pairing, aloof }, first) = (self, |count: usize| (1u64 << count) - 1);
        for row in ones(!aloof & first(members.len())) {
            let (a, others) = (&members[row], (aloof | !first(row + 1)) & if row < own { !0 } else { first(own) });
            overlaps.add_row(
                a,
                members,
                visit,
                #[inline(always)]
                |index, b| {
                    let shared = a.bounds.meet(b.bounds);
                    let is_here = !shared.is_empty() & (shared.x0 >= cell.x0) & (shared.y0 >= cell.y0);
                    is_here & (others >> index & 1 != 0) & pairing.allows(a.layers, b.layers)
                },
            )?;
        }
        Ok(())
    }
}

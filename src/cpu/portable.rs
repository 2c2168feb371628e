//! The kernel that runs anywhere, and that the others are tested against.

use super::blocks::{Batch, GROUP_COLUMNS, Lanes, MIDDLE, Verdicts, View, corner_of};
use crate::texture::Tile;

pub(super) struct Portable<'a> {
    view: &'a View<'a>,
    radius: i32,
}

impl<'a> Portable<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        Self { view, radius: view.radius() }
    }
}

impl Lanes for Portable<'_> {
    #[inline]
    fn classify(&self, x: i32, y: i32) -> Verdicts {
        let View { tile, sampler } = self.view;
        let mut verdicts = Verdicts { empty: 0, solid: 0, middle: 0 };
        for i in 0..2 * GROUP_COLUMNS as u32 {
            let [x, y] = corner_of(i, [x + MIDDLE, y + MIDDLE]);
            let texel = [sampler.u.texel(sampler.u.value(x, y)), sampler.v.texel(sampler.v.value(x, y))];
            let reading = read_field(tile, texel, self.radius);
            verdicts.empty |= u32::from(reading.is_clear) << i;
            verdicts.solid |= u32::from(reading.is_solid) << i;
            verdicts.middle |= u32::from(reading.is_covered) << i;
        }
        verdicts
    }

    #[inline]
    fn narrow(&self, batch: &mut Batch, blocks: u64) {
        batch.narrow(blocks, |x, y| sample(self.view, x, y));
    }
}

/// What the field says of a texel, and of all within some radius of it.
pub(super) struct Reading {
    /// The texel is solid.
    pub is_covered: bool,
    /// All are empty.
    pub is_clear: bool,
    /// All are solid.
    pub is_solid: bool,
}

#[inline(always)]
pub(super) fn read_field(tile: &Tile, [u, v]: [i32; 2], radius: i32) -> Reading {
    // A texel outside the tile is at least as far from solid ones as the nearest texel inside is.
    let (near_u, near_v) = (u.min(tile.width() as i32 - 1).max(0), v.min(tile.height() as i32 - 1).max(0));
    let outside = u.abs_diff(near_u).max(v.abs_diff(near_v));
    let cell = i32::from(tile.cell(near_u as usize, near_v as usize));
    Reading {
        is_covered: (outside == 0) & (cell < 0),
        is_clear: (cell >= radius) | (outside > radius as u32),
        is_solid: (outside == 0) & (!cell >= radius),
    }
}

/// The covered pixels of the block whose corner is this pixel.
#[inline(never)]
pub(super) fn sample(View { tile, sampler }: &View, x: i32, y: i32) -> u64 {
    let mut bits = 0;
    for row in 0..8 {
        let (mut u, mut v) = (sampler.u.value(x, y + row), sampler.v.value(x, y + row));
        for column in 0..8 {
            let (i, j) = (sampler.u.texel(u) as usize, sampler.v.texel(v) as usize);
            bits |= u64::from(tile.cell(i.min(tile.width()), j.min(tile.height())) < 0) << (8 * row + column);
            (u, v) = (u.wrapping_add(sampler.u.dx), v.wrapping_add(sampler.v.dx));
        }
    }
    bits
}

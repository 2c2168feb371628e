//! Settles a pair by reading one mask's distance field under the other's beads, with no sampler for either.

use super::Verdict;
use crate::placement::Relations;
use crate::rect::Bounds;
use crate::simd::{greater, lesser};
use crate::texture::{BEADS, Beads, Mask, TILE_SHIFT, Tile};

/// The relation in this lane leads from the texture of `beads` to `mask`.
#[inline(always)]
pub(crate) fn judge_beads(beads: &Beads, mask: &Mask, relations: &Relations, lane: usize) -> Verdict {
    let (tile, corner) = match mask.only_tile() {
        Some(tile) => (tile, [0.0; 2]),
        None => match tile_under(beads, mask, relations, lane) {
            Ok(found) => found,
            Err(is_miss) => return Verdict { is_miss, is_hit: false },
        },
    };
    let size = [tile.width() as i32 as f32, tile.height() as i32 as f32];
    // Counted from the centre of the first texel, a point's own texel is the nearest whole number.
    let origin = [0, 1].map(|axis| relations.origin[axis][lane] - corner[axis] - 0.5);
    let (mut texels, mut outsides, mut radii) = ([[0; BEADS]; 2], [0.0; BEADS], [0.0; BEADS]);
    for bead in 0..BEADS {
        let on_axis = |axis: usize| {
            let (along, down) = (relations.along[axis][lane], relations.down[axis][lane]);
            let centre = origin[axis] + along * beads.centres[0][bead] + down * beads.centres[1][bead];
            let near = lesser(greater(centre, 0.0), size[axis] - 1.0);
            let radius = along.abs() * beads.halves[0][bead] + down.abs() * beads.halves[1][bead];
            ((near + WHOLE).to_bits() - WHOLE.to_bits(), (centre - near).abs(), radius)
        };
        let (u, v) = (on_axis(0), on_axis(1));
        (texels[0][bead], texels[1][bead]) = (u.0, v.0);
        (outsides[bead], radii[bead]) = (greater(u.1, v.1), greater(u.2, v.2) + relations.slack[lane]);
    }
    let (cells, mut is_miss, mut is_hit) = (tile.cells(texels[0], texels[1]), true, false);
    for bead in 0..BEADS {
        // What lies in the tile of a bead outside it is no farther from the nearest texel than from the centre.
        let (cell, outside, radius) = (cells[bead] as f32, outsides[bead], radii[bead]);
        is_miss &= (cell >= radius) | (outside > radius + 0.5);
        let is_deep =
            (beads.depths[bead] >= relations.to_pixel[0][lane]) & (cell <= -1.0 - relations.to_pixel[1][lane]);
        is_hit |= (outside == 0.0) & is_deep;
    }
    Verdict { is_miss, is_hit }
}

/// Adding this leaves the nearest whole number in the low bits.
const WHOLE: f32 = (3 << 22) as f32;

/// The one tile that the beads may touch, and its corner. Otherwise, whether they touch none.
#[inline(never)]
fn tile_under<'a>(
    beads: &Beads,
    mask: &'a Mask,
    relations: &Relations,
    lane: usize,
) -> Result<(&'a Tile, [f32; 2]), bool> {
    let (Bounds { x0, y0, x1, y1 }, slack) = (beads.bounds, relations.slack[lane]);
    if !slack.is_finite() {
        return Err(false);
    }
    let [(x0, x1), (y0, y1)] = [0, 1].map(|axis| {
        let (along, down) = (relations.along[axis][lane], relations.down[axis][lane]);
        let centre = relations.origin[axis][lane] + (along * (x0 + x1) as f32 + down * (y0 + y1) as f32) / 2.0;
        let radius = (along.abs() * (x1 - x0) as f32 + down.abs() * (y1 - y0) as f32) / 2.0 + slack;
        ((centre - radius) as i32, (centre + radius + 1.0) as i32)
    });
    let texels = Bounds::new(x0, y0, x1, y1).meet(mask.bounds());
    if texels.is_empty() {
        return Err(true);
    }
    let tiles = texels.squares(TILE_SHIFT);
    if tiles.area() > 1 {
        return Err(false);
    }
    Ok((mask.tile(tiles.x0, tiles.y0).ok_or(true)?, [tiles.x0, tiles.y0].map(|tile| (tile << TILE_SHIFT) as f32)))
}

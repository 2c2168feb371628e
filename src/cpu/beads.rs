//! Settles a pair by reading one mask's distance field under the other's beads, with no sampler for either.

use bytemuck::cast;
use wide::i32x4;

use super::Verdict;
use crate::placement::Relations;
use crate::rect::Bounds;
use crate::simd::{greater, lesser, nearest, ones};
use crate::texture::{BEADS, Mask, Strand, TILE_SHIFT, Tile};

/// A mask that has beads, and another to which the relation in one lane leads from it.
pub(crate) struct Beaded<'a> {
    pub own: &'a Mask,
    pub other: &'a Mask,
    pub relations: &'a Relations,
    pub lane: usize,
}

/// A tile, and its corner in its mask.
type Target<'a> = (&'a Tile, [f32; 2]);

impl<'a> Beaded<'a> {
    /// What the eight beads show, with no branch on it. The byte has a bit for each that may touch the other mask.
    #[inline(always)]
    pub fn judge(&self) -> (Verdict, u8) {
        match self.target() {
            Ok(target) => self.read(&self.own.beads().strand(), target),
            Err(is_miss) => (Verdict { is_miss, is_hit: false }, 0),
        }
    }

    /// What the quarters of the beads that [`Self::judge`] left in doubt show.
    #[inline(always)]
    pub fn judge_closely(&self, doubts: u8) -> Verdict {
        let (Ok(target), Some(own)) = (self.target(), self.own.only_tile()) else { return Verdict::default() };
        let (strand, mut doubts, mut is_miss) = (self.own.beads().strand(), ones(doubts.into()), true);
        while let Some(first) = doubts.next() {
            let (verdict, _) = self.read(&strand.quarters([first, doubts.next().unwrap_or(first)], own), target);
            if verdict.is_hit {
                return verdict;
            }
            is_miss &= verdict.is_miss;
        }
        Verdict { is_miss, is_hit: false }
    }

    #[inline(always)]
    fn read(&self, strand: &Strand, (tile, corner): Target) -> (Verdict, u8) {
        let Self { relations, lane, .. } = *self;
        let size = [tile.width() as i32 as f32, tile.height() as i32 as f32];
        // Counted from the centre of the first texel, a point's own texel is the nearest whole number.
        let origin = [0, 1].map(|axis| relations.origin[axis][lane] - corner[axis] - 0.5);
        let (mut texels, mut outsides, mut radii) = ([[0; BEADS]; 2], [0.0; BEADS], [0.0; BEADS]);
        for bead in 0..BEADS {
            let on_axis = |axis: usize| {
                let (along, down) = (relations.along[axis][lane], relations.down[axis][lane]);
                let centre = origin[axis] + along * strand.centres[0][bead] + down * strand.centres[1][bead];
                let near = lesser(greater(centre, 0.0), size[axis] - 1.0);
                let radius = along.abs() * strand.halves[0][bead] + down.abs() * strand.halves[1][bead];
                (nearest(near), (centre - near).abs(), radius)
            };
            let (u, v) = (on_axis(0), on_axis(1));
            (texels[0][bead], texels[1][bead]) = (u.0, v.0);
            (outsides[bead], radii[bead]) = (greater(u.1, v.1), greater(u.2, v.2) + relations.slack[lane]);
        }
        let (cells, mut clear, mut is_hit) = (tile.cells(texels[0], texels[1]), [0; BEADS], false);
        let [own_depth, its_depth] = [0, 1].map(|side| relations.to_pixel[side][lane]);
        for bead in 0..BEADS {
            // What lies in the tile of a bead outside it is no farther from the nearest texel than from the centre.
            let (cell, outside, radius) = (cells[bead] as f32, outsides[bead], radii[bead]);
            clear[bead] = -i32::from((cell >= radius) | (outside > radius + 0.5));
            is_hit |= (outside == 0.0) & (strand.depths[bead] >= own_depth) & (cell <= -1.0 - its_depth);
        }
        let [first, second] = cast::<_, [i32x4; 2]>(clear).map(i32x4::to_bitmask);
        let doubts = !(first | second << 4) as u8;
        (Verdict { is_miss: doubts == 0, is_hit }, doubts)
    }

    /// The one tile that the beads may touch. Otherwise, whether they touch none.
    #[inline(always)]
    fn target(&self) -> Result<Target<'a>, bool> {
        match self.other.only_tile() {
            Some(tile) => Ok((tile, [0.0; 2])),
            None => tile_under(self.own.bounds(), self.other, self.relations, self.lane),
        }
    }
}

#[inline(never)]
fn tile_under<'a>(solid: Bounds, mask: &'a Mask, relations: &Relations, lane: usize) -> Result<Target<'a>, bool> {
    let (Bounds { x0, y0, x1, y1 }, slack) = (solid, relations.slack[lane]);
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

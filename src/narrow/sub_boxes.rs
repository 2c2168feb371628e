//! A quick test: one mask's distance field is read under each of the other's sub-boxes, with no sampler for either.
//!
//! A box is clear if the field at its centre says that no solid texel is as near as its corners are. The two hit if
//! some centre lies so deep in both masks that the nearest pixel must too.

use bytemuck::cast;
use wide::i32x4;

use super::Verdict;
use crate::base::{Bounds, greater, lesser, nearest, ones};
use crate::mask::{BoxLanes, Mask, PAGE_SHIFT, Page, SUB_BOXES};
use crate::rule::RelativeLanes;

/// `own` has sub-boxes, and this `lane` of `relative` leads from its texels to those of `other`.
pub(crate) struct SubBoxTest<'a> {
    pub own: &'a Mask,
    pub other: &'a Mask,
    pub relative: &'a RelativeLanes,
    pub lane: usize,
}

/// A page, and its corner in its mask.
type Target<'a> = (&'a Page, [f32; 2]);

impl<'a> SubBoxTest<'a> {
    /// What the eight boxes show, with no branch on it. The byte has a bit for each that may touch the other mask.
    #[inline(always)]
    pub fn test(&self) -> (Verdict, u8) {
        match self.target() {
            Ok(target) => self.read(&self.own.sub_boxes().lanes(), target),
            Err(is_miss) => (Verdict { is_miss, is_hit: false }, 0),
        }
    }

    /// What the quarters of the boxes that [`Self::test`] left undecided show.
    #[inline(always)]
    pub fn test_quarters(&self, undecided: u8) -> Verdict {
        let (Ok(target), Some(own)) = (self.target(), self.own.only_page()) else { return Verdict::default() };
        let (boxes, mut undecided, mut is_miss) = (self.own.sub_boxes().lanes(), ones(undecided.into()), true);
        while let Some(first) = undecided.next() {
            let (verdict, _) = self.read(&boxes.quarters([first, undecided.next().unwrap_or(first)], own), target);
            if verdict.is_hit {
                return verdict;
            }
            is_miss &= verdict.is_miss;
        }
        Verdict { is_miss, is_hit: false }
    }

    #[inline(always)]
    fn read(&self, boxes: &BoxLanes, (page, corner): Target) -> (Verdict, u8) {
        let Self { relative, lane, .. } = *self;
        let size = [page.width() as i32 as f32, page.height() as i32 as f32];
        // Counted from the centre of the first texel, a point's own texel is the nearest whole number.
        let origin = [0, 1].map(|axis| relative.origin[axis][lane] - corner[axis] - 0.5);
        let (mut texels, mut outsides, mut radii) = ([[0; SUB_BOXES]; 2], [0.0; SUB_BOXES], [0.0; SUB_BOXES]);
        for index in 0..SUB_BOXES {
            let u = self.on_axis(0, origin[0], size[0], boxes, index);
            let v = self.on_axis(1, origin[1], size[1], boxes, index);
            (texels[0][index], texels[1][index]) = (u.0, v.0);
            (outsides[index], radii[index]) = (greater(u.1, v.1), greater(u.2, v.2) + relative.slack[lane]);
        }
        let (cells, mut clear, mut is_hit) = (page.distances(texels[0], texels[1]), [0; SUB_BOXES], false);
        let [own_depth, its_depth] = [0, 1].map(|side| relative.to_pixel[side][lane]);
        for index in 0..SUB_BOXES {
            // For a centre outside the page, the nearest texel is read. No texel is farther from that than from it.
            let (cell, outside, radius) = (cells[index] as f32, outsides[index], radii[index]);
            clear[index] = -i32::from((cell >= radius) | (outside > radius + 0.5));
            is_hit |= (outside == 0.0) & (boxes.depths[index] >= own_depth) & (cell <= -1.0 - its_depth);
        }
        let [first, second] = cast::<_, [i32x4; 2]>(clear).map(i32x4::to_bitmask);
        let undecided = !(first | second << 4) as u8;
        (Verdict { is_miss: undecided == 0, is_hit }, undecided)
    }

    /// Along one axis of the page: the texel nearest to a box's centre, how far outside that is, and the box's radius.
    #[inline(always)]
    fn on_axis(&self, axis: usize, origin: f32, size: f32, boxes: &BoxLanes, index: usize) -> (u32, f32, f32) {
        let (along, down) = (self.relative.along[axis][self.lane], self.relative.down[axis][self.lane]);
        let centre = origin + along * boxes.centres[0][index] + down * boxes.centres[1][index];
        let near = lesser(greater(centre, 0.0), size - 1.0);
        let radius = along.abs() * boxes.halves[0][index] + down.abs() * boxes.halves[1][index];
        (nearest(near), (centre - near).abs(), radius)
    }

    /// The one page that the boxes may touch. Otherwise, whether they touch none.
    #[inline(always)]
    fn target(&self) -> Result<Target<'a>, bool> {
        match self.other.only_page() {
            Some(page) => Ok((page, [0.0; 2])),
            None => page_under(self.own.bounds(), self.other, self.relative, self.lane),
        }
    }
}

#[inline(never)]
fn page_under<'a>(solid: Bounds, mask: &'a Mask, relative: &RelativeLanes, lane: usize) -> Result<Target<'a>, bool> {
    let (Bounds { x0, y0, x1, y1 }, slack) = (solid, relative.slack[lane]);
    if !slack.is_finite() {
        return Err(false);
    }
    let [(x0, x1), (y0, y1)] = [0, 1].map(|axis| {
        let (along, down) = (relative.along[axis][lane], relative.down[axis][lane]);
        let centre = relative.origin[axis][lane] + (along * (x0 + x1) as f32 + down * (y0 + y1) as f32) / 2.0;
        let radius = (along.abs() * (x1 - x0) as f32 + down.abs() * (y1 - y0) as f32) / 2.0 + slack;
        ((centre - radius) as i32, (centre + radius + 1.0) as i32)
    });
    let texels = Bounds::new(x0, y0, x1, y1).meet(mask.bounds());
    if texels.is_empty() {
        return Err(true);
    }
    let pages = texels.squares(PAGE_SHIFT);
    if pages.area() > 1 {
        return Err(false);
    }
    Ok((mask.page(pages.x0, pages.y0).ok_or(true)?, [pages.x0, pages.y0].map(|page| (page << PAGE_SHIFT) as f32)))
}

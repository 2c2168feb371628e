//! A mask in its place: all that a test of pixels needs.

use glam::IVec2;

use super::Cover;
use crate::base::Bounds;
use crate::mask::{Fill, Mask};
use crate::rule::{Affine, Geometry, TexelMap};

/// It covers the pixels of `bounds` that `map` sends to a solid texel of `mask`.
#[derive(Clone, Copy)]
pub(crate) struct PlacedMask<'a> {
    pub mask: &'a Mask,
    pub bounds: Bounds,
    pub map: TexelMap,
}

impl<'a> PlacedMask<'a> {
    /// `None` if it can cover nothing.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn new(mask: &'a Mask, geometry: &Geometry, affine: &Affine) -> Option<Self> {
        let bounds = geometry.bounds(affine);
        (!bounds.is_empty()).then(|| Self { mask, bounds, map: geometry.map(affine) })
    }

    /// Moved by whole pixels.
    #[inline]
    pub fn moved(&self, by: IVec2) -> Self {
        Self { mask: self.mask, bounds: self.bounds.moved(by), map: self.map.shifted(by.x, by.y) }
    }

    /// True only if no solid texel lies under or between the pixels of `area`, as far as they are within `margin` of
    /// the box. The margin is no more than the sampler's overhang.
    pub fn is_blank(&self, area: Bounds, margin: i32) -> bool {
        let area = area.meet(self.bounds.grown(margin));
        area.is_empty() || self.mask.fill(self.map.sampler().texels(area)) == Fill::Empty
    }
}

impl Cover for PlacedMask<'_> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn fill(&self, pixels: Bounds) -> Fill {
        self.bounds.fill(pixels).and(|| self.mask.fill(self.map.sampler().texels(pixels.meet(self.bounds))))
    }

    #[inline]
    fn covers(&self, x: i32, y: i32) -> bool {
        self.bounds.contains(x, y) && {
            let [u, v] = self.map.sampler().texel(x, y);
            self.mask.is_solid(u, v)
        }
    }
}

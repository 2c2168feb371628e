//! A mask in its place: all that a test of pixels needs.

use crate::placement::Map;
use crate::rect::Bounds;
use crate::texture::Mask;

/// It covers the pixels of `bounds` that `map` sends to a solid texel of `mask`.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub mask: &'a Mask,
    pub bounds: Bounds,
    pub map: Map,
}

impl Body<'_> {
    #[inline]
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.bounds.contains(x, y) && {
            let [u, v] = self.map.sampler().texel(x, y);
            self.mask.is_solid(u, v)
        }
    }

    /// The body moved by whole pixels.
    pub fn shifted(&self, dx: i32, dy: i32) -> Self {
        Self { mask: self.mask, bounds: self.bounds.shifted(dx, dy), map: self.map.shifted(dx, dy) }
    }
}

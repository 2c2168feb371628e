//! Finding the empty parts of a sprite, which a path can skip.

use crate::body::Body;
use crate::rect::Bounds;
use crate::texture::Fill;

impl Body<'_> {
    /// True only if no solid texel lies under or between the pixels of `area`, as far as they are within `margin` of
    /// the box. The margin is no more than the sampler's overhang.
    pub(crate) fn is_blank(&self, area: Bounds, margin: i32) -> bool {
        let area = area.meet(self.bounds.grown(margin));
        area.is_empty() || self.mask.fill(self.map.sampler().texels(area)) == Fill::Empty
    }
}

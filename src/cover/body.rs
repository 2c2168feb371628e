//! The pixels that a sprite covers.

use super::Cover;
use crate::body::Body;
use crate::rect::Bounds;
use crate::texture::Fill;

impl Cover for Body<'_> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn fill(&self, pixels: Bounds) -> Fill {
        self.bounds.fill(pixels).and(|| self.mask.fill(self.map.sampler().texels(pixels.meet(self.bounds))))
    }

    #[inline]
    fn covers(&self, x: i32, y: i32) -> bool {
        Body::covers(self, x, y)
    }
}

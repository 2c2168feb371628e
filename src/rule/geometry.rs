//! From a texture's geometry and a transform to the box of pixels that a sprite may cover, and to its texel map.

use bytemuck::cast;
use wide::{f64x2, i64x2};

use super::{Affine, Axis, Sampler, TexelMap};
use crate::base::Bounds;

/// Where in a pixel it is sampled: the centre, and a hair more to decide ties.
pub(super) const CENTRE: f64 = 0.5 + 1.0 / 1024.0;
/// Pixels by which a box is widened, to hold what rounding in the sampler adds. Under the hair, so exact cases stay so.
const MARGIN: f64 = 1.0 / 2048.0;
/// Fractional bits of a position. Two floats that are whole pixels apart have no more, so both are held exactly.
const POINT: u32 = 24;
/// A position added to this takes its exponent, so the difference of their bits is the position in fixed point.
const BIAS: f64 = (3u64 << (51 - POINT)) as f64;

/// What placing needs to know of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Geometry {
    pub pivot: [f32; 2],
    /// Bounds that hold every solid texel.
    pub solid: Bounds,
    pub(super) whole_box: Aabb,
    solid_box: Aabb,
    /// Texels from the pivot to the farthest edge.
    pub reach: f32,
    /// From a pixel's corner to where it is sampled, and on by the pivot; in [`fixed`] point.
    aligned_offset: [i64; 2],
}

impl Geometry {
    pub fn new(size: [u32; 2], pivot: [f32; 2], solid: Bounds) -> Self {
        let whole_box = Aabb::new(Bounds::sized(size[0], size[1]), pivot);
        let [reach_x, reach_y] = (whole_box.centre.abs() + whole_box.half).to_array();
        let (reach, aligned_offset) = (reach_x.max(reach_y) as f32, pivot.map(|at| fixed(CENTRE + f64::from(at))));
        Self { pivot, solid, whole_box, solid_box: Aabb::new(solid, pivot), reach, aligned_offset }
    }

    /// That of a body, which has a position and no texels.
    pub fn point() -> Self {
        Self::new([0; 2], [0.0; 2], Bounds::EMPTY)
    }

    /// The pixels that a sprite may cover under a transform that is inside the limits.
    #[inline(always)]
    pub fn bounds(&self, affine @ &Affine { linear, position }: &Affine) -> Bounds {
        if affine.is_aligned() {
            return self.aligned_bounds(position);
        }
        if self.solid.is_empty() || linear == [0.0; 4] {
            return Bounds::EMPTY;
        }
        const PAST: f64x2 = f64x2::splat(1.0 - CENTRE);
        let Aabb { centre, half } = self.solid_box.under(linear);
        let position = fixed_pair(f64x2::from_array(position));
        let edge = |offset: f64x2| (position + fixed_pair(centre + offset)).to_array().map(floor);
        let ([x0, y0], [x1, y1]) = (edge(PAST - MARGIN - half), edge(PAST + MARGIN + half));
        Bounds::new(x0, y0, x1, y1)
    }

    /// [`Self::bounds`] of a sprite that is neither turned nor scaled.
    #[inline(always)]
    pub fn aligned_bounds(&self, position: [f64; 2]) -> Bounds {
        let [x, y] = self.corner(position.map(fixed));
        self.solid.shifted(x, y)
    }

    /// The way from pixels to texels, for a transform whose [bounds](Self::bounds) are not empty.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn map(&self, affine @ &Affine { linear, position }: &Affine) -> TexelMap {
        let position = position.map(fixed);
        if affine.is_aligned() {
            return TexelMap::Shift(self.corner(position));
        }
        // The whole texture decides, not its solid part, so that an edit leaves the other texels where they were.
        let Aabb { centre, half } = self.whole_box.under(linear);
        let (centre, half) = (centre.to_array(), half.to_array());
        let middle = |axis: usize| {
            let pixel = floor(position[axis] + fixed(centre[axis]));
            (pixel, ((i64::from(pixel) << POINT) - position[axis]) as f64 / f64::from(1 << POINT) + CENTRE)
        };
        let ((x, from_x), (y, from_y)) = (middle(0), middle(1));
        let [a, b, c, d] = linear;
        let inverse = 1.0 / (a * d - b * c);
        let axis = |axis: usize, dx: f64, dy: f64| {
            let slack = f64::from(Sampler::OVERHANG + 2);
            let spread = dx.abs() * (half[0] + slack) + dy.abs() * (half[1] + slack);
            let origin = dx * from_x + dy * from_y + f64::from(self.pivot[axis]);
            Axis::new(origin, dx, dy, self.whole_box.half.to_array()[axis] + spread)
        };
        TexelMap::Affine(Sampler { x, y, u: axis(0, d * inverse, -c * inverse), v: axis(1, -b * inverse, a * inverse) })
    }

    /// The pixels that its solid texels touch. Unlike [`Self::bounds`], this is not empty when they all lie between
    /// the pixels' centres.
    pub fn touched(&self, &Affine { linear, position }: &Affine) -> Bounds {
        let Aabb { centre, half } = self.solid_box.under(linear);
        let edge = |offset: f64x2| fixed_pair(f64x2::from_array(position) + centre + offset).to_array().map(floor);
        let ([x0, y0], [x1, y1]) = (edge(-half), edge(half));
        Bounds::new(x0, y0, x1 + 1, y1 + 1)
    }

    /// The pixel that texel (0, 0) covers, in a sprite that is neither turned nor scaled.
    #[inline(always)]
    fn corner(&self, position: [i64; 2]) -> [i32; 2] {
        [-floor(self.aligned_offset[0] - position[0]), -floor(self.aligned_offset[1] - position[1])]
    }
}

/// A rectangle by its centre, measured from the pivot, and half its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aabb {
    pub centre: f64x2,
    pub half: f64x2,
}

impl Aabb {
    fn new(texels: Bounds, pivot: [f32; 2]) -> Self {
        let half = [f64::from(texels.width()) / 2.0, f64::from(texels.height()) / 2.0];
        let corner = [f64::from(texels.x0) - f64::from(pivot[0]), f64::from(texels.y0) - f64::from(pivot[1])];
        Self { centre: f64x2::from_array(corner) + f64x2::from_array(half), half: f64x2::from_array(half) }
    }

    /// The box around this one under a linear map.
    #[inline(always)]
    pub fn under(self, [a, b, c, d]: [f64; 4]) -> Self {
        let ([u, v], [w, h]) = (self.centre.to_array(), self.half.to_array());
        let (along, down) = (f64x2::from_array([a, b]), f64x2::from_array([c, d]));
        Self { centre: along * u + down * v, half: along.abs() * w + down.abs() * h }
    }
}

/// A coordinate rounded as [`fixed`] rounds it, so that the sum of two is exact.
#[inline(always)]
pub(super) fn quantised(pixels: f64) -> f64 {
    (pixels + BIAS) - BIAS
}

/// Up to 2^27 pixels either way, with [`POINT`] fractional bits.
#[inline(always)]
fn fixed(pixels: f64) -> i64 {
    (pixels + BIAS).to_bits().wrapping_sub(BIAS.to_bits()) as i64
}

#[inline(always)]
fn fixed_pair(pixels: f64x2) -> i64x2 {
    cast::<_, i64x2>(pixels + BIAS) - BIAS.to_bits() as i64
}

#[inline(always)]
fn floor(fixed: i64) -> i32 {
    (fixed >> POINT) as i32
}

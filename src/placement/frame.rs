//! From a transform to the box of pixels that a sprite may cover, and to its map.

use bytemuck::cast;
use wide::{f32x4, f64x2, i64x2};

use super::{Axis, Map, Matrix, Pose, Sampler, Transform};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::rect::Bounds;

/// Where in a pixel it is sampled: the centre, and a hair more to decide ties.
const CENTRE: f64 = 0.5 + 1.0 / 1024.0;
/// Pixels by which a box is widened, to hold what rounding in the sampler adds. Under the hair, so exact cases stay so.
const MARGIN: f64 = 1.0 / 2048.0;
/// Fractional bits of a position. Two floats that are whole pixels apart have no more, so both are held exactly.
const POINT: u32 = 24;
/// A position added to this takes its exponent, so the difference of their bits is the position in fixed point.
const BIAS: f64 = (3u64 << (51 - POINT)) as f64;

/// What placing needs to know of a texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub pivot: [f32; 2],
    /// Bounds that hold every solid texel.
    pub solid: Bounds,
    whole_patch: Patch,
    solid_patch: Patch,
    /// Texels from the pivot to the farthest edge.
    pub reach: f32,
    /// From a pixel's corner to where it is sampled, and on by the pivot; in [`fixed`] point.
    plain_offset: [i64; 2],
}

impl Shape {
    pub fn new(size: [u32; 2], pivot: [f32; 2], solid: Bounds) -> Self {
        let whole_patch = Patch::new(Bounds::sized(size[0], size[1]), pivot);
        let [reach_x, reach_y] = (whole_patch.centre.abs() + whole_patch.half).to_array();
        let (reach, plain_offset) = (reach_x.max(reach_y) as f32, pivot.map(|pivot| fixed(CENTRE + f64::from(pivot))));
        Self { pivot, solid, whole_patch, solid_patch: Patch::new(solid, pivot), reach, plain_offset }
    }
}

/// A rectangle by its centre, measured from the pivot, and half its size.
#[derive(Clone, Copy, Debug)]
struct Patch {
    centre: f64x2,
    half: f64x2,
}

impl Patch {
    fn new(texels: Bounds, pivot: [f32; 2]) -> Self {
        let half = [f64::from(texels.width()) / 2.0, f64::from(texels.height()) / 2.0];
        let corner = [f64::from(texels.x0) - f64::from(pivot[0]), f64::from(texels.y0) - f64::from(pivot[1])];
        Self { centre: f64x2::from_array(corner) + f64x2::from_array(half), half: f64x2::from_array(half) }
    }

    /// The box around this patch under a linear map.
    #[inline(always)]
    fn under(self, [a, b, c, d]: [f64; 4]) -> Self {
        let ([u, v], [w, h]) = (self.centre.to_array(), self.half.to_array());
        let (along, down) = (f64x2::from_array([a, b]), f64x2::from_array([c, d]));
        Self { centre: along * u + down * v, half: along.abs() * w + down.abs() * h }
    }
}

/// Whether a transform is inside every limit for any shape of this reach or less. Almost all are, and it is quick.
#[inline(always)]
pub(crate) fn is_surely_allowed(reach: f32, transform: &Transform) -> bool {
    // Half the side of the largest square box, less room for rounding. NaN fails each test.
    const SMALL: f32 = (limits::BOX_AREA.isqrt() / 2 - 1) as f32;
    const NEAR: f32 = limits::WORLD as f32 - 2.0 * SMALL;
    // A corner is the sum of two steps, each of at most the reach times one entry or one scale.
    let within = |numbers: [f32; 4], times: [f32; 4], most: [f32; 4]| {
        (f32x4::from_array(numbers).abs() * f32x4::from_array(times)).simd_le(f32x4::from_array(most)).all()
    };
    let step = 2.0 * reach;
    match *transform {
        Transform::Pose(Pose { x, y, angle, scale_x, scale_y }) => {
            x.abs() <= NEAR
                && within([y, angle, scale_x, scale_y], [1.0, 1.0, step, step], [NEAR, f32::MAX, SMALL, SMALL])
        }
        Transform::Matrix(Matrix { a, b, c, d, x, y }) => {
            x.abs() <= NEAR && y.abs() <= NEAR && within([a, b, c, d], [step; 4], [SMALL; 4])
        }
    }
}

/// Checks a transform against the limits, and gives the pixels that the sprite may cover under it.
#[inline]
pub(crate) fn bounds(shape: &Shape, transform: &Transform) -> Result<Bounds> {
    let error = (!is_surely_allowed(shape.reach, transform)).then(|| beyond_limits(shape, *transform)).flatten();
    error.map_or_else(|| Ok(checked_bounds(shape, transform)), Err)
}

/// [`bounds`] of a transform that is known to be inside the limits.
#[inline(always)]
pub(crate) fn checked_bounds(shape: &Shape, transform: &Transform) -> Bounds {
    bounds_under(shape, transform, transform.linear())
}

/// [`checked_bounds`], given [`Transform::linear`].
#[inline(always)]
pub(crate) fn bounds_under(shape: &Shape, transform: &Transform, linear: [f64; 4]) -> Bounds {
    if is_identity(linear) {
        return plain_bounds(shape, transform.position());
    }
    if shape.solid.is_empty() || transform.is_squeezed(linear) {
        return Bounds::EMPTY;
    }
    const PAST: f64x2 = f64x2::splat(1.0 - CENTRE);
    let Patch { centre, half } = shape.solid_patch.under(linear);
    let position = fixed_pair(f64x2::from_array(transform.position().map(f64::from)));
    let edge = |offset: f64x2| (position + fixed_pair(centre + offset)).to_array().map(floor);
    let ([x0, y0], [x1, y1]) = (edge(PAST - MARGIN - half), edge(PAST + MARGIN + half));
    Bounds::new(x0, y0, x1, y1)
}

/// [`checked_bounds`] of a sprite that is neither turned nor scaled.
#[inline(always)]
pub(crate) fn plain_bounds(shape: &Shape, position: [f32; 2]) -> Bounds {
    let [x, y] = corner(shape, position.map(|coordinate| fixed(coordinate.into())));
    shape.solid.shifted(x, y)
}

/// The way from pixels to texels, for a transform whose [`bounds`] are not empty.
#[inline(always)]
pub(crate) fn map(shape: &Shape, transform: &Transform) -> Map {
    map_under(shape, transform, transform.linear())
}

/// [`map`], given [`Transform::linear`].
#[inline(always)]
pub(crate) fn map_under(shape: &Shape, transform: &Transform, linear: [f64; 4]) -> Map {
    let position = transform.position().map(|coordinate| fixed(coordinate.into()));
    if is_identity(linear) {
        return Map::Shift(corner(shape, position));
    }
    // The whole texture decides, not its solid part, so that an edit leaves the other texels where they were.
    let Patch { centre, half } = shape.whole_patch.under(linear);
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
        let origin = dx * from_x + dy * from_y + f64::from(shape.pivot[axis]);
        Axis::new(origin, dx, dy, shape.whole_patch.half.to_array()[axis] + spread)
    };
    Map::Affine(Sampler { x, y, u: axis(0, d * inverse, -c * inverse), v: axis(1, -b * inverse, a * inverse) })
}

/// The pixel that texel (0, 0) covers, in a sprite that is neither turned nor scaled.
#[inline(always)]
fn corner(shape: &Shape, position: [i64; 2]) -> [i32; 2] {
    [-floor(shape.plain_offset[0] - position[0]), -floor(shape.plain_offset[1] - position[1])]
}

#[inline(always)]
fn is_identity([a, b, c, d]: [f64; 4]) -> bool {
    a == 1.0 && d == 1.0 && b == 0.0 && c == 0.0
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

#[cold]
#[inline(never)]
fn beyond_limits(shape: &Shape, transform: Transform) -> Option<Error> {
    if !transform.is_finite() {
        return Some(match transform {
            Transform::Pose(pose) => error!(InvalidArgument, "every number of a pose must be finite: {pose:?}"),
            Transform::Matrix(matrix) => error!(InvalidArgument, "every number of a matrix must be finite: {matrix:?}"),
        });
    }
    let (world, side, area) = (limits::WORLD, limits::BOX_SIDE, limits::BOX_AREA);
    let [x, y] = transform.position().map(f64::from);
    let Patch { centre, half } = shape.whole_patch.under(transform.linear());
    let (centre, half) = (centre.to_array(), half.to_array());
    let (width, height) = (2.0 * half[0], 2.0 * half[1]);
    let farthest = ((x + centre[0]).abs() + half[0]).max((y + centre[1]).abs() + half[1]);
    if x.abs().max(y.abs()) > world.into() {
        Some(error!(Limit, "the position is ({x:?}, {y:?}); the limit is {world} pixels from the origin"))
    } else if width.max(height) > side.into() {
        Some(error!(Limit, "the sprite's box is {width:?} by {height:?}; the limit is {side} pixels a side"))
    } else if width * height > area.into() {
        Some(error!(Limit, "the sprite's box is {width:?} by {height:?}; the limit is {area} pixels of area"))
    } else {
        (farthest > world.into()).then(|| {
            error!(Limit, "the sprite's box reaches {farthest:?}; the limit is {world} pixels from the origin")
        })
    }
}

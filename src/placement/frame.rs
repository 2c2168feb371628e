//! From a transform to the box of pixels that a sprite may cover, and to its map.

use super::{Axis, Map, Sampler, Transform};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::rect::Bounds;

/// Where in a pixel it is sampled: the centre, and a hair more to decide ties.
const CENTRE: f64 = 0.5 + 1.0 / 1024.0;
/// Pixels by which a box is widened, to hold what rounding in the sampler adds. Under the hair, so exact cases stay so.
const MARGIN: f64 = 1.0 / 2048.0;
/// Fractional bits of a position. Two floats that are whole pixels apart have no more, so both are held exactly.
const POINT: u32 = 24;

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
        let [reach_x, reach_y] = [0, 1].map(|axis| whole_patch.centre[axis].abs() + whole_patch.half[axis]);
        let (reach, plain_offset) = (reach_x.max(reach_y) as f32, pivot.map(|pivot| fixed(CENTRE + f64::from(pivot))));
        Self { pivot, solid, whole_patch, solid_patch: Patch::new(solid, pivot), reach, plain_offset }
    }
}

/// A rectangle by its centre, measured from the pivot, and half its size.
#[derive(Clone, Copy, Debug)]
struct Patch {
    centre: [f64; 2],
    half: [f64; 2],
}

impl Patch {
    fn new(texels: Bounds, pivot: [f32; 2]) -> Self {
        let half = [f64::from(texels.width()) / 2.0, f64::from(texels.height()) / 2.0];
        let corner = [f64::from(texels.x0) - f64::from(pivot[0]), f64::from(texels.y0) - f64::from(pivot[1])];
        Self { centre: [corner[0] + half[0], corner[1] + half[1]], half }
    }

    /// The box around this patch under a linear map.
    #[inline(always)]
    fn under(self, [a, b, c, d]: [f64; 4]) -> Self {
        let Self { centre: [u, v], half: [w, h] } = self;
        Self { centre: [a * u + c * v, b * u + d * v], half: [a.abs() * w + c.abs() * h, b.abs() * w + d.abs() * h] }
    }
}

/// Whether a transform is inside every limit for any shape of this reach or less. Almost all are, and it is quick.
#[inline(always)]
pub(crate) fn is_surely_allowed(reach: f32, transform: &Transform) -> bool {
    // Half the side of the largest square box, less room for rounding. NaN fails both tests.
    const SMALL: f32 = (limits::BOX_AREA.isqrt() / 2 - 1) as f32;
    let [x, y] = transform.position();
    (reach * transform.stretch() <= SMALL) & (x.abs() + y.abs() <= limits::WORLD as f32 - 2.0 * SMALL)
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
    let position = transform.position().map(|coordinate| fixed(coordinate.into()));
    if shape.solid.is_empty() {
        return Bounds::EMPTY;
    }
    if is_identity(linear) {
        let [x, y] = corner(shape, position);
        return shape.solid.shifted(x, y);
    }
    if transform.is_squeezed(linear) {
        return Bounds::EMPTY;
    }
    let Patch { centre, half } = shape.solid_patch.under(linear);
    let edge = |axis: usize, offset: f64| floor(position[axis] + fixed(centre[axis] + offset));
    let (before, after) = (1.0 - CENTRE - MARGIN, 1.0 - CENTRE + MARGIN);
    Bounds::new(
        edge(0, before - half[0]),
        edge(1, before - half[1]),
        edge(0, after + half[0]),
        edge(1, after + half[1]),
    )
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
    let patch = shape.whole_patch.under(linear);
    let middle = |axis: usize| {
        let pixel = floor(position[axis] + fixed(patch.centre[axis]));
        (pixel, ((i64::from(pixel) << POINT) - position[axis]) as f64 / f64::from(1 << POINT) + CENTRE)
    };
    let ((x, from_x), (y, from_y)) = (middle(0), middle(1));
    let [a, b, c, d] = linear;
    let inverse = 1.0 / (a * d - b * c);
    let axis = |axis: usize, dx: f64, dy: f64| {
        let slack = f64::from(Sampler::OVERHANG + 2);
        let spread = dx.abs() * (patch.half[0] + slack) + dy.abs() * (patch.half[1] + slack);
        let origin = dx * from_x + dy * from_y + f64::from(shape.pivot[axis]);
        Axis::new(origin, dx, dy, shape.whole_patch.half[axis] + spread)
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
    // The sum has this number's exponent, so the difference of their bits is that of their values.
    const BIAS: f64 = (3u64 << (51 - POINT)) as f64;
    (pixels + BIAS).to_bits().wrapping_sub(BIAS.to_bits()) as i64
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

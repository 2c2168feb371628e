//! From a transform to the box of pixels that a sprite may cover, and to its map.

use super::{Axis, Map, Sampler, Transform};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::rect::Bounds;

/// Where in a pixel it is sampled: the centre, and a hair more to decide ties.
const CENTRE: f64 = 0.5 + 1.0 / 1024.0;
/// Pixels by which a box is widened, to hold what rounding in the sampler adds. Under the hair, so exact cases stay so.
const MARGIN: f64 = 1.0 / 2048.0;
const IDENTITY: [f64; 4] = [1.0, 0.0, 0.0, 1.0];

/// What placing needs to know of a texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub pivot: [f32; 2],
    /// Bounds that hold every solid texel.
    pub solid: Bounds,
    whole_patch: Patch,
    solid_patch: Patch,
    /// Texels from the pivot to the farthest edge.
    reach: f64,
}

impl Shape {
    pub fn new(size: [u32; 2], pivot: [f32; 2], solid: Bounds) -> Self {
        let whole_patch = Patch::new(Bounds::sized(size[0], size[1]), pivot);
        let [reach_x, reach_y] = [0, 1].map(|axis| whole_patch.centre[axis].abs() + whole_patch.half[axis]);
        Self { pivot, solid, whole_patch, solid_patch: Patch::new(solid, pivot), reach: reach_x.max(reach_y) }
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

/// Checks a transform against the limits, and gives the pixels that the sprite may cover under it.
#[inline(always)]
pub(crate) fn bounds(shape: &Shape, transform: &Transform) -> Result<Bounds> {
    let linear = transform.linear();
    let position = transform.position().map(f64::from);
    // A sprite this small and this near the origin is inside every limit. NaN fails the test.
    let radius = shape.reach * ((linear[0].abs() + linear[1].abs()) + (linear[2].abs() + linear[3].abs()));
    let small = f64::from(limits::BOX_AREA.isqrt() / 2);
    if !(radius <= small && position[0].abs() + position[1].abs() <= f64::from(limits::WORLD) - small)
        && let Some(error) = beyond_limits(shape, *transform)
    {
        return Err(error);
    }
    if shape.solid.is_empty() {
        return Ok(Bounds::EMPTY);
    }
    if linear == IDENTITY {
        let [x, y] = corner(shape, position);
        return Ok(shape.solid.shifted(x, y));
    }
    if transform.is_squeezed(linear) {
        return Ok(Bounds::EMPTY);
    }
    let patch = shape.solid_patch.under(linear);
    let edges = |axis: usize| {
        let (anchor, within) = split(position[axis]);
        let (centre, half) = (within + patch.centre[axis] - CENTRE, patch.half[axis] + MARGIN);
        (anchor + floor(centre - half) + 1, anchor + floor(centre + half) + 1)
    };
    let ((x0, x1), (y0, y1)) = (edges(0), edges(1));
    Ok(Bounds::new(x0, y0, x1, y1))
}

/// The way from pixels to texels, for a transform whose [`bounds`] are not empty.
#[inline(always)]
pub(crate) fn map(shape: &Shape, transform: &Transform) -> Map {
    let linear = transform.linear();
    let position = transform.position().map(f64::from);
    if linear == IDENTITY {
        return Map::Shift(corner(shape, position));
    }
    // The whole texture decides, not its solid part, so that an edit leaves the other texels where they were.
    let patch = shape.whole_patch.under(linear);
    let middle = |axis: usize| {
        let (anchor, within) = split(position[axis]);
        let pixels = floor(within + patch.centre[axis]);
        (anchor + pixels, f64::from(pixels) + CENTRE - within)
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
fn corner(shape: &Shape, position: [f64; 2]) -> [i32; 2] {
    let along = |axis: usize| {
        let (anchor, within) = split(position[axis]);
        anchor - floor(CENTRE - within + f64::from(shape.pivot[axis]))
    };
    [along(0), along(1)]
}

/// The whole pixel that holds a coordinate, and how far into it the coordinate lies.
#[inline(always)]
fn split(coordinate: f64) -> (i32, f64) {
    let anchor = floor(coordinate);
    (anchor, coordinate - f64::from(anchor))
}

/// `f64::floor` is a library call on plain x86-64.
#[inline(always)]
fn floor(x: f64) -> i32 {
    // Adding this leaves a whole number next to x in the low bits.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let near = (x + WHOLE).to_bits() as i32;
    near - i32::from(f64::from(near) > x)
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

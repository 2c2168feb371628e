//! The rule for a tile map: one function from pixels to the map's texels serves all its tiles.
//!
//! Each pixel so shows exactly one texel of the map, whatever the pose, and no crack can open between two tiles.

use glam::{BVec2, DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2};

use super::geometry::{CENTRE, quantised};
use super::{Affine, Axis, Geometry, Matrix, Pose, Sampler, TexelMap, Transform};
use crate::base::{Bounds, limits};

/// Pixels or texels by which a rectangle is widened, to hold what `f64` has rounded away.
const MARGIN: f64 = 1.0 / 64.0;

/// How a tile lies in its cell: the top three bits of a cell's number, as Tiled saves them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flips(pub u32);

impl Flips {
    pub(crate) const HORIZONTAL: u32 = 1 << 31;
    pub(crate) const VERTICAL: u32 = 1 << 30;
    /// Columns become rows. It comes before the other two.
    pub(crate) const DIAGONAL: u32 = 1 << 29;
    pub(crate) const ALL: u32 = Self::HORIZONTAL | Self::VERTICAL | Self::DIAGONAL;

    #[inline(always)]
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    /// The matrix under which a texture with this pivot is flipped so, and fills `texels`.
    pub fn matrix(self, pivot: [f32; 2], texels: Bounds) -> Matrix {
        let is_mirrored = BVec2::new(self.has(Self::HORIZONTAL), self.has(Self::VERTICAL));
        let swap = if self.has(Self::DIAGONAL) { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let linear = Mat2::from_diagonal(Vec2::select(is_mirrored, Vec2::NEG_ONE, Vec2::ONE)) * swap;
        let corner = IVec2::select(is_mirrored, IVec2::new(texels.x1, texels.y1), texels.corner());
        let ([a, b, c, d], Vec2 { x, y }) = (linear.to_cols_array(), corner.as_vec2() + linear * Vec2::from(pivot));
        Matrix { a, b, c, d, x, y }
    }

    /// Where a rectangle of a texture lies once the texture is flipped, and that has this `size`.
    #[inline(always)]
    fn apply(self, texels: Bounds, size: IVec2) -> Bounds {
        let Bounds { x0, y0, x1, y1 } = texels;
        let (x, y) = if self.has(Self::DIAGONAL) { ((y0, y1), (x0, x1)) } else { ((x0, x1), (y0, y1)) };
        let mirror =
            |flip: u32, (low, high), side: i32| if self.has(flip) { (side - high, side - low) } else { (low, high) };
        let ((x0, x1), (y0, y1)) = (mirror(Self::HORIZONTAL, x, size.x), mirror(Self::VERTICAL, y, size.y));
        Bounds::new(x0, y0, x1, y1)
    }

    /// From a sampler of the flipped texture, which has this `size`, to one of the texture itself.
    #[inline(always)]
    fn undo(self, sampler: Sampler, size: IVec2) -> Sampler {
        let mirror = |flip: u32, axis: Axis, side: i32| if self.has(flip) { axis.mirrored(side) } else { axis };
        let (u, v) = (mirror(Self::HORIZONTAL, sampler.u, size.x), mirror(Self::VERTICAL, sampler.v, size.y));
        if self.has(Self::DIAGONAL) { Sampler { u: v, v: u, ..sampler } } else { Sampler { u, v, ..sampler } }
    }
}

/// A tile map's pose, ready to place its tiles. The map's texels count from the corner of cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tiling {
    /// Its values wrap far from its origin, but are right again once rebased on a tile that is there.
    map: TexelMap,
    /// The same function in `f64`, and its inverse.
    to_texels: DAffine2,
    to_pixels: DAffine2,
}

impl Tiling {
    /// `None` if the map is too squeezed to cover anything. Its scale is inside [`limits::MAP_SCALE`].
    pub fn new(affine: &Affine) -> Option<Self> {
        if affine.linear == [0.0; 4] {
            return None;
        }
        let map = if affine.is_aligned() { Geometry::point().map(affine) } else { TexelMap::Affine(sampler(affine)) };
        let Sampler { x, y, u, v } = map.sampler();
        let ([u0, ux, uy], [v0, vx, vy]) = (u.in_texels(), v.in_texels());
        let from_origin = DAffine2::from_translation(-IVec2::new(x, y).as_dvec2());
        let to_texels = DAffine2::from_cols_array(&[ux, vx, uy, vy, u0, v0]) * from_origin;
        Some(Self { map, to_texels, to_pixels: to_texels.inverse() })
    }

    /// Of a map that is neither moved, turned nor scaled.
    pub fn upright() -> Self {
        Self::new(&Transform::Pose(Pose::default()).affine()).expect("it is not squeezed")
    }

    /// The map's texel that a pixel shows.
    pub fn texel(&self, pixel: IVec2) -> IVec2 {
        let near = clamped(self.to_texels.transform_point2(pixel.as_dvec2()));
        near + IVec2::from(self.map.sampler().rebased(pixel.into(), near.into()).texel(pixel.x, pixel.y))
    }

    /// Bounds around the map's texels that some pixels show.
    #[inline]
    pub fn texels(&self, pixels: Bounds) -> Bounds {
        if let TexelMap::Shift([x, y]) = self.map {
            return pixels.shifted(-x, -y);
        }
        let (low, high) = extremes(&self.to_texels, Bounds { x1: pixels.x1 - 1, y1: pixels.y1 - 1, ..pixels });
        Bounds::new(low.x, low.y, high.x + 1, high.y + 1)
    }

    /// Bounds around the pixels that show some of the map's texels.
    #[inline]
    pub fn pixels(&self, texels: Bounds) -> Bounds {
        if let TexelMap::Shift([x, y]) = self.map {
            return texels.shifted(x, y);
        }
        let (low, high) = extremes(&self.to_pixels, texels);
        if texels.is_empty() { Bounds::EMPTY } else { Bounds::new(low.x + 1, low.y + 1, high.x + 1, high.y + 1) }
    }

    /// Whether the map's axes are neither upright nor level.
    #[inline]
    pub fn is_turned(&self) -> bool {
        let [a, b, c, d] = self.to_pixels.matrix2.to_cols_array();
        (b != 0.0 || c != 0.0) && (a != 0.0 || d != 0.0)
    }

    /// The box and the texel map of a texture that, once flipped, fills a rectangle of the map's `texels`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn place(&self, solid: Bounds, flips: Flips, texels: Bounds) -> (Bounds, TexelMap) {
        let (corner, size) = (texels.corner(), IVec2::new(texels.width(), texels.height()));
        let bounds = self.pixels(flips.apply(solid, size).moved(corner));
        if matches!(self.map, TexelMap::Shift(_)) && flips == Flips(0) {
            return (bounds, self.map.shifted(corner.x, corner.y));
        }
        (bounds, TexelMap::Affine(flips.undo(self.map.sampler().rebased(bounds.corner().into(), corner.into()), size)))
    }
}

/// Its precision is that which the largest tile allows, so that no tile's coverage depends on the rest of the set.
fn sampler(affine: &Affine) -> Sampler {
    let (linear, position) = (DMat2::from_cols_array(&affine.linear), DVec2::from(affine.position).map(quantised));
    let (inverse, side) = (linear.inverse(), f64::from(limits::TILE_SIDE));
    let origin = inverse * (position.floor() - position + CENTRE);
    let range = inverse.abs() * (linear.abs() * DVec2::splat(side / 2.0) + f64::from(Sampler::OVERHANG + 2)) + side;
    let axis = |axis: usize| Axis::new(origin[axis], inverse.x_axis[axis], inverse.y_axis[axis], range[axis]);
    Sampler { x: position.floor().x as i32, y: position.floor().y as i32, u: axis(0), v: axis(1) }
}

/// The least and the greatest coordinates, each rounded down, that a transform gives in a closed rectangle.
#[inline]
fn extremes(transform: &DAffine2, Bounds { x0, y0, x1, y1 }: Bounds) -> (IVec2, IVec2) {
    let (low, high) = (IVec2::new(x0, y0).as_dvec2(), IVec2::new(x1, y1).as_dvec2());
    let (centre, half) = (transform.transform_point2((low + high) / 2.0), transform.matrix2.abs() * (high - low) / 2.0);
    (clamped(centre - half - MARGIN), clamped(centre + half + MARGIN))
}

#[inline]
fn clamped(point: DVec2) -> IVec2 {
    let far = DVec2::splat(Bounds::EVERYWHERE.x1.into());
    point.clamp(-far, far).floor().as_ivec2()
}

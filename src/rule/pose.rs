//! The two ways to say where a sprite is.

use super::angle::{snapped, snapped_sin_cos};
use crate::base::limits;

/// Where a sprite is: `world = (x, y) + rotate(angle) * scale * (texel - pivot)`. Zero is taken literally.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Of the pivot, in pixels.
    pub x: f32,
    /// Of the pivot, in pixels.
    pub y: f32,
    /// In radians; a positive angle turns +x toward +y.
    pub angle: f32,
    /// Pixels a texel along a row. A negative scale mirrors, and 0 covers nothing.
    pub scale_x: f32,
    /// Pixels a texel down a column. A negative scale mirrors, and 0 covers nothing.
    pub scale_y: f32,
}

impl Pose {
    /// Neither turned nor scaled.
    pub const fn at(x: f32, y: f32) -> Self {
        Self { x, y, angle: 0.0, scale_x: 1.0, scale_y: 1.0 }
    }

    /// Sets the angle.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets the scale.
    pub const fn scale(self, scale_x: f32, scale_y: f32) -> Self {
        Self { scale_x, scale_y, ..self }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::at(0.0, 0.0)
    }
}

/// A pose that can also skew: with `(u, v) = texel - pivot`, `world = (a * u + c * v + x, b * u + d * v + y)`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    /// How far x goes for one texel along a row.
    pub a: f32,
    /// How far y goes for one texel along a row.
    pub b: f32,
    /// How far x goes for one texel down a column.
    pub c: f32,
    /// How far y goes for one texel down a column.
    pub d: f32,
    /// Of the pivot, in pixels.
    pub x: f32,
    /// Of the pivot, in pixels.
    pub y: f32,
}

impl From<Pose> for Matrix {
    fn from(pose: Pose) -> Self {
        let [a, b, c, d] = Transform::Pose(pose).linear().map(|entry| entry as f32);
        Self { a, b, c, d, x: pose.x, y: pose.y }
    }
}

/// A transform as the rule reads it: `world = position + linear * (texel - pivot)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Affine {
    /// A [`Matrix`]'s a, b, c and d, snapped to quarter turns. All are 0 if the sprite is too squeezed to cover anything.
    pub linear: [f64; 4],
    pub position: [f64; 2],
}

impl Affine {
    /// Whether it neither turns nor scales.
    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        self.linear == [1.0, 0.0, 0.0, 1.0]
    }
}

/// Whichever of a pose and a matrix the host last gave.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Transform {
    Pose(Pose),
    Matrix(Matrix),
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self::Pose(pose)
    }
}

impl From<Matrix> for Transform {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(matrix)
    }
}

impl Transform {
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        match *self {
            Self::Pose(Pose { x, y, .. }) | Self::Matrix(Matrix { x, y, .. }) => [x, y],
        }
    }

    /// Equal only for two that are the same in every way, down to the signs of their zeros.
    #[inline]
    pub fn bits(&self) -> (bool, [u32; 6]) {
        match *self {
            Self::Pose(p) => (false, [p.x, p.y, p.angle, p.scale_x, p.scale_y, 0.0].map(f32::to_bits)),
            Self::Matrix(m) => (true, [m.a, m.b, m.c, m.d, m.x, m.y].map(f32::to_bits)),
        }
    }

    pub fn moved_to(self, [x, y]: [f32; 2]) -> Self {
        match self {
            Self::Pose(pose) => Self::Pose(Pose { x, y, ..pose }),
            Self::Matrix(matrix) => Self::Matrix(Matrix { x, y, ..matrix }),
        }
    }

    /// Whether it was given as neither turned nor scaled.
    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        // Comparing bits is quicker than comparing floats. The shift drops the sign of a zero.
        let (zero, one) = (|number: f32| number.to_bits() << 1 == 0, |number: f32| number.to_bits() == 1f32.to_bits());
        match *self {
            Self::Pose(p) => zero(p.angle) && one(p.scale_x) && one(p.scale_y),
            Self::Matrix(m) => one(m.a) && zero(m.b) && zero(m.c) && one(m.d),
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        match *self {
            Self::Pose(p) => [p.x, p.y, p.angle, p.scale_x, p.scale_y].iter().all(|n| n.is_finite()),
            Self::Matrix(m) => [m.a, m.b, m.c, m.d, m.x, m.y].iter().all(|n| n.is_finite()),
        }
    }

    /// A [`Matrix`]'s a, b, c and d, snapped to quarter turns.
    #[inline(always)]
    pub fn linear(&self) -> [f64; 4] {
        self.linear_under(self.sin_cos())
    }

    /// The sine and cosine of a pose's angle.
    #[inline(always)]
    pub(super) fn sin_cos(&self) -> (f64, f64) {
        match *self {
            Self::Pose(pose) if pose.angle != 0.0 => snapped_sin_cos(pose.angle.into()),
            _ => (0.0, 1.0),
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn affine(&self) -> Affine {
        self.affine_under(self.sin_cos())
    }

    /// [`Self::affine`], given [`Self::sin_cos`].
    #[inline(always)]
    pub(super) fn affine_under(&self, sin_cos: (f64, f64)) -> Affine {
        let (linear, position) = (self.linear_under(sin_cos), self.position().map(f64::from));
        Affine { linear: if self.is_squeezed(linear) { [0.0; 4] } else { linear }, position }
    }

    #[inline(always)]
    fn linear_under(&self, (sin, cos): (f64, f64)) -> [f64; 4] {
        match *self {
            Self::Pose(pose) => {
                let (sx, sy) = (f64::from(pose.scale_x), f64::from(pose.scale_y));
                [cos * sx, sin * sx, -sin * sy, cos * sy]
            }
            Self::Matrix(m) => {
                let [a, b, c, d] = [m.a, m.b, m.c, m.d].map(f64::from);
                match (snapped(a, b), snapped(c, d)) {
                    (Some([a, b]), Some([c, d])) => [a, b, c, d],
                    _ => [a, b, c, d],
                }
            }
        }
    }

    /// Whether a row of the inverse of `linear` is too long for the sprite to cover anything.
    #[inline(always)]
    fn is_squeezed(&self, [a, b, c, d]: [f64; 4]) -> bool {
        match *self {
            // The same as below, less the rounding of a sine and a cosine.
            Self::Pose(pose) => {
                [pose.scale_x, pose.scale_y].iter().any(|scale| scale.abs() < (1.0 / limits::SQUEEZE) as f32)
            }
            Self::Matrix(_) => {
                let most = (a * d - b * c) * limits::SQUEEZE;
                most == 0.0 || (a * a + b * b).max(c * c + d * d) > most * most
            }
        }
    }
}

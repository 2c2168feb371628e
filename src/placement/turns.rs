//! Sines that are worked out together, and kept for later.

use super::angle::{BATCH, snapped_sines};
use super::{Matrix, Pose, Transform};

/// The sines of up to [`BATCH`] transforms, which cost far less together than one by one.
pub(crate) struct Turns {
    sines: [f64; BATCH],
    cosines: [f64; BATCH],
}

impl Turns {
    #[inline(always)]
    pub fn new(transforms: impl ExactSizeIterator<Item = Transform>) -> Self {
        let mut turns = Self { sines: [0.0; BATCH], cosines: [1.0; BATCH] };
        if transforms.len() < BATCH / 4 {
            for (index, transform) in transforms.enumerate() {
                (turns.sines[index], turns.cosines[index]) = transform.turn();
            }
            return turns;
        }
        let mut angles = [0.0; BATCH];
        for (angle, transform) in angles.iter_mut().zip(transforms) {
            if let Transform::Pose(pose) = transform {
                *angle = pose.angle;
            }
        }
        if angles.iter().fold(false, |any, &angle| any | (angle != 0.0)) {
            [turns.sines, turns.cosines] = snapped_sines(&angles.map(f64::from));
        }
        turns
    }

    /// The sine and cosine of the transform that had this index.
    #[inline(always)]
    pub fn get(&self, index: usize) -> (f64, f64) {
        (self.sines[index], self.cosines[index])
    }
}

/// A transform as a sprite keeps it: within one cache line, and with a pose's rough sine and cosine.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) enum Kept {
    Pose(Pose, [f32; 2]),
    Matrix(Matrix),
}

impl Kept {
    #[inline(always)]
    pub fn new(transform: Transform, (sin, cos): (f64, f64)) -> Self {
        match transform {
            Transform::Pose(pose) => Self::Pose(pose, [sin as f32, cos as f32]),
            Transform::Matrix(matrix) => Self::Matrix(matrix),
        }
    }

    #[inline(always)]
    pub fn transform(&self) -> Transform {
        match *self {
            Self::Pose(pose, _) => pose.into(),
            Self::Matrix(matrix) => matrix.into(),
        }
    }

    /// [`Transform::linear`], to within two roundings.
    #[inline(always)]
    pub fn rough_linear(&self) -> [f32; 4] {
        match *self {
            Self::Pose(Pose { scale_x, scale_y, .. }, [sin, cos]) => {
                [cos * scale_x, sin * scale_x, -sin * scale_y, cos * scale_y]
            }
            Self::Matrix(matrix) => Transform::Matrix(matrix).linear().map(|entry| entry as f32),
        }
    }
}

//! Where a part of a body is in the world.

use glam::{DMat2, DVec2};

use super::geometry::quantised;
use super::{Affine, Matrix, Transform};

impl Affine {
    /// A transform in the frame that this one gives. The [`Matrix`] is the same but for the rounding of its position.
    ///
    /// The position is an exact sum. So a part's coverage only shifts when its body moves by whole pixels, however far
    /// from the origin, and parts that abut in their body abut in the world.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn compose(&self, local: &Self) -> (Self, Matrix) {
        let frame = DMat2::from_cols_array(&self.linear);
        let offset = (frame * DVec2::from_array(local.position)).map(quantised);
        let position = DVec2::from_array(self.position).map(quantised) + offset;
        let [a, b, c, d] = (frame * DMat2::from_cols_array(&local.linear)).as_mat2().to_cols_array();
        let matrix = Matrix { a, b, c, d, x: position.x as f32, y: position.y as f32 };
        (Self { position: position.into(), ..Transform::Matrix(matrix).affine() }, matrix)
    }
}

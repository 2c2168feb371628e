//! The coverage rule: a pose becomes a box and integer coefficients, and nothing after this module rounds.
//!
//! All arithmetic here is `f64` with no fused multiply-add and no function of the platform's, relative to the whole
//! pixel that holds the sprite's position. So it is the same on every platform, and after every shift by whole pixels.
//! Only [`relation`] works in `f32`, and it says by how much it may be wrong.

mod angle;
mod frame;
mod pose;
mod relation;
mod sampler;
mod turns;

pub(crate) use angle::BATCH;
pub(crate) use frame::{Shape, bounds, bounds_under, checked_bounds, is_surely_allowed, map, map_under, plain_bounds};
pub(crate) use pose::Transform;
pub use pose::{Matrix, Pose};
pub(crate) use relation::{Relations, Stances};
pub(crate) use sampler::{Axis, Map, Sampler};
pub(crate) use turns::{Kept, Turns};

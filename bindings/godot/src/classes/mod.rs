//! The classes that scripts and scenes see. Their names, and those of their members, can never change.

mod body;
mod bullets;
mod collider;
mod hit;
mod motion;
mod space;
mod terrain;

pub use collider::Collider;

//! What Godot draws for a node, as the library's textures and their transforms.

mod dig;
mod images;
mod live;
mod masks;
mod picture;
mod shape;
mod sprites;
mod tiles;

pub use masks::{Mask, Masks};
pub use picture::Picture;
pub use shape::{Piece, Shape, ShapeDesc};
pub use tiles::Tiles;

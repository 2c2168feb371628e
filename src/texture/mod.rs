//! Which texels are solid, and what speeds up asking.

#[cfg_attr(not(feature = "image"), path = "no_decode.rs")]
pub(crate) mod decode;
mod desc;
mod field;
mod gpu;
mod mask;
mod picture;
mod pixels;
mod tile;

pub use desc::TextureDesc;
pub(crate) use gpu::GpuPicture;
pub(crate) use mask::{Mask, check_size};
pub(crate) use picture::Picture;
pub use pixels::{Format, Pixels};
pub(crate) use tile::{ROW_PADDING, TILE_SHIFT, Tile};

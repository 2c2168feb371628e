//! Which texels are solid, and what speeds up asking.

mod beads;
#[cfg_attr(not(feature = "image"), path = "no_decode.rs")]
pub(crate) mod decode;
mod desc;
mod edit;
mod field;
mod fill;
mod gpu;
mod mask;
mod picture;
mod pixels;
mod region;
mod sheet;
mod stencil;
mod tile;

pub(crate) use beads::{BEADS, Beads, Strand};
pub use desc::TextureDesc;
pub(crate) use fill::Fill;
pub use gpu::{DrawInfo, GlTexture};
pub(crate) use gpu::{GpuPicture, GpuSource};
pub(crate) use mask::{Mask, check_size};
pub(crate) use picture::Picture;
pub use pixels::{Format, Pixels};
pub use region::{Region, Turn};
pub use sheet::Sheet;
pub(crate) use stencil::Stencil;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use tile::WINDOW_ROWS;
pub(crate) use tile::{ROW_PADDING, TILE_SHIFT, Tile, span};

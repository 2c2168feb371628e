//! Which texels of a texture are solid, what speeds up asking, and how masks are made and edited.

mod bitmask;
#[cfg_attr(not(feature = "image"), path = "no_decode.rs")]
pub(crate) mod decode;
mod desc;
mod differences;
mod edit;
mod field;
mod fill;
mod gpu;
mod page;
mod picture;
mod pixels;
mod region;
mod selection;
mod sheet;
mod sub_boxes;
mod words;

pub(crate) use bitmask::{Mask, check_size};
pub use desc::TextureDesc;
pub(crate) use fill::Fill;
pub use gpu::{DrawInfo, GlTexture};
pub(crate) use gpu::{GpuPicture, GpuSource};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(crate) use page::WINDOW_ROWS;
pub(crate) use page::{PAGE_SHIFT, Page, ROW_PADDING};
pub(crate) use picture::Picture;
pub use pixels::{Format, Pixels};
pub use region::{Region, Turn};
pub(crate) use selection::Selection;
pub use sheet::Sheet;
pub(crate) use sub_boxes::{BoxLanes, SUB_BOXES, SubBoxes};
pub(crate) use words::span;

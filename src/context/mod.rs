//! The safe API's context, with its textures and sprites. The queries are in [`crate::query`].

mod create;
mod gl;
mod gl_pictures;
mod lists;
mod rollback;
mod shapes;
mod sheets;
mod sprites;
mod terrain;
mod textures;

pub use create::{Context, ContextDesc, ContextInfo};
pub use gl_pictures::DrawnDesc;
pub(crate) use sprites::same_length;
pub use sprites::{SpriteDesc, SpriteInfo};
pub use textures::TextureInfo;

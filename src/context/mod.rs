//! The safe API's context, with its textures and sprites. The queries are in [`crate::query`].

mod create;
mod sprites;
mod textures;

pub use create::{Context, ContextDesc, ContextInfo};
pub(crate) use sprites::same_length;
pub use sprites::{SpriteDesc, SpriteInfo};
pub use textures::TextureInfo;

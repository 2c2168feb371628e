//! Making, reading and removing textures.

use super::Context;
use crate::error::{Result, try_arc};
use crate::handle::Texture;
use crate::rect::Rect;
use crate::texture::{Mask, Picture, Pixels, TextureDesc, decode};

/// A texture as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureInfo {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// In texels from the corner of row 0, column 0.
    pub pivot: [f32; 2],
    /// The least alpha that is solid.
    pub alpha_threshold: u8,
    /// A rectangle that holds every solid texel: the least such, until the texture is edited.
    pub solid: Rect,
    /// Sprites that use it.
    pub sprites: u32,
    /// Only the GPU has its texels.
    pub is_live: bool,
}

impl Context {
    /// A texture from pixels in memory, which are read during the call only.
    pub fn texture_from_pixels(&mut self, pixels: Pixels, desc: &TextureDesc) -> Result<Texture> {
        self.texture_from_mask(pixels.to_mask(desc)?, desc)
    }

    /// A texture from a PNG, BMP, TGA, GIF, WebP or QOI file, whatever its name. Of an animation, the first frame.
    pub fn texture_from_file(&mut self, path: impl AsRef<std::path::Path>, desc: &TextureDesc) -> Result<Texture> {
        self.texture_from_mask(decode::from_file(path.as_ref(), desc)?, desc)
    }

    /// A texture from the bytes of such a file as [`Self::texture_from_file`] reads.
    pub fn texture_from_encoded(&mut self, bytes: &[u8], desc: &TextureDesc) -> Result<Texture> {
        self.texture_from_mask(decode::from_memory(bytes, desc)?, desc)
    }

    /// Refused while a sprite uses the texture.
    pub fn remove_texture(&mut self, texture: Texture) -> Result<()> {
        self.world.remove_texture(self.world.usable_texture(texture)?)
    }

    /// Reads a texture's size and options back.
    pub fn texture_info(&self, texture: Texture) -> Result<TextureInfo> {
        let data = &self.world.textures[self.world.usable_texture(texture)?];
        let [width, height] = data.picture.size();
        Ok(TextureInfo {
            width,
            height,
            pivot: data.shape.pivot,
            alpha_threshold: data.alpha_threshold,
            solid: data.shape.solid.into(),
            sprites: data.users,
            is_live: data.picture.mask().is_none(),
        })
    }

    pub(crate) fn texture_from_mask(&mut self, mask: Mask, desc: &TextureDesc) -> Result<Texture> {
        self.world.add_texture(Picture::Mask(try_arc(mask)?), desc)
    }
}

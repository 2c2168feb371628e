//! Adding and removing textures.

use super::World;
use crate::error::{Result, ensure};
use crate::handle::Texture;
use crate::placement::Shape;
use crate::texture::{Picture, TextureDesc};

#[derive(Clone)]
pub(crate) struct TextureData {
    pub picture: Picture,
    pub shape: Shape,
    pub alpha_threshold: u8,
    pub color_key: Option<[u8; 3]>,
    /// Rises with each texture made.
    pub order: u64,
    /// Sprites that use it.
    pub users: u32,
}

impl TextureData {
    /// The options that it was made with.
    pub fn desc(&self) -> TextureDesc {
        let (alpha_threshold, color_key) = (self.alpha_threshold, self.color_key);
        TextureDesc { alpha_threshold, pivot: self.shape.pivot, relative_pivot: false, color_key }
    }
}

impl World {
    pub fn add_texture(&mut self, picture: Picture, desc: &TextureDesc) -> Result<Texture> {
        let shape = Shape::new(picture.size(), desc.pivot_in(picture.size())?, picture.solid());
        let (alpha_threshold, color_key, order) = (desc.threshold()?, desc.color_key, self.made);
        let slot = self.textures.insert(TextureData { picture, shape, alpha_threshold, color_key, order, users: 0 })?;
        self.made += 1;
        self.reach = self.reach.max(shape.reach);
        Ok(Texture(self.textures.handle(slot)))
    }

    pub fn remove_texture(&mut self, slot: u32) -> Result<()> {
        let (handle, users) = (self.textures.handle(slot), self.textures[slot].users);
        ensure!(users == 0, InUse, "texture {handle:#x} is in use; remove its {users} sprite(s), or give them another");
        self.textures.remove(slot);
        Ok(())
    }
}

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
    /// Sprites that use it.
    pub users: u32,
}

impl World {
    pub fn add_texture(&mut self, picture: Picture, desc: &TextureDesc) -> Result<Texture> {
        let shape = Shape::new(picture.size(), desc.pivot_in(picture.size())?, picture.solid());
        let slot =
            self.textures.insert(TextureData { picture, shape, alpha_threshold: desc.threshold()?, users: 0 })?;
        Ok(Texture(self.textures.handle(slot)))
    }

    pub fn remove_texture(&mut self, slot: u32) -> Result<()> {
        let (handle, users) = (self.textures.handle(slot), self.textures[slot].users);
        ensure!(users == 0, InUse, "texture {handle:#x} is in use; remove its {users} sprite(s), or give them another");
        self.textures.remove(slot);
        Ok(())
    }
}

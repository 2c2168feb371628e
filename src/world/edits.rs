//! Reading and changing the masks of textures.

use super::World;
use crate::error::{Error, Result, error};
use crate::placement::Shape;
use crate::rect::Bounds;
use crate::texture::{Mask, Picture};

impl World {
    /// Refuses a texture whose texels only the GPU has.
    pub fn mask(&self, texture: u32) -> Result<&Mask> {
        self.textures[texture].picture.mask().ok_or_else(|| self.no_mask(texture))
    }

    /// Does [`Mask::edit`], and keeps the boxes of the texture's sprites around their solid texels.
    pub fn edit(&mut self, texture: u32, region: Bounds, change: impl Fn(i32, i32, u64) -> u64) -> Result<Bounds> {
        let data = &mut self.textures[texture];
        let Picture::Mask(mask) = &mut data.picture else { return Err(self.no_mask(texture)) };
        let changed = Mask::edit(mask, region, &change)?;
        if data.picture.solid() != data.shape.solid {
            data.shape = Shape::new(data.picture.size(), data.shape.pivot, data.picture.solid());
            for slot in 0..self.sprites.extent() as u32 {
                // The limits go by the whole texture, so each transform is still inside them.
                if self.sprites.get(slot).is_some_and(|sprite| sprite.texture == texture) {
                    self.set_transform(slot, self.transform(slot));
                }
            }
        }
        Ok(changed)
    }

    fn no_mask(&self, texture: u32) -> Error {
        let handle = self.textures.handle(texture);
        error!(NeedsGl, "texture {handle:#x} is live or drawn, so only the GPU has its texels; capture it first")
    }
}

//! Which sprites and textures a context holds.

use super::Context;
use crate::error::Result;
use crate::handle::{Slots, Sprite, Texture, slot_of};
use crate::order::sort_few;

impl Context {
    /// Replaces `sprites` by all of them, disabled ones too, in the order of their insertion.
    pub fn sprites(&self, sprites: &mut Vec<Sprite>) -> Result<()> {
        list(&self.world.sprites, Sprite, sprites)?;
        sprites.sort_unstable_by_key(|sprite| self.world.sprites[slot_of(sprite.0)].order);
        Ok(())
    }

    /// Replaces `textures` by all of them, in the order in which they were made.
    pub fn textures(&self, textures: &mut Vec<Texture>) -> Result<()> {
        list(&self.world.textures, Texture, textures)?;
        textures.retain(|texture| self.world.drawn_picture(slot_of(texture.0)).is_none());
        sort_few(textures, |texture| self.world.textures[slot_of(texture.0)].order);
        Ok(())
    }

    /// The number of sprites inserted before this one, those that a restore took back among them. Unlike a handle it
    /// is never issued again, so it says whether a handle still names the same sprite after a restore.
    pub fn sprite_serial(&self, sprite: Sprite) -> Result<u64> {
        Ok(self.world.sprites[self.slot(sprite)?].order)
    }

    /// [`Self::sprite_serial`] for a texture.
    pub fn texture_serial(&self, texture: Texture) -> Result<u64> {
        Ok(self.world.textures[self.world.usable_texture(texture)?].order)
    }
}

fn list<T, H>(slots: &Slots<T>, wrap: fn(u64) -> H, handles: &mut Vec<H>) -> Result<()> {
    handles.clear();
    handles.try_reserve(slots.len())?;
    handles.extend(slots.iter().map(|(slot, _)| wrap(slots.handle(slot))));
    Ok(())
}

//! Changes to sprites. The caller has checked the limits, so none can fail half way.

use super::{Tag, World};
use crate::body::Body;
use crate::error::Result;
use crate::handle::Sprite;
use crate::layers::Layers;
use crate::placement::{self, Shape, Transform};
use crate::rect::Bounds;
use crate::simd::prefetch;

/// All of a sprite but what the columns hold.
#[derive(Clone, Copy)]
pub(crate) struct SpriteData {
    /// A slot.
    pub texture: u32,
    /// Rises with each insertion, and decides the order of results.
    pub order: u64,
    pub layers: Layers,
    pub min_pixels: u32,
    pub is_enabled: bool,
}

impl World {
    /// Makes sure that the next `more` insertions succeed.
    pub fn reserve_sprites(&mut self, more: usize) -> Result<()> {
        let extent = self.sprites.reserve(more)?;
        self.columns.reserve(extent)?;
        self.grid.reserve(extent)
    }

    /// Gives the sprite its `order`.
    pub fn add_sprite(&mut self, sprite: SpriteData, user_data: u64, transform: Transform) -> Result<Sprite> {
        self.reserve_sprites(1)?;
        let slot = self.sprites.insert(SpriteData { order: self.inserted, ..sprite })?;
        self.columns.short_orders[slot as usize] = self.inserted as u32;
        self.inserted += 1;
        self.set_user_data(slot, user_data);
        self.take_texture(slot, sprite.texture);
        self.grid.set_layers(slot, sprite.layers);
        self.retag(slot);
        self.set_transform(slot, transform);
        Ok(Sprite(self.sprites.handle(slot)))
    }

    pub fn remove_sprite(&mut self, slot: u32) {
        self.release_texture(slot);
        self.sprites.remove(slot);
        self.grid.change([(slot, ())].into_iter(), |(), _, tag| (tag, Bounds::EMPTY));
    }

    pub fn set_texture(&mut self, slot: u32, texture: u32) {
        if self.sprites[slot].texture != texture {
            self.release_texture(slot);
            self.take_texture(slot, texture);
            self.retag(slot);
        }
        self.set_transform(slot, self.transform(slot));
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        self.sprites[slot].layers = layers;
        self.grid.set_layers(slot, layers);
    }

    pub fn set_user_data(&mut self, slot: u32, user_data: u64) {
        self.columns.names[slot as usize] = (Sprite(self.sprites.handle(slot)), user_data);
    }

    pub fn set_min_pixels(&mut self, slot: u32, min_pixels: u32) {
        self.sprites[slot].min_pixels = min_pixels;
        self.retag(slot);
    }

    pub fn set_enabled(&mut self, slot: u32, is_enabled: bool) {
        self.sprites[slot].is_enabled = is_enabled;
        self.retag(slot);
        self.set_transform(slot, self.transform(slot));
    }

    /// How the host knows a sprite: its handle and its user data.
    #[inline(always)]
    pub fn name(&self, slot: u32) -> (Sprite, u64) {
        self.columns.names[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_name(&self, slot: u32) {
        prefetch(&self.columns.names, slot);
    }

    /// The sprites' orders by slot and a number above all, for as long as that fits in 32 bits.
    pub fn short_orders(&self) -> Option<(&[u32], u32)> {
        Some((&self.columns.short_orders, self.inserted.try_into().ok()?))
    }

    #[inline(always)]
    pub fn shape(&self, slot: u32) -> &Shape {
        &self.textures[self.tag(slot).texture()].shape
    }

    #[inline(always)]
    pub fn tag(&self, slot: u32) -> Tag {
        Tag(self.grid.tag(slot))
    }

    fn retag(&mut self, slot: u32) {
        self.grid.set_tag(slot, self.tag(slot).of(&self.sprites[slot]).0);
    }

    /// The pixels that a sprite may cover, whether it is enabled or not.
    #[inline]
    pub fn bounds(&self, slot: u32) -> Bounds {
        if self.tag(slot).is_enabled() { self.grid.bounds(slot) } else { self.bounds_off_grid(slot) }
    }

    #[inline(never)]
    fn bounds_off_grid(&self, slot: u32) -> Bounds {
        placement::checked_bounds(self.shape(slot), &self.transform(slot))
    }

    /// The sprite as it stands. `None` if it can cover nothing, or only the GPU has its picture.
    pub fn body(&self, slot: u32) -> Option<Body<'_>> {
        self.body_at(slot, &self.transform(slot), self.bounds(slot))
    }

    /// The sprite under another transform, whose [bounds](placement::bounds) these are.
    pub fn body_at(&self, slot: u32, transform: &Transform, bounds: Bounds) -> Option<Body<'_>> {
        let texture = &self.textures[self.tag(slot).texture()];
        let mask = texture.picture.mask().filter(|_| !bounds.is_empty())?;
        Some(Body { mask, bounds, map: placement::map(&texture.shape, transform) })
    }

    fn take_texture(&mut self, slot: u32, texture: u32) {
        self.sprites[slot].texture = texture;
        self.textures[texture].users += 1;
        if self.textures[texture].picture.mask().is_none() {
            self.gpu_sprites.insert(slot);
        }
    }

    fn release_texture(&mut self, slot: u32) {
        self.textures[self.sprites[slot].texture].users -= 1;
        if self.gpu_sprites.remove(&slot) && self.is_drawn(slot) {
            self.textures.remove(self.sprites[slot].texture);
        }
    }
}

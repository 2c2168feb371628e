//! Changes to sprites. Each takes bounds that have been checked already, so none can fail half way.

use super::World;
use crate::body::Body;
use crate::error::{Result, TryGrow};
use crate::handle::Sprite;
use crate::layers::Layers;
use crate::placement::{self, Shape, Transform};
use crate::rect::Bounds;

/// A sprite's tag in the grid is its texture's slot if that and its box say all about it, as they do when it is neither
/// turned nor scaled and has no least pixels. Otherwise it is this.
pub(crate) const NOT_PLAIN: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct SpriteData {
    pub transform: Transform,
    /// A slot.
    pub texture: u32,
    /// Rises with each insertion, and decides the order of results.
    pub order: u64,
    pub user_data: u64,
    pub layers: Layers,
    pub min_pixels: u32,
    pub is_enabled: bool,
}

impl World {
    /// Makes sure that the next `more` insertions succeed.
    pub fn reserve_sprites(&mut self, more: usize) -> Result<()> {
        let extent = self.sprites.reserve(more)?;
        self.short_orders.try_resize(extent.max(self.short_orders.len()), 0)?;
        self.grid.reserve(extent)
    }

    /// Gives the sprite its `order`.
    pub fn add_sprite(&mut self, sprite: SpriteData, bounds: Bounds) -> Result<Sprite> {
        self.reserve_sprites(1)?;
        let slot = self.sprites.insert(SpriteData { order: self.inserted, ..sprite })?;
        self.short_orders[slot as usize] = self.inserted as u32;
        self.inserted += 1;
        self.take_texture(slot, sprite.texture);
        self.grid.set_layers(slot, sprite.layers);
        self.set_transform(slot, sprite.transform, bounds);
        Ok(Sprite(self.sprites.handle(slot)))
    }

    pub fn remove_sprite(&mut self, slot: u32) {
        self.release_texture(slot);
        self.sprites.remove(slot);
        self.grid.set_bounds(slot, Bounds::EMPTY);
    }

    #[inline(always)]
    pub fn set_transform(&mut self, slot: u32, transform: Transform, bounds: Bounds) {
        let sprite = &mut self.sprites[slot];
        sprite.transform = transform;
        self.grid
            .set_tag(slot, if transform.is_plain() & (sprite.min_pixels <= 1) { sprite.texture } else { NOT_PLAIN });
        if sprite.is_enabled {
            self.grid.set_bounds(slot, bounds);
        }
    }

    pub fn set_texture(&mut self, slot: u32, texture: u32, bounds: Bounds) {
        if self.sprites[slot].texture != texture {
            self.release_texture(slot);
            self.take_texture(slot, texture);
        }
        self.set_transform(slot, self.sprites[slot].transform, bounds);
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        self.sprites[slot].layers = layers;
        self.grid.set_layers(slot, layers);
    }

    pub fn set_min_pixels(&mut self, slot: u32, min_pixels: u32) {
        self.sprites[slot].min_pixels = min_pixels;
        self.set_transform(slot, self.sprites[slot].transform, self.bounds(slot));
    }

    pub fn set_enabled(&mut self, slot: u32, is_enabled: bool) {
        let bounds = if is_enabled { self.bounds(slot) } else { Bounds::EMPTY };
        self.sprites[slot].is_enabled = is_enabled;
        self.grid.set_bounds(slot, bounds);
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        self.sprites.prefetch(slot);
        self.grid.prefetch(slot);
    }

    /// The sprites' orders by slot, for as long as they fit in 32 bits.
    pub fn short_orders(&self) -> Option<&[u32]> {
        (self.inserted <= u32::MAX.into()).then_some(&self.short_orders)
    }

    #[inline(always)]
    pub fn shape(&self, slot: u32) -> &Shape {
        &self.textures[self.sprites[slot].texture].shape
    }

    /// The pixels that a sprite may cover, whether it is enabled or not.
    #[inline]
    pub fn bounds(&self, slot: u32) -> Bounds {
        if self.sprites[slot].is_enabled { self.grid.bounds(slot) } else { self.bounds_off_grid(slot) }
    }

    #[inline(never)]
    fn bounds_off_grid(&self, slot: u32) -> Bounds {
        placement::checked_bounds(self.shape(slot), &self.sprites[slot].transform)
    }

    /// The sprite as it stands. `None` if it can cover nothing, or only the GPU has its picture.
    pub fn body(&self, slot: u32) -> Option<Body<'_>> {
        self.body_at(slot, &self.sprites[slot].transform, self.bounds(slot))
    }

    /// The sprite under another transform, whose [bounds](placement::bounds) these are.
    pub fn body_at(&self, slot: u32, transform: &Transform, bounds: Bounds) -> Option<Body<'_>> {
        let texture = &self.textures[self.sprites[slot].texture];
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

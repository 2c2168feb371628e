//! Adding, changing and reading sprites. The caller has checked the limits, so no change can fail half way.

use super::{Name, Scene, Shape, SpriteBits, SpriteData};
use crate::base::{Bounds, Layers, Result, Sprite, prefetch};
use crate::rule::{Geometry, Transform};

impl Scene {
    /// Makes sure that the next `more` insertions succeed.
    pub fn reserve_sprites(&mut self, more: usize) -> Result<()> {
        let len = self.sprites.len_with(more)?;
        self.watchers.reserve_sprites(more, len)?;
        self.make_room(len, len)
    }

    /// Makes the indices and the slots under these usable.
    pub(super) fn make_room(&mut self, indices: usize, slots: usize) -> Result<()> {
        if slots > self.sprites.extent() {
            self.columns.reserve(slots)?;
            self.trails.iter_mut().try_for_each(|trails| trails.reserve(slots))?;
            self.grid.reserve(slots)?;
        }
        self.sprites.make_room(indices, slots)
    }

    /// Returns its slot.
    pub fn add_sprite(
        &mut self,
        data: SpriteData,
        body: Option<u32>,
        layers: Layers,
        user_data: u64,
        place: Transform,
    ) -> Result<u32> {
        self.reserve_sprites(1)?;
        self.will_change_at(self.sprites.free_index())?;
        let slot = self.sprites.insert(data)?;
        (self.sprites[slot].root, self.sprites[slot].ring) = (slot, [slot; 2]);
        self.set_name(slot, [self.next_orders[0], self.inserted], user_data);
        (self.next_orders[0], self.inserted) = (self.next_orders[0] + 1, self.inserted + 1);
        body.inspect(|&body| self.join_ring(slot, body));
        self.take_shape(slot, data.shape);
        self.store_layers(slot, layers);
        self.update_bits(slot);
        self.set_transform(slot, place);
        self.reset_trail(slot);
        Ok(slot)
    }

    /// Makes sure that [`Self::remove_sprite`] succeeds.
    pub fn will_remove(&mut self, slot: u32) -> Result<()> {
        if !self.watchers.are_any() {
            return Ok(());
        }
        self.try_with_parts(slot, |scene, slot| {
            let index = scene.sprites.index_in(slot);
            for nth in 0..scene.ignored.by(index).len() {
                scene.will_change_at(scene.ignored.by(index)[nth])?;
            }
            if let Some(texture) = scene.sprites[slot].texture().filter(|_| scene.is_drawn(slot)) {
                scene.will_change_texture(texture)?;
            }
            scene.will_change_at(index)
        })
    }

    /// A body's parts go with it.
    pub fn remove_sprite(&mut self, slot: u32) -> Result<()> {
        self.will_remove(slot)?;
        while let Some(part) = { self.parts(slot).next() } {
            self.remove_sprite(part)?;
        }
        let own_texture =
            self.sprites[slot].texture().filter(|_| self.gpu_sprites.contains(&slot) && self.is_drawn(slot));
        self.discard(slot);
        own_texture.inspect(|&texture| self.discard_texture(texture));
        Ok(())
    }

    /// Frees the slot of a sprite that has no parts.
    pub(super) fn discard(&mut self, slot: u32) {
        self.unlink_ignored(slot, |_| true);
        self.release_shape(slot);
        self.leave_ring(slot);
        self.footings.set(self.sprites.index_in(slot), None);
        self.sprites.remove(slot);
        self.clear_box(slot);
    }

    /// Takes a slot that has become free out of the grids.
    pub(super) fn clear_box(&mut self, slot: u32) {
        self.grid.set_bounds(slot, Bounds::EMPTY);
        self.reset_trail(slot);
    }

    /// The sprite has a texture, and is not drawn.
    pub fn set_texture(&mut self, slot: u32, texture: u32) -> Result<()> {
        if self.sprites[slot].texture() != Some(texture) {
            self.will_change(slot)?;
            self.release_shape(slot);
            self.take_shape(slot, Shape::Texture(texture));
            self.update_bits(slot);
            self.update_box(slot);
        }
        Ok(())
    }

    /// Of a body, those of all its parts too.
    pub fn set_layers(&mut self, slot: u32, layers: Layers) -> Result<()> {
        self.try_with_parts(slot, Self::will_change)?;
        self.with_parts(slot, |scene, slot| scene.store_layers(slot, layers));
        self.update_trail(slot);
        Ok(())
    }

    pub(super) fn store_layers(&mut self, slot: u32, mut layers: Layers) {
        if let Shape::Tiles(index) = self.sprites[slot].shape {
            self.maps[index].layers = layers;
            layers = self.maps[index].all_layers();
        }
        self.grid.set_layers(slot, layers);
    }

    /// A sprite's or a map's own.
    pub fn layers(&self, slot: u32) -> Layers {
        self.map(slot).map_or(self.grid.layers(slot), |map| map.layers)
    }

    pub fn set_user_data(&mut self, slot: u32, user_data: u64) -> Result<()> {
        self.will_change(slot).map(|()| self.columns.names[slot as usize].1 = user_data)
    }

    pub(super) fn set_name(&mut self, slot: u32, [order, serial]: [u64; 2], user_data: u64) {
        self.columns.names[slot as usize] = (Sprite(self.sprites.handle(slot)), user_data);
        (self.columns.orders[slot as usize], self.columns.serials[slot as usize]) = (order, serial);
    }

    /// Changes what no box depends on, in a sprite and in all its parts.
    pub fn set_options(&mut self, slot: u32, change: impl Fn(&mut SpriteData)) -> Result<()> {
        self.try_with_parts(slot, Self::will_change)?;
        self.with_parts(slot, |scene, slot| {
            change(&mut scene.sprites[slot]);
            scene.update_bits(slot);
        });
        Ok(())
    }

    pub fn set_enabled(&mut self, slot: u32, is_enabled: bool) -> Result<()> {
        self.will_change(slot)?;
        let was_enabled = std::mem::replace(&mut self.sprites[slot].is_enabled, is_enabled);
        self.with_parts(slot, Self::update_bits);
        self.update_box(slot);
        if !was_enabled {
            self.reset_trail(slot);
        }
        Ok(())
    }

    /// [`Self::name`] by the index of a handle, which may be free.
    pub fn name_at(&self, index: u32) -> Option<Name> {
        self.sprites.slot_at(index).map(|slot| self.name(slot))
    }

    pub fn serial(&self, slot: u32) -> u64 {
        self.columns.serials[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_name(&self, slot: u32) {
        prefetch(&self.columns.names, slot);
    }

    /// See [`Name::order`].
    #[inline(always)]
    pub fn order(&self, slot: u32) -> u64 {
        self.columns.orders[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_order(&self, slot: u32) {
        prefetch(&self.columns.orders, slot);
    }

    #[inline(always)]
    pub fn bits(&self, slot: u32) -> SpriteBits {
        SpriteBits(self.grid.data(slot))
    }

    /// Of a sprite that has a texture.
    #[inline(always)]
    pub fn geometry(&self, slot: u32) -> &Geometry {
        &self.textures[self.bits(slot).texture()].geometry
    }

    /// The bits and the group that the grid should have for a sprite.
    pub(super) fn derive_bits(&self, slot: u32) -> (SpriteBits, u32) {
        /// Tiles pair with no tiles, so all maps are of one group.
        const MAPS: u32 = 1 << 25;
        let sprite @ &SpriteData { shape, root, .. } = &self.sprites[slot];
        let (of_transform, is_map) = (SpriteBits::MATRIX | SpriteBits::TRANSFORMED, matches!(shape, Shape::Tiles(_)));
        let ignores = self.ignored_by(slot).len() + self.ignored_by(root).len() > 0;
        let bits = SpriteBits(self.bits(slot).0 & of_transform | sprite.texture().unwrap_or(0))
            .with(SpriteBits::MIN_PIXELS, sprite.min_pixels > 1)
            .with(SpriteBits::DISABLED, !(sprite.is_enabled && self.sprites[root].is_enabled))
            .with(SpriteBits::SENSOR, sprite.is_sensor)
            .with(SpriteBits::COMPOUND, root != slot || sprite.texture().is_none())
            .with(SpriteBits::TILE_MAP, is_map)
            .with(SpriteBits::IGNORES, ignores);
        (bits, if is_map { MAPS } else { u32::from(root != slot) * (root + 1) })
    }

    pub(super) fn update_bits(&mut self, slot: u32) {
        let (bits, group) = self.derive_bits(slot);
        self.grid.set_data(slot, bits.0);
        self.grid.set_group(slot, group);
    }

    /// A map is already among the scene's.
    pub(super) fn take_shape(&mut self, slot: u32, shape: Shape) {
        self.sprites[slot].shape = shape;
        self.bodies += usize::from(!matches!(shape, Shape::Texture(_)));
        match shape {
            Shape::Texture(texture) => {
                self.textures[texture].users += 1;
                if self.textures[texture].picture.mask().is_none() {
                    self.gpu_sprites.insert(slot);
                }
            }
            Shape::Parts => {}
            Shape::Tiles(index) => self.take_map(slot, index),
        }
    }

    /// Until it takes another, the sprite's shape must not be read.
    pub(super) fn release_shape(&mut self, slot: u32) {
        let shape = self.sprites[slot].shape;
        self.bodies -= usize::from(!matches!(shape, Shape::Texture(_)));
        match shape {
            Shape::Texture(texture) => {
                self.textures[texture].users -= 1;
                self.gpu_sprites.remove(&slot);
            }
            Shape::Parts => {}
            Shape::Tiles(index) => self.remove_map(index),
        }
    }
}

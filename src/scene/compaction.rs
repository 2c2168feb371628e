//! Giving memory back after a peak.
//!
//! The scene keeps room for twice its sprites and some more. When it has a sixteenth over that, the sprites in the
//! slots above move to free ones below, and the columns are cut. So each step is in proportion to the removals since
//! the last, and handles, which lead to slots through a table, stay as they are.

use super::{Scene, Shape};
use crate::broad::Update;

/// Slots that a scene may always keep.
const SPARE: usize = 4096;
/// Slots that a removal leaves besides, for a host that removes its sprites and inserts them again in every frame.
const REFILLED: usize = 1 << 16;

impl Scene {
    /// Follows a move. Any sprite may be in another slot afterwards.
    #[inline]
    pub fn trim(&mut self) {
        self.trim_to(SPARE);
    }

    /// [`Self::trim`] after a removal.
    #[inline]
    pub fn trim_after_removal(&mut self) {
        self.trim_to(SPARE + REFILLED);
    }

    #[inline]
    fn trim_to(&mut self, spare: usize) {
        let [sprites, textures] = [self.sprites.len(), self.textures.len()].map(|len| 2 * len + spare);
        let most = sprites + sprites / 16;
        if self.sprites.extent() > most || self.sprites.can_shrink_to(most) {
            self.shrink_to(sprites);
        }
        if self.textures.can_shrink_to(textures + textures / 16) {
            self.textures.shrink_to(textures);
        }
    }

    #[cold]
    fn shrink_to(&mut self, room: usize) {
        for slot in room as u32..self.sprites.extent() as u32 {
            if self.sprites.get(slot).is_some() {
                self.lower(slot);
            }
        }
        self.sprites.shrink_to(room);
        let (slots, indices) = (self.sprites.extent(), self.sprites.index_extent());
        self.columns.truncate(slots);
        self.grid.truncate(slots);
        self.trails.iter_mut().for_each(|trails| trails.truncate(slots));
        self.history.truncate(indices);
        self.ignored.truncate(indices);
        self.footings.truncate(indices);
        self.moves = Default::default();
    }

    /// Moves a sprite to the least free slot.
    fn lower(&mut self, from: u32) {
        let to = self.sprites.lower(from);
        let moved = |slot: u32| if slot == from { to } else { slot };
        let sprite = &mut self.sprites[to];
        (sprite.root, sprite.ring) = (moved(sprite.root), sprite.ring.map(moved));
        let (shape, [before, after]) = (sprite.shape, sprite.ring);
        (self.sprites[before].ring[1], self.sprites[after].ring[0]) = (to, to);
        if self.gpu_sprites.remove(&from) {
            self.gpu_sprites.insert(to);
        }
        if let Shape::Tiles(index) = shape {
            let place = self.place_of_map(self.maps[index].number).expect("it is listed");
            self.map_numbers[place].1 = to;
        }

        self.columns.copy(from, to);
        let (data, bounds) = (self.grid.data(from), self.grid.bounds(from));
        self.grid.set_layers(to, self.grid.layers(from));
        self.grid.update(to, Update { data, bounds, is_changed: false });
        self.with_parts(to, |scene, slot| {
            scene.sprites[slot].root = moved(scene.sprites[slot].root);
            scene.update_bits(slot);
        });
        self.update_trail(to);
        self.with_trails(|trails, scene| trails.set_start(scene, to, trails.trails[from as usize].start));
        self.clear_box(from);
    }
}

//! Moving bodies, parts and tile maps.
//!
//! One call may move a body and its parts, and only where they all end says whether they are inside the limits. So
//! the transforms are stored first, and taken back if a box is refused.

use super::records::Moves;
use super::{Scene, Shape, SpriteBits};
use crate::base::{Bounds, Result, Sprite, TryGrow, hot};
use crate::broad::Update;
use crate::rule::{Affine, Tiling, Transform};

impl Scene {
    /// Places those of the sprites that are [compound](SpriteBits::COMPOUND), all or none. Each transform is finite.
    pub(super) fn place_compounds(
        &mut self,
        items: impl ExactSizeIterator<Item = (Sprite, Transform)> + Clone,
    ) -> Result<()> {
        let items = items.map(|(sprite, transform)| (self.sprites.slot_of(sprite.0), transform));
        let mut moves = std::mem::take(&mut self.moves);
        let (count, Moves { undo, boxes }) = (items.len(), &mut moves);
        undo.try_reserve(count)?;
        for (slot, transform) in
            items.clone().filter(|&(slot, _)| SpriteBits(self.grid.data(slot)).has(SpriteBits::COMPOUND))
        {
            undo.push((slot, std::mem::replace(&mut self.columns.transforms[slot as usize], transform.into())));
        }
        let mut find = |(index, (slot, _))| self.find_boxes(slot, boxes).map_err(|error| error.at(index, count));
        let found = hot(
            #[inline(always)]
            || items.enumerate().try_for_each(&mut find),
        );
        if found.is_ok() {
            boxes.iter().for_each(|&(slot, placed)| self.set_compound_box(slot, placed));
            undo.iter().for_each(|&(slot, _)| self.update_tiling(slot));
        } else {
            undo.iter().rev().for_each(|&(slot, old)| self.columns.transforms[slot as usize] = old);
        }
        undo.clear();
        boxes.clear();
        self.moves = moves;
        found
    }

    /// Adds the bits and boxes that a compound sprite and its parts now have, unless one is past a limit.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn find_boxes(&self, slot: u32, boxes: &mut Vec<(u32, (SpriteBits, Bounds))>) -> Result<()> {
        if !self.bits(slot).has(SpriteBits::COMPOUND) {
            return Ok(());
        }
        let (root, frame) = (self.root(slot), self.local_affine(self.root(slot)));
        self.map(slot).map_or(Ok(()), |map| map.check_pose(&frame))?;
        for slot in std::iter::once(slot).chain(self.parts(slot)) {
            let mut affine = frame;
            if slot != root {
                let matrix;
                (affine, matrix) = frame.compose(&self.local_affine(slot));
                self.geometry(slot).check(&matrix.into())?;
            }
            boxes.try_push((slot, self.compound_box(slot, &affine)))?;
        }
        Ok(())
    }

    /// What the grid should hold for a compound sprite that has this transform in the world.
    #[inline(always)]
    pub(super) fn compound_box(&self, slot: u32, affine: &Affine) -> (SpriteBits, Bounds) {
        let bits = self.bits(slot).with(SpriteBits::MATRIX, false).with(SpriteBits::TRANSFORMED, !affine.is_aligned());
        let bounds = match self.sprites[slot].shape {
            Shape::Texture(texture) if bits.is_enabled() => self.textures[texture].geometry.bounds(affine),
            Shape::Tiles(index) if bits.is_enabled() => self.maps[index].bounds_under(Tiling::new(affine)),
            _ => Bounds::EMPTY,
        };
        (bits, bounds)
    }

    /// Gives the grid a slot's [`Self::compound_box`].
    #[inline(always)]
    pub(super) fn set_compound_box(&mut self, slot: u32, (bits, bounds): (SpriteBits, Bounds)) {
        self.grid.update(slot, Update { data: bits.0, bounds, is_changed: bits.can_move_within_box() });
    }

    pub(super) fn update_tiling(&mut self, slot: u32) {
        if let Shape::Tiles(index) = self.sprites[slot].shape {
            self.maps[index].tiling = Tiling::new(&self.local_affine(slot));
        }
    }
}

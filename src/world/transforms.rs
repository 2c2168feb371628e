//! Where each sprite is.

use super::{Tag, World};
use crate::handle::{Sprite, slot_of};
use crate::placement::{self, BATCH, Kept, Matrix, Pose, Transform, Turns};
use crate::rect::Bounds;
use crate::simd::{hot, prefetch};

impl World {
    #[inline(always)]
    pub fn transform(&self, slot: u32) -> Transform {
        let tag = self.tag(slot);
        if tag.is_turned() {
            return self.columns.transforms[slot as usize].transform();
        }
        let [x, y] = self.columns.positions[slot as usize];
        if tag.is_matrix() { Matrix { a: 1.0, b: 0.0, c: 0.0, d: 1.0, x, y }.into() } else { Pose::at(x, y).into() }
    }

    /// The position and the [rough linear part](Kept::rough_linear) of the sprite with this slot and tag.
    #[inline(always)]
    pub fn rough_transform(&self, slot: u32, tag: Tag) -> ([f32; 2], [f32; 4]) {
        if !tag.is_turned() {
            return (self.columns.positions[slot as usize], [1.0, 0.0, 0.0, 1.0]);
        }
        let kept = &self.columns.transforms[slot as usize];
        (kept.transform().position(), kept.rough_linear())
    }

    #[inline(always)]
    pub fn prefetch_transform(&self, slot: u32, tag: Tag) {
        if tag.is_turned() { prefetch(&self.columns.transforms, slot) } else { prefetch(&self.columns.positions, slot) }
    }

    /// Places a sprite by a transform that is inside the limits for its texture.
    #[inline(never)]
    pub fn set_transform(&mut self, slot: u32, transform: Transform) {
        self.place(&[Sprite(slot.into())], &[transform], &[]);
    }

    /// [`Self::set_transform`] for each of some valid sprites.
    #[inline(always)]
    pub fn set_transforms<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T]) {
        hot(
            #[inline(always)]
            || {
                for (batch, (handles, each)) in sprites.chunks(BATCH).zip(each.chunks(BATCH)).enumerate() {
                    self.place(handles, each, sprites.get((batch + 2) * BATCH..).unwrap_or_default());
                }
            },
        );
    }

    /// Places up to a [`BATCH`], and prefetches as many of those that are coming.
    #[inline(always)]
    fn place<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T], coming: &[Sprite]) {
        let (positions, transforms) = (&mut self.columns.positions[..], &mut self.columns.transforms[..]);
        let (textures, slots) = (self.textures.values(), sprites.iter().map(|sprite| slot_of(sprite.0)));
        let is_plain = each.iter().all(|&transform| transform.into().is_plain());
        coming.iter().take(sprites.len()).for_each(|sprite| self.grid.prefetch(slot_of(sprite.0)));
        let shape = |tag: Tag| &tag.texture_in(textures).shape;
        if is_plain {
            return self.grid.change(
                slots.zip(each),
                #[inline(always)]
                |&transform, slot, tag| {
                    let transform = transform.into();
                    let tag = Tag(tag).placed(&transform, false);
                    positions[slot as usize] = transform.position();
                    let bounds = placement::plain_bounds(shape(tag), transform.position());
                    (tag.0, if tag.is_enabled() { bounds } else { Bounds::EMPTY })
                },
            );
        }
        coming.iter().take(sprites.len()).for_each(|sprite| prefetch(transforms, slot_of(sprite.0)));
        let turns = Turns::new(each.iter().map(|&transform| transform.into()));
        self.grid.change(
            slots.zip((0..BATCH).zip(each)),
            #[inline(always)]
            |(index, &transform), slot, tag| {
                let transform = transform.into();
                let tag = Tag(tag).placed(&transform, !transform.is_plain());
                if tag.is_turned() {
                    transforms[slot as usize] = Kept::new(transform, turns.get(index));
                } else {
                    positions[slot as usize] = transform.position();
                }
                let bounds = placement::bounds_under(shape(tag), &transform, transform.linear_under(turns.get(index)));
                (tag.0, if tag.is_enabled() { bounds } else { Bounds::EMPTY })
            },
        );
    }
}

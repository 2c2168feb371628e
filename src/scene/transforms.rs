//! Where each sprite is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::placer::Placing;
use super::{Scene, SpriteBits};
use crate::base::{Result, Sprite, Workers, check_each, prefetch};
use crate::rule::{Affine, BATCH, Geometry, Matrix, Pose, Transform, is_surely_allowed};

impl Scene {
    /// As the host set it: a part's is in its body's frame.
    #[inline(always)]
    pub fn transform(&self, slot: u32) -> Transform {
        let bits = self.bits(slot);
        if bits.has(SpriteBits::TRANSFORMED | SpriteBits::COMPOUND) {
            return self.columns.transforms[slot as usize].transform();
        }
        let ([x, y], is_matrix) = (self.columns.positions[slot as usize], bits.has(SpriteBits::MATRIX));
        if is_matrix { Matrix { a: 1.0, b: 0.0, c: 0.0, d: 1.0, x, y }.into() } else { Pose::at(x, y).into() }
    }

    /// [`Transform::affine`] of [`Self::transform`].
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn local_affine(&self, slot: u32) -> Affine {
        if self.bits(slot).has(SpriteBits::TRANSFORMED | SpriteBits::COMPOUND) {
            return self.columns.transforms[slot as usize].affine();
        }
        Affine { linear: [1.0, 0.0, 0.0, 1.0], position: self.columns.positions[slot as usize].map(f64::from) }
    }

    /// Where a sprite is in the world.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn affine(&self, slot: u32) -> Affine {
        let local = self.local_affine(slot);
        self.body_of(slot).map_or(local, |body| self.local_affine(body).compose(&local).0)
    }

    /// Appends [`Self::affine`] of some sprites, none of which is aligned, to a vector that has room.
    pub fn append_affines(&self, slots: &[u32], may_be_parts: bool, affines: &mut Vec<Affine>) {
        let transforms = &self.columns.transforms[..];
        if may_be_parts {
            return affines.extend(slots.iter().map(|&slot| self.affine(slot)));
        }
        affines.extend(slots.iter().enumerate().map(|(index, &slot)| {
            prefetch(transforms, *slots.get(index + 2 * BATCH).unwrap_or(&slot));
            transforms[slot as usize].affine()
        }));
    }

    /// Places each sprite, all or none. The caller sees to their trails.
    #[inline(always)]
    pub(super) fn place_sprites(
        &mut self,
        sprites: &[Sprite],
        each: &[impl Placing],
        workers: &mut Workers,
    ) -> Result<()> {
        self.check_none_drawn(sprites)?;
        if !self.are_ordinary(sprites, each, workers)? {
            check_each(sprites.iter().zip(each), |(sprite, &transform)| {
                let slot = self.slot(*sprite)?;
                if self.is_compound(sprite) { Geometry::point() } else { *self.geometry(slot) }.check(&transform.into())
            })?;
        }
        if self.watchers.are_any() {
            self.will_move(sprites, each)?;
        }
        if self.bodies == 0 || !sprites.iter().any(|sprite| self.is_compound(sprite)) {
            return self.place_all(sprites, each, workers);
        }
        self.place_compounds(sprites.iter().zip(each).map(|(&sprite, &it)| (sprite, it.into())))?;
        let mut start = 0;
        for end in 0..=sprites.len() {
            if sprites.get(end).is_none_or(|sprite| self.is_compound(sprite)) {
                self.place_all(&sprites[start..end], &each[start..end], workers)?;
                start = end + 1;
            }
        }
        Ok(())
    }

    /// True only if each handle is valid and each transform is inside the limits.
    #[inline(always)]
    fn are_ordinary<T: Placing>(&self, sprites: &[Sprite], each: &[T], workers: &mut Workers) -> Result<bool> {
        let is_ordinary = |(sprite, &transform): (&Sprite, &T)| {
            self.sprites.slot(sprite.0).is_some() && is_surely_allowed(self.reach.texels, &transform.into())
        };
        let (piece, are_all) = (workers.piece_len(sprites.len()), AtomicBool::new(true));
        workers.for_each(sprites.chunks(piece).zip(each.chunks(piece)), |(sprites, each)| {
            if !sprites.iter().zip(each).all(is_ordinary) {
                are_all.store(false, Relaxed);
            }
        })?;
        Ok(are_all.into_inner())
    }

    /// The handle is valid.
    #[inline(always)]
    fn is_compound(&self, sprite: &Sprite) -> bool {
        self.bits(self.sprites.slot_of(sprite.0)).has(SpriteBits::COMPOUND)
    }

    /// Many hosts place every sprite in every frame, and those that stay where they are should cost a snapshot nothing.
    #[inline(never)]
    fn will_move(&mut self, sprites: &[Sprite], each: &[impl Placing]) -> Result<()> {
        for (nth, (sprite, &transform)) in sprites.iter().zip(each).enumerate() {
            sprites.get(nth + 8).inspect(|coming| self.prefetch_row(self.sprites.slot_of(coming.0)));
            let slot = self.sprites.slot_of(sprite.0);
            if self.transform(slot).bits() != transform.into().bits() {
                self.will_change(slot)?;
            }
        }
        Ok(())
    }

    /// Places a sprite by a transform that is inside the limits.
    #[inline(never)]
    pub(super) fn set_transform(&mut self, slot: u32, transform: Transform) {
        if !self.bits(slot).has(SpriteBits::COMPOUND) {
            return self.place_one(slot, transform);
        }
        self.columns.transforms[slot as usize] = transform.into();
        self.with_parts(slot, |scene, slot| {
            scene.set_compound_box(slot, scene.compound_box(slot, &scene.affine(slot)));
        });
        self.update_tiling(slot);
    }

    /// Gives the grid the boxes of a sprite and its parts, after a change of its shape or of whether it is enabled.
    pub(super) fn update_box(&mut self, slot: u32) {
        self.set_transform(slot, self.transform(slot));
        self.update_trail(slot);
    }
}

//! Where each sprite is.

use super::{Scene, SpriteBits};
use crate::base::{Bounds, Result, Sprite, check_each, hot, prefetch};
use crate::rule::{Affine, BATCH, Geometry, Matrix, Pose, Rotations, Transform, is_surely_allowed};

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
    pub(super) fn place_sprites<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T]) -> Result<()> {
        self.check_none_drawn(sprites)?;
        let is_ordinary = |(sprite, &transform): (&Sprite, &T)| {
            self.sprites.slot(sprite.0).is_some() && is_surely_allowed(self.reach.texels, &transform.into())
        };
        if !sprites.iter().zip(each).all(is_ordinary) {
            check_each(sprites.iter().zip(each), |(sprite, &transform)| {
                let slot = self.slot(*sprite)?;
                if self.is_compound(sprite) { Geometry::point() } else { *self.geometry(slot) }.check(&transform.into())
            })?;
        }
        if self.watchers.are_any() {
            self.will_move(sprites, each)?;
        }
        if self.bodies == 0 || !sprites.iter().any(|sprite| self.is_compound(sprite)) {
            self.place_all(sprites, each);
            return Ok(());
        }
        self.place_compounds(sprites.iter().zip(each).map(|(&sprite, &it)| (sprite, it.into())))?;
        let mut start = 0;
        for end in 0..=sprites.len() {
            if sprites.get(end).is_none_or(|sprite| self.is_compound(sprite)) {
                self.place_all(&sprites[start..end], &each[start..end]);
                start = end + 1;
            }
        }
        Ok(())
    }

    /// The handle is valid.
    #[inline(always)]
    fn is_compound(&self, sprite: &Sprite) -> bool {
        self.bits(self.sprites.slot_of(sprite.0)).has(SpriteBits::COMPOUND)
    }

    /// Many hosts place every sprite in every frame, and those that stay where they are should cost a snapshot nothing.
    #[inline(never)]
    fn will_move<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T]) -> Result<()> {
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
            return self.place(&[Sprite(self.sprites.handle(slot))], &[transform], &[]);
        }
        self.columns.transforms[slot as usize] = transform.into();
        self.with_parts(slot, |scene, slot| {
            scene.set_boxes(std::iter::once((slot, scene.compound_box(slot, &scene.affine(slot)))));
        });
        self.update_tiling(slot);
    }

    /// Gives the grid the boxes of a sprite and its parts, after a change of its shape or of whether it is enabled.
    pub(super) fn update_box(&mut self, slot: u32) {
        self.set_transform(slot, self.transform(slot));
        self.update_trail(slot);
    }

    /// Places sprites none of which is [compound](SpriteBits::COMPOUND).
    #[inline(never)]
    fn place_all<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T]) {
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
        let slot_of = |handle: u64| self.sprites.slot_of(handle);
        let (textures, slots) = (self.textures.values(), sprites.iter().map(|sprite| slot_of(sprite.0)));
        let geometry = |bits: SpriteBits| &textures[bits.texture() as usize].as_ref().expect("it is in use").geometry;
        coming.iter().take(sprites.len()).for_each(|sprite| self.grid.prefetch(slot_of(sprite.0)));
        if each.iter().all(|&transform| transform.into().is_aligned()) {
            return self.grid.change(
                slots.zip(each),
                #[inline(always)]
                |&transform, slot, bits| {
                    let transform = transform.into();
                    let bits = SpriteBits(bits).with_transform(&transform, true);
                    positions[slot as usize] = transform.position();
                    let bounds = geometry(bits).aligned_bounds(transform.position().map(f64::from));
                    (bits.0, if bits.is_enabled() { bounds } else { Bounds::EMPTY })
                },
            );
        }
        coming.iter().take(sprites.len()).for_each(|sprite| prefetch(transforms, slot_of(sprite.0)));
        let rotations = Rotations::new(each.iter().map(|&transform| transform.into()));
        self.grid.change_and_touch(
            slots.zip((0..BATCH).zip(each)),
            #[inline(always)]
            |(index, &transform), slot, bits| {
                let transform = transform.into();
                let bits = SpriteBits(bits).with_transform(&transform, transform.is_aligned());
                let resolved = rotations.resolve(index, transform);
                let old = &transforms[slot as usize];
                let is_moved = !bits.is_aligned()
                    && (old.transform().position() != transform.position()
                        || old.transform().bits() != transform.bits());
                if bits.is_aligned() {
                    positions[slot as usize] = transform.position();
                } else {
                    transforms[slot as usize] = resolved;
                }
                let bounds = geometry(bits).bounds(&resolved.affine());
                ((bits.0, if bits.is_enabled() { bounds } else { Bounds::EMPTY }), is_moved)
            },
        );
    }
}

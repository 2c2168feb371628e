//! Places sprites that are neither parts nor bodies, and gives the grid their boxes. Threads can share a long array.

use std::array::from_fn;

use super::{Scene, SpriteBits, SpriteData, TextureData};
use crate::base::{Bounds, Result, Slots, Sprite, Workers, hot, prefetch};
use crate::broad::{Boxes, Direct, Listener};
use crate::rule::{BATCH, Resolved, Rotations, Transform};

/// Each thread reads all the handles to find its own, so more would gain little.
const MOST_THREADS: usize = 8;
/// Sprites whose slots decide which range each thread gets.
const SAMPLES: usize = 64;
/// Sprites of which a thread picks its own at a time.
const PICKED: usize = 512;

impl Scene {
    /// Places a sprite that is not [compound](SpriteBits::COMPOUND), by a transform that is inside the limits.
    #[inline(always)]
    pub(super) fn place_one(&mut self, slot: u32, transform: Transform) {
        let sprite = Sprite(self.sprites.handle(slot));
        self.with_placer(
            #[inline(always)]
            |placer| placer.place(&[sprite], &[transform], &[]),
        );
    }

    /// [`Self::place_one`] for each.
    #[inline(always)]
    pub(super) fn place_all<T: Placing>(
        &mut self,
        sprites: &[Sprite],
        each: &[T],
        workers: &mut Workers,
    ) -> Result<()> {
        if workers.would_share(sprites.len()) {
            return self.place_by_ranges(sprites, each, workers);
        }
        self.place_alone(sprites, each);
        Ok(())
    }

    #[inline(never)]
    fn place_alone<T: Placing>(&mut self, sprites: &[Sprite], each: &[T]) {
        hot(
            #[inline(always)]
            || {
                self.with_placer(
                    #[inline(always)]
                    |placer| placer.place_all(sprites, each),
                );
            },
        );
    }

    #[inline(always)]
    fn with_placer(&mut self, work: impl FnOnce(&mut Placer<Direct>)) {
        let (positions, transforms) = (&mut self.columns.positions[..], &mut self.columns.transforms[..]);
        let (sprites, textures, boxes) = (&self.sprites, self.textures.values(), &mut self.grid.boxes());
        work(&mut Placer { sprites, textures, positions, transforms, boxes });
    }

    /// Each thread takes the sprites in a range of slots, so one that is listed twice still ends at its last place.
    #[inline(never)]
    fn place_by_ranges<T: Placing>(&mut self, all: &[Sprite], each: &[T], workers: &mut Workers) -> Result<()> {
        let (sprites, textures, count) = (&self.sprites, self.textures.values(), workers.count().min(MOST_THREADS));
        let mut samples: [u32; SAMPLES] = from_fn(|nth| sprites.slot_of(all[all.len() / SAMPLES * nth].0));
        samples.sort_unstable();
        samples[0] = 0;
        let edge = |nth: usize| samples.get(nth * SAMPLES / count).copied().unwrap_or(sprites.extent() as u32);
        let (mut positions, mut transforms) = (&mut self.columns.positions[..], &mut self.columns.transforms[..]);
        let ranges = (0..count).map(|nth| {
            let slots = edge(nth)..edge(nth + 1);
            let columns = positions.split_off_mut(..slots.len()).zip(transforms.split_off_mut(..slots.len()));
            (slots, columns.expect("the columns have each slot"))
        });
        self.grid.share_boxes(workers, ranges, |boxes, (positions, transforms)| {
            hot(
                #[inline(always)]
                || Placer { sprites, textures, positions, transforms, boxes }.place_own(all, each),
            );
        })
    }
}

/// A pose or a matrix.
pub(crate) trait Placing: Copy + Into<Transform> + Sync {}

impl<T: Copy + Into<Transform> + Sync> Placing for T {}

/// All that placing needs. Its columns and its boxes are of the same range of slots.
struct Placer<'a, 'b, L> {
    sprites: &'a Slots<SpriteData>,
    textures: &'a [Option<TextureData>],
    positions: &'a mut [[f32; 2]],
    transforms: &'a mut [Resolved],
    boxes: &'a mut Boxes<'b, L>,
}

impl<L: Listener> Placer<'_, '_, L> {
    /// Places those that are in its range.
    #[inline(always)]
    fn place_own<T: Placing>(&mut self, sprites: &[Sprite], each: &[T]) {
        let (mut own, mut own_each) = ([sprites[0]; PICKED], [each[0]; PICKED]);
        let (all, first, len) = (self.sprites, self.boxes.first(), self.positions.len() as u32);
        let is_own = |sprite: &Sprite| all.slot_of(sprite.0).wrapping_sub(first) < len;
        for (sprites, each) in sprites.chunks(PICKED).zip(each.chunks(PICKED)) {
            // In the order of insertion, most runs are one thread's.
            let (sprites, each) = match sprites.iter().filter(|sprite| is_own(sprite)).count() {
                0 => continue,
                count if count == sprites.len() => (sprites, each),
                count => {
                    sprites.iter().zip(each).fold(0, |next, (sprite, &transform)| {
                        (own[next], own_each[next]) = (*sprite, transform);
                        next + usize::from(is_own(sprite))
                    });
                    (&own[..count], &own_each[..count])
                }
            };
            self.place_all(sprites, each);
        }
    }

    #[inline(always)]
    fn place_all<T: Placing>(&mut self, sprites: &[Sprite], each: &[T]) {
        for (batch, (handles, each)) in sprites.chunks(BATCH).zip(each.chunks(BATCH)).enumerate() {
            self.place(handles, each, sprites.get((batch + 2) * BATCH..).unwrap_or_default());
        }
    }

    /// Places up to a [`BATCH`], and prefetches as many of those that are coming.
    #[inline(always)]
    fn place<T: Placing>(&mut self, sprites: &[Sprite], each: &[T], coming: &[Sprite]) {
        let (positions, transforms, first) = (&mut *self.positions, &mut *self.transforms, self.boxes.first());
        let (all, textures) = (self.sprites, self.textures);
        let (slots, coming) = (sprites.iter().map(|sprite| all.slot_of(sprite.0)), coming.iter().take(sprites.len()));
        let geometry = |bits: SpriteBits| &textures[bits.texture() as usize].as_ref().expect("it is in use").geometry;
        coming.clone().for_each(|sprite| self.boxes.prefetch(all.slot_of(sprite.0)));
        if each.iter().all(|&transform| transform.into().is_aligned()) {
            return self.boxes.change(
                slots.zip(each),
                #[inline(always)]
                |&transform, slot, bits| {
                    let transform = transform.into();
                    let bits = SpriteBits(bits).with_transform(&transform, true);
                    positions[(slot - first) as usize] = transform.position();
                    let bounds = geometry(bits).aligned_bounds(transform.position().map(f64::from));
                    (bits.0, if bits.is_enabled() { bounds } else { Bounds::EMPTY })
                },
            );
        }
        coming.for_each(|sprite| prefetch(transforms, all.slot_of(sprite.0) - first));
        let rotations = Rotations::new(each.iter().map(|&transform| transform.into()));
        self.boxes.change_and_touch(
            slots.zip((0..BATCH).zip(each)),
            #[inline(always)]
            |(index, &transform), slot, bits| {
                let (transform, nth) = (transform.into(), (slot - first) as usize);
                let bits = SpriteBits(bits).with_transform(&transform, transform.is_aligned());
                let (resolved, old) = (rotations.resolve(index, transform), &transforms[nth]);
                let is_moved = !bits.is_aligned()
                    && (old.transform().position() != transform.position()
                        || old.transform().bits() != transform.bits());
                if bits.is_aligned() {
                    positions[nth] = transform.position();
                } else {
                    transforms[nth] = resolved;
                }
                let bounds = geometry(bits).bounds(&resolved.affine());
                ((bits.0, if bits.is_enabled() { bounds } else { Bounds::EMPTY }), is_moved)
            },
        );
    }
}

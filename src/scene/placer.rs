//! Places sprites that are neither parts nor bodies, and gives the grid their boxes. Threads can share a long array.

use std::array::from_fn;

use super::{Scene, SpriteBits, SpriteData, TextureData};
use crate::base::{Bounds, Result, Slots, Sprite, Workers, hot, prefetch};
use crate::broad::{Boxes, Direct, Listener, Update};
use crate::rule::{BATCH, Resolved, Rotations, Transform};

/// Each thread reads all the handles to find its own, so more would gain little.
const MOST_THREADS: usize = 8;
/// Sprites whose slots decide which range each thread gets.
const SAMPLES: usize = 64;
/// Sprites whose slots are looked up at a time.
const RUN: usize = 512;

impl Scene {
    /// Places a sprite that is not [compound](SpriteBits::COMPOUND), by a transform that is inside the limits.
    #[inline(never)]
    pub(super) fn place_one(&mut self, slot: u32, transform: Transform) {
        self.with_placer(
            #[inline(always)]
            |placer| placer.place(&[slot], &[transform], None),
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
        match (sprites, each) {
            ([], _) => {}
            ([sprite], &[transform]) => self.place_one(self.sprites.slot_of(sprite.0), transform.into()),
            _ => self.place_alone(sprites, each),
        }
        Ok(())
    }

    #[inline(never)]
    fn place_alone<T: Placing>(&mut self, sprites: &[Sprite], each: &[T]) {
        hot(
            #[inline(always)]
            || {
                self.with_placer(
                    #[inline(always)]
                    |placer| placer.place_all(sprites, each, false),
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
                || Placer { sprites, textures, positions, transforms, boxes }.place_all(all, each, true),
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
    /// Places the sprites that are in its range, which `is_shared` says may not be all.
    #[inline(always)]
    fn place_all<T: Placing>(&mut self, sprites: &[Sprite], each: &[T], is_shared: bool) {
        let (mut slots, mut own, first, len) = ([0; RUN], None, self.boxes.first(), self.positions.len() as u32);
        let is_own = |slot: u32| slot.wrapping_sub(first) < len;
        for (sprites, mut each) in sprites.chunks(RUN).zip(each.chunks(RUN)) {
            slots.iter_mut().zip(sprites).for_each(|(slot, sprite)| *slot = self.sprites.slot_of(sprite.0));
            let count =
                if is_shared { slots[..each.len()].iter().filter(|&&it| is_own(it)).count() } else { each.len() };
            // In the order of insertion, most runs are one thread's.
            if (1..each.len()).contains(&count) {
                let own = own.get_or_insert_with(|| [each[0]; RUN]);
                each.iter().enumerate().fold(0, |next, (nth, &transform)| {
                    (slots[next], own[next]) = (slots[nth], transform);
                    next + usize::from(is_own(slots[next]))
                });
                each = own;
            }
            for (batch, (some, each)) in slots[..count].chunks(BATCH).zip(each[..count].chunks(BATCH)).enumerate() {
                self.place(some, each, slots[..count].as_chunks().0.get(batch + 2));
            }
        }
    }

    /// Places up to a [`BATCH`], and prefetches one that is coming.
    #[inline(always)]
    fn place<T: Placing>(&mut self, slots: &[u32], each: &[T], coming: Option<&[u32; BATCH]>) {
        let (positions, transforms, first) = (&mut *self.positions, &mut *self.transforms, self.boxes.first());
        let textures = self.textures;
        let geometry = |bits: SpriteBits| &textures[bits.texture() as usize].as_ref().expect("it is in use").geometry;
        let update = |bits: SpriteBits, bounds: Bounds, is_changed: bool| Update {
            bounds: if bits.is_enabled() { bounds } else { Bounds::EMPTY },
            data: bits.0,
            is_changed,
        };
        coming.inspect(|coming| coming.iter().for_each(|&slot| self.boxes.prefetch(slot)));
        if each.iter().all(|&transform| transform.into().is_aligned()) {
            return self.boxes.update(
                slots,
                each,
                #[inline(always)]
                |&transform, slot, bits| {
                    let transform = transform.into();
                    let bits = SpriteBits(bits).with_transform(&transform, true);
                    positions[(slot - first) as usize] = transform.position();
                    update(bits, geometry(bits).aligned_bounds(transform.position().map(f64::from)), false)
                },
            );
        }
        coming.inspect(|coming| coming.iter().for_each(|&slot| prefetch(transforms, slot - first)));
        let rotations = Rotations::new(each.iter().map(|&transform| transform.into()));
        self.boxes.update(
            slots,
            (0..BATCH).zip(each),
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
                update(bits, geometry(bits).bounds(&resolved.affine()), is_moved)
            },
        );
    }
}

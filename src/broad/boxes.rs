//! Changes to boxes: by one thread in the whole grid, or by several, each in a range of its slots.

use std::ops::Range;
use std::sync::Mutex;

use bytemuck::cast;
use wide::i32x4;

use super::Grid;
use super::cache::Cache;
use super::index::Index;
use super::proxy::Entry;
use super::sizing::{ABSENT, shift_of, size_of};
use crate::base::{Bounds, Result, Workers, lock, ones, prefetch};

/// Changes that a thread gathers before it takes the lock.
const DEFERRED: usize = 512;
/// Slots in one update.
const MOST: usize = u64::BITS as usize;

/// What a slot is to have.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    pub bounds: Bounds,
    pub data: u32,
    /// It counts as [changed](super::Changed) even if it had that box and that data.
    pub is_changed: bool,
}

/// The boxes of a range of slots.
pub(crate) struct Boxes<'a, L> {
    entries: &'a mut [Entry],
    first: u32,
    /// The shift of the finest cells, and [`Index::finest_in_migration`].
    shifts: [u32; 2],
    listener: L,
}

/// What tells the rest of the grid of changes to its boxes.
pub(crate) trait Listener {
    /// Of a box that has another size or is in other cells.
    fn resized(&mut self, resize: Resize);
    /// Follows, with a bit for each of the slots that has changed, and all the layers that they are on.
    fn updated(&mut self, slots: &[u32], changed: u64, layers: u32);
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Resize {
    slot: u32,
    old: u8,
    new: u8,
    is_stale: bool,
}

impl Grid {
    /// Gives a slot a box, and keeps its data.
    #[inline]
    pub fn set_bounds(&mut self, slot: u32, bounds: Bounds) {
        self.update(slot, Update { data: self.data(slot), bounds, is_changed: false });
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn update(&mut self, slot: u32, update: Update) {
        self.boxes().update(&[slot], [()], |(), _, _| update);
    }

    #[inline(always)]
    pub fn boxes(&mut self) -> Boxes<'_, Direct<'_>> {
        let index = self.index.get_mut();
        let shifts = [index.sizing.base(), index.finest_in_migration];
        Boxes { entries: &mut self.entries, first: 0, shifts, listener: Direct { index, cache: &mut self.cache } }
    }

    /// Calls `work` on the boxes of each range, on whichever thread is free. The ranges follow each other from slot 0.
    pub fn share_boxes<T>(
        &mut self,
        workers: &mut Workers,
        ranges: impl ExactSizeIterator<Item = (Range<u32>, T)> + Send,
        work: impl Fn(&mut Boxes<Deferred>, T) + Sync,
    ) -> Result<()> {
        let Boxes { mut entries, shifts, listener, .. } = self.boxes();
        let direct = Mutex::new(listener);
        let pieces = ranges.map(|(slots, item)| {
            (entries.split_off_mut(..slots.len()).expect("the slots are usable"), slots.start, item)
        });
        workers.for_each(pieces, |(entries, first, item)| {
            let mut boxes = Boxes { entries, first, shifts, listener: Deferred::new(&direct) };
            work(&mut boxes, item);
            boxes.listener.flush();
        })
    }
}

impl<L: Listener> Boxes<'_, L> {
    /// The first of its slots.
    #[inline(always)]
    pub fn first(&self) -> u32 {
        self.first
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(self.entries, slot - self.first);
    }

    /// Gives each of up to 64 slots what `update(item, slot, data)` returns, where `data` is what it has.
    #[inline(always)]
    pub fn update<T>(
        &mut self,
        slots: &[u32],
        items: impl IntoIterator<Item = T>,
        mut update: impl FnMut(T, u32, u32) -> Update,
    ) {
        let (entries, first, [base, finest]) = (&mut *self.entries, self.first, self.shifts);
        let (mut layers, mut changed) = (0, 0);
        for (nth, (&slot, item)) in slots.iter().zip(items).enumerate() {
            let (entry, lasts) = (&mut entries[(slot - first) as usize], i32x4::from_array([0, 0, 1, 1]));
            let Update { bounds, data, is_changed } = update(item, slot, entry.data);
            let (before, after) = (cast::<_, i32x4>(entry.bounds), cast::<_, i32x4>(bounds));
            // The bits that differ in the first and last column and row. Those under the shift lie within a cell.
            let (flips, old, shift) = ((before - lasts) ^ (after - lasts), entry.size(), shift_of(base, entry.size()));
            let (crossings, [near, far]) = (flips >> shift.min(finest), cast::<_, [u64; 2]>(after - before));
            changed |= u64::from(is_changed | (data != entry.data) | !is_zero(flips)) << nth;
            (entry.data, entry.bounds, layers) = (data, bounds, layers | entry.layers.on);
            // A box that has only shifted has the size that it had.
            if is_zero(crossings | ((after - before) ^ cast::<_, i32x4>([far, near]))) {
                continue;
            }
            let (new, has_crossed) = (size_of(bounds), !is_zero(crossings));
            if (new != old) | has_crossed {
                entry.set(entry.group(), new);
                let is_stale = has_crossed | (old.max(new) == ABSENT) | (shift_of(base, new) != shift);
                self.listener.resized(Resize { slot, old, new, is_stale });
            }
        }
        self.listener.updated(slots, changed, layers);
    }
}

#[inline(always)]
fn is_zero(lanes: i32x4) -> bool {
    lanes.simd_eq(i32x4::ZERO).all()
}

/// Tells at once.
pub(crate) struct Direct<'a> {
    index: &'a mut Index,
    cache: &'a mut Cache,
}

impl Listener for Direct<'_> {
    #[inline(always)]
    fn resized(&mut self, Resize { slot, old, new, is_stale }: Resize) {
        self.index.sizing.recount(old, new);
        if is_stale {
            self.index.mark_stale(slot);
        }
    }

    #[inline(always)]
    fn updated(&mut self, slots: &[u32], changed: u64, layers: u32) {
        self.index.log.add_some(slots, changed);
        self.cache.note_boxes(layers);
    }
}

/// Tells of many changes at a time, under a lock. Their order varies with the threads, and no answer depends on it.
pub(crate) struct Deferred<'a, 'b> {
    direct: &'a Mutex<Direct<'b>>,
    /// Each with how many of it are in use. A box that is resized is changed too, so `changed` fills first.
    resized: ([Resize; DEFERRED], usize),
    changed: ([u32; DEFERRED], usize),
    layers: u32,
}

impl<'a, 'b> Deferred<'a, 'b> {
    fn new(direct: &'a Mutex<Direct<'b>>) -> Self {
        Self { direct, resized: ([Resize::default(); _], 0), changed: ([0; _], 0), layers: 0 }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let (Self { resized, changed, .. }, mut direct) = (&*self, lock(self.direct));
        resized.0[..resized.1].iter().for_each(|&resize| direct.resized(resize));
        direct.index.log.add_all(&changed.0[..changed.1]);
        direct.cache.note_boxes(self.layers);
        (self.resized.1, self.changed.1) = (0, 0);
    }
}

impl Listener for Deferred<'_, '_> {
    #[inline(always)]
    fn resized(&mut self, resize: Resize) {
        self.resized.0[self.resized.1] = resize;
        self.resized.1 += 1;
    }

    #[inline(always)]
    fn updated(&mut self, slots: &[u32], changed: u64, layers: u32) {
        let (all, len) = &mut self.changed;
        *len = ones(changed).fold(*len, |len, nth| {
            all[len] = slots[nth];
            len + 1
        });
        self.layers |= layers;
        if self.changed.1 + MOST > DEFERRED {
            self.flush();
        }
    }
}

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
use crate::base::{Bounds, Result, Workers, lock, prefetch};

/// Changes that a thread gathers before it takes the lock.
const DEFERRED: usize = 512;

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
    /// Of a box that has another size or is in other cells. [`Self::changed_if`] follows.
    fn resized(&mut self, resize: Resize);
    fn changed_if(&mut self, is_changed: bool, slot: u32);
    /// Follows some changes, with all the layers that their boxes are on.
    fn on_layers(&mut self, layers: u32);
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Resize {
    slot: u32,
    old: u8,
    new: u8,
    is_stale: bool,
}

impl Grid {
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

    /// Gives each slot the data and the box that `change(item, slot, data)` returns.
    #[inline(always)]
    pub fn change<T>(
        &mut self,
        items: impl Iterator<Item = (u32, T)>,
        mut change: impl FnMut(T, u32, u32) -> (u32, Bounds),
    ) {
        self.change_and_touch(
            items,
            #[inline(always)]
            |item, slot, data| (change(item, slot, data), false),
        );
    }

    /// [`Self::change`], where `change` also says whether to [touch](Grid::touch) the box.
    #[inline(always)]
    pub fn change_and_touch<T>(
        &mut self,
        items: impl Iterator<Item = (u32, T)>,
        mut change: impl FnMut(T, u32, u32) -> ((u32, Bounds), bool),
    ) {
        let (entries, first, [base, finest], mut layers) = (&mut *self.entries, self.first, self.shifts, 0);
        for (slot, item) in items {
            let entry = &mut entries[(slot - first) as usize];
            layers |= entry.layers.on;
            let ((data, new), is_touched) = change(item, slot, entry.data);
            let is_touched = is_touched | (data != entry.data);
            let (old, lasts, old_size) =
                (cast::<_, i32x4>(entry.bounds), i32x4::from_array([0, 0, 1, 1]), entry.size());
            (entry.data, entry.bounds) = (data, new);
            // The bits that differ in the first and last column and row. Those under the shift lie within a cell.
            let flips = (old - lasts) ^ (cast::<_, i32x4>(new) - lasts);
            let (size, shift) = (size_of(new), shift_of(base, old_size));
            let keeps_cells = (flips >> shift.min(finest)).simd_eq(i32x4::ZERO).all();
            if size != old_size || !keeps_cells {
                entry.set(entry.group(), size);
                let is_stale = !keeps_cells || old_size.max(size) == ABSENT || shift_of(base, size) != shift;
                self.listener.resized(Resize { slot, old: old_size, new: size, is_stale });
            }
            self.listener.changed_if(is_touched | !flips.simd_eq(i32x4::ZERO).all(), slot);
        }
        self.listener.on_layers(layers);
    }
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
    fn changed_if(&mut self, is_changed: bool, slot: u32) {
        self.index.log.add_if(is_changed, slot);
    }

    #[inline(always)]
    fn on_layers(&mut self, layers: u32) {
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
        direct.on_layers(self.layers);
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
    fn changed_if(&mut self, is_changed: bool, slot: u32) {
        self.changed.0[self.changed.1] = slot;
        self.changed.1 += usize::from(is_changed);
        if self.changed.1 == DEFERRED {
            self.flush();
        }
    }

    #[inline(always)]
    fn on_layers(&mut self, layers: u32) {
        self.layers |= layers;
    }
}

//! The grid's boxes, and what it holds beside each.

use std::sync::Mutex;

use super::awake::Awake;
use super::cache::Cache;
use super::index::Index;
use super::proxy::{Entry, Proxy};
use super::sizing::ABSENT;
use crate::base::{Bounds, Layers, Lazy, Result, TryGrow, give_back, lock, prefetch, try_copy};

pub(crate) struct Grid {
    /// By slot.
    pub(super) entries: Vec<Entry>,
    pub(super) index: Lazy<Index>,
    pub(super) awake: Mutex<Awake>,
    /// It must hear of every change to a box or to its layers.
    pub(super) cache: Cache,
}

impl Grid {
    /// A `cell_size` of 0 is chosen from the boxes.
    pub fn new(cell_size: u32) -> Self {
        Self {
            entries: Vec::new(),
            index: Lazy::new(Index::new(cell_size)),
            awake: Mutex::default(),
            cache: Cache::default(),
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let (index, awake) = (self.index.peek(Index::try_clone)?, lock(&self.awake).try_clone()?);
        let mut clone = Self {
            entries: try_copy(&self.entries)?,
            index: Lazy::new(index),
            awake: Mutex::new(awake),
            cache: Cache::default(),
        };
        clone.reserve(0).map(|()| clone)
    }

    /// Makes slots under `extent` usable, so that setting them cannot fail.
    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        let extent = extent.max(self.entries.len());
        self.index.get_mut().reserve(extent)?;
        self.entries.try_resize(extent, Entry::VACANT)
    }

    /// May forget the slots from `len` up, whose boxes are empty, and give back their memory. The next query must then
    /// search all that are left, so it waits until those are few, or a small share.
    pub fn truncate(&mut self, len: usize) {
        const FEW: usize = 1 << 14;
        debug_assert!(self.entries.iter().skip(len).all(|entry| entry.size() == ABSENT));
        if len < self.entries.len() && len <= FEW.max(self.entries.len() / 16) {
            self.index.get_mut().truncate(len);
            self.cache = Cache::default();
            self.entries.truncate(len);
            give_back(&mut self.entries, len);
        }
    }

    /// The side of the finest cells, as of the last query.
    pub fn cell_size(&self) -> u32 {
        self.index.peek(|index| 1 << index.sizing.base())
    }

    #[inline(always)]
    pub fn bounds(&self, slot: u32) -> Bounds {
        self.entries[slot as usize].bounds
    }

    #[inline(always)]
    pub fn layers(&self, slot: u32) -> Layers {
        self.entries[slot as usize].layers
    }

    #[inline(always)]
    pub fn proxy(&self, slot: u32) -> Proxy {
        self.entries[slot as usize].proxy(slot)
    }

    /// See [`Proxy::data`].
    #[inline(always)]
    pub fn data(&self, slot: u32) -> u32 {
        self.entries[slot as usize].data
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.entries, slot);
    }

    /// Counts a box as [changed](super::Changed), for a cause that the grid cannot see.
    #[inline]
    pub fn touch(&mut self, slot: u32) {
        self.index.get_mut().log.add(slot);
    }

    /// The box counts as changed even if this is the data that it had.
    pub fn set_data(&mut self, slot: u32, data: u32) {
        self.entries[slot as usize].data = data;
        self.touch(slot);
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        let old = std::mem::replace(&mut self.entries[slot as usize].layers, layers);
        if old.on != layers.on {
            self.cache.note_layers(old.on ^ layers.on);
        }
        if old != layers {
            self.touch(slot);
        }
    }

    /// Boxes of one group never pair with each other. 0 is no group.
    pub fn set_group(&mut self, slot: u32, group: u32) {
        let entry = &mut self.entries[slot as usize];
        if entry.group() != group {
            entry.set(group, entry.size());
            self.touch(slot);
        }
    }

    pub fn group(&self, slot: u32) -> u32 {
        self.entries[slot as usize].group()
    }

    /// The index, brought up to date.
    #[inline]
    pub(super) fn index(&self) -> Result<&Index> {
        self.index.get(|index| index.update(&self.entries))
    }
}

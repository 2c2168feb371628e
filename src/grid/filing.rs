//! Keeps each box in the cells that it touches.

use bytemuck::cast;
use wide::i32x4;

use super::cells::{Cells, Key, NONE};
use super::sizing::{ABSENT, Sizing, size_of};
use crate::error::{Result, TryGrow, try_copy};
use crate::layers::Layers;
use crate::rect::Bounds;
use crate::simd::prefetch;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Entry {
    pub bounds: Bounds,
    pub layers: Layers,
    /// The caller's own, which comes back with each pair.
    pub tag: u32,
    pub size: u8,
    /// Of the level that it is filed at.
    shift: u8,
    is_misfiled: bool,
}

/// The slots that have changed since pairs were last sought.
#[derive(Default)]
pub(super) struct Stirred {
    pub slots: Vec<u32>,
    /// So many have that they are no longer listed.
    pub are_all: bool,
}

impl Stirred {
    /// The list has room for one slot in this many.
    const SHARE: usize = 4;

    #[inline(always)]
    fn add(&mut self, slot: u32, extent: usize) {
        if self.slots.len() < extent / Self::SHARE { self.slots.push(slot) } else { self.are_all = true }
    }
}

/// Boxes are known by *slot*, a small number that the caller chooses. An empty box is in no cell.
pub(crate) struct Grid {
    pub(super) entries: Vec<Entry>,
    /// By slot, then by [`Key::quadrant`].
    pub(super) seats: Vec<[u32; 4]>,
    pub(super) cells: Cells,
    pub(super) sizing: Sizing,
    /// Slots that may be in the wrong cells, each once. It always has room for all.
    misfiled: Vec<u32>,
    pub(super) stirred: Stirred,
    /// Cells that may hold a candidate. The others held none when last looked at, and have not changed since.
    pub(super) awake: Vec<u32>,
}

impl Grid {
    /// A `cell_size` of 0 is chosen from the boxes.
    pub fn new(cell_size: u32) -> Self {
        Self {
            entries: Vec::new(),
            seats: Vec::new(),
            cells: Cells::new(),
            sizing: Sizing::new(cell_size),
            misfiled: Vec::new(),
            stirred: Stirred::default(),
            awake: Vec::new(),
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut clone = Self {
            entries: try_copy(&self.entries)?,
            seats: try_copy(&self.seats)?,
            cells: self.cells.try_clone()?,
            sizing: self.sizing.clone(),
            misfiled: try_copy(&self.misfiled)?,
            stirred: Stirred { slots: try_copy(&self.stirred.slots)?, ..self.stirred },
            awake: try_copy(&self.awake)?,
        };
        clone.reserve(self.entries.len())?;
        Ok(clone)
    }

    /// Makes slots under `extent` usable, so that setting them cannot fail.
    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        let extent = extent.max(self.entries.len());
        self.misfiled.try_reserve(extent - self.misfiled.len())?;
        self.stirred.slots.try_reserve((extent / Stirred::SHARE).saturating_sub(self.stirred.slots.len()))?;
        self.seats.try_resize(extent, [NONE; 4])?;
        let vacant = Entry {
            bounds: Bounds::EMPTY,
            layers: Layers::default(),
            tag: 0,
            size: ABSENT,
            shift: 0,
            is_misfiled: false,
        };
        self.entries.try_resize(extent, vacant)
    }

    #[inline]
    pub fn bounds(&self, slot: u32) -> Bounds {
        self.entries[slot as usize].bounds
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.entries, slot);
    }

    /// The side of the finest cells, as of the last [`Self::file`].
    pub fn cell_size(&self) -> u32 {
        1 << self.sizing.base()
    }

    /// Gives each slot the tag and the box that `change(item, slot, tag)` returns.
    #[inline(always)]
    pub fn change<T>(
        &mut self,
        items: impl Iterator<Item = (u32, T)>,
        mut change: impl FnMut(T, u32, u32) -> (u32, Bounds),
    ) {
        let entries = &mut self.entries[..];
        for (slot, item) in items {
            let entry = &mut entries[slot as usize];
            let (tag, new) = change(item, slot, entry.tag);
            let (old, lasts) = (cast::<_, i32x4>(entry.bounds), i32x4::from_array([0, 0, 1, 1]));
            (entry.tag, entry.bounds) = (tag, new);
            let flips = (old - lasts) ^ (cast::<_, i32x4>(new) - lasts);
            let (size, stays) = (size_of(new), (flips >> u32::from(entry.shift)).simd_eq(i32x4::ZERO).all());
            if size != entry.size || !stays {
                let old = std::mem::replace(&mut entry.size, size);
                self.sizing.recount(old, size);
                let stays = stays && old.max(size) != ABSENT && self.sizing.shift(size) == entry.shift.into();
                if !stays && !std::mem::replace(&mut entry.is_misfiled, true) {
                    self.misfiled.push(slot);
                }
            }
            if !self.stirred.are_all && !flips.simd_eq(i32x4::ZERO).all() {
                self.stirred.add(slot, entries.len());
            }
        }
    }

    #[inline(always)]
    pub fn tag(&self, slot: u32) -> u32 {
        self.entries[slot as usize].tag
    }

    #[inline(always)]
    pub fn set_tag(&mut self, slot: u32, tag: u32) {
        self.entries[slot as usize].tag = tag;
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        if std::mem::replace(&mut self.entries[slot as usize].layers, layers) != layers {
            self.stirred.add(slot, self.entries.len());
        }
    }

    /// Puts every box in its cells. Queries need this first.
    #[inline]
    pub fn file(&mut self) -> Result<()> {
        if self.sizing.review() {
            self.start_over();
        }
        if self.is_filed() { Ok(()) } else { self.file_misfiled() }
    }

    fn file_misfiled(&mut self) -> Result<()> {
        while let Some(&slot) = self.misfiled.last() {
            let ahead = |steps: usize| self.misfiled[self.misfiled.len().saturating_sub(steps)];
            self.prefetch_filing(ahead(12), ahead(6));
            self.file_one(slot)?;
            self.misfiled.pop();
        }
        Ok(())
    }

    /// Prefetches the record of one slot, and the seats of another whose record was prefetched earlier.
    #[inline(always)]
    fn prefetch_filing(&self, far: u32, near: u32) {
        prefetch(&self.entries, far);
        prefetch(&self.seats, far);
        self.seats[near as usize].into_iter().for_each(|seat| self.cells.prefetch_seat(seat));
    }

    pub(super) fn is_filed(&self) -> bool {
        self.misfiled.is_empty()
    }

    fn start_over(&mut self) {
        self.cells.clear();
        self.awake.clear();
        self.stirred.are_all = true;
        self.seats.fill([NONE; 4]);
        self.misfiled.clear();
        for (slot, entry) in (0..).zip(&mut self.entries) {
            entry.is_misfiled = entry.size != ABSENT;
            self.misfiled.extend(entry.is_misfiled.then_some(slot));
        }
    }

    fn file_one(&mut self, slot: u32) -> Result<()> {
        let Entry { bounds, size, .. } = self.entries[slot as usize];
        let shift = self.sizing.shift(size);
        let span = if size == ABSENT { Bounds::EMPTY } else { bounds.squares(shift) };
        for quadrant in 0..4 {
            let (x, y) = (span.x0 + ((span.x0 ^ quadrant) & 1), span.y0 + ((span.y0 ^ quadrant >> 1) & 1));
            let (key, seat) = (Key { x, y, shift }, self.seats[slot as usize][quadrant as usize]);
            let is_wanted = span.contains(x, y);
            if seat != NONE {
                if is_wanted && self.cells.all[self.cells.cell_of(seat) as usize].key == key {
                    continue;
                }
                let heir = self.cells.leave(seat);
                self.seats[heir as usize][key.quadrant()] = seat;
                self.seats[slot as usize][key.quadrant()] = NONE;
            }
            if is_wanted {
                self.seats[slot as usize][key.quadrant()] = self.cells.join(key, slot)?;
            }
        }
        let entry = &mut self.entries[slot as usize];
        (entry.shift, entry.is_misfiled) = (shift as u8, false);
        Ok(())
    }
}

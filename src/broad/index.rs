//! Which cells each box is in. A box that crosses into other cells is only noted as stale, until the next update.
//!
//! When the size of the cells changes, the boxes *migrate* to the new ones a few at each update, so that no frame pays
//! for all. Meanwhile the old cells are just more levels.

use super::cells::{Cells, Key, NONE};
use super::log::ChangeLog;
use super::proxy::Entry;
use super::sizing::{ABSENT, Sizing};
use crate::base::{Bounds, Result, TryGrow, give_back, prefetch, try_copy};

/// An update migrates this many slots, and one more for each [`CHANGES_PER_MIGRATION`] since the last.
const LEAST_MIGRATED: u64 = 16;
const CHANGES_PER_MIGRATION: u64 = 16;

pub(super) struct Index {
    pub cells: Cells,
    pub sizing: Sizing,
    pub log: ChangeLog,
    /// By slot, then by quadrant: where the box's cells list it.
    pub links: Vec<[u32; 4]>,
    /// Times that all cells were made anew, which gives each another number.
    pub rebuilds: u64,
    /// Slots that may be in the wrong cells, each once. It always has room for all.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    /// The slots under this may still be in cells of an earlier size.
    unmigrated: usize,
    /// Until none is: the finest level that a box may be in. Otherwise `u32::MAX`.
    pub finest_in_migration: u32,
    /// The end of the log at the last update.
    updated: u64,
    was_truncated: bool,
}

impl Index {
    pub fn new(cell_size: u32) -> Self {
        Self {
            cells: Cells::new(),
            sizing: Sizing::new(cell_size),
            log: ChangeLog::default(),
            links: Vec::new(),
            rebuilds: 0,
            stale: Vec::new(),
            is_stale: Vec::new(),
            unmigrated: 0,
            finest_in_migration: u32::MAX,
            updated: 0,
            was_truncated: false,
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            sizing: self.sizing.clone(),
            log: self.log.try_clone()?,
            links: try_copy(&self.links)?,
            stale: try_copy(&self.stale)?,
            is_stale: try_copy(&self.is_stale)?,
            ..*self
        })
    }

    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        self.log.reserve(extent)?;
        self.stale.try_reserve(extent.saturating_sub(self.stale.len()))?;
        self.is_stale.try_resize(extent, false)?;
        self.links.try_resize(extent, [NONE; 4])
    }

    /// The boxes from `len` up are empty, but may still be in their cells.
    pub fn truncate(&mut self, len: usize) {
        if self.is_stale[len..].contains(&true) {
            self.stale.retain(|&slot| (slot as usize) < len);
            (len..self.links.len()).for_each(|slot| (0..4).for_each(|quadrant| self.unlink(slot as u32, quadrant)));
        }
        self.log.truncate(len);
        self.links.truncate(len);
        self.is_stale.truncate(len);
        give_back(&mut self.links, len);
        give_back(&mut self.is_stale, len);
        give_back(&mut self.stale, len);
        (self.unmigrated, self.was_truncated) = (self.unmigrated.min(len), true);
    }

    #[inline(always)]
    pub fn mark_stale(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.is_stale[slot as usize], true) {
            self.stale.push(slot);
        }
    }

    /// Puts every box in its cells.
    pub fn update(&mut self, entries: &[Entry]) -> Result<()> {
        let old = self.sizing.base();
        if self.sizing.review(self.cells.neighbours) {
            self.unmigrated = entries.len();
            self.finest_in_migration = self.finest_in_migration.min(old).min(self.sizing.base());
        }
        if self.finest_in_migration != u32::MAX {
            self.migrate(entries);
        }
        self.relink_stale(entries)?;
        // Free cells take memory, and the time of whoever goes through all.
        if std::mem::take(&mut self.was_truncated) && self.cells.all.len() > 4 * self.cells.in_use() + 1024 {
            (self.cells, self.rebuilds) = (Cells::new(), self.rebuilds + 1);
            self.links.fill([NONE; 4]);
            (0..entries.len() as u32).for_each(|slot| self.mark_stale(slot));
            self.relink_stale(entries)?;
        }
        (self.sizing.levels, self.updated) = (self.cells.levels, self.log.end());
        Ok(())
    }

    /// Marks some more boxes as stale that are in cells of an earlier size. If most are stale anyway, it takes all.
    #[cold]
    fn migrate(&mut self, entries: &[Entry]) {
        let share = LEAST_MIGRATED + (self.log.end() - self.updated) / CHANGES_PER_MIGRATION;
        let is_mostly_stale = 2 * self.stale.len() as u64 >= self.sizing.total();
        let rest = if is_mostly_stale { 0 } else { (self.unmigrated as u64).saturating_sub(share) as usize };
        for slot in rest as u32..std::mem::replace(&mut self.unmigrated, rest) as u32 {
            if self.level(slot).is_some_and(|level| level != self.sizing.shift(entries[slot as usize].size())) {
                self.mark_stale(slot);
                self.log.add(slot);
            }
        }
        if rest == 0 {
            self.finest_in_migration = u32::MAX;
        }
    }

    fn relink_stale(&mut self, entries: &[Entry]) -> Result<()> {
        while let Some(&slot) = self.stale.last() {
            // A box's nodes can be prefetched only once its links, which were prefetched earlier, have arrived.
            let [far, near] = [24, 12].map(|steps| self.stale[self.stale.len().saturating_sub(steps)]);
            prefetch(entries, far);
            prefetch(&self.links, far);
            self.links[near as usize].into_iter().for_each(|link| self.cells.prefetch_link(link));
            self.relink(slot, &entries[slot as usize])?;
            self.is_stale[slot as usize] = false;
            self.stale.pop();
        }
        Ok(())
    }

    /// A box's cells at a level, by *quadrant*: the parities of column and row, which differ among any 2x2.
    #[inline(always)]
    pub fn keys(entry: &Entry, shift: u32) -> [Option<Key>; 4] {
        let span = if entry.size() == ABSENT { Bounds::EMPTY } else { entry.bounds.squares(shift) };
        std::array::from_fn(|quadrant| {
            let quadrant = quadrant as i32;
            let (x, y) = (span.x0 + ((span.x0 ^ quadrant) & 1), span.y0 + ((span.y0 ^ quadrant >> 1) & 1));
            span.contains(x, y).then_some(Key { x, y, shift })
        })
    }

    #[inline(always)]
    pub fn key_of(&self, link: u32) -> Option<Key> {
        (link != NONE).then(|| self.cells.all[self.cells.cell_of(link) as usize].key)
    }

    /// The shift of the cells that a box is in, if it is in any.
    pub fn level(&self, slot: u32) -> Option<u32> {
        self.links[slot as usize].into_iter().find_map(|link| self.key_of(link)).map(|key| key.shift)
    }

    /// Visits the cells that some boxes are in, as `visit(cell, slot)`, in passes that each prefetch for the next.
    #[inline(always)]
    pub fn own_cells(&self, slots: &[u32], mut visit: impl FnMut(u32, u32)) {
        const BATCH: usize = 128;
        let mut found = [(NONE, 0); 4 * BATCH + 1];
        for slots in slots.chunks(BATCH) {
            let mut len = 0;
            for &slot in slots {
                for link in self.links[slot as usize] {
                    found[len] = (link, slot);
                    len += usize::from(link != NONE);
                }
            }
            found[..len].iter().for_each(|&(link, _)| self.cells.prefetch_link(link));
            found[..len].iter().for_each(|&(link, slot)| visit(self.cells.cell_of(link), slot));
        }
    }

    /// Visits the cells of finer levels under some boxes, as `visit(cell, slot)`. It gives up and returns false if that
    /// takes more look-ups than there are cells.
    pub fn finer_cells(
        &self,
        slots: &[u32],
        entries: &[Entry],
        mut visit: impl FnMut(u32, u32) -> Result<()>,
    ) -> Result<bool> {
        let mut look_ups = 0;
        for &slot in if self.cells.levels.count_ones() > 1 { slots } else { &[] } {
            let entry = &entries[slot as usize];
            let is_settled = slot as usize >= self.unmigrated && entry.size() != ABSENT;
            let own = if is_settled { self.sizing.shift(entry.size()) } else { self.level(slot).unwrap_or(0) };
            for shift in self.sizing.levels().take_while(|&shift| shift < own) {
                let span = entry.bounds.squares(shift);
                look_ups += span.area();
                if look_ups > self.cells.all.len() as u64 {
                    return Ok(false);
                }
                let mut cells = span.points().filter_map(|(x, y)| self.cells.find(Key { x, y, shift }));
                cells.try_for_each(|cell| visit(cell, slot))?;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn unlink(&mut self, slot: u32, quadrant: usize) {
        let link = self.links[slot as usize][quadrant];
        if link != NONE {
            let moved = self.cells.remove(link);
            self.links[moved as usize][quadrant] = link;
            self.links[slot as usize][quadrant] = NONE;
        }
    }

    fn relink(&mut self, slot: u32, entry: &Entry) -> Result<()> {
        for (quadrant, key) in Self::keys(entry, self.sizing.shift(entry.size())).into_iter().enumerate() {
            let link = self.links[slot as usize][quadrant];
            if self.key_of(link) == key {
                continue;
            }
            self.unlink(slot, quadrant);
            if let Some(key) = key {
                self.links[slot as usize][quadrant] = self.cells.add(key, slot)?;
            }
        }
        Ok(())
    }
}

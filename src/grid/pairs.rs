//! All pairs of overlapping boxes, from the cells where something has happened.

use super::cells::{Key, NONE};
use super::sizing::ABSENT;
use super::{Grid, Roster};
use crate::error::Result;
use crate::layers::{Layers, Pairing};

impl Grid {
    /// Adds to `pairs` the slots of each two boxes that overlap and that `pairing` allows and fits either way. Stops
    /// soon after it has more than `limit`. `pairing.one_sided` must be the same in every call.
    pub fn pairs(
        &mut self,
        pairing: Pairing,
        limit: usize,
        roster: &mut Roster,
        pairs: &mut Vec<[u32; 2]>,
    ) -> Result<()> {
        self.file()?;
        self.wake_stirred()?;
        let mut index = 0;
        while index < self.awake.len() && pairs.len() <= limit {
            let cell = self.awake[index];
            if self.search(cell, pairing, limit, roster, pairs)? {
                index += 1;
            } else {
                self.cells.all[cell as usize].is_awake = false;
                self.awake.swap_remove(index);
            }
        }
        Ok(())
    }

    /// Pairs a cell's boxes with each other and with the coarser ones over it. False if no query could find a pair.
    #[inline]
    fn search(
        &mut self,
        id: u32,
        pairing: Pairing,
        limit: usize,
        roster: &mut Roster,
        pairs: &mut Vec<[u32; 2]>,
    ) -> Result<bool> {
        let cell = self.cells.all[id as usize];
        let known = Layers { on: cell.layers, ignores: 0 };
        if cell.len == 0 || !pairing.fits(known, known) {
            return Ok(cell.len > 0);
        }
        roster.start(cell.key, cell.len)?;
        for &slot in self.cells.members(id).flatten() {
            roster.add(slot, &self.entries[slot as usize]);
        }
        for shift in self.sizing.levels().filter(|&shift| shift > cell.key.shift) {
            let Some(ancestor) = self.cells.find(cell.key.ancestor(shift)) else { continue };
            roster.reserve(self.cells.all[ancestor as usize].len)?;
            for &slot in self.cells.members(ancestor).flatten() {
                let entry = &self.entries[slot as usize];
                if entry.bounds.overlaps(cell.key.bounds()) {
                    roster.add(slot, entry);
                }
            }
        }
        self.cells.all[id as usize].layers = roster.layers().on;
        roster.pair_up(pairing, limit, pairs)
    }

    fn wake_stirred(&mut self) -> Result<()> {
        self.awake.try_reserve(self.cells.all.len() - self.awake.len())?;
        // Looking up the cells under large boxes is worth it only while that costs less than waking all.
        let mut budget = self.cells.all.len() as u64;
        for index in 0..self.stirred.len() {
            if self.are_all_stirred {
                break;
            }
            self.are_all_stirred = self.wake_under(self.stirred[index], &mut budget).is_none();
        }
        self.stirred.clear();
        if std::mem::take(&mut self.are_all_stirred) {
            (0..self.cells.all.len() as u32).for_each(|cell| self.wake(cell));
        }
        Ok(())
    }

    /// Wakes a box's own cells, and the finer ones under it. `None` if the budget of look-ups runs out.
    fn wake_under(&mut self, slot: u32, budget: &mut u64) -> Option<()> {
        for seat in self.seats[slot as usize].into_iter().filter(|&seat| seat != NONE) {
            self.wake(self.cells.cell_of(seat));
        }
        let entry = self.entries[slot as usize];
        let own = if entry.size == ABSENT { 0 } else { self.sizing.shift(entry.size) };
        for shift in self.sizing.levels().take_while(|&shift| shift < own) {
            let span = entry.bounds.squares(shift);
            *budget = budget.checked_sub(span.area())?;
            for (x, y) in span.points() {
                if let Some(cell) = self.cells.find(Key { x, y, shift }) {
                    self.wake(cell);
                }
            }
        }
        Some(())
    }

    #[inline]
    fn wake(&mut self, id: u32) {
        let cell = &mut self.cells.all[id as usize];
        cell.layers = !0;
        if !std::mem::replace(&mut cell.is_awake, true) {
            self.awake.push(id);
        }
    }
}

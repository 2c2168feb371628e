//! All pairs of overlapping boxes, from the cells where something has happened.

use super::Grid;
use super::cells::{Key, NONE, Scout};
use super::overlaps::{Overlaps, Visit};
use super::roster::Roster;
use super::sizing::ABSENT;
use crate::error::Result;
use crate::layers::{Layers, Pairing};
use crate::simd::{hot, prefetch};

/// Cells whose boxes are on their way from memory while one is searched.
const SCOUTS: usize = 4;

/// The buffers of a search for pairs.
#[derive(Default)]
pub(crate) struct Scratch {
    roster: Roster,
    overlaps: Overlaps,
}

impl Grid {
    /// Visits each two boxes that overlap and that `pairing` allows and fits either way, until `visit` fails.
    /// `pairing.one_sided` must be the same in every call.
    pub fn pairs(&mut self, pairing: Pairing, scratch: &mut Scratch, visit: &mut Visit) -> Result<()> {
        self.file()?;
        self.wake_stirred()?;
        scratch.overlaps.start()?;
        let (mut kept, mut seen) = (0, 0);
        let searched = hot(
            #[inline(always)]
            || {
                let mut scouts = [Scout::DONE; SCOUTS];
                while let Some(&cell) = self.awake.get(seen) {
                    self.look_ahead(seen, &mut scouts);
                    let stays_awake = self.search(cell, pairing, scratch, visit)?;
                    (self.cells.all[cell as usize].is_awake, self.awake[kept]) = (stays_awake, cell);
                    (kept, seen) = (kept + usize::from(stays_awake), seen + 1);
                }
                Ok(())
            },
        );
        self.awake.drain(kept..seen);
        searched.and_then(|()| scratch.overlaps.flush(visit))
    }

    /// The search waits on memory more than on anything else, so each scout runs down the chain of a coming cell.
    #[inline(always)]
    fn look_ahead(&self, index: usize, scouts: &mut [Scout; SCOUTS]) {
        for scout in scouts.iter_mut() {
            for &slot in self.cells.scout_step(scout).unwrap_or_default() {
                prefetch(&self.entries, slot);
            }
        }
        let ahead = |steps: usize| self.awake[(index + steps).min(self.awake.len() - 1)];
        prefetch(&self.cells.all, ahead(4 * SCOUTS));
        // Starting a scout prefetches its first chunk, which must be there well before the first step.
        self.cells.scout(ahead(2 * SCOUTS + 2));
        scouts[index % SCOUTS] = self.cells.scout(ahead(SCOUTS + 1));
    }

    /// Pairs a cell's boxes with each other and with the coarser ones over it. False if no query could find a pair.
    #[inline(always)]
    fn search(
        &mut self,
        id: u32,
        pairing: Pairing,
        Scratch { roster, overlaps }: &mut Scratch,
        visit: &mut Visit,
    ) -> Result<bool> {
        let cell = self.cells.all[id as usize];
        let known = Layers { on: cell.layers, ignores: 0 };
        if cell.len == 0 || !pairing.fits(known, known) {
            return Ok(cell.len > 0);
        }
        roster.start(cell.key, cell.len);
        // The scouts got through the first few chunks only.
        let mut coming = self.cells.members(id).skip(2);
        for slots in self.cells.members(id) {
            coming.next().unwrap_or_default().iter().for_each(|&slot| prefetch(&self.entries, slot));
            roster.add(slots, &self.entries, |_| true)?;
        }
        drop(coming);
        for shift in self.sizing.levels().filter(|&shift| shift > cell.key.shift) {
            let Some(ancestor) = self.cells.find(cell.key.ancestor(shift)) else { continue };
            for slots in self.cells.members(ancestor) {
                roster.add(slots, &self.entries, |bounds| bounds.overlaps(cell.key.bounds()))?;
            }
        }
        self.cells.all[id as usize].layers = roster.layers().on;
        roster.pair_up(pairing, overlaps, visit)
    }

    fn wake_stirred(&mut self) -> Result<()> {
        self.awake.try_reserve(self.cells.all.len() - self.awake.len())?;
        // Looking up the cells under large boxes is worth it only while that costs less than waking all.
        let mut budget = self.cells.all.len() as u64;
        for index in 0..self.stirred.slots.len() {
            if self.stirred.are_all {
                break;
            }
            let ahead = |steps: usize| self.stirred.slots[(index + steps).min(self.stirred.slots.len() - 1)];
            self.prefetch_filing(ahead(30), ahead(20));
            for seat in self.seats[ahead(10) as usize].into_iter().filter(|&seat| seat != NONE) {
                prefetch(&self.cells.all, self.cells.cell_of(seat));
            }
            self.stirred.are_all = self.wake_under(self.stirred.slots[index], &mut budget).is_none();
        }
        self.stirred.slots.clear();
        if std::mem::take(&mut self.stirred.are_all) {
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

//! All pairs of overlapping boxes, from the cells where something has happened.

use super::Grid;
use super::cells::{Key, NONE, Scout};
use super::overlaps::{Overlaps, Visit};
use super::roster::Roster;
use super::sizing::ABSENT;
use crate::error::Result;
use crate::layers::{Layers, Pairing};
use crate::simd::{hot, prefetch};

/// Cells in a group, whose boxes are on their way from memory while the group before is searched.
const SCOUTS: usize = 8;
/// Boxes whose cells are woken together.
const WAKE_BATCH: usize = 128;

/// The buffers of a search for pairs.
#[derive(Default)]
pub(crate) struct Scratch {
    roster: Roster,
    overlaps: Overlaps,
}

/// The search waits on memory more than on anything else, so each scout runs down the chain of a coming cell.
struct Scouts {
    each: [Scout; SCOUTS],
    /// Those searched since the last step. Where chains are long, the coming ones mostly are too.
    chunks: usize,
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
                let mut scouts = Scouts { each: [Scout::DONE; SCOUTS], chunks: 0 };
                while let Some(&cell) = self.awake.get(seen) {
                    if seen % SCOUTS == 0 {
                        self.look_ahead(seen, &mut scouts);
                    }
                    let stays_awake = self.search(cell, pairing, &mut scouts, scratch, visit)?;
                    (self.cells.all[cell as usize].is_awake, self.awake[kept]) = (stays_awake, cell);
                    (kept, seen) = (kept + usize::from(stays_awake), seen + 1);
                }
                Ok(())
            },
        );
        self.awake.drain(kept..seen);
        searched.and_then(|()| scratch.overlaps.flush(visit))
    }

    /// Sends the scouts to the group after the one that starts at this index of the cells that are awake.
    #[inline(always)]
    fn look_ahead(&self, index: usize, scouts: &mut Scouts) {
        let group = |groups: usize| self.awake.get(index + groups * SCOUTS..).unwrap_or_default().iter().take(SCOUTS);
        group(3).for_each(|&cell| prefetch(&self.cells.all, cell));
        // Starting a scout prefetches its first chunk, which must be there well before the first step.
        group(2).for_each(|&cell| _ = self.cells.scout(cell));
        group(1).zip(&mut scouts.each).for_each(|(&cell, scout)| *scout = self.cells.scout(cell));
        self.step(scouts);
    }

    #[inline(always)]
    fn step(&self, scouts: &mut Scouts) {
        scouts.chunks = 0;
        for scout in &mut scouts.each {
            for &slot in self.cells.scout_step(scout).unwrap_or_default() {
                prefetch(&self.entries, slot);
            }
        }
    }

    /// Pairs a cell's boxes with each other and with the coarser ones over it. False if no query could find a pair.
    #[inline(always)]
    fn search(
        &mut self,
        id: u32,
        pairing: Pairing,
        scouts: &mut Scouts,
        Scratch { roster, overlaps }: &mut Scratch,
        visit: &mut Visit,
    ) -> Result<bool> {
        let cell = self.cells.all[id as usize];
        let known = Layers { on: cell.layers, ignores: 0 };
        if cell.len == 0 || !pairing.fits(known, known) {
            return Ok(cell.len > 0);
        }
        roster.start(cell.key, cell.len);
        for slots in self.cells.members(id) {
            scouts.chunks += 1;
            if scouts.chunks > SCOUTS / 2 {
                self.step(scouts);
            }
            roster.add(slots, &self.entries, |_| true)?;
        }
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
        let mut stirred = std::mem::take(&mut self.stirred.slots);
        if !self.stirred.are_all {
            stirred.chunks(WAKE_BATCH).for_each(|slots| self.wake_own(slots));
            let has_levels = self.sizing.levels().nth(1).is_some();
            self.stirred.are_all =
                has_levels && stirred.iter().any(|&slot| self.wake_under(slot, &mut budget).is_none());
        }
        stirred.clear();
        self.stirred.slots = stirred;
        if std::mem::take(&mut self.stirred.are_all) {
            (0..self.cells.all.len() as u32).for_each(|cell| self.wake(cell));
        }
        Ok(())
    }

    /// Wakes the cells of some boxes, in steps that each prefetch for the next.
    fn wake_own(&mut self, slots: &[u32]) {
        let (mut found, mut len) = ([NONE; 4 * WAKE_BATCH], 0);
        for seat in slots.iter().flat_map(|&slot| self.seats[slot as usize]) {
            found[len] = seat;
            len += usize::from(seat != NONE);
        }
        found[..len].iter().for_each(|&seat| self.cells.prefetch_seat(seat));
        for found in &mut found[..len] {
            *found = self.cells.cell_of(*found);
            prefetch(&self.cells.all, *found);
        }
        found[..len].iter().for_each(|&cell| self.wake(cell));
    }

    /// Wakes the finer cells under a box. `None` if the budget of look-ups runs out.
    fn wake_under(&mut self, slot: u32, budget: &mut u64) -> Option<()> {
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

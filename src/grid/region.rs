//! The boxes that meet a rectangle.

use std::ops::ControlFlow;

use super::Grid;
use super::cells::Key;
use crate::layers::Layers;
use crate::rect::Bounds;

impl Grid {
    /// The cells, of all levels, that a search of `region` would look up.
    pub fn cells_under(&self, region: Bounds) -> u64 {
        if region.is_empty() { 0 } else { self.sizing.levels().map(|shift| region.squares(shift).area()).sum() }
    }

    /// Visits each box that overlaps `region` once, in no order, until `visit(slot, bounds, layers)` breaks. It looks
    /// at the region's cells or at every slot, whichever are fewer. The grid must be [filed](Self::file).
    #[inline]
    pub fn near<B>(
        &self,
        region: Bounds,
        mut visit: impl FnMut(u32, Bounds, Layers) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        debug_assert!(self.is_filed());
        if region.is_empty() {
            return ControlFlow::Continue(());
        }
        if self.cells_under(region) > self.entries.len() as u64 {
            let mut meeting = (0..).zip(&self.entries).filter(|(_, entry)| entry.bounds.overlaps(region));
            return meeting.try_for_each(|(slot, entry)| visit(slot, entry.bounds, entry.layers));
        }
        for shift in self.sizing.levels() {
            for (x, y) in region.squares(shift).points() {
                let Some(cell) = self.cells.find(Key { x, y, shift }) else { continue };
                for &slot in self.cells.members(cell).flatten() {
                    let entry = &self.entries[slot as usize];
                    let shared = entry.bounds.meet(region);
                    // Of the cells that the two share, the one that holds the overlap's corner reports it.
                    if !shared.is_empty() & (shared.x0 >> shift == x) & (shared.y0 >> shift == y) {
                        visit(slot, entry.bounds, entry.layers)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

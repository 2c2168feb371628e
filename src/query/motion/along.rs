//! The sprites that a box meets as it follows a path.

use std::ops::{ControlFlow, Range};

use super::{Path, Step};
use crate::body::Body;
use crate::error::Result;
use crate::query::filter::Search;
use crate::rect::Bounds;
use crate::world::World;

impl Bounds {
    /// All that this box passes over when it is shifted by each of a rectangle of offsets.
    pub(crate) fn swept(self, offsets: Self) -> Self {
        Self::new(self.x0 + offsets.x0, self.y0 + offsets.y0, self.x1 + offsets.x1 - 1, self.y1 + offsets.y1 - 1)
    }

    /// Each offset negated.
    pub(crate) fn reversed(self) -> Self {
        Self::new(1 - self.x1, 1 - self.y1, 1 - self.x0, 1 - self.y0)
    }
}

/// Visits, once each and roughly in order, the sprites whose boxes `reach` overlaps on the path, with the steps at
/// which it does. `visit` returns the number of the last step that is still of interest.
pub(in crate::query) fn along<'a>(
    search: &Search<'a>,
    path: &Path,
    reach: Bounds,
    mut visit: impl FnMut(u32, Body<'a>, Range<u32>) -> Result<u32>,
) -> Result<()> {
    let world = search.world;
    let stride = (2 * world.grid.cell_size()).max(reach.width().max(reach.height()) as u32);
    // Once the legs have cost as much as looking at every sprite would, the rest of the path is one leg.
    let mut budget = world.sprites.extent() as u64;
    let (mut start, mut end) = (0, path.last() + 1);
    while start < end {
        let leg = start..if budget == 0 { end } else { end.min(start + stride) };
        let region = reach.swept(path.around(&leg));
        budget = budget.saturating_sub(world.grid.cells_under(region).max(1));
        let flow = world.grid.near(region, |slot, bounds, layers| {
            if !search.passes(slot, layers) {
                return ControlFlow::Continue(());
            }
            let steps = path.inside(bounds.swept(reach.reversed()));
            let steps = steps.start..steps.end.min(end);
            if leg.contains(&steps.start)
                && !steps.is_empty()
                && let Some(body) = world.body(slot)
            {
                match visit(slot, body, steps) {
                    Ok(last) => end = end.min(last + 1),
                    Err(error) => return ControlFlow::Break(error),
                }
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(()), Err)?;
        start = leg.end;
    }
    Ok(())
}

/// The first blocked step so far, and the slot of the sprite in its way. Of two, that is the one inserted first.
#[derive(Default)]
pub(crate) struct Earliest(pub Option<(Step, u32)>);

impl Earliest {
    /// Takes in the step that a sprite blocks, and returns the number of the last step that could still be earliest.
    pub fn offer(&mut self, world: &World, path: &Path, step: Option<Step>, slot: u32) -> u32 {
        let offered = step.map(|step| (step, slot));
        self.0 = self.0.into_iter().chain(offered).min_by_key(|&(step, slot)| (step.number, world.sprites[slot].order));
        self.0.map_or(path.last(), |(step, _)| step.number)
    }
}

//! How deep a mover is in an overlap, judged by pixels alone, and whether a step takes it deeper.

use std::cell::RefCell;

use glam::{IVec2, Vec2};

use super::nearby::Nearby;
use super::normal::{REACH, trace};
use super::placed::{Obstacle, Placed};
use crate::base::{Bounds, Result};
use crate::narrow::Overlap;

/// Finds the pixels that a mover shares with anything.
fn measure(overlap: &mut Overlap, placed: &Placed, nearby: &mut Nearby) -> Result<()> {
    let bounds = placed.bounds();
    nearby.gather(bounds)?;
    overlap.fill(|overlap| nearby.meeting(bounds).for_each(|other| placed.scan(other, bounds, overlap)))
}

/// The overlap at the last position that was allowed, and room for the next.
pub(crate) struct Depth<'a> {
    now: &'a mut Overlap,
    next: &'a mut Overlap,
}

impl<'a> Depth<'a> {
    /// With no overlap.
    pub fn new([now, next]: &'a mut [Overlap; 2]) -> Self {
        now.count = 0;
        Self { now, next }
    }

    pub fn start(&mut self, placed: &Placed, nearby: &mut Nearby) -> Result<()> {
        measure(self.now, placed, nearby)
    }

    pub fn is_inside(&self) -> bool {
        self.now.count > 0
    }

    /// Goes on to a position at most a pixel away, unless that shares more pixels, or one that is not next to any
    /// shared before. Then it gives what is in the way, and at which pixel.
    pub fn advance(&mut self, placed: &Placed, nearby: &mut Nearby) -> Result<Option<(Obstacle, IVec2)>> {
        measure(self.next, placed, nearby)?;
        let deeper = || self.next.midmost_beyond(self.now, 0).filter(|_| self.next.count > self.now.count);
        let Some(pixel) = self.next.midmost_beyond(self.now, 1).or_else(deeper) else {
            std::mem::swap(&mut self.now, &mut self.next);
            return Ok(None);
        };
        let area = Bounds::point(pixel.x, pixel.y);
        let mut there = nearby.meeting(area).filter(|other| {
            let mut shared = Bounds::EMPTY;
            placed.scan(other, area, &mut shared);
            !shared.is_empty()
        });
        Ok(there.find_map(|other| placed.touch(other)).map(|obstacle| (obstacle, pixel)))
    }

    /// The normal where a step is blocked, and if it is in an overlap, at which pixel. If that pixel lies under the
    /// surface, it is that of the outline between the positions that are deeper and those that are not.
    pub fn normal(
        &mut self,
        placed: &Placed,
        nearby: &mut Nearby,
        pixel: Option<IVec2>,
        step: IVec2,
        heading: Vec2,
    ) -> Result<Vec2> {
        let Some(pixel) = pixel.filter(|_| self.is_inside()) else { return placed.normal(nearby, step, heading) };
        nearby.gather(placed.bounds().grown(REACH))?;
        if self.next.count <= self.now.count || !nearby.covers(pixel - step) {
            return Ok(trace(step, heading, |offset| nearby.covers(pixel + offset)));
        }
        let (depth, state) = (self.now.count, RefCell::new((&mut *self.next, nearby, Ok(()))));
        let normal = trace(step, heading, |offset| {
            let (next, nearby, outcome) = &mut *state.borrow_mut();
            if outcome.is_ok() {
                *outcome = measure(next, &placed.moved(offset), nearby);
            }
            next.count > depth
        });
        state.into_inner().2.map(|()| normal)
    }
}

//! The sprites around a spot, found and placed once for the many tests that follow.

use std::ops::ControlFlow;

use super::Offset;
use super::normal::{self, REACH};
use crate::body::Body;
use crate::cpu::Kernel;
use crate::error::{Result, TryGrow};
use crate::order::sort_few;
use crate::placement::Map;
use crate::query::filter::Search;
use crate::rect::Bounds;

/// Pixels gathered beyond those asked for, so that the next few steps need no new search.
const SPARE: i32 = 8;

/// A [`Body`] that borrows nothing, so that the context can keep room for it between calls.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    slot: u32,
    texture: u32,
    bounds: Bounds,
    map: Map,
}

pub(crate) struct Nearby<'a> {
    pub(in crate::query) search: Search<'a>,
    pub kernel: Kernel,
    /// The sprites that pass the filter and meet `region`, in the order of insertion.
    placed: &'a mut Vec<Placed>,
    region: Bounds,
}

impl<'a> Nearby<'a> {
    pub(in crate::query) fn new(search: Search<'a>, kernel: Kernel, room: &'a mut Vec<Placed>) -> Self {
        room.clear();
        Self { search, kernel, placed: room, region: Bounds::EMPTY }
    }

    /// Makes sure that it has every sprite that meets `region`.
    pub fn gather(&mut self, region: Bounds) -> Result<()> {
        if region.is_empty() || self.region.meet(region) == region {
            return Ok(());
        }
        let sprites = &self.search.world.sprites;
        self.placed.clear();
        self.region = region.grown(SPARE);
        let flow = self.search.near(self.region, |slot, Body { bounds, map, .. }| {
            let pushed = self.placed.try_push(Placed { slot, texture: sprites[slot].texture, bounds, map });
            pushed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        sort_few(self.placed, |placed| sprites[placed.slot].order);
        flow.break_value().map_or(Ok(()), Err)
    }

    /// The gathered sprites whose boxes meet `area`, with their slots, in the order of insertion.
    fn meeting(&self, area: Bounds) -> impl Iterator<Item = (u32, Body<'a>)> {
        let textures = &self.search.world.textures;
        self.placed.iter().filter(move |placed| placed.bounds.overlaps(area)).filter_map(move |placed| {
            let mask = textures[placed.texture].picture.mask()?;
            Some((placed.slot, Body { mask, bounds: placed.bounds, map: placed.map }))
        })
    }

    /// The slot of the first gathered sprite that `counts` and shares a pixel with the body.
    fn first_gathered(&self, body: &Body, counts: impl Fn(u32, &Body) -> bool) -> Option<u32> {
        let mut meeting = self.meeting(body.bounds);
        meeting
            .find(|(slot, other)| counts(*slot, other) && self.kernel.shared(body, other, 1) > 0)
            .map(|(slot, _)| slot)
    }

    /// The slot of the first sprite that `counts` and shares a pixel with the body.
    pub fn first(&mut self, body: Option<Body>, counts: impl Fn(u32, &Body) -> bool) -> Result<Option<u32>> {
        let Some(body) = body else { return Ok(None) };
        self.gather(body.bounds)?;
        Ok(self.first_gathered(&body, counts))
    }

    /// The normal of the surface that a ray met when it took a step into this pixel.
    pub fn pixel_normal(&mut self, [x, y]: [i32; 2], step: Offset, heading: [f32; 2]) -> Result<[f32; 2]> {
        let pixel = Bounds::new(x, y, x + 1, y + 1);
        self.gather(pixel.grown(REACH))?;
        let is_covered = |[i, j]: Offset| self.meeting(pixel.shifted(i, j)).any(|(_, body)| body.covers(x + i, y + j));
        Ok(normal::trace(step, heading, is_covered))
    }

    /// The normal of the surface, among the sprites that `count`, that a body met when it took a step to where it is.
    pub fn body_normal(
        &mut self,
        body: Option<Body>,
        step: Offset,
        heading: [f32; 2],
        counts: impl Fn(u32) -> bool,
    ) -> Result<[f32; 2]> {
        let Some(body) = body else { return Ok([0.0; 2]) };
        self.gather(body.bounds.grown(REACH))?;
        let is_blocked = |[i, j]: Offset| self.first_gathered(&body.shifted(i, j), |slot, _| counts(slot)).is_some();
        Ok(normal::trace(step, heading, is_blocked))
    }
}

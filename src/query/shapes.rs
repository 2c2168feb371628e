//! Which sprites lie at a point, in a rectangle or in a circle.

use std::ops::ControlFlow;

use super::filter::{Filter, Search};
use crate::context::Context;
use crate::cover::{Area, Cover, meet_within};
use crate::error::{Result, TryGrow};
use crate::handle::{Sprite, slot_of};
use crate::order::sort_few;

/// A sprite that a point, a rectangle or a circle found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hit {
    /// The sprite.
    pub sprite: Sprite,
    /// Its user data.
    pub user_data: u64,
}

impl Context {
    /// Replaces `hits` by the sprites that cover the pixel that holds a point, in the order of their insertion.
    pub fn collide_point(&mut self, x: f32, y: f32, filter: &Filter, hits: &mut Vec<Hit>) -> Result<()> {
        self.collide_area(Area::point(x, y)?, filter, hits)
    }

    /// Replaces `hits` by the sprites that cover a pixel whose centre is in a rectangle, in the order of their
    /// insertion. The edges at `x` and `y` are in it, and those at `x + width` and `y + height` are not.
    pub fn collide_rect(
        &mut self,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        filter: &Filter,
        hits: &mut Vec<Hit>,
    ) -> Result<()> {
        self.collide_area(Area::rect(x, y, width, height)?, filter, hits)
    }

    /// Replaces `hits` by the sprites that cover a pixel whose centre is in or on a circle, in the order of their
    /// insertion.
    pub fn collide_circle(&mut self, x: f32, y: f32, radius: f32, filter: &Filter, hits: &mut Vec<Hit>) -> Result<()> {
        self.collide_area(Area::circle(x, y, radius)?, filter, hits)
    }

    fn collide_area(&mut self, area: Area, filter: &Filter, hits: &mut Vec<Hit>) -> Result<()> {
        let search = Search::new(&mut self.world, filter, None)?;
        let sprites = &search.world.sprites;
        hits.clear();
        let failure = search.near(area.bounds(), |slot, body| {
            let is_hit = meet_within(&area, &body, area.bounds().meet(body.bounds));
            let (sprite, user_data) = search.world.name(slot);
            let added = if is_hit { hits.try_push(Hit { sprite, user_data }) } else { Ok(()) };
            added.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        sort_few(hits, |hit| sprites[slot_of(hit.sprite.0)].order);
        failure.break_value().map_or(Ok(()), Err)
    }
}

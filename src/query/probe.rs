//! What a sprite would hit somewhere else.

use std::ops::ControlFlow;

use super::filter::{Filter, Search};
use crate::context::Context;
use crate::error::{Result, TryGrow};
use crate::handle::{Sprite, slot_of};
use crate::order::sort_few;
use crate::placement::{self, Matrix, Pose, Transform};
use crate::plan::Pair;

impl Context {
    /// Replaces `pairs` by those that a sprite would be in at a pose, with their pixels counted. It does not move.
    ///
    /// It is `a` in each, and they ascend by the insertion order of `b`. The sprites' least pixels apply.
    pub fn probe(&mut self, sprite: Sprite, pose: Pose, filter: &Filter, pairs: &mut Vec<Pair>) -> Result<()> {
        self.probe_under(sprite, &pose.into(), filter, pairs)
    }

    /// [`Self::probe`] with a matrix in place of a pose.
    pub fn probe_matrix(
        &mut self,
        sprite: Sprite,
        matrix: Matrix,
        filter: &Filter,
        pairs: &mut Vec<Pair>,
    ) -> Result<()> {
        self.probe_under(sprite, &matrix.into(), filter, pairs)
    }

    fn probe_under(&mut self, a: Sprite, transform: &Transform, filter: &Filter, pairs: &mut Vec<Pair>) -> Result<()> {
        let (slot, kernel) = (self.slot(a)?, self.runner.cpu.kernel);
        let bounds = placement::bounds(self.world.shape(slot), transform)?;
        let search = Search::new(&mut self.world, filter, Some(slot))?;
        let (sprites, own) = (&search.world.sprites, &search.world.sprites[slot]);
        let (_, user_a) = search.world.name(slot);
        pairs.clear();
        let Some(body) = search.world.body_at(slot, transform, bounds) else { return Ok(()) };
        let flow = search.near(bounds, |slot, other| {
            let pixels = kernel.shared(&body, &other, u32::MAX);
            if pixels < own.min_pixels.max(sprites[slot].min_pixels).max(1) {
                return ControlFlow::Continue(());
            }
            let (b, user_b) = search.world.name(slot);
            let pushed = pairs.try_push(Pair { a, b, user_a, user_b, pixels: pixels.into() });
            pushed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        sort_few(pairs, |pair| sprites[slot_of(pair.b.0)].order);
        flow.break_value().map_or(Ok(()), Err)
    }
}

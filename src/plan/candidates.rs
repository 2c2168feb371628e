//! The pairs of sprites whose pixels a query has to test.

use std::ops::ControlFlow;

use super::Planner;
use crate::backend::Backend;
use crate::error::{Result, TryGrow, ensure, error};
use crate::layers::{Layers, Pairing};
use crate::world::World;

/// What a query for pairs asks. Zero and false are the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// Count each pair's pixels. Without it a test stops as soon as it has enough.
    pub count_pixels: bool,
    /// Leave out the sprites whose pictures only the GPU has.
    pub skip_live: bool,
    /// Sprite `a` is on one of these layers. 0 is any.
    pub layers_a: u32,
    /// Sprite `b` is on one of these layers. 0 is any.
    pub layers_b: u32,
    /// Pairs that share fewer pixels are left out. 0 and 1 are the same.
    pub min_pixels: u64,
}

impl Query {
    /// Sets whether to count pixels.
    pub fn count_pixels(self, count_pixels: bool) -> Self {
        Self { count_pixels, ..self }
    }

    /// Sets whether to leave out live and drawn sprites.
    pub fn skip_live(self, skip_live: bool) -> Self {
        Self { skip_live, ..self }
    }

    /// Sets the layers of `a` and of `b`.
    pub fn between(self, layers_a: u32, layers_b: u32) -> Self {
        Self { layers_a, layers_b, ..self }
    }

    /// Sets the least pixels.
    pub fn min_pixels(self, min_pixels: u64) -> Self {
        Self { min_pixels, ..self }
    }

    pub(super) fn pairing(&self, world: &World) -> Pairing {
        Pairing { one_sided: world.one_sided, layers_a: self.layers_a, layers_b: self.layers_b }
    }
}

impl World {
    /// Refuses a query that has only the CPU's masks, if a live or drawn sprite `passes(slot, layers)` its filter.
    /// Where that sprite is does not matter, so that the mistake shows in the first test run.
    pub(crate) fn check_no_live(&self, passes: impl Fn(u32, Layers) -> bool) -> Result<()> {
        let is_met = |&&slot: &&u32| self.sprites[slot].is_enabled && passes(slot, self.sprites[slot].layers);
        self.gpu_sprites.iter().find(is_met).map_or(Ok(()), |&slot| self.check_has_mask(slot))
    }

    /// Refuses a live or drawn sprite.
    pub(crate) fn check_has_mask(&self, slot: u32) -> Result<()> {
        if !self.gpu_sprites.contains(&slot) {
            return Ok(());
        }
        Err(error!(
            NeedsGl,
            "sprite {:#x} is live or drawn, and this query does not run on the host's GL context; capture the \
             sprite, or leave it out by its layers or the flag that skips live sprites",
            self.sprites.handle(slot)
        ))
    }
}

impl Planner {
    /// Finds the candidates among all sprites.
    pub(super) fn find_all(&mut self, world: &mut World, query: &Query, backend: Backend) -> Result<()> {
        if !backend.reads_gpu_pictures() && !query.skip_live {
            world.check_no_live(|_, layers| layers.is_among(query.layers_a) || layers.is_among(query.layers_b))?;
        }
        let has_shortcuts = backend == Backend::Cpu && world.gpu_sprites.is_empty();
        let (pairing, mut found, mut scratch) = (query.pairing(world), 0, std::mem::take(&mut self.scratch));
        self.beaded.clear();
        let searched = world.grid.pairs(pairing, &mut scratch, &mut |overlaps| {
            found += overlaps.len();
            self.check_candidates(found)?;
            if has_shortcuts {
                return self.sift(overlaps, &world.textures);
            }
            self.report.candidates.try_reserve(overlaps.len())?;
            self.report.candidates.extend(overlaps.iter().map(|overlap| [overlap.a.slot, overlap.b.slot]));
            Ok(())
        });
        self.scratch = scratch;
        searched?;
        self.sift_beaded(world)?;
        self.finish_finding(world, query)
    }

    /// Finds the candidates of one sprite, which is first in each.
    pub(super) fn find_near(&mut self, world: &mut World, slot: u32, query: &Query, backend: Backend) -> Result<()> {
        let (pairing, own) = (query.pairing(world), world.sprites[slot].layers);
        let passes = |other: u32, layers: Layers| {
            other != slot && layers.is_among(query.layers_b) && pairing.allows(own, layers)
        };
        if !backend.reads_gpu_pictures() && !query.skip_live {
            world.check_has_mask(slot)?;
            world.check_no_live(passes)?;
        }
        world.grid.file()?;
        let stopped = world.grid.near(world.grid.bounds(slot), |other, _, layers| {
            let added = if passes(other, layers) { self.report.candidates.try_push([slot, other]) } else { Ok(()) };
            let stops = added.is_err() || self.report.candidates.len() > self.max_candidates;
            if stops { ControlFlow::Break(added) } else { ControlFlow::Continue(()) }
        });
        stopped.break_value().transpose()?;
        self.finish_finding(world, query)
    }

    fn finish_finding(&mut self, world: &World, query: &Query) -> Result<()> {
        self.check_candidates(self.report.candidates.len())?;
        if query.skip_live && !world.gpu_sprites.is_empty() {
            self.report.candidates.retain(|pair| !pair.iter().any(|slot| world.gpu_sprites.contains(slot)));
        }
        Ok(())
    }

    /// Refuses a query with this many box overlaps, if that is too many.
    pub fn check_candidates(&self, count: usize) -> Result<()> {
        let most = self.max_candidates;
        ensure!(
            count <= most,
            Limit,
            "more than {most} pairs of boxes overlap, which is the limit; rule pairs out with layers, or raise \
             max_candidates"
        );
        Ok(())
    }
}

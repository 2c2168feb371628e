//! Which sprites collide.

use crate::context::{Context, same_length};
use crate::error::Result;
use crate::handle::{Sprite, slot_of};
use crate::plan::{Pair, Query};

impl Context {
    /// Replaces `pairs` by each pair that collides, once.
    ///
    /// `a` is the sprite inserted first, unless only the other way round fits the query's layers. Pairs ascend by the
    /// insertion order of `a`, then of `b`.
    pub fn collide_all(&mut self, query: &Query, pairs: &mut Vec<Pair>) -> Result<()> {
        self.planner.plan_all(&mut self.world, query, self.runner.backend())?;
        self.run_plan(pairs)
    }

    /// Replaces `pairs` by those of one sprite, which is `a` in each. The query's `layers_a` is not used.
    pub fn collide_sprite(&mut self, sprite: Sprite, query: &Query, pairs: &mut Vec<Pair>) -> Result<()> {
        let slot = self.slot(sprite)?;
        self.planner.plan_near(&mut self.world, slot, query, self.runner.backend())?;
        self.run_plan(pairs)
    }

    /// The pixels that both sprites cover, whatever their layers and least pixels, and even if they are disabled.
    /// The two may be one sprite.
    pub fn collide_pair(&mut self, a: Sprite, b: Sprite) -> Result<u64> {
        let mut pixels = [0];
        self.collide_pairs(&[a], &[b], &mut pixels)?;
        Ok(pixels[0])
    }

    /// [`Self::collide_pair`] for each `a[i]` and `b[i]`, in one batch.
    pub fn collide_pairs(&mut self, a: &[Sprite], b: &[Sprite], pixels: &mut [u64]) -> Result<()> {
        same_length(a.len(), b.len(), "partners")?;
        same_length(a.len(), pixels.len(), "places for results")?;
        let has_gl = self.runner.backend().reads_gpu_pictures();
        for (index, &sprite) in a.iter().enumerate().chain(b.iter().enumerate()) {
            let usable =
                self.slot(sprite).and_then(|slot| if has_gl { Ok(()) } else { self.world.check_has_mask(slot) });
            usable.map_err(|error| error.at(index, a.len()))?;
        }
        let slots = a.iter().zip(b).map(|(a, b)| [slot_of(a.0), slot_of(b.0)]);
        self.planner.plan_given(&self.world, slots.clone())?;
        let ran = self.runner.run(&mut self.planner.job, &mut self.planner.outcome);
        self.planner.job.clear();
        ran?;
        let mut shared = self.planner.outcome.shared.iter();
        for ([a, b], pixels) in slots.zip(pixels.iter_mut()) {
            let was_tested = self.world.bounds(a).overlaps(self.world.bounds(b));
            *pixels = was_tested.then(|| shared.next()).flatten().map_or(0, |&shared| shared.into());
        }
        let hits = pixels.iter().filter(|&&pixels| pixels > 0).count();
        self.stats = self.planner.report.stats(self.runner.backend(), &self.planner.outcome, hits);
        Ok(())
    }

    /// Runs the planner's job, and waits for it.
    pub(super) fn run_plan(&mut self, pairs: &mut Vec<Pair>) -> Result<()> {
        let planner = &mut self.planner;
        let ran = self.runner.run(&mut planner.job, &mut planner.outcome);
        let written = ran.and_then(|()| planner.report.write(&self.world, &planner.job.tests, &planner.outcome, pairs));
        planner.job.clear();
        written?;
        self.stats = planner.report.stats(self.runner.backend(), &planner.outcome, pairs.len());
        Ok(())
    }
}

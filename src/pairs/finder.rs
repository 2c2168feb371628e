//! Runs queries for pairs on a back end, and waits for them.

use super::builder::JobBuilder;
use super::continuous::end_interval;
use super::peak::{Peak, is_pile};
use super::plain::PlainFinder;
use super::plan::Plan;
use super::planner::Planner;
use super::report::Report;
use super::{Query, Stats};
use crate::backend::{Backend, Job, Outcome, Runner};
use crate::base::{Result, Sprite, Workers, check_each, give_back, same_length};
use crate::query::shared_pixels;
use crate::scene::{Id, Pair, Scene};

/// A back end, with the buffers of the queries that run on it.
pub(crate) struct PairFinder {
    pub runner: Runner,
    /// Of the last query that ran or was collected.
    pub stats: Stats,
    pub(super) planner: Planner,
    plain: PlainFinder,
    outcome: Outcome,
    peak: Peak,
}

impl PairFinder {
    pub fn new(runner: Runner) -> Self {
        let (stats, planner, plain, outcome, peak) = Default::default();
        Self { runner, stats, planner, plain, outcome, peak }
    }

    #[inline]
    pub fn workers(&mut self) -> &mut Workers {
        &mut self.runner.cpu.workers
    }

    pub fn all(&mut self, scene: &Scene, query: &Query, pairs: &mut Vec<Pair>) -> Result<()> {
        self.find(scene, None, query).and_then(|(report, workers)| report.write(scene, workers, pairs))?;
        if self.drop_buffers_after_peak(scene, self.stats.candidates as usize)
            || is_pile(pairs.capacity(), scene.sprites.len())
        {
            give_back(pairs, 0);
        }
        end_interval(scene, query);
        Ok(())
    }

    pub fn of_sprite(&mut self, scene: &Scene, sprite: Sprite, query: &Query, pairs: &mut Vec<Pair>) -> Result<()> {
        let (report, workers) = self.find(scene, Some(sprite), query)?;
        report.write(scene, workers, pairs).map(|()| end_interval(scene, query))
    }

    /// Counts the pixels that each `a[i]` and `b[i]` share.
    pub fn count(&mut self, scene: &Scene, a: &[Sprite], b: &[Sprite], pixels: &mut [u64]) -> Result<()> {
        same_length(a.len(), b.len(), "partners")?;
        same_length(a.len(), pixels.len(), "places for results")?;
        let has_gl = self.runner.backend().reads_gpu_pictures();
        let check =
            |&it: &Sprite| scene.id(it).and_then(|id| if has_gl { Ok(()) } else { scene.check_has_mask(id.slot) });
        [a, b].into_iter().try_for_each(|sprites| check_each(sprites.iter(), check))?;
        let counted = self.count_checked(scene, a, b, pixels);
        counted.inspect_err(|_| pixels.fill(0))
    }

    fn count_checked(&mut self, scene: &Scene, a: &[Sprite], b: &[Sprite], pixels: &mut [u64]) -> Result<()> {
        /// In `pixels`: the job has a test for this pair.
        const TESTED: u64 = u64::MAX;
        self.planner.builder.start(&Query::default().count_pixels(true), true);
        for ((&a, &b), pixels) in a.iter().zip(b).zip(pixels.iter_mut()) {
            let pair = [scene.id(a)?, scene.id(b)?];
            let is_whole_body = |id: &Id| id.cell.is_none() && scene.sprites[id.slot].texture().is_none();
            *pixels = match pair.iter().any(is_whole_body) {
                true => shared_pixels(scene, pair)?,
                false => u64::from(self.planner.plan_given(scene, pair)?) * TESTED,
            };
        }
        self.planner.builder.finish(scene)?;
        run(&mut self.runner, &mut self.planner.builder.job, &mut self.outcome)?;
        let tested = pixels.iter_mut().filter(|pixels| **pixels == TESTED);
        tested.zip(&self.outcome.shared).for_each(|(pixels, &shared)| *pixels = shared.into());
        self.stats = Stats::new(self.runner.backend(), &self.outcome, pixels.iter().filter(|&&it| it > 0).count());
        Ok(())
    }

    /// The hits of one sprite, or those among all, and the workers that can put them in order.
    pub(super) fn find(
        &mut self,
        scene: &Scene,
        sprite: Option<Sprite>,
        query: &Query,
    ) -> Result<(&mut Report, &mut Workers)> {
        let backend = self.runner.backend();
        let plain = if sprite.is_none() && backend == Backend::Cpu && !query.nothing {
            let plan = Plan::all(scene, query, backend)?;
            let findings = self.plain.find(&plan, &mut self.runner.cpu)?;
            self.planner.plan_others(&plan.after(findings.tested), &findings.others)?;
            Some((plan, findings))
        } else {
            self.planner.plan(scene, sprite, query, backend)?;
            None
        };
        let JobBuilder { job, report, .. } = &mut self.planner.builder;
        run(&mut self.runner, job, &mut self.outcome)?;
        let mut stats = Stats::new(backend, &self.outcome, 0);
        report.keep_hits(&job.threshold, &mut self.outcome);
        if let Some((plan, findings)) = plain {
            report.add_hits(findings.hits.iter().map(|&hit| plan.as_reported(hit)), &findings.pixels)?;
            stats.candidates += findings.tested as u64;
        }
        self.stats = Stats { pairs: report.merge_bodies(scene), ..stats };
        Ok((report, &mut self.runner.cpu.workers))
    }

    /// Follows a query for all pairs that had so many candidates, and says whether it dropped them.
    pub(super) fn drop_buffers_after_peak(&mut self, scene: &Scene, candidates: usize) -> bool {
        let is_over = self.peak.is_over(candidates, scene.sprites.len());
        if is_over {
            (self.planner, self.plain, self.outcome) = Default::default();
        }
        is_over
    }
}

fn run(runner: &mut Runner, job: &mut Job, outcome: &mut Outcome) -> Result<()> {
    let ran = runner.run(job, outcome);
    job.release_masks();
    ran
}

//! Turns candidates into a job.

use super::pictures::{Pictures, UNSEEN};
use super::{Query, Report};
use crate::backend::Backend;
use crate::error::{Result, TryGrow, ensure};
use crate::grid::{Scratch, Tagged};
use crate::handle::{Sprite, slot_of};
use crate::job::{Job, Member, Outcome, StoredMap, Test};
use crate::layers::Pairing;
use crate::placement::{self, BATCH, Map, Turns};
use crate::simd::hot;
use crate::world::World;

/// The buffers of a context's queries for pairs, kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Planner {
    pub job: Job,
    pub outcome: Outcome,
    pub report: Report,
    pub(super) max_candidates: usize,
    pub(super) scratch: Scratch,
    pub(super) pictures: Pictures,
    /// Candidates whose first sprite has beads.
    pub(super) beaded: Vec<[Tagged; 2]>,
    /// The slots of the job's members.
    slots: Vec<u32>,
    /// By a sprite's slot, its member. All [`UNSEEN`] between calls.
    member_of: Vec<u32>,
}

impl Planner {
    pub fn new(max_candidates: u32) -> Self {
        Self { max_candidates: max_candidates as usize, ..Self::default() }
    }

    /// Plans the tests among all sprites.
    pub fn plan_all(&mut self, world: &mut World, query: &Query, backend: Backend) -> Result<()> {
        self.start(world, query, Some(query.pairing(world)))?;
        let found = self.find_all(world, query, backend);
        self.finish(world, found)
    }

    /// Plans the tests of one sprite.
    pub fn plan_near(&mut self, world: &mut World, slot: u32, query: &Query, backend: Backend) -> Result<()> {
        self.start(world, query, None)?;
        let found = self.find_near(world, slot, query, backend);
        self.finish(world, found)
    }

    /// Plans exact counts for those of the given pairs of slots whose boxes overlap, in their order.
    pub fn plan_given(&mut self, world: &World, pairs: impl Iterator<Item = [u32; 2]>) -> Result<()> {
        self.start(world, &Query::default().count_pixels(true), None)?;
        let mut overlapping = pairs.filter(|&[a, b]| world.bounds(a).overlaps(world.bounds(b)));
        let found = overlapping.try_for_each(|pair| self.report.candidates.try_push(pair));
        self.finish(world, found)?;
        self.job.tests.iter_mut().for_each(|test| test.least = 1);
        Ok(())
    }

    /// Refuses a list of valid sprites in which one comes twice.
    pub fn check_distinct(&mut self, world: &World, sprites: &[Sprite]) -> Result<()> {
        self.member_of.try_resize(world.sprites.extent(), UNSEEN)?;
        let mut mark = |sprite: &Sprite, mark| std::mem::replace(&mut self.member_of[slot_of(sprite.0) as usize], mark);
        let twice = sprites.iter().find(|sprite| mark(sprite, 0) != UNSEEN);
        sprites.iter().for_each(|sprite| _ = mark(sprite, UNSEEN));
        let handle = twice.map_or(0, |sprite| sprite.0);
        ensure!(twice.is_none(), InvalidArgument, "sprite {handle:#x} is given twice; give each once");
        Ok(())
    }

    fn start(&mut self, world: &World, query: &Query, pairing: Option<Pairing>) -> Result<()> {
        let (job, report, least) = (&mut self.job, &mut self.report, query.min_pixels.clamp(1, u32::MAX.into()) as u32);
        job.clear();
        report.clear();
        (job.counts, job.plain_least) = (query.count_pixels, least);
        (report.counts, report.plain_least, report.pairing) = (query.count_pixels, least, pairing);
        self.member_of.try_resize(world.sprites.extent(), UNSEEN)?;
        self.pictures.start(world.textures.extent())
    }

    /// Makes a test of each candidate, if finding them went well. A job that fails holds no mask.
    fn finish(&mut self, world: &World, found: Result<()>) -> Result<()> {
        self.slots.clear();
        let planned = found.and_then(|()| self.list_tests(world)).and_then(|()| self.place_members(world));
        self.slots.iter().for_each(|&slot| self.member_of[slot as usize] = UNSEEN);
        planned.inspect_err(|_| self.job.clear())
    }

    /// Numbers the candidates' sprites as they come, so that tests that follow each other have members that do.
    fn list_tests(&mut self, world: &World) -> Result<()> {
        let candidates = &self.report.candidates;
        self.job.tests.try_reserve(candidates.len())?;
        self.slots.try_resize((2 * candidates.len()).min(world.sprites.len()) + 1, 0)?;
        let mut members = 0;
        let mut member = |slot: u32| {
            let member = &mut self.member_of[slot as usize];
            let is_new = *member == UNSEEN;
            (self.slots[members as usize], *member) = (slot, members.min(*member));
            members += u32::from(is_new);
            *member
        };
        let least = self.job.plain_least;
        self.job.tests.extend(candidates.iter().map(|&[a, b]| Test { a: member(a), b: member(b), least }));
        self.slots.truncate(members as usize);
        Ok(())
    }

    fn place_members(&mut self, world: &World) -> Result<()> {
        let Self { job, slots, pictures, .. } = self;
        job.members.try_reserve(slots.len())?;
        job.samplers.try_reserve(slots.len())?;
        let mut has_least = false;
        hot(
            #[inline(always)]
            || {
                for (batch, batch_slots) in slots.chunks(BATCH).enumerate() {
                    let turns = Turns::new(batch_slots.iter().map(|&slot| world.transform(slot)));
                    for (index, &slot) in batch_slots.iter().enumerate() {
                        let ahead = |batches: usize| *slots.get((batch + batches) * BATCH + index).unwrap_or(&slot);
                        world.grid.prefetch(ahead(2));
                        world.prefetch_transform(ahead(1), world.tag(ahead(1)));
                        let (tag, transform) = (world.tag(slot), &world.transform(slot));
                        let picture = pictures.index(tag.texture(), &world.textures, job)?;
                        let map = match placement::map_under(
                            world.shape(slot),
                            transform,
                            transform.linear_under(turns.get(index)),
                        ) {
                            Map::Shift(corner) => StoredMap::Shift(corner),
                            Map::Affine(sampler) => {
                                job.samplers.push(sampler);
                                StoredMap::Affine(job.samplers.len() as u32 - 1)
                            }
                        };
                        job.members.push(Member { bounds: world.bounds(slot), picture, map });
                        has_least |= tag.has_least();
                    }
                }
                Result::<()>::Ok(())
            },
        )?;
        if has_least {
            for (test, pair) in job.tests.iter_mut().zip(&self.report.candidates) {
                test.least = pair.iter().fold(test.least, |least, &slot| least.max(world.sprites[slot].min_pixels));
            }
        }
        Ok(())
    }
}

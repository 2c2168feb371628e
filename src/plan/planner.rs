//! Turns candidates into a job.

use super::report::Name;
use super::{Query, Report};
use crate::error::{Result, TryGrow, ensure};
use crate::grid::Roster;
use crate::handle::{Sprite, slot_of};
use crate::job::{Job, Member, Outcome, StoredMap, Test};
use crate::layers::Layers;
use crate::placement::{self, Map};
use crate::world::World;

/// In a table by slot: not in this job.
const UNSEEN: u32 = u32::MAX;

/// The buffers of a context's queries for pairs, kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Planner {
    pub job: Job,
    pub outcome: Outcome,
    pub report: Report,
    pub(super) max_candidates: usize,
    pub(super) roster: Roster,
    /// Pairs of slots.
    pub(super) candidates: Vec<[u32; 2]>,
    /// The slots of the job's members.
    slots: Vec<u32>,
    /// By a sprite's slot, its member; by a texture's slot, its picture. All [`UNSEEN`] between calls.
    member_of: Vec<u32>,
    picture_of: Vec<u32>,
}

impl Planner {
    pub fn new(max_candidates: u32) -> Self {
        Self { max_candidates: max_candidates as usize, ..Self::default() }
    }

    /// Plans the tests among all sprites. `has_gl` says whether the back end can read live pictures.
    pub fn plan_all(&mut self, world: &mut World, query: &Query, has_gl: bool) -> Result<()> {
        self.find_all(world, query, has_gl)?;
        let pairing = query.pairing(world);
        let is_filtered = query.layers_a != query.layers_b;
        self.build(world, query, |slots, a, b| {
            let (first, second) = (a.min(b), a.max(b));
            let layers = |member: u32| -> Layers { world.sprites[slots[member as usize]].layers };
            if !is_filtered || pairing.fits(layers(first), layers(second)) { (first, second) } else { (second, first) }
        })
    }

    /// Plans the tests of one sprite.
    pub fn plan_near(&mut self, world: &mut World, slot: u32, query: &Query, has_gl: bool) -> Result<()> {
        self.find_near(world, slot, query, has_gl)?;
        self.build(world, query, |_, a, b| (a, b))
    }

    /// Plans exact counts for those of the given pairs of slots whose boxes overlap, in their order.
    pub fn plan_given(&mut self, world: &World, pairs: impl Iterator<Item = [u32; 2]>) -> Result<()> {
        self.candidates.clear();
        for pair in pairs.filter(|&[a, b]| world.bounds(a).overlaps(world.bounds(b))) {
            self.candidates.try_push(pair)?;
        }
        self.build(world, &Query::default().count_pixels(true), |_, a, b| (a, b))?;
        self.job.tests.iter_mut().for_each(|test| test.least = 1);
        Ok(())
    }

    /// Refuses a list of valid sprites in which one comes twice.
    pub fn check_distinct(&mut self, world: &World, sprites: &[Sprite]) -> Result<()> {
        self.cover(world)?;
        let mut mark = |sprite: &Sprite, mark| std::mem::replace(&mut self.member_of[slot_of(sprite.0) as usize], mark);
        let twice = sprites.iter().find(|sprite| mark(sprite, 0) != UNSEEN);
        sprites.iter().for_each(|sprite| _ = mark(sprite, UNSEEN));
        let handle = twice.map_or(0, |sprite| sprite.0);
        ensure!(twice.is_none(), InvalidArgument, "sprite {handle:#x} is given twice; give each once");
        Ok(())
    }

    fn cover(&mut self, world: &World) -> Result<()> {
        self.member_of.try_resize(world.sprites.extent(), UNSEEN)?;
        self.picture_of.try_resize(world.textures.extent(), UNSEEN)
    }

    /// `orient(slots, a, b)` puts two members in the order of their test.
    #[inline]
    fn build(&mut self, world: &World, query: &Query, orient: impl Fn(&[u32], u32, u32) -> (u32, u32)) -> Result<()> {
        self.job.clear();
        self.job.counts = query.count_pixels;
        self.report.start(query.count_pixels);
        self.cover(world)?;
        self.job.tests.try_reserve(self.candidates.len())?;
        self.list_members(world)?;
        let placed = self.place_members(world);
        if let Ok(has_least) = placed {
            let floor = query.min_pixels.clamp(1, u32::MAX.into()) as u32;
            let own_least = |slot: u32| if has_least { world.sprites[slot].min_pixels } else { 0 };
            self.job.tests.extend(self.candidates.iter().map(|&[slot_a, slot_b]| {
                let (a, b) = orient(&self.slots, self.member_of[slot_a as usize], self.member_of[slot_b as usize]);
                Test { a, b, least: floor.max(own_least(slot_a)).max(own_least(slot_b)) }
            }));
        }
        self.slots.iter().for_each(|&slot| self.member_of[slot as usize] = UNSEEN);
        if world.textures.extent() <= self.slots.len() {
            self.picture_of.fill(UNSEEN);
        } else {
            self.slots.iter().for_each(|&slot| self.picture_of[world.sprites[slot].texture as usize] = UNSEEN);
        }
        placed.map(drop).inspect_err(|_| self.job.clear())
    }

    /// Lists the candidates' sprites in the order of their insertion, so that members compare as sprites do.
    fn list_members(&mut self, world: &World) -> Result<()> {
        let named = self.candidates.as_flattened();
        self.slots.clear();
        self.slots.try_reserve(named.len().min(self.member_of.len()) + 1)?;
        if named.len() < self.member_of.len() / 16 {
            let is_new = |&slot: &u32| std::mem::replace(&mut self.member_of[slot as usize], 0) == UNSEEN;
            self.slots.extend(named.iter().copied().filter(is_new));
        } else {
            // By slot, the sprites are read in the order of memory, which is often that of insertion too.
            named.iter().for_each(|&slot| self.member_of[slot as usize] = 0);
            self.slots.resize(named.len().min(self.member_of.len()) + 1, 0);
            let mut len = 0;
            for (slot, &member) in (0..).zip(&self.member_of) {
                self.slots[len] = slot;
                len += usize::from(member != UNSEEN);
            }
            self.slots.truncate(len);
        }
        self.slots.sort_unstable_by_key(|&slot| world.sprites[slot].order);
        Ok(())
    }

    /// Returns whether any member has a least number of pixels of its own.
    fn place_members(&mut self, world: &World) -> Result<bool> {
        let (job, names, mut greatest_least) = (&mut self.job, &mut self.report.names, 0);
        job.members.try_reserve(self.slots.len())?;
        names.try_reserve(self.slots.len())?;
        for (member, &slot) in (0..).zip(&self.slots) {
            let sprite = &world.sprites[slot];
            let (texture, picture) = (&world.textures[sprite.texture], &mut self.picture_of[sprite.texture as usize]);
            if *picture == UNSEEN {
                job.pictures.try_push(texture.picture.clone())?;
                *picture = job.pictures.len() as u32 - 1;
            }
            let map = match placement::map(&texture.shape, &sprite.transform) {
                Map::Shift(corner) => StoredMap::Shift(corner),
                Map::Affine(sampler) => {
                    job.samplers.try_push(sampler)?;
                    StoredMap::Affine(job.samplers.len() as u32 - 1)
                }
            };
            job.members.push(Member { bounds: world.bounds(slot), picture: *picture, map });
            names.push(Name { sprite: Sprite(world.sprites.handle(slot)), user_data: sprite.user_data });
            self.member_of[slot as usize] = member;
            greatest_least = sprite.min_pixels.max(greatest_least);
        }
        Ok(greatest_least > 1)
    }
}

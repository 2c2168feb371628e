//! Turns a job's outcome into pairs, in their order.

use super::sort::Sorter;
use crate::backend::{Backend, Flight};
use crate::error::{Result, TryGrow, try_copy};
use crate::handle::Sprite;
use crate::job::{Outcome, Test};
use crate::layers::{Layers, Pairing};
use crate::simd::prefetch;
use crate::world::{SpriteData, World};

/// Two sprites that collide.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pair {
    /// The sprite inserted first, unless the query decides which is which.
    pub a: Sprite,
    /// The other.
    pub b: Sprite,
    /// The user data of `a`.
    pub user_a: u64,
    /// The user data of `b`.
    pub user_b: u64,
    /// The pixels that both cover, if the query counted them; else 0.
    pub pixels: u64,
}

/// The work that a query for pairs did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// What ran it.
    pub backend: Backend,
    /// Pairs whose boxes overlap and whose layers allow them.
    pub candidates: u64,
    /// Pairs that collide.
    pub pairs: u64,
    /// Occlusion queries issued, the known hit and known miss of each batch among them.
    pub gl_queries: u64,
    /// Times that the CPU waited for GL.
    pub gl_waits: u64,
}

impl Backend {
    /// Whether its jobs may hold pictures that only the host's GL context has.
    pub(crate) fn reads_gpu_pictures(self) -> bool {
        matches!(self, Self::Gl | Self::GlRenderThread)
    }
}

impl Stats {
    pub(crate) fn new(backend: Backend, outcome: &Outcome, pairs: usize) -> Self {
        let (candidates, pairs) = (outcome.shared.len() as u64, pairs as u64);
        Self { backend, candidates, pairs, gl_queries: outcome.gl_queries, gl_waits: outcome.gl_waits }
    }
}

/// How the host knows a sprite, and what decides its place in a pair.
#[derive(Clone, Copy)]
struct Name {
    sprite: Sprite,
    user_data: u64,
    order: u64,
    layers: Layers,
}

/// Where the sprites of candidates are looked up: the world now, or a copy from when the query was submitted.
trait Names {
    fn get(&self, index: u32) -> Name;
    /// The handle and user data alone, which [`Self::prefetch`] fetches.
    fn name(&self, index: u32) -> (Sprite, u64) {
        (self.get(index).sprite, self.get(index).user_data)
    }
    fn prefetch(&self, _index: u32) {}
    /// The orders alone, if it has them in this form, which is quicker to sort by.
    fn short_orders(&self) -> Option<&[u32]> {
        None
    }
}

impl Names for World {
    #[inline(always)]
    fn get(&self, slot: u32) -> Name {
        let SpriteData { user_data, order, layers, .. } = self.sprites[slot];
        Name { sprite: Sprite(self.sprites.handle(slot)), user_data, order, layers }
    }

    #[inline(always)]
    fn prefetch(&self, slot: u32) {
        self.prefetch_name(slot);
    }

    #[inline(always)]
    fn name(&self, slot: u32) -> (Sprite, u64) {
        self.name(slot)
    }

    fn short_orders(&self) -> Option<&[u32]> {
        self.short_orders()
    }
}

impl Names for Vec<Name> {
    fn get(&self, index: u32) -> Name {
        self[index as usize]
    }
}

/// Hits by which prefetching runs ahead.
const AHEAD: usize = 16;

#[derive(Clone, Copy, Default)]
struct Hit {
    sprites: [u32; 2],
    pixels: u32,
}

/// What the pairs of a job need beyond its tests and its outcome.
#[derive(Default)]
pub(crate) struct Report {
    /// The slots of each test of the job, and of each plain test.
    pub(super) candidates: Vec<[u32; 2]>,
    pub(super) plain_candidates: Vec<[u32; 2]>,
    pub(super) plain_least: u32,
    pub(super) counts: bool,
    /// Decides which sprite of a pair is `a`. With none, the candidate's first is.
    pub(super) pairing: Option<Pairing>,
    hits: Vec<Hit>,
    sorter: Sorter,
}

/// A query between its submission and its collection.
pub(crate) struct Submission {
    pub flight: Flight,
    pub backend: Backend,
    pub report: KeptReport,
}

/// A report that no longer needs its world or its job.
pub(crate) struct KeptReport {
    /// Its candidates point into `names`.
    report: Report,
    tests: Vec<Test>,
    names: Vec<Name>,
}

impl KeptReport {
    /// Replaces `pairs` by the tests that hit.
    pub fn write(&mut self, outcome: &Outcome, pairs: &mut Vec<Pair>) -> Result<()> {
        self.report.write_from(&self.names, &self.tests, outcome, pairs)
    }
}

impl Report {
    pub fn keep(&self, world: &World, tests: &[Test]) -> Result<KeptReport> {
        let (mut candidates, mut plain_candidates) = (try_copy(&self.candidates)?, try_copy(&self.plain_candidates)?);
        let mut names = Vec::new();
        for slot in candidates.iter_mut().chain(&mut plain_candidates).flatten() {
            names.try_push(world.get(std::mem::replace(slot, names.len() as u32)))?;
        }
        let report = Self { candidates, plain_candidates, hits: Vec::new(), sorter: Sorter::default(), ..*self };
        Ok(KeptReport { report, tests: try_copy(tests)?, names })
    }

    /// Replaces `pairs` by the tests that hit. The world must be as it was when they were planned.
    pub fn write(&mut self, world: &World, tests: &[Test], outcome: &Outcome, pairs: &mut Vec<Pair>) -> Result<()> {
        self.write_from(world, tests, outcome, pairs)
    }

    fn write_from(
        &mut self,
        names: &impl Names,
        tests: &[Test],
        outcome: &Outcome,
        pairs: &mut Vec<Pair>,
    ) -> Result<()> {
        let len = self.gather(tests, outcome)?;
        let hits = &mut self.hits[..len];
        let ranking = match names.short_orders() {
            Some(orders) => {
                let order = |sprite: u32| orders[sprite as usize];
                orient(hits, self.pairing, names, order);
                self.sorter.by_radix(len, |hit| order(hits[hit].sprites[0]), |hit| order(hits[hit].sprites[1]))?
            }
            None => {
                orient(hits, self.pairing, names, |sprite| names.get(sprite).order);
                self.sorter.by_key(len, &|hit| hits[hit].sprites.map(|sprite| names.get(sprite).order))?
            }
        };
        let nth = |index: usize| &hits[ranking[index.min(len - 1)].index as usize];
        pairs.clear();
        pairs.try_reserve(len)?;
        pairs.extend((0..len).map(|index| {
            prefetch(hits, ranking[(index + 2 * AHEAD).min(len - 1)].index);
            nth(index + AHEAD).sprites.into_iter().for_each(|sprite| names.prefetch(sprite));
            let hit = nth(index);
            let ((a, user_a), (b, user_b)) = (names.name(hit.sprites[0]), names.name(hit.sprites[1]));
            let pixels = if self.counts { hit.pixels.into() } else { 0 };
            Pair { a, b, user_a, user_b, pixels }
        }));
        Ok(())
    }

    /// Puts the candidates that hit at the start of `self.hits`, and returns how many they are.
    fn gather(&mut self, tests: &[Test], outcome: &Outcome) -> Result<usize> {
        self.hits.try_resize(outcome.shared.len().max(self.hits.len()), Hit::default())?;
        let (shared, plain_shared) = outcome.shared.split_at(tests.len());
        let mut len = 0;
        let mut consider = |sprites: [u32; 2], pixels: u32, least: u32| {
            self.hits[len] = Hit { sprites, pixels };
            len += usize::from(pixels >= least);
        };
        for ((&sprites, &pixels), test) in self.candidates.iter().zip(shared).zip(tests) {
            consider(sprites, pixels, test.least);
        }
        for (&sprites, &pixels) in self.plain_candidates.iter().zip(plain_shared) {
            consider(sprites, pixels, self.plain_least);
        }
        Ok(len)
    }
}

/// Puts `a` first in each hit.
#[inline(always)]
fn orient<O: Ord>(hits: &mut [Hit], pairing: Option<Pairing>, names: &impl Names, order: impl Fn(u32) -> O) {
    let Some(pairing) = pairing else { return };
    for Hit { sprites, .. } in hits {
        let [a, b] = *sprites;
        *sprites = std::hint::select_unpredictable(order(a) < order(b), [a, b], [b, a]);
        if pairing.layers_a != pairing.layers_b
            && !pairing.fits(names.get(sprites[0]).layers, names.get(sprites[1]).layers)
        {
            sprites.reverse();
        }
    }
}

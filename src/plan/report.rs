//! Turns a job's outcome into pairs, in their order.

use std::hint::select_unpredictable;

use super::sort::Sorter;
use crate::backend::{Backend, Flight};
use crate::cpu::Verdict;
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
    /// The orders alone and a number above all, if it has them in this form, which is quicker to sort by.
    fn short_orders(&self) -> Option<(&[u32], u32)> {
        None
    }
}

impl Names for World {
    #[inline(always)]
    fn get(&self, slot: u32) -> Name {
        let (SpriteData { order, layers, .. }, (sprite, user_data)) = (self.sprites[slot], self.name(slot));
        Name { sprite, user_data, order, layers }
    }

    #[inline(always)]
    fn prefetch(&self, slot: u32) {
        self.prefetch_name(slot);
    }

    #[inline(always)]
    fn name(&self, slot: u32) -> (Sprite, u64) {
        self.name(slot)
    }

    fn short_orders(&self) -> Option<(&[u32], u32)> {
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
    /// Candidates that needed no test, and how many of them hit. Those are the first of `hits`.
    settled: usize,
    sure: usize,
    pub(super) plain_least: u32,
    pub(super) counts: bool,
    /// Decides which sprite of a pair is `a`. With none, the candidate's first is.
    pub(super) pairing: Option<Pairing>,
    /// It never shrinks, so that it can be filled without branches.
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
    pub fn write(&mut self, backend: Backend, outcome: &Outcome, pairs: &mut Vec<Pair>) -> Result<Stats> {
        self.report.write_from(&self.names, &self.tests, outcome, pairs)?;
        Ok(self.report.stats(backend, outcome, pairs.len()))
    }
}

impl Report {
    pub(super) fn clear(&mut self) {
        self.candidates.clear();
        self.plain_candidates.clear();
        (self.settled, self.sure) = (0, 0);
    }

    /// Whether a pair needs only one pixel, unless its sprites ask for more, and the number is not wanted.
    pub(super) fn is_one_enough(&self) -> bool {
        !self.counts && self.plain_least == 1
    }

    /// Takes `judge(index, candidate)` for up to 64 candidates, and returns a bit for each that is still open.
    #[inline(always)]
    pub(super) fn settle<T>(
        &mut self,
        candidates: &[T],
        judge: impl Fn(usize, &T) -> ([u32; 2], Verdict),
    ) -> Result<u64> {
        self.hits.try_resize((self.sure + candidates.len()).max(self.hits.len()), Hit::default())?;
        let (hits, mut sure, mut open) = (&mut self.hits[..], self.sure, 0u64);
        for (index, candidate) in candidates.iter().enumerate() {
            let (sprites, verdict) = judge(index, candidate);
            hits[sure] = Hit { sprites, pixels: 1 };
            sure += usize::from(verdict.is_hit);
            open |= u64::from(!(verdict.is_hit | verdict.is_miss)) << index;
        }
        (self.sure, self.settled) = (sure, self.settled + candidates.len() - open.count_ones() as usize);
        Ok(open)
    }

    pub fn stats(&self, backend: Backend, outcome: &Outcome, pairs: usize) -> Stats {
        let (candidates, pairs) = ((outcome.shared.len() + self.settled) as u64, pairs as u64);
        Stats { backend, candidates, pairs, gl_queries: outcome.gl_queries, gl_waits: outcome.gl_waits }
    }

    pub fn keep(&self, world: &World, tests: &[Test]) -> Result<KeptReport> {
        let (mut candidates, mut plain_candidates) = (try_copy(&self.candidates)?, try_copy(&self.plain_candidates)?);
        let (mut hits, mut names) = (try_copy(&self.hits[..self.sure])?, Vec::new());
        let sure = hits.iter_mut().map(|hit| &mut hit.sprites);
        for slot in candidates.iter_mut().chain(&mut plain_candidates).chain(sure).flatten() {
            names.try_push(world.get(std::mem::replace(slot, names.len() as u32)))?;
        }
        let report = Self { candidates, plain_candidates, hits, sorter: Sorter::default(), ..*self };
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
        let pairing = self.pairing;
        let ranking = match names.short_orders() {
            Some((orders, limit)) => {
                let order = |sprite: u32| orders[sprite as usize];
                let oriented = |hits: &mut [Hit], index: usize| {
                    hits.get(index + AHEAD)
                        .iter()
                        .flat_map(|hit| hit.sprites)
                        .for_each(|sprite| prefetch(orders, sprite));
                    orient(&mut hits[index], pairing, names, order)
                };
                self.sorter.by_radix(hits, limit, oriented, |hit| order(hit.sprites[1]))?
            }
            None => {
                hits.iter_mut().for_each(|hit| _ = orient(hit, pairing, names, |sprite| names.get(sprite).order));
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
        self.hits.try_resize((self.sure + outcome.shared.len()).max(self.hits.len()), Hit::default())?;
        let (shared, plain_shared) = outcome.shared.split_at(tests.len());
        let (hits, mut len) = (&mut self.hits[..], self.sure);
        let mut consider = |sprites: [u32; 2], pixels: u32, least: u32| {
            hits[len] = Hit { sprites, pixels };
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

/// Puts `a` first in a hit, and returns the orders of `a` and `b`.
#[inline(always)]
fn orient<O: Ord + Copy>(
    hit: &mut Hit,
    pairing: Option<Pairing>,
    names: &impl Names,
    order: impl Fn(u32) -> O,
) -> [O; 2] {
    let [a, b] = hit.sprites;
    let (order_a, order_b) = (order(a), order(b));
    let Some(pairing) = pairing else { return [order_a, order_b] };
    let first = select_unpredictable(order_a < order_b, a, b);
    let (second, orders) = (a ^ b ^ first, [order_a.min(order_b), order_a.max(order_b)]);
    if pairing.layers_a != pairing.layers_b && !pairing.fits(names.get(first).layers, names.get(second).layers) {
        hit.sprites = [second, first];
        return [orders[1], orders[0]];
    }
    hit.sprites = [first, second];
    orders
}

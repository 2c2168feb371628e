//! Turns a job's outcome into pairs, in their order.

use crate::backend::{Backend, Flight};
use crate::error::{Result, TryGrow, try_copy};
use crate::handle::Sprite;
use crate::job::{Outcome, Test};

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

impl Stats {
    pub(crate) fn new(backend: Backend, outcome: &Outcome, pairs: usize) -> Self {
        let (candidates, pairs) = (outcome.shared.len() as u64, pairs as u64);
        Self { backend, candidates, pairs, gl_queries: outcome.gl_queries, gl_waits: outcome.gl_waits }
    }
}

/// How the host knows a member of a job.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub sprite: Sprite,
    pub user_data: u64,
}

/// What the pairs of a job need beyond its tests and its outcome.
#[derive(Default)]
pub(crate) struct Report {
    /// By member. Members are in the order of insertion.
    pub(super) names: Vec<Name>,
    counts: bool,
    /// The members and pixels of each hit, and as much room again to sort them in.
    hits: [Vec<[u32; 3]>; 2],
}

/// A query between its submission and its collection.
pub(crate) struct Submission {
    pub flight: Flight,
    pub backend: Backend,
    pub tests: Vec<Test>,
    pub report: Report,
}

impl Report {
    pub(super) fn start(&mut self, counts: bool) {
        self.names.clear();
        self.counts = counts;
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { names: try_copy(&self.names)?, counts: self.counts, hits: Default::default() })
    }

    /// Replaces `pairs` by the tests that hit.
    pub fn write(&mut self, tests: &[Test], outcome: &Outcome, pairs: &mut Vec<Pair>) -> Result<()> {
        let hits = &mut self.hits[0];
        hits.try_resize(tests.len(), [0; 3])?;
        let mut len = 0;
        for (test, &shared) in tests.iter().zip(&outcome.shared) {
            hits[len] = [test.a, test.b, shared];
            len += usize::from(shared >= test.least);
        }
        hits.truncate(len);
        self.sort()?;
        pairs.clear();
        pairs.try_reserve(len)?;
        pairs.extend(self.hits[0].iter().map(|&[a, b, shared]| {
            let (a, b) = (self.names[a as usize], self.names[b as usize]);
            let pixels = if self.counts { shared.into() } else { 0 };
            Pair { a: a.sprite, b: b.sprite, user_a: a.user_data, user_b: b.user_data, pixels }
        }));
        Ok(())
    }

    /// Sorts the hits by their members: many of them by radix, which has no branches to mispredict.
    fn sort(&mut self) -> Result<()> {
        const MOST_DIGIT_BITS: u32 = 12;
        let member_bits = self.names.len().next_power_of_two().ilog2().max(1);
        let key = |&[a, b, _]: &[u32; 3]| u64::from(a) << member_bits | u64::from(b);
        let [hits, spare] = &mut self.hits;
        if hits.len() < 1024 {
            hits.sort_unstable_by_key(key);
            return Ok(());
        }
        spare.try_resize(hits.len(), [0; 3])?;
        let digit_bits = (2 * member_bits).div_ceil((2 * member_bits).div_ceil(MOST_DIGIT_BITS));
        for low in (0..2 * member_bits).step_by(digit_bits as usize) {
            let digit = |hit: &[u32; 3]| (key(hit) >> low) as usize & ((1 << digit_bits) - 1);
            let starts = &mut [0u32; 1 << MOST_DIGIT_BITS][..1 << digit_bits];
            hits.iter().for_each(|hit| starts[digit(hit)] += 1);
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for hit in hits.iter() {
                spare[starts[digit(hit)] as usize] = *hit;
                starts[digit(hit)] += 1;
            }
            std::mem::swap(hits, spare);
        }
        Ok(())
    }
}

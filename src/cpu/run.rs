//! Runs a job's tests, on one thread or several.

use super::Kernel;
use super::plain::{self, Shifted};
#[cfg(feature = "threads")]
use super::workers::Workers;
use crate::error::{Result, TryGrow, ensure};
use crate::job::{Job, Member, Outcome, PlainTest, StoredMap, Test};
use crate::limits;
use crate::placement::Sampler;
use crate::texture::Tile;

const ONLY_MASKS: &str = "a job for the CPU holds only masks";

pub(crate) struct Cpu {
    pub kernel: Kernel,
    #[cfg(feature = "threads")]
    workers: Option<Workers>,
}

impl Cpu {
    /// `threads` includes the caller's.
    pub fn new(kernel: Kernel, threads: u32) -> Result<Self> {
        let most = limits::THREADS;
        ensure!(threads <= most, Limit, "threads is {threads}; the limit is {most}");
        let possible = cfg!(feature = "threads") || threads <= 1;
        ensure!(possible, Unsupported, "threads is {threads}, but this build lacks the \"threads\" feature");
        Ok(Self {
            kernel,
            #[cfg(feature = "threads")]
            workers: (threads > 1).then(|| Workers::new(threads as usize - 1)).transpose()?,
        })
    }

    /// Every picture of the job must be a mask.
    pub fn run(&self, job: &Job, outcome: &mut Outcome) -> Result<()> {
        outcome.shared.try_resize(job.tests.len() + job.plain_tests.len(), 0)?;
        (outcome.gl_queries, outcome.gl_waits) = (0, 0);
        let (kernel, (shared, plain_shared)) = (self.kernel, outcome.shared.split_at_mut(job.tests.len()));
        let pixels = |test: &Test| job.members[test.a as usize].bounds.meet(job.members[test.b as usize].bounds).area();
        self.spread(
            &job.tests,
            shared,
            |test| 512 + pixels(test),
            |tests, shared| run_tests(kernel, job, tests, shared),
        );
        self.spread(&job.plain_tests, plain_shared, |_| 128, |tests, shared| run_plain(kernel, job, tests, shared));
        Ok(())
    }

    /// Shares the work with the threads if it would take several times as long as waking one does. `cost` is in
    /// pixels of overlap between turned sprites.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    fn spread<T: Sync>(
        &self,
        tests: &[T],
        shared: &mut [u32],
        cost: impl Fn(&T) -> u64,
        run: impl Fn(&[T], &mut [u32]) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some(workers) = self.workers.as_ref().filter(|_| tests.len() > 1) {
            let mut totals = tests.iter().scan(0, |total, test| Some(std::mem::replace(total, *total + cost(test))));
            if totals.any(|total| total >= 1 << 20) {
                return workers.share(tests, shared, run);
            }
        }
        run(tests, shared);
    }
}

fn run_tests(kernel: Kernel, job: &Job, tests: &[Test], shared: &mut [u32]) {
    kernel.run(
        #[inline(always)]
        || {
            for (test, shared) in tests.iter().zip(shared) {
                let enough = if job.counts { u32::MAX } else { test.least };
                let (a, b) = (&job.members[test.a as usize], &job.members[test.b as usize]);
                *shared = if let (Some(tile_a), Some(tile_b)) = (turned_tile(job, a), turned_tile(job, b)) {
                    kernel.shared_by_tiles(tile_a, tile_b, a.bounds.meet(b.bounds), enough)
                } else {
                    kernel.shared(&job.body(test.a).expect(ONLY_MASKS), &job.body(test.b).expect(ONLY_MASKS), enough)
                };
            }
        },
    );
}

/// The commonest kind of member, which is tested where it lies: copying it into a body would add a fifth to the time.
#[inline(always)]
fn turned_tile<'a>(job: &'a Job, member: &Member) -> Option<(&'a Tile, &'a Sampler)> {
    let StoredMap::Affine(sampler) = member.map else { return None };
    Some((job.pictures[member.picture as usize].mask()?.only_tile()?, &job.samplers[sampler as usize]))
}

fn run_plain(kernel: Kernel, job: &Job, tests: &[PlainTest], shared: &mut [u32]) {
    let enough = if job.counts { u32::MAX } else { job.plain_least };
    kernel.run(
        #[inline(always)]
        || {
            for (test, shared) in tests.iter().zip(shared) {
                let body = |picture: u32, [x, y]: [i16; 2]| {
                    let mask = job.pictures[picture as usize].mask().expect(ONLY_MASKS);
                    let (x, y) = (i32::from(x) - mask.bounds().x0, i32::from(y) - mask.bounds().y0);
                    Shifted { mask, x, y }
                };
                *shared = plain::shared(body(test.a, [0; 2]), body(test.b, test.offset), enough);
            }
        },
    );
}

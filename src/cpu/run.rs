//! Runs a job's tests, on one thread or several.

use super::Kernel;
#[cfg(feature = "threads")]
use super::workers::Workers;
use crate::error::{Result, TryGrow, ensure};
use crate::job::{Job, Outcome, Test};
use crate::limits;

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
        outcome.shared.try_resize(job.tests.len(), 0)?;
        (outcome.gl_queries, outcome.gl_waits) = (0, 0);
        let kernel = self.kernel;
        #[cfg(feature = "threads")]
        if let Some(workers) = self.workers.as_ref().filter(|_| is_worth_sharing(job)) {
            workers.share(&job.tests, &mut outcome.shared, |tests, shared| run_tests(kernel, job, tests, shared));
            return Ok(());
        }
        run_tests(kernel, job, &job.tests, &mut outcome.shared);
        Ok(())
    }
}

fn run_tests(kernel: Kernel, job: &Job, tests: &[Test], shared: &mut [u32]) {
    for (test, shared) in tests.iter().zip(shared) {
        let (Some(a), Some(b)) = (job.body(test.a), job.body(test.b)) else {
            unreachable!("a job for the CPU holds only masks")
        };
        *shared = kernel.shared(&a, &b, if job.counts { u32::MAX } else { test.least });
    }
}

/// Whether the job would take several times as long as waking a thread does.
#[cfg(feature = "threads")]
fn is_worth_sharing(job: &Job) -> bool {
    const PIXELS_TO_START_A_TEST: u64 = 1 << 9;
    const PIXELS_WORTH_SHARING: u64 = 1 << 20;
    let bounds = |member: u32| job.members[member as usize].bounds;
    let mut pixels = 0;
    job.tests.len() > 1
        && job.tests.iter().any(|test| {
            pixels += PIXELS_TO_START_A_TEST + bounds(test.a).meet(bounds(test.b)).area();
            pixels >= PIXELS_WORTH_SHARING
        })
}

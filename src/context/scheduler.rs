//! Running large frames on the host's job system.

use super::Context;
use crate::base::{Result, Workers};

impl Context {
    /// From here on, long arrays of poses and large queries for pairs and events are shared among `threads` of the
    /// host's, the caller's among them. The context's own threads end. With `threads` of 0 or 1, only the caller works.
    ///
    /// `scheduler(count, task)` should call `task` `count` times, on as many threads as it can, and must wait for those
    /// calls. Each takes pieces of the work until none is left, so they may run in any order or one after another. The
    /// answers are the same. With rayon, that is `|count, task| (0..count).into_par_iter().for_each(|_| task())`.
    ///
    /// ```
    /// let mut context = hitmask::Context::default();
    /// context.set_scheduler(4, |count, task| std::thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(task))))?;
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn set_scheduler(
        &mut self,
        threads: u32,
        scheduler: impl FnMut(u32, &(dyn Fn() + Sync)) + Send + 'static,
    ) -> Result<()> {
        *self.work.pairs.workers() = Workers::of_host(threads, Box::new(scheduler))?;
        Ok(())
    }
}

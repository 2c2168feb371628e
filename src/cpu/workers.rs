//! A context's own threads.

use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Result, error};
use crate::panic;

/// Given, so that the standard library does not look for it in the environment.
const STACK_BYTES: usize = 1 << 20;

pub(super) struct Workers {
    // In this order: dropping the pool tells the threads to end, and then they are waited for.
    pool: ThreadPool,
    _threads: Joined,
}

/// No thread may outlive its context, because the host may unload the library next.
struct Joined(Vec<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Workers {
    pub fn new(count: usize) -> Result<Self> {
        let mut threads = Joined(Vec::new());
        let pool = ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                let builder = thread::Builder::new().name("hitmask".into()).stack_size(STACK_BYTES);
                threads.0.push(builder.spawn(|| drop(panic::catch(|| Ok(worker.run()))))?);
                Ok(())
            })
            .build()
            .map_err(|cause| error!(Unsupported, "cannot start {count} threads ({cause}); ask for fewer"))?;
        Ok(Self { pool, _threads: threads })
    }

    /// Runs `work` on matching pieces of the two slices, on the workers and on this thread.
    pub fn share<I: Sync, O: Send>(&self, inputs: &[I], outputs: &mut [O], work: impl Fn(&[I], &mut [O]) + Sync) {
        let workers = self.pool.current_num_threads();
        let piece = inputs.len().div_ceil(32 * (workers + 1)).max(1);
        let pieces = Mutex::new(inputs.chunks(piece).zip(outputs.chunks_mut(piece)));
        let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).for_each(|(inputs, outputs)| work(inputs, outputs));
        self.pool.in_place_scope(|scope| {
            (0..workers).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }
}

//! Shares work among the context's own threads, or those of the host's job system.

use std::sync::Mutex;

#[cfg(feature = "threads")]
use super::pool::Pool;
use super::{Result, ensure, limits, lock, panic, unshared};

const HAS_THREADS: bool = !cfg!(target_arch = "wasm32") || cfg!(target_feature = "atomics");
/// Items of little work that a thread takes at a time.
const PIECE: usize = 2048;

/// Calls a task up to so many times, on any threads, and returns when those calls have.
pub(crate) type Scheduler = Box<dyn FnMut(u32, &(dyn Fn() + Sync)) + Send>;

#[derive(Default)]
enum Threads {
    #[default]
    None,
    #[cfg(feature = "threads")]
    Own(Pool),
    /// The mutex is never locked. It lets a context be shared whatever the scheduler holds.
    Host(Mutex<Scheduler>),
}

/// By default, the calling thread alone.
#[derive(Default)]
pub(crate) struct Workers {
    threads: Threads,
    /// Besides the caller's.
    others: u32,
}

impl Workers {
    /// `threads` includes the caller's.
    pub fn own(threads: u32) -> Result<Self> {
        match others(threads)? {
            0 => Ok(Self::default()),
            #[cfg(feature = "threads")]
            others => Ok(Self { threads: Threads::Own(Pool::new(others as usize)?), others }),
            #[cfg(not(feature = "threads"))]
            _ => Err(super::error!(Unsupported, "threads is {threads}, but this build lacks the \"threads\" feature")),
        }
    }

    pub fn of_host(threads: u32, scheduler: Scheduler) -> Result<Self> {
        let others = others(threads)?;
        Ok(if others == 0 { Self::default() } else { Self { threads: Threads::Host(Mutex::new(scheduler)), others } })
    }

    /// The most that work at once.
    pub fn count(&self) -> usize {
        self.others as usize + 1
    }

    /// Calls `task` once or more, perhaps on many threads at once, and returns a failure if there was one. Each call
    /// must take pieces of the work until none is left.
    pub fn run(&mut self, task: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
        let failure = Mutex::new(None);
        let caught = || _ = panic::catch(task).map_err(|error| *lock(&failure) = Some(error));
        match &mut self.threads {
            Threads::None => return task(),
            #[cfg(feature = "threads")]
            Threads::Own(pool) => pool.run(&caught)?,
            Threads::Host(scheduler) => {
                unshared(scheduler)(self.others + 1, &caught);
                // For a scheduler that ran nothing.
                caught();
            }
        }
        lock(&failure).take().map_or(Ok(()), Err)
    }

    /// Whether so many items, each the work of a few nanoseconds, are worth waking a thread for.
    #[inline(always)]
    pub fn would_share(&self, len: usize) -> bool {
        HAS_THREADS && len >= 4 * PIECE && self.count() > 1
    }

    /// How many of so many such items a thread should take at a time. It is never 0.
    #[inline(always)]
    pub fn piece_len(&self, len: usize) -> usize {
        if self.would_share(len) { PIECE } else { len.max(1) }
    }

    /// Calls `work` on each piece, on whichever thread is free.
    #[inline(always)]
    pub fn for_each<T>(
        &mut self,
        pieces: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) -> Result<()> {
        if !HAS_THREADS || pieces.len() <= 1 {
            pieces.for_each(work);
            return Ok(());
        }
        let pieces = Mutex::new(pieces);
        self.run(&|| {
            std::iter::from_fn(|| lock(&pieces).next()).for_each(&work);
            Ok(())
        })
    }
}

fn others(threads: u32) -> Result<u32> {
    let most = limits::THREADS;
    ensure!(threads <= most, Limit, "threads is {threads}; the limit is {most}");
    ensure!(
        HAS_THREADS || threads <= 1,
        Unsupported,
        "threads is {threads}, but this WebAssembly build has one thread"
    );
    Ok(threads.saturating_sub(1))
}

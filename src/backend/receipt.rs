//! The way by which a job's outcome gets back to whoever asked.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Result, error};
use crate::job::{Job, Outcome};

/// A panic under one of these locks leaves nothing half changed that is read again.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Delivery {
    /// The job, if its sender waits to have it back.
    pub job: Job,
    pub result: Result<Outcome>,
}

/// The asker's end. Once its delivery has been taken it can serve again.
#[derive(Default)]
pub(super) struct Receipt {
    delivery: Mutex<Option<Delivery>>,
    arrived: Condvar,
}

impl Receipt {
    pub fn has_arrived(&self) -> bool {
        lock(&self.delivery).is_some()
    }

    pub fn wait(&self) -> Delivery {
        let arrived = self.arrived.wait_while(lock(&self.delivery), |delivery| delivery.is_none());
        arrived.unwrap_or_else(PoisonError::into_inner).take().expect("it was waited for")
    }
}

/// The runner's end. Dropping it fails the job, so that nobody waits for ever.
pub(super) struct Promise(Option<Arc<Receipt>>);

impl Promise {
    pub fn new(receipt: &Arc<Receipt>) -> Self {
        Self(Some(receipt.clone()))
    }

    pub fn keep(self, result: Result<Outcome>) {
        self.keep_with(Job::default(), result);
    }

    pub fn keep_with(mut self, job: Job, result: Result<Outcome>) {
        self.deliver(|| Delivery { job, result });
    }

    fn deliver(&mut self, delivery: impl FnOnce() -> Delivery) {
        if let Some(receipt) = self.0.take() {
            *lock(&receipt.delivery) = Some(delivery());
            receipt.arrived.notify_one();
        }
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        self.deliver(|| Delivery {
            job: Job::default(),
            result: Err(error!(GlLost, "the GL context was abandoned before the query finished; ask again")),
        });
    }
}

//! A device on the host's context, with its jobs in flight.

use std::collections::VecDeque;

use super::receipt::Promise;
use crate::error::Result;
use crate::gl::{Device, Pending};
use crate::job::{Job, Outcome};

/// A job that GL has, and what is known of its outcome so far.
pub(super) struct Started(Pending, Outcome);

pub(super) struct Worker {
    pub device: Device,
    /// Oldest first, which is the order in which GL finishes them.
    flying: VecDeque<(Started, Promise)>,
}

impl Worker {
    pub fn new(device: Device) -> Self {
        Self { device, flying: VecDeque::new() }
    }

    pub fn start(&mut self, job: &Job) -> Result<Started> {
        self.flying.try_reserve(1)?;
        let mut outcome = Outcome::default();
        Ok(Started(self.device.start(job, &mut outcome)?, outcome))
    }

    /// Keeps the promise when the job is gathered.
    pub fn follow(&mut self, started: Started, promise: Promise) {
        self.flying.push_back((started, promise));
    }

    /// Delivers jobs until `is_done`, or, unless it `waits`, until it meets one that GL has not finished.
    pub fn gather(&mut self, waits: bool, is_done: impl Fn() -> bool) -> Result<()> {
        while let Some((Started(pending, outcome), _)) = self.flying.front_mut() {
            if is_done() || !(waits || self.device.is_ready(pending)?) {
                break;
            }
            let result = self.device.finish(pending, outcome)?;
            let (Started(_, outcome), promise) = self.flying.pop_front().expect("it was at the front");
            promise.keep(result.map(|()| outcome));
        }
        Ok(())
    }

    /// Finishes every job and deletes the device's objects. After an error it can be tried again.
    #[cold]
    pub fn close(&mut self) -> Result<()> {
        self.gather(true, || false)?;
        self.device.delete()
    }
}

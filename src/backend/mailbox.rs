//! The queue of jobs for a device on another thread, and that device's state as last heard.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use super::receipt::{Promise, lock};
use crate::error::Result;
use crate::gl::{GlInfo, GlState};
use crate::job::{Job, Outcome};

pub(super) struct Order {
    pub job: Job,
    /// The buffers of a sender that waits, and wants its job back.
    pub outcome: Option<Outcome>,
    pub promise: Promise,
}

struct Mail {
    orders: VecDeque<Order>,
    /// No more orders will come.
    is_closed: bool,
    info: GlInfo,
}

/// Its lock is never held during a call into GL or the host.
pub(super) struct Mailbox {
    mail: Mutex<Mail>,
    changed: Condvar,
}

impl Mailbox {
    pub fn new() -> Self {
        let mail = Mail { orders: VecDeque::new(), is_closed: false, info: GlInfo::of(GlState::Attaching) };
        Self { mail: Mutex::new(mail), changed: Condvar::new() }
    }

    /// Takes the job, unless the device has failed.
    pub fn post(&self, job: &mut Job, outcome: Option<Outcome>, promise: Promise) -> Result<()> {
        let mut mail = lock(&self.mail);
        mail.info.failure.clone().map_or(Ok(()), Err)?;
        mail.orders.try_reserve(1)?;
        mail.orders.push_back(Order { job: std::mem::take(job), outcome, promise });
        self.changed.notify_one();
        Ok(())
    }

    /// The orders that are waiting now, and not those that come while they are run.
    pub fn waiting(&self) -> impl Iterator<Item = Order> {
        let count = lock(&self.mail).orders.len();
        std::iter::from_fn(|| lock(&self.mail).orders.pop_front()).take(count)
    }

    /// The next order, whenever it comes. `None` once the mailbox is closed and empty.
    pub fn wait(&self) -> Option<Order> {
        let mail = self.changed.wait_while(lock(&self.mail), |mail| mail.orders.is_empty() && !mail.is_closed);
        mail.unwrap_or_else(PoisonError::into_inner).orders.pop_front()
    }

    pub fn close(&self) {
        lock(&self.mail).is_closed = true;
        self.changed.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.mail).is_closed
    }

    pub fn info(&self) -> GlInfo {
        lock(&self.mail).info.clone()
    }

    pub fn report(&self, info: &GlInfo) {
        let mut mail = lock(&self.mail);
        if mail.info.state != info.state {
            mail.info = info.clone();
        }
    }
}

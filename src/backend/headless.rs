//! A GL context on a thread of its own, because a caller's current context cannot be saved and restored portably.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::mailbox::{Mailbox, Order};
use super::receipt::{Promise, Receipt};
use crate::cpu::Kernel;
use crate::error::{Result, error};
use crate::gl::{Device, headless};
use crate::job::{Job, Outcome};
use crate::panic;
use crate::spawn::spawn;

/// Shader compilers run on this stack.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Headless {
    pub mailbox: Arc<Mailbox>,
    /// Serves every job that is waited for, so that those allocate nothing.
    receipt: Arc<Receipt>,
    thread: Option<JoinHandle<()>>,
}

impl Headless {
    pub fn new(kernel: Kernel) -> Result<Self> {
        let (mailbox, receipt) = (Arc::new(Mailbox::new()), Arc::new(Receipt::default()));
        let (theirs, promise) = (mailbox.clone(), Promise::new(&receipt));
        let thread = spawn("hitmask-gl", STACK_BYTES, move || live(kernel, &theirs, promise))
            .map_err(|cause| error!(Unsupported, "cannot start a thread for GL ({cause}); stay on the CPU"))?;
        let headless = Self { mailbox, receipt, thread: Some(thread) };
        headless.receipt.wait().result?;
        Ok(headless)
    }

    pub fn run(&mut self, job: &mut Job, outcome: &mut Outcome) -> Result<()> {
        let posted = self.mailbox.post(job, Some(std::mem::take(outcome)), Promise::new(&self.receipt));
        // A refused order has dropped its promise, and that delivery must not be left for the next job.
        let delivery = self.receipt.wait();
        posted?;
        *job = delivery.job;
        *outcome = delivery.result?;
        Ok(())
    }
}

impl Drop for Headless {
    /// No thread may outlive its context, because the host may unload the library next.
    fn drop(&mut self) {
        if !self.mailbox.is_closed() {
            self.mailbox.waiting().for_each(drop);
            self.mailbox.close();
        }
        self.thread.take().into_iter().for_each(|thread| drop(thread.join()));
    }
}

/// The thread's whole life. `attached` is kept once it has a device, or has failed to get one.
fn live(kernel: Kernel, mailbox: &Mailbox, attached: Promise) {
    let mut attached = Some(attached);
    let lived = panic::catch(|| {
        headless::with_device(kernel, |device| {
            mailbox.report(device.info());
            attached.take().into_iter().for_each(|attached| attached.keep(Ok(Outcome::default())));
            serve(device, mailbox);
        })
    });
    if let (Some(attached), Err(error)) = (attached, lived) {
        attached.keep(Err(error));
    }
}

fn serve(mut device: Device, mailbox: &Mailbox) {
    while let Some(Order { job, outcome, promise }) = mailbox.wait() {
        let (is_wanted_back, mut outcome) = (outcome.is_some(), outcome.unwrap_or_default());
        let ran = panic::catch(|| device.run(&job, &mut outcome));
        mailbox.report(device.info());
        promise.keep_with(if is_wanted_back { job } else { Job::default() }, ran.map(|()| outcome));
    }
}

//! Hands each job to the back end that is attached.

use std::sync::Arc;

use super::headless::Headless;
use super::receipt::{Promise, Receipt};
use super::render_thread::RenderThread;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::error::{Result, error, try_arc};
use crate::job::{Job, Outcome};

/// What tests the pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The CPU's masks.
    #[default]
    Cpu,
    /// The host's GL context, on the calling thread.
    Gl,
    /// A GL context of the library's own.
    GlHeadless,
    /// The host's GL context, on its render thread.
    GlRenderThread,
}

impl Backend {
    /// Whether its jobs may hold pictures that only the host's GL context has.
    pub(crate) fn reads_gpu_pictures(self) -> bool {
        matches!(self, Self::Gl | Self::GlRenderThread)
    }
}

/// The GL that is attached.
pub(super) enum Link {
    Host(Box<Worker>),
    Headless(Headless),
    RenderThread(RenderThread),
}

/// A job that has been submitted. It may be dropped at any time.
pub(crate) struct Flight {
    receipt: Arc<Receipt>,
    backend: Backend,
}

impl Flight {
    /// Takes back the outcome that it landed with, so that it can land again.
    pub fn put_back(&self, outcome: Outcome) {
        Promise::new(&self.receipt).keep(Ok(outcome));
    }
}

pub(crate) struct Runner {
    pub cpu: Cpu,
    pub(super) link: Option<Link>,
    /// Detached, but with objects that only the render thread can delete.
    pub(super) leaving: Vec<RenderThread>,
    /// Between `begin` and `end`.
    pub(super) is_bracketed: bool,
}

impl Runner {
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, link: None, leaving: Vec::new(), is_bracketed: false }
    }

    pub fn backend(&self) -> Backend {
        match self.link {
            None => Backend::Cpu,
            Some(Link::Host(_)) => Backend::Gl,
            Some(Link::Headless(_)) => Backend::GlHeadless,
            Some(Link::RenderThread(_)) => Backend::GlRenderThread,
        }
    }

    /// Runs a job and waits for it. The job comes back as it was.
    pub fn run(&mut self, job: &mut Job, outcome: &mut Outcome) -> Result<()> {
        match &mut self.link {
            None => self.cpu.run(job, outcome),
            Some(Link::Host(worker)) => worker.device.run(job, outcome),
            Some(Link::Headless(headless)) => headless.run(job, outcome),
            Some(Link::RenderThread(_)) => Err(error!(
                InvalidState,
                "this query would wait for GL, which runs on the render thread; submit it, and collect it later"
            )),
        }
    }

    /// Starts a job, which it may take, leaving an empty one.
    pub fn submit(&mut self, job: &mut Job) -> Result<Flight> {
        let receipt = try_arc(Receipt::default())?;
        let promise = Promise::new(&receipt);
        match &mut self.link {
            None => {
                let mut outcome = Outcome::default();
                self.cpu.run(job, &mut outcome)?;
                promise.keep(Ok(outcome));
            }
            Some(Link::Host(worker)) => {
                let started = worker.start(job)?;
                worker.follow(started, promise);
            }
            Some(Link::Headless(headless)) => headless.mailbox.post(job, None, promise)?,
            Some(Link::RenderThread(thread)) => thread.mailbox().post(job, None, promise)?,
        }
        Ok(Flight { receipt, backend: self.backend() })
    }

    /// Whether [`Self::land`] would return at once, with the outcome or with the job's failure.
    pub fn is_ready(&mut self, flight: &mut Flight) -> Result<bool> {
        if let Some(worker) = self.worker_of(flight) {
            worker.gather(false, || flight.receipt.has_arrived())?;
        }
        Ok(flight.receipt.has_arrived())
    }

    /// Waits for the job if it can. The outer error leaves the flight as it was; the inner one is the job's own.
    pub fn land(&mut self, flight: &mut Flight) -> Result<Result<Outcome>> {
        if let Some(worker) = self.worker_of(flight) {
            worker.gather(true, || flight.receipt.has_arrived())?;
        }
        if flight.backend == Backend::GlRenderThread && !flight.receipt.has_arrived() {
            return Err(error!(
                NotReady,
                "the render thread has not finished the query; run its event, and collect later"
            ));
        }
        Ok(flight.receipt.wait().result)
    }

    /// The worker that has the job, if that runs on this thread. One that was detached since has finished its jobs.
    fn worker_of(&mut self, flight: &Flight) -> Option<&mut Worker> {
        match &mut self.link {
            Some(Link::Host(worker)) if flight.backend == Backend::Gl => Some(worker),
            _ => None,
        }
    }
}

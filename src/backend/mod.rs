//! Whatever runs a context's jobs, now or later.

use crate::cpu::Cpu;
use crate::error::Result;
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

/// A job that has been submitted.
pub(crate) struct Flight(Outcome);

pub(crate) struct Runner {
    pub cpu: Cpu,
}

impl Runner {
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu }
    }

    pub fn backend(&self) -> Backend {
        Backend::Cpu
    }

    /// Whether jobs may hold pictures that only the host's GL context has.
    pub fn reads_gpu_pictures(&self) -> bool {
        matches!(self.backend(), Backend::Gl | Backend::GlRenderThread)
    }

    /// Runs a job and waits for it. The job comes back as it was.
    pub fn run(&mut self, job: &mut Job, outcome: &mut Outcome) -> Result<()> {
        self.cpu.run(job, outcome)
    }

    /// Starts a job, which it may take, leaving an empty one.
    pub fn submit(&mut self, job: &mut Job) -> Result<Flight> {
        let mut outcome = Outcome::default();
        self.cpu.run(job, &mut outcome)?;
        Ok(Flight(outcome))
    }

    /// Whether [`Self::land`] would return at once, with the outcome or with the job's failure.
    pub fn is_ready(&mut self, _flight: &mut Flight) -> Result<bool> {
        Ok(true)
    }

    /// Waits for the job if it can. The outer error leaves the flight as it was; the inner one is the job's own.
    pub fn land(&mut self, flight: &mut Flight) -> Result<Result<Outcome>> {
        Ok(Ok(std::mem::take(&mut flight.0)))
    }
}

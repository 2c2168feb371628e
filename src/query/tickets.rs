//! Queries for pairs that are submitted now and collected later.

use crate::context::Context;
use crate::error::Result;
use crate::handle::{Sprite, Ticket};
use crate::plan::{Pair, Query, Submission};

impl Context {
    /// Starts [`Self::collide_all`] without waiting for GL. Later changes to the context do not change its answer.
    pub fn submit_all(&mut self, query: &Query) -> Result<Ticket> {
        self.planner.plan_all(&mut self.world, query, self.runner.backend())?;
        self.submit_plan()
    }

    /// Starts [`Self::collide_sprite`] without waiting for GL.
    pub fn submit_sprite(&mut self, sprite: Sprite, query: &Query) -> Result<Ticket> {
        let slot = self.slot(sprite)?;
        self.planner.plan_near(&mut self.world, slot, query, self.runner.backend())?;
        self.submit_plan()
    }

    /// Whether collecting the ticket would return at once.
    pub fn poll(&mut self, ticket: Ticket) -> Result<bool> {
        let slot = self.submissions.find(ticket.0)?;
        self.runner.is_ready(&mut self.submissions[slot].flight)
    }

    /// Replaces `pairs` by the answer to a submitted query, waiting for it if need be, and uses up the ticket.
    pub fn collect(&mut self, ticket: Ticket, pairs: &mut Vec<Pair>) -> Result<()> {
        let slot = self.submissions.find(ticket.0)?;
        self.events.refuse(ticket)?;
        self.read_ticket(slot, pairs)?;
        self.submissions.remove(slot);
        Ok(())
    }

    /// Leaves the ticket, so that a host that runs out of memory can try again. One whose job failed is gone.
    pub(super) fn read_ticket(&mut self, slot: u32, pairs: &mut Vec<Pair>) -> Result<()> {
        let outcome = self.runner.land(&mut self.submissions[slot].flight)?;
        let outcome = outcome.inspect_err(|_| drop(self.submissions.remove(slot)))?;
        let submission = &mut self.submissions[slot];
        let stats = submission.report.write(submission.backend, &outcome, pairs);
        submission.flight.put_back(outcome);
        self.stats = stats?;
        Ok(())
    }

    /// Starts the planner's job.
    pub(super) fn submit_plan(&mut self) -> Result<Ticket> {
        let submission = self.start_plan();
        self.planner.job.clear();
        let slot = self.submissions.insert(submission?)?;
        Ok(Ticket(self.submissions.handle(slot)))
    }

    fn start_plan(&mut self) -> Result<Submission> {
        self.submissions.reserve(1)?;
        let report = self.planner.report.keep(&self.world, &self.planner.job.tests)?;
        Ok(Submission { flight: self.runner.submit(&mut self.planner.job)?, backend: self.runner.backend(), report })
    }
}

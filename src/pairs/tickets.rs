//! Queries for pairs and events that are submitted now and collected later.

use std::collections::VecDeque;

use super::continuous::end_interval;
use super::report::Report;
use super::{Event, Events, PairFinder, Query, Stats};
use crate::backend::{Submitted, Threshold};
use crate::base::{Kind, Origin, Result, Slots, Sprite, Ticket, ensure, try_vec};
use crate::scene::{Name, Pair, Scene};

enum Progress {
    InFlight(Submitted, Threshold),
    /// The report has its hits. The ticket stays until they are written, so a host that runs out of memory can retry.
    Done(Stats),
}

struct Submission {
    progress: Progress,
    report: Report,
    /// For events: the name at each index when they were submitted.
    names: Option<Vec<Option<Name>>>,
    /// The scene's, when it was submitted.
    interval: u64,
}

pub(crate) struct Tickets {
    submissions: Slots<Submission>,
    /// The slots of those for events, oldest first.
    for_events: VecDeque<u32>,
}

impl Tickets {
    pub fn new(origin: Origin) -> Self {
        Self { submissions: Slots::new(Kind::Ticket, origin), for_events: VecDeque::new() }
    }

    /// The history of events must not change under the tickets that will advance it.
    pub fn check_none_for_events(&self, action: &str) -> Result<()> {
        let count = self.for_events.len();
        ensure!(count == 0, InvalidState, "{count} ticket(s) for events are in flight; collect them before {action}");
        Ok(())
    }

    /// Starts a query for the pairs of one sprite, or for all.
    pub fn submit(
        &mut self,
        finder: &mut PairFinder,
        scene: &Scene,
        of: Option<Sprite>,
        query: &Query,
    ) -> Result<Ticket> {
        self.submissions.reserve(1)?;
        finder.planner.plan(scene, of, query, finder.runner.backend())?;
        let (job, report) = (&mut finder.planner.builder.job, &finder.planner.builder.report);
        let submission = report.detached(scene).and_then(|report| {
            let threshold = job.threshold.try_clone()?;
            let progress = Progress::InFlight(finder.runner.submit(job)?, threshold);
            Ok(Submission { progress, report, names: None, interval: scene.interval() })
        });
        job.release_masks();
        let candidates = report.candidates.len();
        if of.is_none() {
            finder.drop_buffers_after_peak(scene, candidates);
        }
        let slot = self.submissions.insert(submission?)?;
        end_interval(scene, query);
        Ok(Ticket(self.submissions.handle(slot)))
    }

    pub fn submit_events(&mut self, finder: &mut PairFinder, scene: &Scene, by_body: bool) -> Result<Ticket> {
        let mut names = try_vec(None, scene.sprites.index_extent())?;
        (0..).zip(&mut names).for_each(|(index, name)| *name = scene.name_at(index));
        self.for_events.try_reserve(1)?;
        let ticket = self.submit(finder, scene, None, &Events::query(scene, by_body))?;
        let slot = self.submissions.find(ticket.0)?;
        self.submissions[slot].names = Some(names);
        self.for_events.push_back(slot);
        Ok(ticket)
    }

    pub fn poll(&self, finder: &mut PairFinder, ticket: Ticket) -> Result<bool> {
        match &self.submissions[self.submissions.find(ticket.0)?].progress {
            Progress::InFlight(job, _) => finder.runner.is_ready(job),
            Progress::Done(_) => Ok(true),
        }
    }

    pub fn cancel(&mut self, finder: &mut PairFinder, ticket: Ticket) -> Result<()> {
        if let Progress::InFlight(job, _) = self.remove(self.submissions.find(ticket.0)?).progress {
            finder.runner.cancel(job);
        }
        Ok(())
    }

    pub fn collect(
        &mut self,
        finder: &mut PairFinder,
        scene: &Scene,
        ticket: Ticket,
        pairs: &mut Vec<Pair>,
    ) -> Result<()> {
        let slot = self.submissions.find(ticket.0)?;
        let is_for_pairs = self.submissions[slot].names.is_none();
        ensure!(is_for_pairs, InvalidHandle, "ticket {:#x} is for events; collect it as events", ticket.0);
        let stats = self.wait(finder, scene, slot)?;
        self.submissions[slot].report.write(scene, finder.workers(), pairs)?;
        finder.stats = stats;
        self.remove(slot);
        Ok(())
    }

    pub fn collect_events(
        &mut self,
        finder: &mut PairFinder,
        scene: &mut Scene,
        Ticket(ticket): Ticket,
        buffer: &mut Events,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let slot = self.submissions.find(ticket)?;
        let is_for_events = self.submissions[slot].names.is_some();
        ensure!(is_for_events, InvalidHandle, "ticket {ticket:#x} is for pairs; collect it as pairs");
        let oldest = self.submissions.handle(self.for_events[0]);
        ensure!(ticket == oldest, InvalidState, "ticket {ticket:#x} is not the oldest; collect {oldest:#x} first");
        let stats = self.wait(finder, scene, slot)?;
        let Submission { report, names, interval, .. } = &mut self.submissions[slot];
        buffer.advance((report, finder.workers()), scene, names.as_deref(), events)?;
        scene.set_reported(report.is_by_body, *interval);
        finder.stats = stats;
        self.remove(slot);
        Ok(())
    }

    /// Waits for a job, and leaves its hits in its report. If the job itself failed, the ticket is used up.
    fn wait(&mut self, finder: &mut PairFinder, scene: &Scene, slot: u32) -> Result<Stats> {
        let submission = &mut self.submissions[slot];
        let stats = match &submission.progress {
            Progress::Done(stats) => *stats,
            Progress::InFlight(job, threshold) => match finder.runner.wait(job)? {
                Ok(mut outcome) => {
                    let stats = Stats::new(job.backend, &outcome, 0);
                    submission.report.keep_hits(threshold, &mut outcome);
                    Stats { pairs: submission.report.merge_bodies(scene), ..stats }
                }
                Err(failure) => {
                    self.remove(slot);
                    return Err(failure);
                }
            },
        };
        submission.progress = Progress::Done(stats);
        Ok(stats)
    }

    fn remove(&mut self, slot: u32) -> Submission {
        self.for_events.retain(|&other| other != slot);
        self.submissions.remove(slot)
    }
}

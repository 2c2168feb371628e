//! Which pairs began and which ended: the difference between the pairs now and the scene's history.

use std::cmp::Ordering;

use super::peak::{Peak, is_pile};
use super::report::Report;
use super::{PairFinder, Query};
use crate::base::{Result, Sprite, TryGrow, Workers, give_back};
use crate::scene::{Name, PairList, Scene};

/// A pair that began or ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Event {
    /// The sprite inserted first. In an end event it may have been removed.
    pub a: Sprite,
    /// The other, likewise.
    pub b: Sprite,
    /// The user data of `a`; if it was removed, what it had when the pair was last found.
    pub user_a: u64,
    /// The user data of `b`, likewise.
    pub user_b: u64,
    /// 1 if the two began to collide, 0 if they ceased to.
    pub began: u32,
    /// 0.
    pub reserved: u32,
}

impl Event {
    /// Whether the two began to collide. If not, they ceased to.
    pub fn is_begin(&self) -> bool {
        self.began != 0
    }

    fn new([a, b]: [Name; 2], began: bool) -> Self {
        Self { a: a.sprite, b: b.sprite, user_a: a.user_data, user_b: b.user_data, began: began.into(), reserved: 0 }
    }
}

#[derive(Default)]
pub(crate) struct Events {
    /// The pairs now. The buffer is kept so that a steady frame allocates nothing.
    now: PairList,
    peak: Peak,
}

impl Events {
    /// Finds the pairs, and replaces `events` by the way to them.
    pub fn take(
        &mut self,
        finder: &mut PairFinder,
        scene: &mut Scene,
        by_body: bool,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let interval = scene.interval();
        if is_pile(events.capacity(), scene.sprites.len()) {
            *events = Vec::new();
        }
        let (report, workers) = finder.find(scene, None, &Self::query(scene, by_body))?;
        report.write_list(scene, workers, &mut self.now)?;
        finder.drop_buffers_after_peak(scene, finder.stats.candidates as usize);
        self.compare(scene, by_body, None, events)?;
        scene.end_interval();
        scene.set_reported(by_body, interval);
        Ok(())
    }

    /// A meeting on the way is told once, so that it ends in the next events even if nothing has moved.
    pub(super) fn query(scene: &Scene, by_body: bool) -> Query {
        Query::default().by_body(by_body).discrete(scene.is_reported(by_body))
    }

    /// Replaces `events` by the way from the history to the report's hits, which then become the history. `then` has
    /// the name at each index when the query was submitted, if that was earlier.
    pub(super) fn advance(
        &mut self,
        (report, workers): (&mut Report, &mut Workers),
        scene: &mut Scene,
        then: Option<&[Option<Name>]>,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        report.write_list(scene, workers, &mut self.now)?;
        self.compare(scene, report.is_by_body, then, events)
    }

    /// [`Self::advance`] once it has the pairs now.
    fn compare(
        &mut self,
        scene: &mut Scene,
        by_body: bool,
        then: Option<&[Option<Name>]>,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        // An end event has the latest user data of each sprite that is still there.
        let latest = |old: Name| {
            let now = then.map_or_else(|| scene.name_at(old.index), |names| *names.get(old.index as usize)?);
            Name { user_data: now.filter(|now| now.order == old.order).unwrap_or(old).user_data, ..old }
        };
        events.clear();
        let (old, new, mut in_old, mut in_new) = (scene.history.pairs(by_body), &self.now, 0, 0);
        events.try_reserve(old.len().abs_diff(new.len()))?;
        loop {
            let (was, is) = (old.get(in_old), new.get(in_new));
            let rank = |pair: Option<[&Name; 2]>| pair.map_or([(u64::MAX, Sprite(0)); 2], |pair| pair.map(Name::rank));
            let ordering = rank(was).cmp(&rank(is));
            match (ordering, was, is) {
                (_, None, None) => break,
                (Ordering::Less, Some(was), _) => events.try_push(Event::new(was.map(|&it| latest(it)), false))?,
                (Ordering::Greater, _, Some(is)) => events.try_push(Event::new(is.map(|&it| it), true))?,
                _ => {}
            }
            (in_old, in_new) = (in_old + usize::from(ordering.is_le()), in_new + usize::from(ordering.is_ge()));
        }
        scene.history.reserve(scene.sprites.index_extent())?;
        scene.history.replace(by_body, &mut self.now);
        if self.peak.is_over(in_old.max(in_new), scene.sprites.len()) {
            self.now = PairList::default();
            scene.history.give_back();
            give_back(events, 0);
        }
        Ok(())
    }
}

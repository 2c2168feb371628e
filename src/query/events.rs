//! Which pairs began and which ended: the difference between the pairs now and the world's history.

use std::cmp::Ordering;
use std::collections::VecDeque;

use crate::context::Context;
use crate::error::{Result, TryGrow, ensure, try_vec};
use crate::handle::{Sprite, Ticket, slot_of};
use crate::plan::{Pair, Query};
use crate::world::{History, SpriteData, Touch, World};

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

    fn new(Touch { sprites: [a, b], user_data: [user_a, user_b], .. }: Touch, began: bool) -> Self {
        Self { a, b, user_a, user_b, began: began.into(), reserved: 0 }
    }
}

/// What events need to know of the sprite in a slot.
#[derive(Clone, Copy)]
struct Tenant {
    order: u64,
    user_data: u64,
}

impl Tenant {
    /// That of a free slot, with an order that no sprite has.
    const NOBODY: Self = Self { order: u64::MAX, user_data: 0 };

    fn of(world: &World, slot: u32) -> Self {
        let tenant = |sprite: &SpriteData| Self { order: sprite.order, user_data: world.name(slot).1 };
        world.sprites.get(slot).map_or(Self::NOBODY, tenant)
    }
}

/// The events in flight, and buffers that are kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct EventQueue {
    /// Oldest first, each with the sprites as they were when it was submitted, by slot.
    in_flight: VecDeque<(Ticket, Vec<Tenant>)>,
    pairs: Vec<Pair>,
    touches: Vec<Touch>,
}

impl EventQueue {
    pub fn check_none_in_flight(&self, action: &str) -> Result<()> {
        let count = self.in_flight.len();
        ensure!(count == 0, InvalidState, "{count} ticket(s) for events are in flight; collect them before {action}");
        Ok(())
    }

    /// Refuses a ticket for events, where one for pairs is wanted.
    pub fn refuse(&self, ticket: Ticket) -> Result<()> {
        ensure!(!self.holds(ticket), InvalidHandle, "ticket {:#x} is for events; collect it as events", ticket.0);
        Ok(())
    }

    fn holds(&self, ticket: Ticket) -> bool {
        self.in_flight.iter().any(|&(held, _)| held == ticket)
    }

    /// Replaces `events` by the way from the history to `self.pairs`, which then become the history.
    fn advance(
        &mut self,
        history: &mut History,
        extent: usize,
        tenant: &dyn Fn(Sprite) -> Tenant,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        self.touches.clear();
        self.touches.try_reserve(self.pairs.len())?;
        self.touches.extend(self.pairs.iter().map(|pair| {
            let sprites = [pair.a, pair.b];
            let orders = sprites.map(|sprite| tenant(sprite).order);
            Touch { orders, sprites, user_data: [pair.user_a, pair.user_b] }
        }));
        let end = |touch: Touch| {
            let user_data = [0, 1].map(|side| {
                let now = tenant(touch.sprites[side]);
                if now.order == touch.orders[side] { now.user_data } else { touch.user_data[side] }
            });
            Event::new(Touch { user_data, ..touch }, false)
        };
        events.clear();
        let (mut old, mut new) = (history.touches(), &self.touches[..]);
        while !(old.is_empty() && new.is_empty()) {
            let next = |touches: &[Touch]| touches.first().map_or([u64::MAX; 2], |touch| touch.orders);
            let ordering = next(old).cmp(&next(new));
            match ordering {
                Ordering::Less => events.try_push(end(old[0]))?,
                Ordering::Greater => events.try_push(Event::new(new[0], true))?,
                Ordering::Equal => {}
            }
            (old, new) = (&old[ordering.is_le().into()..], &new[ordering.is_ge().into()..]);
        }
        history.replace(&self.touches, extent)
    }
}

impl Context {
    /// Replaces `events` by the pairs that began and that ended since events were last taken, ascending by the
    /// insertion order of `a`, then of `b`. Refused while submitted events have not been collected.
    ///
    /// Every begin gets exactly one end, also when a sprite is removed, is disabled or changes layers.
    pub fn collide_events(&mut self, events: &mut Vec<Event>) -> Result<()> {
        self.events.check_none_in_flight("asking for newer events")?;
        self.find_event_pairs(|context, pairs| context.collide_all(&Query::default(), pairs))?;
        let mut history = std::mem::take(&mut self.world.history);
        let tenant = |sprite: Sprite| Tenant::of(&self.world, slot_of(sprite.0));
        let advanced = self.events.advance(&mut history, self.world.sprites.extent(), &tenant, events);
        self.world.history = history;
        advanced
    }

    /// Starts [`Self::collide_events`] without waiting for GL. Later changes to the context do not change its answer.
    pub fn submit_events(&mut self) -> Result<Ticket> {
        let mut tenants = try_vec(Tenant::NOBODY, self.world.sprites.extent())?;
        (0..).zip(&mut tenants).for_each(|(slot, tenant)| *tenant = Tenant::of(&self.world, slot));
        self.events.in_flight.try_reserve(1)?;
        let ticket = self.submit_all(&Query::default())?;
        self.events.in_flight.push_back((ticket, tenants));
        Ok(ticket)
    }

    /// Replaces `events` by those of a ticket, waiting for it if need be, and uses it up. The history advances now, so
    /// tickets are collected in the order of their submission.
    pub fn collect_events(&mut self, ticket: Ticket, events: &mut Vec<Event>) -> Result<()> {
        let slot = self.submissions.find(ticket.0)?;
        ensure!(self.events.holds(ticket), InvalidHandle, "ticket {:#x} is for pairs; collect it as pairs", ticket.0);
        let oldest = self.events.in_flight[0].0.0;
        ensure!(
            ticket.0 == oldest,
            InvalidState,
            "ticket {:#x} is not the oldest; collect {oldest:#x} first",
            ticket.0
        );
        let (_, tenants) = self.events.in_flight.pop_front().expect("the ticket is in it");
        let tenant = |sprite: Sprite| tenants[slot_of(sprite.0) as usize];
        let collected = self
            .find_event_pairs(|context, pairs| context.read_ticket(slot, pairs))
            .and_then(|()| self.events.advance(&mut self.world.history, tenants.len(), &tenant, events));
        if collected.is_ok() {
            self.submissions.remove(slot);
        } else if self.submissions.get(slot).is_some() {
            // Only a ticket whose job failed is gone.
            self.events.in_flight.push_front((ticket, tenants));
        }
        collected
    }

    /// Whether the sprite is in a pair that has begun and not ended, as of the last events that were taken.
    pub fn is_touching(&self, sprite: Sprite) -> Result<bool> {
        self.slot(sprite).map(|_| self.world.history.is_touching(sprite))
    }

    fn find_event_pairs(&mut self, find: impl FnOnce(&mut Self, &mut Vec<Pair>) -> Result<()>) -> Result<()> {
        let mut pairs = std::mem::take(&mut self.events.pairs);
        let found = find(self, &mut pairs);
        self.events.pairs = pairs;
        found
    }
}

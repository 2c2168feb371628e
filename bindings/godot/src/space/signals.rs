//! Who is told that something entered or exited.
//!
//! The library's own events are about pairs. These are about each side of a pair, since in Godot only a node whose
//! mask has the other's layer detects it, and a paused one hears later.

use godot::prelude::*;
use hitmask::Query;

use super::{Item, Part, Space};
use crate::classes::Collider;
use crate::problem::Result;

#[derive(Clone, Copy)]
pub struct Notice {
    /// The receiver's part, then the other.
    pub touch: [Part; 2],
    pub has_entered: bool,
}

impl Space {
    /// Every exit that is due, then every entry.
    pub(super) fn find_notices(&mut self, mut add: impl FnMut(Notice)) {
        let outcome = self.find_touches();
        self.pairing.note(outcome, || "the tick");
        if self.pairing.get().is_none() {
            let touches = &self.scratch.touches;
            let ended = self.told.iter().filter(|touch| touches.binary_search(touch).is_err());
            ended.for_each(|&touch| add(Notice { touch, has_entered: false }));
            let begun = touches.iter().filter(|&touch| !self.told.contains(touch));
            begun.for_each(|&touch| add(Notice { touch, has_entered: true }));
        }
    }

    fn find_touches(&mut self) -> Result<()> {
        self.masks.context.collide_all(&Query::default(), &mut self.scratch.pairs)?;
        let touches = &mut self.scratch.touches;
        touches.clear();
        for pair in &self.scratch.pairs {
            let (a, b) = (self.parts[&pair.a], self.parts[&pair.b]);
            let rules = |part: Part| self.members[&part.serial].rules;
            let detects =
                |&[own, other]: &[Part; 2]| own.serial != other.serial && rules(own).mask & rules(other).layer != 0;
            touches.extend([[a, b], [b, a]].into_iter().filter(detects));
        }
        touches.sort_unstable();
        Ok(())
    }

    /// The node to tell now, if there is one. Handlers of earlier notices may have changed anything.
    pub(super) fn accept(&mut self, Notice { touch, has_entered }: Notice) -> Option<Collider> {
        let [own, other] = touch;
        let member = self.members.get(&own.serial);
        if member.is_some_and(|member| member.rules.is_enabled && !member.collider.node().can_process()) {
            return None;
        }
        let receiver = own.node().and_then(Collider::new);
        if !has_entered {
            self.told.remove(&touch);
            return receiver;
        }
        let are_there = member.is_some() && other.node().is_some();
        let receiver = receiver.filter(|receiver| are_there && receiver.has(own.item))?;
        self.told.insert(touch);
        Some(receiver)
    }

    /// What a node was told has entered, and not yet that it has exited.
    pub fn touches_of(&self, serial: u64) -> impl Iterator<Item = [Part; 2]> {
        let least = Part { serial: 0, item: Item::Whole, node: InstanceId::from_i64(1) };
        let touches = self.told.range([Part { serial, ..least }, least]..);
        touches.take_while(move |[own, _]| own.serial == serial).copied()
    }
}

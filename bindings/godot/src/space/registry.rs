//! All spaces, and the tick that drives them.
//!
//! No script runs while they are borrowed: signals are emitted and nodes moved between two borrows.

use std::cell::RefCell;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::Space;
use super::signals::Notice;
use crate::classes::Collider;
use crate::problem::{Lasting, Problem, Result, ensure, or_log};
use crate::settings::Settings;
use crate::watch::Connection;

#[derive(Default)]
struct Registry {
    /// With the id of its World2D, by the order of their making.
    spaces: Vec<(InstanceId, Space)>,
    last_serial: u64,
    tick: Option<Connection>,
    settings: Settings,
    bad_setting: Lasting,
}

thread_local! {
    static REGISTRY: RefCell<Registry> = RefCell::default();
}

/// Where a node in the tree is kept.
#[derive(Clone, Copy)]
pub struct Seat {
    pub world: InstanceId,
    pub serial: u64,
}

impl Registry {
    fn read_settings(&mut self) {
        let outcome = Settings::read().map(|settings| self.settings = settings);
        self.bad_setting.note(outcome, || "project settings");
    }

    fn space(&mut self, world: InstanceId) -> Result<&mut Space> {
        let index = self.spaces.iter().position(|(id, _)| *id == world).unwrap_or(self.spaces.len());
        if index == self.spaces.len() {
            self.read_settings();
            self.spaces.push((world, Space::new(self.settings)?));
        }
        Ok(&mut self.spaces[index].1)
    }

    fn gather(&mut self) {
        self.read_settings();
        self.spaces.iter_mut().for_each(|(_, space)| space.gather_all(self.settings));
    }
}

fn with_registry<T>(work: impl FnOnce(&mut Registry) -> Result<T>) -> Result<T> {
    ensure!(godot::sys::is_main_thread(), "it was called on another thread; use the main one, as with call_deferred()");
    REGISTRY.with(|registry| {
        let busy = |_| Problem("it was called from a texture's or a logger's script; use call_deferred()".into());
        work(&mut *registry.try_borrow_mut().map_err(busy)?)
    })
}

/// `work` must not run a script.
pub fn with_space<T>(world: InstanceId, work: impl FnOnce(&mut Space) -> Result<T>) -> Result<T> {
    with_registry(|registry| work(registry.space(world)?))
}

/// Takes in a node that has entered the tree. The node itself is not read until later.
pub fn join(collider: Collider) -> Result<Option<Seat>> {
    let Some(world) = collider.node().get_world_2d().map(|world| world.instance_id()) else { return Ok(None) };
    with_registry(|registry| {
        // Deferred, it runs after every `_physics_process` of the tick and before queued nodes are freed.
        let connect =
            || Connection::new(collider.node().get_tree().upcast(), "physics_frame", ConnectFlags::DEFERRED, tick);
        registry.tick.get_or_insert_with(connect);
        registry.last_serial += 1;
        let serial = registry.last_serial;
        registry.space(world)?.add(serial, collider);
        Ok(Some(Seat { world, serial }))
    })
}

pub fn leave(seat: Seat) -> Result<()> {
    with_space(seat.world, |space| space.remove(seat.serial))
}

pub fn sync() -> Result<()> {
    with_registry(|registry| {
        registry.gather();
        Ok(())
    })
}

fn tick() {
    or_log("tick", || {
        let notices = with_registry(|registry| {
            registry.gather();
            let mut notices: Vec<(InstanceId, Notice)> = Vec::new();
            for (world, space) in &mut registry.spaces {
                space.find_notices(|notice| notices.push((*world, notice)));
            }
            Ok(notices)
        })?;
        for (world, notice) in notices {
            if let Some(receiver) = with_space(world, |space| Ok(space.accept(notice)))? {
                receiver.emit(notice.has_entered, notice.touch);
            }
        }
        with_registry(|registry| {
            let is_over =
                |(world, space): &mut (InstanceId, Space)| space.members.is_empty() && !world.lookup_validity();
            registry.spaces.extract_if(.., is_over).try_for_each(|(_, mut space)| space.release_gl())
        })
    });
}

/// Lets go of the engine's objects while there still is an engine.
pub fn shut_down() {
    REGISTRY.take();
}

//! Listening to the engine's signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// A connection that ends when it is dropped, so that the engine never holds code of an unloaded extension.
pub struct Connection {
    object: InstanceId,
    signal: &'static str,
    callable: Callable,
}

impl Connection {
    pub fn new(
        mut object: Gd<Object>,
        signal: &'static str,
        flags: ConnectFlags,
        handler: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let callable = Callable::from_sync_fn("hitmask", move |_| handler());
        object.connect_flags(signal, &callable, flags);
        Self { object: object.instance_id(), signal, callable }
    }

    pub fn is_alive(&self) -> bool {
        self.object.lookup_validity()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Ok(mut object) = Gd::<Object>::try_from_instance_id(self.object) {
            object.disconnect(self.signal, &self.callable);
        }
    }
}

/// Notes that an object emitted `changed`. It does not keep the object alive.
pub struct Watch {
    connection: Connection,
    has_changed: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(object: Gd<Object>) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        let note = move || flag.store(true, Ordering::Relaxed);
        Self { connection: Connection::new(object, "changed", ConnectFlags::from_ord(0), note), has_changed }
    }

    /// Whether it changed since the last call.
    pub fn take(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }

    pub fn is_alive(&self) -> bool {
        self.connection.is_alive()
    }
}

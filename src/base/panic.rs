//! Turns a panic into an error.

use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Once, OnceLock};

use super::{Error, Result, error};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// The caller must not trust what `work` was changing when it panicked.
#[inline]
pub(crate) fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.unwrap_or_else(|payload| Err(fault(message(&*payload))))
}

/// The error for a panic with this message.
pub(crate) fn fault(message: impl Display) -> Error {
    error!(Panic, "a fault in hitmask, please report it: {message}")
}

/// The text that a panic was given.
pub(crate) fn message(payload: &dyn Any) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("no message")
}

/// Keeps the panics that [`catch`] catches off the standard error, and passes others on to the hook that there was.
/// Only the C ABI calls this: a Rust host shares the hook with us, and it is the host's to set.
#[cfg_attr(all(target_arch = "wasm32", target_os = "unknown"), allow(dead_code, reason = "there is no standard error"))]
pub(crate) fn install_quiet_hook() {
    type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;
    static INSTALLED: Once = Once::new();
    // A closure that held it would be a block of memory, lost each time the library is unloaded.
    static PREVIOUS: OnceLock<Hook> = OnceLock::new();
    // A thread that is unwinding may not change the hook. Where a panic aborts, only the hook can say why.
    if std::thread::panicking() || cfg!(panic = "abort") {
        return;
    }
    INSTALLED.call_once(|| {
        PREVIOUS.get_or_init(panic::take_hook);
        panic::set_hook(Box::new(|info| {
            if let Some(previous) = PREVIOUS.get().filter(|_| !IS_CATCHING.get()) {
                previous(info);
            }
        }));
    });
}

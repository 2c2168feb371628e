//! The GL back end: a job in, counts out.
#![allow(unsafe_code)]

mod callback;
#[cfg_attr(target_arch = "wasm32", path = "no_guest.rs")]
mod guest;
#[cfg_attr(
    not(all(
        feature = "headless",
        any(windows, all(unix, not(target_vendor = "apple"), not(target_family = "wasm")))
    )),
    path = "no_headless.rs"
)]
pub(crate) mod headless;
mod info;
mod loader;
mod platform;

pub(crate) use callback::{catch_in_event, check_outside_callback, inside_callback};
pub(crate) use guest::{Device, Pending};
pub use info::{GlInfo, GlState};
pub(crate) use loader::Loader;
pub(crate) use platform::check_platform;

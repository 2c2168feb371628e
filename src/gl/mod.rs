//! The GL back end: a job in, counts out, as a guest on a context that someone else may own.
//!
//! A test is cut into pieces ([`pieces`]), each of which gets its own spot in a stencil plane ([`batch`]). One sprite
//! is drawn into the plane, and the other through it inside an occlusion query ([`draw`]). The results are read later,
//! all at once ([`pending`]).
//!
//! # Safety
//!
//! Every call into GL here rests on the promise made to [`Loader::new`], and on [`checks`] having found a current
//! context. An `unsafe` block says only what it needs beyond that.
#![allow(unsafe_code)]

mod callback;
mod info;
mod loader;

pub(crate) use callback::{check_outside_callback, inside_callback};
pub use info::{GlInfo, GlState};
pub(crate) use loader::Loader;

/// Declares items that need a GL to call, which WebAssembly lacks.
macro_rules! native {
    ($($item:item)*) => { $(#[cfg(not(target_arch = "wasm32"))] $item)* };
}

native! {
    mod api;
    mod atlas;
    mod batch;
    mod capture;
    mod checks;
    mod device;
    mod draw;
    mod objects;
    mod pending;
    mod pictures;
    mod pieces;
    mod self_test;
    mod setting;
    mod shaders;
    mod state;
    mod tuning;

    pub(crate) use {device::Device, pending::Pending};
}

#[cfg(target_arch = "wasm32")]
mod no_device;
#[cfg(target_arch = "wasm32")]
pub(crate) use no_device::{Device, Pending};

#[cfg(all(feature = "headless", any(windows, all(unix, not(target_vendor = "apple"), not(target_family = "wasm")))))]
pub(crate) mod headless;
#[cfg(not(all(
    feature = "headless",
    any(windows, all(unix, not(target_vendor = "apple"), not(target_family = "wasm")))
)))]
#[path = "no_headless.rs"]
pub(crate) mod headless;

//! The C ABI: thin shells over the safe API. `include/hitmask.h` is generated from here.
//!
//! # Safety
//!
//! Every function has the same contract. Each pointer is null or valid for what the header says of it: aligned, and
//! as long as its count or its `struct_size`. No output overlaps another argument. A context has not been destroyed.
//! All else is checked.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod access;
mod boundary;
mod pointers;
mod results;

// The header lists things in this order, which the blank lines keep rustfmt from sorting.
mod status;

mod context;

mod scheduler;

mod textures;

mod sheets;

mod sprites;

mod bodies;

mod tilemaps;

mod pairs;

mod events;

mod filter;

mod shapes;

mod rays;

mod motion;

mod sweeps;

mod slide;

mod distance;

mod terrain;

mod outlines;

mod chunks;

mod derived;

mod islands;

mod rollback;

mod saving;

mod draw;

mod gl;

mod gl_pictures;

/// cbindgen:ignore
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod wasm;

pub use bodies::*;
pub use boundary::HmContext;
pub use chunks::*;
pub use context::*;
pub use derived::*;
pub use distance::*;
pub use draw::*;
pub use events::*;
pub use filter::*;
pub use gl::*;
pub use gl_pictures::*;
pub use islands::*;
pub use motion::*;
pub use outlines::*;
pub use pairs::*;
pub use pointers::WithTail;
pub use rays::*;
pub use rollback::*;
pub use saving::*;
pub use scheduler::*;
pub use shapes::*;
pub use sheets::*;
pub use slide::*;
pub use sprites::*;
pub use status::*;
pub use sweeps::*;
pub use terrain::*;
pub use textures::*;
pub use tilemaps::*;

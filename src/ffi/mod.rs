//! The C ABI: thin shells over the safe API. `include/hitmask.h` is generated from here.
//!
//! # Safety
//!
//! Every function has the same contract. Each pointer is null or valid for what the header says of it: aligned, and
//! as long as its count or its `struct_size`. No output overlaps another argument. A context has not been destroyed.
//! All else is checked.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod boundary;
mod context;
mod draw;
mod events;
mod filter;
mod gl;
mod gl_pictures;
mod motion;
mod pairs;
mod pointers;
mod rays;
mod rollback;
mod shapes;
mod sheets;
mod slide;
mod sprites;
mod status;
mod terrain;
mod textures;

pub use boundary::HmContext;
pub use context::*;
pub use draw::*;
pub use events::*;
pub use filter::*;
pub use gl::*;
pub use gl_pictures::*;
pub use motion::*;
pub use pairs::*;
pub use rays::*;
pub use rollback::*;
pub use shapes::*;
pub use sheets::*;
pub use slide::*;
pub use sprites::*;
pub use status::*;
pub use terrain::*;
pub use textures::*;

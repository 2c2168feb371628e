//! Pixel-perfect 2D collision: if two sprites share a pixel on screen they collide, and the answer is the same on
//! every machine.
//!
//! ```
//! use hitmask::{Context, Format, Pixels, Pose, Query, SpriteDesc, TextureDesc};
//!
//! let mut context = Context::default();
//! let square = context.texture_from_pixels(Pixels::new(&[255; 100], 10, 10, Format::A8), &TextureDesc::default())?;
//! let a = context.insert(&SpriteDesc::new(square))?;
//! let b = context.insert(&SpriteDesc::new(square).at(100.0, 0.0))?;
//! context.set_pose(b, Pose::at(5.0, 5.0))?;
//!
//! let mut pairs = Vec::new();
//! context.collide_all(&Query::default().count_pixels(true), &mut pairs)?;
//! assert_eq!((pairs[0].a, pairs[0].b, pairs[0].pixels), (a, b, 25));
//! # Ok::<(), hitmask::Error>(())
//! ```

mod backend;
mod body;
mod context;
mod cover;
mod cpu;
mod error;
pub mod ffi;
mod gl;
mod grid;
mod handle;
mod job;
mod layers;
mod limits;
mod order;
mod panic;
mod placement;
mod plan;
mod query;
mod rect;
mod simd;
mod spawn;
mod texture;
mod world;

// The test of panics borrows the GL tests' stand-in for an engine.
#[cfg(test)]
extern crate self as hitmask;
#[cfg(test)]
#[cfg(all(target_os = "linux", feature = "headless"))]
#[allow(dead_code, unsafe_code, unused_imports, clippy::undocumented_unsafe_blocks)]
#[path = "../tests/gl/host.rs"]
mod host;

pub use backend::{Backend, GlEvent, GlToken};
pub use context::DrawnDesc;
pub use context::{Context, ContextDesc, ContextInfo, SpriteDesc, SpriteInfo, TextureInfo};
pub use error::{Error, ErrorKind, Result};
pub use gl::{GlInfo, GlState};
pub use handle::{Snapshot, Sprite, Texture, Ticket};
pub use placement::{Matrix, Pose};
pub use plan::{Pair, Query, Stats};
pub use query::{Contact, Filter, Move, PushOut, Ray, RayHit, Slide, SlideDesc, Surface, SweepHit};
pub use query::{Event, Hit, ViewDesc};
pub use rect::Rect;
pub use texture::{DrawInfo, GlTexture};
pub use texture::{Format, Pixels, Region, Sheet, TextureDesc, Turn};

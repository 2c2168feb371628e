//! Whatever runs a context's jobs, now or later.

mod headless;
mod link;
mod mailbox;
mod receipt;
mod render_thread;
mod runner;
mod worker;

pub use render_thread::{GlEvent, GlToken};
pub use runner::Backend;
pub(crate) use runner::{Flight, Runner};

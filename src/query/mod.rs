//! The questions that a context answers, one to a file.

mod draw;
mod events;
mod filter;
mod pairs;
mod shapes;
mod tickets;

pub use draw::DrawDesc;
pub use events::Event;
pub(crate) use events::EventQueue;
pub use filter::Filter;
pub use shapes::Hit;

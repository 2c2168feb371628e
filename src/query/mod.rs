//! The questions that a context answers, one to a file.

mod contact;
mod draw;
mod events;
mod filter;
mod motion;
mod pairs;
mod probe;
mod push_out;
mod ray;
mod shapes;
mod slide;
mod sweep;
mod tickets;

pub use contact::Contact;
pub use draw::ViewDesc;
pub use events::Event;
pub(crate) use events::EventQueue;
pub use filter::Filter;
pub(crate) use motion::Placed;
pub use push_out::PushOut;
pub use ray::{Ray, RayHit};
pub use shapes::Hit;
pub use slide::{Slide, SlideDesc, Surface};
pub use sweep::{Move, SweepHit};

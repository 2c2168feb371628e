//! The questions that a context answers, one to a file.

mod filter;
mod pairs;
mod tickets;

pub use filter::Filter;

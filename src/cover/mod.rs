//! Sets of pixels that can answer for a whole rectangle at once, so that large ones cost only their outlines.

mod area;
mod body;
mod stamp;
mod walk;

pub(crate) use area::Area;
pub(crate) use stamp::stamp;
pub(crate) use walk::{Cover, meet_within, walk};

//! The grid: boxes in, candidate pairs out. It knows no pixels.
//!
//! Cells are squares whose side is a power of two, and exist only where a box is. A box larger than a cell goes to a
//! coarser level, where cells are 4, 16 or more times as wide, so no box touches more than 2x2 cells. A box that moves
//! is filed again only if it crosses into another cell, and only when a query next needs it.

mod cells;
mod few;
mod filing;
mod overlaps;
mod pairs;
mod region;
mod roster;
mod sizing;

pub(crate) use filing::Grid;
pub(crate) use overlaps::{Overlap, Tagged};
pub(crate) use pairs::Scratch;

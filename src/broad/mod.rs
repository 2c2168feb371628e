//! The broad phase, a uniform grid: boxes in, candidate pairs out. It knows no pixels.
//!
//! Cells are squares whose side is a power of two, and exist only where a box is. A box larger than a cell goes to a
//! coarser level, where cells are 4, 16 or more times as wide, so no box touches more than 2x2 cells. A pair belongs to
//! one cell: at the finer of its two levels, the one that holds the corner of the overlap.
//!
//! Two things are put off until a query needs them: moving a box to other cells ([`index`]), and noting which cells
//! may hold a pair ([`awake`]). Both can be done through `&Grid`, so any number of threads can query at once.
//!
//! There are three searches: for all [`pairs`], for those of the boxes that have [`changed`], and of a [`region`].
//! Layers that are searched often between changes also get a [`compact`] grid of their own, which the [`cache`] keeps.

mod awake;
mod batch;
mod boxes;
mod cache;
mod cell_pairs;
mod cells;
mod changed;
mod coarser;
mod compact;
mod grid;
mod index;
mod log;
mod pairs;
mod proxy;
mod region;
mod sizing;
mod validate;

pub(crate) use awake::AwakeCell;
pub(crate) use batch::Visit;
pub(crate) use boxes::{Boxes, Direct, Listener, Update};
pub(crate) use changed::Changed;
pub(crate) use grid::Grid;
pub(crate) use pairs::Scratch;
pub(crate) use proxy::Proxy;
pub(crate) use region::GridView;

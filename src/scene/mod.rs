//! All that a snapshot holds: textures, sprites, bodies, tile maps and the history of events, with the grid.

mod bits;
mod bodies;
mod collider;
mod columns;
mod compaction;
mod compounds;
mod drawn;
mod edits;
mod footing;
mod history;
mod ignored;
mod ignoring;
mod intervals;
mod landmarks;
mod maps;
mod name;
mod pair_list;
mod placer;
mod reach;
mod records;
mod rollback;
#[cfg_attr(not(feature = "saving"), path = "no_saving.rs")]
pub(crate) mod saving;
mod sprites;
mod state;
mod textures;
mod tilemap;
mod trails;
mod transforms;
mod validate;

pub(crate) use bits::SpriteBits;
pub(crate) use collider::{Collider, Id};
pub(crate) use drawn::fill_box;
pub(crate) use footing::{Footing, Landmark};
pub(crate) use history::History;
pub(crate) use name::Name;
pub use name::Pair;
pub(crate) use pair_list::PairList;
pub(crate) use records::{Shape, SpriteData, TextureData};
pub(crate) use rollback::Snapshots;
pub(crate) use state::Scene;
pub(crate) use tilemap::{Cell, Lattice, TileMap, TileSource, checked_cells};
pub use tilemap::{EditedCell, Tile};
pub(crate) use trails::Trails;

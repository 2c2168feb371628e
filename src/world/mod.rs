//! The textures and sprites of a context, kept in step with the grid.

mod columns;
mod drawn;
mod edits;
mod history;
mod rollback;
mod sprites;
mod tag;
mod textures;
mod transforms;

use std::collections::BTreeSet;

use columns::Columns;
pub(crate) use drawn::fill_box;
pub(crate) use history::{History, Touch};
pub(crate) use sprites::SpriteData;
pub(crate) use tag::Tag;
pub(crate) use textures::TextureData;

use crate::error::Result;
use crate::grid::Grid;
use crate::handle::{Kind, Origin, Slots};

/// Everything that a query's answer depends on. Textures and sprites go by slot here: the caller checks handles.
pub(crate) struct World {
    pub textures: Slots<TextureData>,
    pub sprites: Slots<SpriteData>,
    /// Holds the boxes of the enabled sprites, under their slots.
    pub grid: Grid,
    /// One sprite's interest in the other is enough for a pair.
    pub one_sided: bool,
    /// The sprites whose pictures only the GPU has.
    pub gpu_sprites: BTreeSet<u32>,
    pub history: History,
    columns: Columns,
    /// The greatest [reach](crate::placement::Shape::reach) of any texture so far.
    pub reach: f32,
    /// Sprites ever inserted, and textures ever made. A restore takes neither back.
    inserted: u64,
    made: u64,
}

impl World {
    pub fn new(origin: Origin, cell_size: u32, one_sided: bool) -> Self {
        Self {
            textures: Slots::new(Kind::Texture, origin),
            sprites: Slots::new(Kind::Sprite, origin),
            grid: Grid::new(cell_size),
            one_sided,
            gpu_sprites: BTreeSet::new(),
            history: History::default(),
            columns: Columns::default(),
            reach: 0.0,
            inserted: 0,
            made: 0,
        }
    }

    /// A copy that shares the masks.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            textures: self.textures.try_clone()?,
            sprites: self.sprites.try_clone()?,
            grid: self.grid.try_clone()?,
            gpu_sprites: self.gpu_sprites.clone(),
            history: self.history.try_clone()?,
            columns: self.columns.try_clone()?,
            ..*self
        })
    }
}

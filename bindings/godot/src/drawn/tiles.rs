//! The tiles that a TileMapLayer draws.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use godot::classes::{TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use godot::sys::GdextBuild;

use super::picture::{Picture, signs};
use super::{Mask, Masks, Piece};
use crate::problem::Result;
use crate::watch::Watch;

const FLIP_H: i32 = TileSetAtlasSource::TRANSFORM_FLIP_H;
const FLIP_V: i32 = TileSetAtlasSource::TRANSFORM_FLIP_V;
const TRANSPOSE: i32 = TileSetAtlasSource::TRANSFORM_TRANSPOSE;

/// A layer's cells as they were last read.
pub struct Tiles {
    layer: Gd<TileMapLayer>,
    watch: Watch,
    /// `set_cell` emits no signal, so the layer's saved form is compared instead.
    saved: PackedByteArray,
    threshold: u8,
    mask_revision: u64,
    /// Ascending, and in the layer's coordinates.
    pub cells: Vec<(Vector2i, Piece)>,
}

impl Tiles {
    pub fn read(layer: Gd<TileMapLayer>, threshold: u8, masks: &mut Masks) -> Result<Self> {
        let mut cells = Vec::new();
        if let Some(set) = layer.get_tile_set().filter(|_| layer.is_enabled()) {
            let mut known = HashMap::new();
            for cell in layer.get_used_cells().iter_shared() {
                let source = layer.get_cell_source_id(cell);
                let (coords, alternative) = (layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell));
                let tile = match known.entry((source, coords, alternative)) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        let picture = picture(&set, source, coords, alternative)?;
                        *entry.insert(picture.map(|picture| masks.piece(&picture, threshold)).transpose()?)
                    }
                };
                let center = layer.map_to_local(cell);
                cells.extend(tile.map(|(mask, at): (Mask, Transform2D)| (cell, (mask, at.translated(center)))));
            }
        }
        cells.sort_unstable_by_key(|(cell, _)| (cell.x, cell.y));
        let (watch, saved) = (Watch::new(layer.clone().upcast()), layer.get_tile_map_data_as_array());
        Ok(Self { layer, watch, saved, threshold, mask_revision: masks.revision(), cells })
    }

    pub fn is_current(&self, layer: &Gd<TileMapLayer>, threshold: u8, masks: &Masks) -> bool {
        self.layer.instance_id_unchecked() == layer.instance_id()
            && (self.threshold, self.mask_revision) == (threshold, masks.revision())
            && !self.watch.take()
            && self.saved.as_slice() == layer.get_tile_map_data_as_array().as_slice()
    }
}

/// The first frame of a tile, around the centre of its cell. Scenes and missing tiles have none.
fn picture(set: &Gd<TileSet>, source: i32, coords: Vector2i, flagged: i32) -> Result<Option<Picture>> {
    let alternative = flagged & !(FLIP_H | FLIP_V | TRANSPOSE);
    let found = || {
        let atlas = set.has_source(source).then(|| set.get_source(source))??.try_cast::<TileSetAtlasSource>().ok()?;
        let exists = atlas.has_tile(coords) && atlas.has_alternative_tile(coords, alternative);
        let data = exists.then(|| atlas.get_tile_data(coords, alternative))??;
        Some((atlas.get_texture()?, atlas.get_tile_texture_region(coords).to_rect2(), data))
    };
    let Some((texture, region, data)) = found() else { return Ok(None) };
    let own = [data.get_transpose(), data.get_flip_h(), data.get_flip_v()];
    let cell = [TRANSPOSE, FLIP_H, FLIP_V].map(|flag| flagged & flag != 0);
    let shift = -data.get_texture_origin().to_vector2();
    // From 4.5 on, a cell's flags turn the finished tile. Before, they toggled the tile's own.
    let placed = if GdextBuild::since_api("4.5") {
        turn(cell) * turn(own).translated(shift)
    } else {
        turn([0, 1, 2].map(|flag| own[flag] != cell[flag])).translated(shift)
    };
    Picture::new(texture, region, placed.translated_local(-region.size / 2.0))
}

fn turn([transpose, flip_h, flip_v]: [bool; 3]) -> Transform2D {
    let swap = Transform2D::from_cols(Vector2::DOWN, Vector2::RIGHT, Vector2::ZERO);
    if transpose { swap } else { Transform2D::IDENTITY }.scaled(signs(flip_h, flip_v))
}

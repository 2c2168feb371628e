//! Changing a mask that others may share.

use std::sync::Arc;

use super::mask::parts;
use super::tile::words_of;
use super::{Beads, Mask, TILE_SHIFT, Tile};
use crate::error::{Result, try_arc};
use crate::rect::Bounds;

impl Mask {
    /// Does what [`Tile::rewrite`] does, over a region in the texture, and copies only the shared tiles that change.
    /// If it fails, no texel has changed.
    ///
    /// The mask's bounds never shrink, and grow only to the whole texture, so that sprites' boxes change at most once.
    pub fn edit(this: &mut Arc<Self>, region: Bounds, change: &dyn Fn(i32, i32, u64) -> u64) -> Result<Bounds> {
        let in_tile = |column: i32, row: i32| {
            let change = &change;
            move |x: i32, y: i32, word: u64| change((column << TILE_SHIFT) + x, (row << TILE_SHIFT) + y, word)
        };
        for (column, row, part) in parts(region) {
            let (tile, change) = (this.tile(column, row), in_tile(column, row));
            let flips = |(x, y, bits): (i32, i32, u64)| {
                let word = tile.map_or(0, |tile| tile.word(x, y));
                (change(x, y, word) ^ word) & bits != 0
            };
            if words_of(part).any(flips) {
                unshared(this, Self::try_clone)?.own_tile(column, row)?;
            }
        }
        // Whatever is still shared or missing does not change.
        let (Some(mask), mut changed) = (Arc::get_mut(this), Bounds::EMPTY) else { return Ok(Bounds::EMPTY) };
        for (column, row, part) in parts(region) {
            let index = mask.tile_index(column, row);
            if let Some(tile) = mask.tiles[index].as_mut().and_then(Arc::get_mut) {
                let flipped = tile.rewrite(part, in_tile(column, row));
                changed = changed.join(flipped.shifted(column << TILE_SHIFT, row << TILE_SHIFT));
            }
        }
        if mask.bounds.join(changed) != mask.bounds {
            mask.bounds = mask.whole();
        }
        mask.beads = Beads::new(mask);
        Ok(changed)
    }

    fn own_tile(&mut self, column: i32, row: i32) -> Result<()> {
        let (area, index) = (self.tile_area(column, row), self.tile_index(column, row));
        match &mut self.tiles[index] {
            Some(tile) => _ = unshared(tile, Tile::try_clone)?,
            none => *none = Some(try_arc(Tile::new(area.width() as usize, area.height() as usize)?)?),
        }
        Ok(())
    }
}

/// [`Arc::make_mut`] with a copy that may fail.
fn unshared<T>(shared: &mut Arc<T>, copy: impl FnOnce(&T) -> Result<T>) -> Result<&mut T> {
    if Arc::get_mut(shared).is_none() {
        *shared = try_arc(copy(shared)?)?;
    }
    Ok(Arc::get_mut(shared).expect("no one else has it"))
}

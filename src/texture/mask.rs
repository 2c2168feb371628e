//! The solid texels of a texture, in tiles that copies of it share.

use std::sync::Arc;

use super::Beads;
use super::tile::{TILE_SHIFT, Tile, span};
use crate::error::{Result, ensure, try_arc, try_copy, try_vec};
use crate::limits;
use crate::rect::Bounds;

const TILE: i32 = 1 << TILE_SHIFT;

#[derive(Clone)]
pub(crate) struct Mask {
    width: u32,
    height: u32,
    pub(super) bounds: Bounds,
    /// Row by row; `None` where a tile has never had a solid texel.
    pub(super) tiles: Vec<Option<Arc<Tile>>>,
    pub(super) beads: Beads,
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    let most = limits::TEXTURE_SIDE;
    ensure!(width > 0 && height > 0, InvalidArgument, "the texture is {width}x{height}; a side needs at least 1 texel");
    ensure!(width.max(height) <= most, Limit, "the texture is {width}x{height}; the limit is {most} texels a side");
    Ok(())
}

impl Mask {
    /// `fill(y, words)` sets the bits of row y's solid texels in zeroed words, with column 0 in bit 0 of the first.
    pub fn from_rows(width: u32, height: u32, mut fill: impl FnMut(usize, &mut [u64])) -> Result<Self> {
        Self::build(width, height, &mut fill)
    }

    fn build(width: u32, height: u32, fill: &mut dyn FnMut(usize, &mut [u64])) -> Result<Self> {
        check_size(width, height)?;
        let whole = Bounds::sized(width, height);
        let grid = whole.squares(TILE_SHIFT);
        let tiles = try_vec(None, grid.area() as usize)?;
        let mut mask = Self { width, height, bounds: Bounds::EMPTY, tiles, beads: Beads::NONE };
        let stride = width.div_ceil(64) as usize;
        let mut band = try_vec(0, stride * height.min(TILE as u32) as usize)?;
        for (index, (column, row)) in grid.points().enumerate() {
            let area = mask.tile_area(column, row);
            if column == 0 {
                band.fill(0);
                (area.y0..area.y1).zip(band.chunks_mut(stride)).for_each(|(y, words)| fill(y as usize, words));
            }
            let word = |x: i32, y: i32| band[y as usize * stride + (area.x0 + x) as usize / 64];
            let local = area.shifted(-area.x0, -area.y0);
            if (0..local.y1).any(|y| (0..local.x1).step_by(64).any(|x| word(x, y) & span(0, local.x1 - x) != 0)) {
                let mut tile = Tile::new(local.x1 as usize, local.y1 as usize)?;
                let solid = tile.rewrite(local, |x, y, _| word(x, y));
                mask.bounds = mask.bounds.join(solid.shifted(area.x0, area.y0));
                mask.tiles[index] = Some(try_arc(tile)?);
            }
        }
        Ok(Self { beads: Beads::new(&mask), ..mask })
    }

    /// A copy that shares the tiles.
    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { tiles: try_copy(&self.tiles)?, ..*self })
    }

    /// All its texels.
    pub fn whole(&self) -> Bounds {
        Bounds::sized(self.width, self.height)
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Bounds that hold every solid texel.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    pub fn beads(&self) -> &Beads {
        &self.beads
    }

    /// The texels of the tile in this column and row of tiles.
    pub fn tile_area(&self, column: i32, row: i32) -> Bounds {
        Bounds::new(0, 0, TILE, TILE).shifted(column * TILE, row * TILE).meet(self.whole())
    }

    #[inline]
    pub(super) fn tile_index(&self, column: i32, row: i32) -> usize {
        row as usize * self.width.div_ceil(TILE as u32) as usize + column as usize
    }

    /// The tile in this column and row of tiles, which must lie in the mask. `None` is empty.
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Option<&Tile> {
        self.tiles[self.tile_index(column, row)].as_deref()
    }

    /// The tile of a mask that has only one, as most have.
    #[inline]
    pub fn only_tile(&self) -> Option<&Tile> {
        if let [tile] = &self.tiles[..] { tile.as_deref() } else { None }
    }

    /// False outside the texture.
    #[inline]
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        let in_tile = |tile: &Tile| tile.is_solid((x % TILE) as usize, (y % TILE) as usize);
        self.bounds.contains(x, y) && self.tile(x / TILE, y / TILE).is_some_and(in_tile)
    }

    /// The 64 texels from (x, y) along its row, the first in bit 0. Those outside the texture are empty.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        let aligned = |x: i32| {
            let tile = self.whole().contains(x, y).then(|| self.tile(x / TILE, y / TILE)).flatten();
            tile.map_or(0, |tile| tile.word(x % TILE, y % TILE))
        };
        let (start, skip) = (x & !63, (x & 63) as u32);
        aligned(start) >> skip | aligned(start + 64).unbounded_shl(64 - skip)
    }
}

/// The column and row of each tile under a rectangle in a texture, and that tile's part of it, from its own corner.
pub(super) fn parts(texels: Bounds) -> impl Iterator<Item = (i32, i32, Bounds)> {
    let tiles = if texels.is_empty() { Bounds::EMPTY } else { texels.squares(TILE_SHIFT) };
    let part = move |column: i32, row: i32| texels.shifted(-column * TILE, -row * TILE);
    tiles.points().map(move |(column, row)| (column, row, part(column, row).meet(Bounds::new(0, 0, TILE, TILE))))
}

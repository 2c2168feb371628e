//! A tile map: its tile set and its cells, and the tiles that lie under a rectangle.

use std::sync::Arc;

use glam::IVec2;

use super::cells::{Cells, OwnMask};
use super::{Lattice, TileData};
use crate::base::{Bounds, Layers, Rect, Result, Slots, TryGrow, ensure, limits, make_mut, try_arc, try_copy};
use crate::mask::Mask;
use crate::rule::{Affine, Flips, Geometry, Matrix, Tiling};
use crate::scene::TextureData;

/// A cell that has been erased or filled, and so has its own texels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EditedCell {
    /// Of the cell.
    pub column: i32,
    /// Of the cell.
    pub row: i32,
    /// Where its texels lie among the map's, which count from the corner of cell (0, 0).
    pub texels: Rect,
}

/// Cloning one allocates nothing.
#[derive(Clone)]
pub(crate) struct TileMap {
    /// In the handles of its tiles.
    pub number: u32,
    pub lattice: Lattice,
    /// By number, so the first stands for an empty cell.
    pub tiles: Arc<Vec<TileData>>,
    pub(in crate::scene) cells: Arc<Cells>,
    /// The cells that have ever been set, to 0 too, and those between them.
    pub area: Bounds,
    /// From a cell's origin, the texels that the cell and any tile that the set has had can fill.
    pub(in crate::scene) reach: Bounds,
    /// Its own, which its tiles inherit.
    pub layers: Layers,
    /// All that any tile of its set has had for its own.
    pub(in crate::scene) tile_layers: u32,
    /// Of its pose.
    pub tiling: Option<Tiling>,
    /// The cells that the last erase or fill changed.
    pub(in crate::scene) last_edit: Arc<Vec<IVec2>>,
}

/// What a cell holds.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub at: IVec2,
    pub tile: &'a TileData,
    pub source: TileSource<'a>,
    pub flips: Flips,
    /// The map's texels that the source fills, once flipped.
    pub texels: Bounds,
}

#[derive(Clone, Copy)]
pub(crate) enum TileSource<'a> {
    /// A slot.
    Texture(u32),
    Own(&'a Arc<Mask>),
}

impl<'a> TileSource<'a> {
    #[inline(always)]
    pub fn mask(self, textures: &'a Slots<TextureData>) -> &'a Mask {
        match self {
            Self::Texture(slot) => textures[slot].picture.mask().expect("a tile's texture is not live"),
            Self::Own(mask) => mask,
        }
    }
}

impl TileMap {
    /// With no tiles, and all cells empty.
    pub fn new(number: u32, lattice: Lattice, layers: Layers) -> Result<Self> {
        let (tiles, cells) = (try_arc(try_copy(&[TileData::default()])?)?, try_arc(Cells::default())?);
        let (area, reach, last_edit) = (Bounds::EMPTY, lattice.cell_bounds(), try_arc(Vec::new())?);
        let map = Self { number, lattice, tiles, cells, area, reach, layers, tile_layers: 0, tiling: None, last_edit };
        map.check_reach(reach).map(|()| map)
    }

    /// The slot of each tile's texture.
    pub fn textures(&self) -> impl Iterator<Item = u32> {
        self.tiles.iter().filter_map(|tile| tile.texture)
    }

    /// The union of the layers that any of its cells may have.
    pub fn all_layers(&self) -> Layers {
        Layers { on: self.tile_layers | self.layers.on, ignores: self.layers.ignores }
    }

    /// The pixels that its tiles may cover under a pose.
    pub fn bounds_under(&self, tiling: Option<Tiling>) -> Bounds {
        tiling.map_or(Bounds::EMPTY, |tiling| tiling.pixels(self.texels()))
    }

    /// The texels that its cells may fill.
    pub fn texels(&self) -> Bounds {
        self.texels_of(self.area, self.reach).expect("the area was checked")
    }

    /// The pixels that the tiles of some cells of its area may cover, as it stands.
    pub fn pixels_of(&self, cells: Bounds) -> Bounds {
        let texels = self.texels_of(cells, self.reach).expect("the area was checked");
        self.tiling.map_or(Bounds::EMPTY, |tiling| tiling.pixels(texels))
    }

    /// Pixels that every tile whose box overlaps `pixels` reaches into, as it stands. A turned tile does not reach the
    /// corners of its box.
    #[inline]
    pub fn around_boxes(&self, pixels: Bounds) -> Bounds {
        let Some(tiling) = self.tiling.as_ref().filter(|tiling| tiling.is_turned()) else { return pixels };
        let tile = tiling.pixels(self.reach);
        let (width, height) = (tile.width() + 1, tile.height() + 1);
        pixels.swept(Bounds::new(-width, -height, width + 1, height + 1))
    }

    /// Refuses a pose under which the map would be past a limit.
    pub fn check_pose(&self, affine: &Affine) -> Result<()> {
        check_pose(affine, self.texels(), self.reach)
    }

    /// Replaces a tile, or adds one to the end of the set, and returns the one that was there. The map has this pose.
    pub fn set_tile(&mut self, number: usize, tile: TileData, pose: &Affine) -> Result<TileData> {
        let (count, most) = (self.tiles.len() - 1, limits::TILES);
        let is_known = (1..=count + 1).contains(&number);
        ensure!(is_known, InvalidArgument, "the tile is {number}; pass 1 to {count}, or {} to add one", count + 1);
        ensure!(number <= most, Limit, "a tile set holds at most {most} tiles");
        let reach = self.reach.join(tile.texels(Flips(0))).join(tile.texels(Flips(Flips::DIAGONAL)));
        if reach != self.reach {
            self.check_reach(reach)?;
            check_pose(pose, self.texels_of(self.area, reach)?, reach)?;
        }
        let tiles = make_mut(&mut self.tiles, |tiles| try_copy(tiles))?;
        tiles.try_resize(tiles.len().max(number + 1), TileData::default())?;
        (self.reach, self.tile_layers) = (reach, self.tile_layers | tile.layers.on);
        Ok(std::mem::replace(&mut tiles[number], tile))
    }

    /// Takes it to have once had cells in this area, and tiles of this reach and on these layers. It has this pose.
    #[cfg(feature = "saving")]
    pub fn widen(&mut self, area: Bounds, reach: Bounds, tile_layers: u32, pose: &Affine) -> Result<()> {
        let (area, reach) = (self.area.join(area), self.reach.join(reach));
        self.check_reach(reach)?;
        check_pose(pose, self.texels_of(area, reach)?, reach)?;
        (self.area, self.reach, self.tile_layers) = (area, reach, self.tile_layers | tile_layers);
        Ok(())
    }

    /// Gives a rectangle of cells their numbers, row by row, all or none. The map has this pose.
    pub fn set_cells(&mut self, cells: Rect, numbers: &[u32], pose: &Affine) -> Result<()> {
        let (cells, count) = (checked_cells(cells, numbers.len())?, self.tiles.len() - 1);
        let tile = |number: u32| (number & !Flips::ALL) as usize;
        if numbers.iter().fold(0, |greatest, &number| greatest.max(number & !Flips::ALL)) as usize > count {
            for ((column, row), tile) in cells.points().zip(numbers.iter().copied().map(tile)) {
                ensure!(
                    tile <= count,
                    InvalidArgument,
                    "cell ({column}, {row}) is tile {tile}, but the set has {count}; add that tile, or leave the cell 0"
                );
            }
        }
        let area = self.area.join(cells);
        if area != self.area {
            check_pose(pose, self.texels_of(area, self.reach)?, self.reach)?;
        }
        if !cells.is_empty() {
            make_mut(&mut self.cells, Cells::try_clone)?.set(cells, numbers)?;
        }
        self.area = area;
        Ok(())
    }

    /// Fills `numbers` with those of a rectangle of cells, row by row.
    pub fn read_cells(&self, cells: Rect, numbers: &mut [u32]) -> Result<()> {
        let cells = checked_cells(cells, numbers.len())?;
        numbers.fill(0);
        self.cells.for_each(cells, |at, number, _| {
            numbers[(at.y - cells.y0) as usize * cells.width() as usize + (at.x - cells.x0) as usize] = number;
            Ok(())
        })
    }

    /// The tile that a cell's number names, even if that has no texture, and what the cell holds.
    pub fn cell(&self, at: IVec2) -> (&TileData, Option<Cell<'_>>) {
        let (number, own) = self.cells.get(at);
        (&self.tiles[(number & !Flips::ALL) as usize], self.cell_of(at, number, own))
    }

    /// The matrix, in the map's frame, under which a loose sprite with a cell's texture would lie where its tile does.
    pub fn tile_matrix(&self, at: IVec2, pivot: [f32; 2]) -> Matrix {
        let (tile, flips) = (self.cell(at).0, Flips(self.cells.get(at).0 & Flips::ALL));
        flips.matrix(pivot, tile.texels(flips).moved(self.lattice.origin(at)))
    }

    /// Bounds around the cells that may fill some of these texels.
    #[inline]
    pub fn cells_under(&self, texels: Bounds) -> Bounds {
        if texels.is_empty() {
            Bounds::EMPTY
        } else {
            self.lattice.cells_at(texels.swept(self.reach.negated())).meet(self.area)
        }
    }

    /// False only if all these cells are empty.
    pub fn may_have_any(&self, cells: Bounds) -> bool {
        self.cells.may_have_any(cells)
    }

    /// Starts loading the cells under some pixels.
    #[inline]
    pub fn prefetch(&self, pixels: Bounds) {
        self.tiling.inspect(|tiling| self.cells.prefetch(self.cells_under(tiling.texels(pixels))));
    }

    /// Visits the cells that fill some of these texels, in no order.
    #[inline(always)]
    pub fn for_each<'a>(&'a self, texels: Bounds, mut visit: impl FnMut(Cell<'a>) -> Result<()>) -> Result<()> {
        self.cells.for_each(self.cells_under(texels), |at, number, own| {
            self.cell_of(at, number, own).filter(|cell| cell.texels.overlaps(texels)).map_or(Ok(()), &mut visit)
        })
    }

    /// Visits those of these cells that hold something, in no order.
    #[inline(always)]
    pub fn for_each_of<'a>(&'a self, cells: Bounds, mut visit: impl FnMut(Cell<'a>)) {
        let visit = |at, number, own| {
            self.cell_of(at, number, own).map(&mut visit);
            Ok(())
        };
        self.cells.for_each(cells, visit).expect("no visit fails");
    }

    /// Replaces `edited` by the cells that have their own texels, or those of them that the last edit changed.
    pub fn list_edited(&self, only_last: bool, edited: &mut Vec<EditedCell>) -> Result<()> {
        edited.clear();
        let mut add = |at: IVec2| match self.cell(at).1 {
            Some(Cell { source: TileSource::Own(_), texels, .. }) => {
                edited.try_push(EditedCell { column: at.x, row: at.y, texels: texels.into() })
            }
            _ => Ok(()),
        };
        if only_last {
            self.last_edit.iter().copied().try_for_each(&mut add)
        } else {
            self.cells.edited().try_for_each(add)
        }?;
        edited.sort_unstable_by_key(|cell| (cell.row, cell.column));
        Ok(())
    }

    /// Visits bounds around the texels that may differ in a copy with the same lattice and tiles.
    pub fn differences(&self, other: &Self, visit: &mut dyn FnMut(Bounds) -> Result<()>) -> Result<()> {
        if Arc::ptr_eq(&self.cells, &other.cells) {
            return Ok(());
        }
        self.cells.differences(&other.cells, &mut |at| {
            [self, other].iter().filter_map(|map| map.cell(at).1).try_for_each(|cell| visit(cell.texels))
        })
    }

    /// Panics unless each cell is in the area, has a tile of the set, and lies within the reach.
    pub fn validate(&self) {
        let validate = |at: IVec2, number: u32, own: Option<&OwnMask>| {
            assert!(self.area.contains(at.x, at.y), "cell {at} is outside the area");
            own.inspect(|own| own.mask.validate());
            let texels = self.cell_of(at, number, own).map_or(Bounds::EMPTY, |cell| cell.texels);
            assert_eq!(self.reach.join(texels.moved(-self.lattice.origin(at))), self.reach, "the reach of cell {at}");
            Ok(())
        };
        self.cells.for_each(Bounds::EVERYWHERE, validate).expect("it only asserts");
        let all = self.all_layers();
        assert!(self.tiles.iter().all(|tile| all.union(tile.layers_in(self.layers)) == all), "the layers of a map");
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn cell_of<'a>(&'a self, at: IVec2, number: u32, own: Option<&'a OwnMask>) -> Option<Cell<'a>> {
        let (tile, flips) = (&self.tiles[(number & !Flips::ALL) as usize], Flips(number & Flips::ALL));
        let (source, flips, texels) = match own {
            Some(OwnMask { mask, offset }) => (TileSource::Own(mask), Flips(0), mask.whole().moved(*offset)),
            None => (TileSource::Texture(tile.texture?), flips, tile.texels(flips)),
        };
        Some(Cell { at, tile, source, flips, texels: texels.moved(self.lattice.origin(at)) })
    }

    fn texels_of(&self, area: Bounds, reach: Bounds) -> Result<Bounds> {
        if area.is_empty() {
            return Ok(Bounds::EMPTY);
        }
        let ([low, high], most) = (self.lattice.origins(area), limits::WORLD);
        let farthest = low.abs().max(high.abs()).max_element();
        ensure!(farthest <= most.into(), Limit, "a cell is {farthest} texels from cell (0, 0); the limit is {most}");
        Ok(reach.swept(Bounds::new(low.x as i32, low.y as i32, high.x as i32 + 1, high.y as i32 + 1)))
    }

    fn check_reach(&self, reach: Bounds) -> Result<()> {
        let (width, height, side, most) = (reach.width(), reach.height(), limits::TILE_SIDE, limits::TILE_OVERLAP);
        let is_small = width.max(height) <= side;
        ensure!(is_small, Limit, "a cell and its tiles span {width}x{height} texels; the limit is {side} a side");
        let cells = self.lattice.cells_at(reach).area();
        ensure!(cells <= most, Limit, "a cell and its tiles lie over {cells} cells; the limit is {most}");
        Ok(())
    }
}

/// Refuses a rectangle of cells that is past the limit, or that does not have `len` cells.
pub(crate) fn checked_cells(Rect { x, y, width, height }: Rect, len: usize) -> Result<Bounds> {
    let (most, count) = (limits::CELL, u64::from(width) * u64::from(height));
    let fits = |start: i32, len: u32| start >= -most && i64::from(start) + i64::from(len) <= most.into();
    ensure!(
        fits(x, width) && fits(y, height),
        Limit,
        "the cells are {width}x{height} from ({x}, {y}); the limit is from -{most} to {}",
        most - 1
    );
    ensure!(count == len as u64, InvalidArgument, "there are {count} cells but {len} numbers; give one for each");
    Ok(Bounds::sized(width, height).shifted(x, y))
}

/// `texels` are those of the whole map, and `reach` those of one cell.
fn check_pose(affine: &Affine, texels: Bounds, reach: Bounds) -> Result<()> {
    let (scale, most) = (affine.linear.iter().fold(0.0, |most, entry| entry.abs().max(most)), limits::MAP_SCALE);
    ensure!(scale <= most, Limit, "the tile map's scale is {scale}; the limit is {most}");
    let [a, b, c, d] = affine.linear.map(|entry| entry as f32);
    let tile = Geometry::new([reach.width() as u32, reach.height() as u32], [0.0; 2], reach);
    tile.check(&Matrix { a, b, c, d, x: 0.0, y: 0.0 }.into())?;
    let Bounds { x0, y0, x1, y1 } =
        Tiling::new(affine).filter(|_| !texels.is_empty()).map_or(Bounds::EMPTY, |it| it.pixels(texels));
    let (farthest, world) = ((-x0).max(-y0).max(x1).max(y1), limits::WORLD);
    ensure!(
        farthest <= world,
        Limit,
        "the tile map reaches {farthest} or more; the limit is {world} pixels from the origin"
    );
    Ok(())
}

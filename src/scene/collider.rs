//! What covers pixels: a sprite with a texture, or one tile of a map. Queries find these, and name them by handle.

use glam::IVec2;

use super::tilemap::{Cell, TileMap};
use super::{Name, Scene, Shape, SpriteBits};
use crate::base::{Bounds, Layers, Result, Sprite, ensure, error, index_of, limits, prefetch};
use crate::broad::Proxy;
use crate::narrow::PlacedMask;
use crate::rule::{Affine, TexelMap, Tiling};

/// What a sprite's handle names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id {
    pub slot: u32,
    /// If it is a tile of the map in that slot.
    pub cell: Option<IVec2>,
}

impl From<u32> for Id {
    #[inline(always)]
    fn from(slot: u32) -> Self {
        Self { slot, cell: None }
    }
}

/// A sprite or a tile, in its place.
#[derive(Clone, Copy)]
pub(crate) struct Collider<'a> {
    pub id: Id,
    pub layers: Layers,
    pub is_sensor: bool,
    pub placed: PlacedMask<'a>,
}

impl Scene {
    /// What a handle that the host gave names. A tile's is valid for as long as its map is, whatever its cell holds.
    #[inline]
    pub fn id(&self, sprite: Sprite) -> Result<Id> {
        let Some((number, cell)) = sprite.tile() else { return self.sprites.find(sprite.0).map(Id::from) };
        let found = self.place_of_map(number);
        let stale =
            |_| error!(InvalidHandle, "sprite {:#x} is a tile of a map that is gone, or not of this context", sprite.0);
        found.map(|index| Id { slot: self.map_numbers[index].1, cell: Some(cell) }).map_err(stale)
    }

    /// The slot of a sprite that the host named, which may not be a tile.
    #[inline]
    pub fn slot(&self, sprite: Sprite) -> Result<u32> {
        let refusal =
            || error!(InvalidArgument, "sprite {:#x} is a tile; change its cell, its tile or its map", sprite.0);
        self.id(sprite).and_then(|id| if id.cell.is_none() { Ok(id.slot) } else { Err(refusal()) })
    }

    #[inline(always)]
    pub fn name(&self, id: impl Into<Id>) -> Name {
        let Id { slot, cell } = id.into();
        let (own, user_data) = self.columns.names[slot as usize];
        let sprite = cell.map_or(own, |cell| Sprite::of_tile(self.map(slot).expect("it has tiles").number, cell));
        Name { sprite, user_data, order: self.order(slot), slot, index: index_of(own.0) }
    }

    /// Its place in the order of results.
    #[inline]
    pub fn rank(&self, id: Id) -> (u64, i32, i32) {
        let cell = id.cell.unwrap_or_default();
        (self.order(id.slot), cell.y, cell.x)
    }

    /// [`Self::rank`] by a valid handle.
    pub fn rank_of(&self, sprite: Sprite) -> (u64, i32, i32) {
        self.rank(self.id(sprite).expect("the handle is valid"))
    }

    /// A sprite with a texture, as it stands. `None` if it can cover nothing, or only the GPU has its picture.
    #[inline]
    pub fn sprite_collider(&self, slot: u32) -> Option<Collider<'_>> {
        self.sprite_collider_at(slot, &self.affine(slot))
    }

    /// [`Self::sprite_collider`] of one that the grid has found, whose box says all about where an aligned one is.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn found_collider(&self, Proxy { slot, bounds, layers, data }: Proxy) -> Option<Collider<'_>> {
        let (bits, texture) = (SpriteBits(data), &self.textures[SpriteBits(data).texture()]);
        let map = if bits.is_aligned() {
            TexelMap::Shift((bounds.corner() - texture.geometry.solid.corner()).into())
        } else {
            texture.geometry.map(&self.affine(slot))
        };
        let placed = PlacedMask { mask: texture.picture.mask()?, bounds, map };
        Some(Collider { id: slot.into(), layers, is_sensor: bits.has(SpriteBits::SENSOR), placed })
    }

    /// Starts to fetch what [`Self::found_collider`] and [`Self::name`] will read.
    #[inline(always)]
    pub fn prefetch_found(&self, Proxy { slot, data, .. }: Proxy) {
        prefetch(&self.columns.transforms, if SpriteBits(data).is_aligned() { 0 } else { slot });
        prefetch(&self.columns.names, slot);
    }

    #[inline]
    pub fn sprite_collider_at(&self, slot: u32, affine: &Affine) -> Option<Collider<'_>> {
        let (bits, texture) = (self.bits(slot), &self.textures[self.bits(slot).texture()]);
        let placed = PlacedMask::new(texture.picture.mask()?, &texture.geometry, affine)?;
        Some(Collider {
            id: slot.into(),
            layers: self.grid.layers(slot),
            is_sensor: bits.has(SpriteBits::SENSOR),
            placed,
        })
    }

    /// A cell of the map in `slot`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn tile_collider<'a>(&'a self, slot: u32, map: &TileMap, tiling: &Tiling, cell: &Cell<'a>) -> Collider<'a> {
        let (id, mask) = (Id { slot, cell: Some(cell.at) }, cell.source.mask(&self.textures));
        let (layers, is_sensor) =
            (cell.tile.layers_in(map.layers), cell.tile.is_sensor | self.bits(slot).has(SpriteBits::SENSOR));
        let (bounds, map) = tiling.place(mask.bounds(), cell.flips, cell.texels);
        Collider { id, layers, is_sensor, placed: PlacedMask { mask, bounds, map } }
    }

    /// Visits, in no order, the tiles of the map in `slot` whose boxes overlap `region`.
    #[inline(always)]
    fn tiles<'a>(
        &'a self,
        slot: u32,
        tiling: Option<&Tiling>,
        region: Bounds,
        mut visit: impl FnMut(Collider<'a>, &Cell<'a>) -> Result<()>,
    ) -> Result<()> {
        let (Some(map), Some(tiling)) = (self.map(slot), tiling) else { return Ok(()) };
        map.for_each(tiling.texels(region), |cell| {
            let tile = self.tile_collider(slot, map, tiling, &cell);
            if tile.placed.bounds.overlaps(region) { visit(tile, &cell) } else { Ok(()) }
        })
    }

    /// [`Self::tiles`] as the map stands.
    #[inline(always)]
    pub fn standing_tiles<'a>(
        &'a self,
        slot: u32,
        region: Bounds,
        visit: impl FnMut(Collider<'a>, &Cell<'a>) -> Result<()>,
    ) -> Result<()> {
        self.tiles(slot, self.map(slot).and_then(|map| map.tiling.as_ref()), region, visit)
    }

    /// [`Self::tiles`] as if the map were neither moved, turned nor scaled, so that its texels are pixels.
    pub fn upright_tiles<'a>(
        &'a self,
        slot: u32,
        region: Bounds,
        mut visit: impl FnMut(Collider<'a>) -> Result<()>,
    ) -> Result<()> {
        self.tiles(slot, Some(&Tiling::upright()), region, |tile, _| visit(tile))
    }

    /// Visits, in no order, the standing tiles in some cells of the map in `slot`, each with its column and row.
    #[inline(always)]
    pub fn tiles_in_cells<'a>(&'a self, slot: u32, cells: Bounds, mut visit: impl FnMut(IVec2, Collider<'a>)) {
        if let Some(map @ TileMap { tiling: Some(tiling), .. }) = self.map(slot) {
            map.for_each_of(cells, |cell| visit(cell.at, self.tile_collider(slot, map, tiling, &cell)));
        }
    }

    /// Visits what a handle stands for: a sprite or a tile itself, a body's enabled parts, or a map's tiles in
    /// `region`. They are placed as if the [root](super::SpriteData::root) had the transform `at`.
    pub fn colliders<'a>(
        &'a self,
        Id { slot, cell }: Id,
        at: &Affine,
        region: Bounds,
        mut visit: impl FnMut(Collider<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut place = |slot: u32, affine: &Affine| self.sprite_collider_at(slot, affine).map_or(Ok(()), &mut visit);
        match (self.sprites[slot].shape, cell) {
            (Shape::Texture(_), _) if self.body_of(slot).is_none() => place(slot, at),
            (Shape::Texture(_), _) => place(slot, &at.compose(&self.local_affine(slot)).0),
            (Shape::Parts, _) => {
                self.enabled_parts(slot).try_for_each(|it| place(it, &at.compose(&self.local_affine(it)).0))
            }
            (Shape::Tiles(_), None) => {
                let (most, mut count) = (limits::MOVING_TILES, 0);
                self.tiles(slot, Tiling::new(at).as_ref(), region, |tile, _| {
                    count += 1;
                    ensure!(count <= most, Limit, "the query takes over {most} tiles as one shape, which is the limit");
                    visit(tile)
                })
            }
            (Shape::Tiles(index), Some(cell)) => {
                let (map, tiling) = (&self.maps[index], Tiling::new(at));
                let tile =
                    tiling.zip(map.cell(cell).1).map(|(tiling, cell)| self.tile_collider(slot, map, &tiling, &cell));
                tile.filter(|tile| !tile.placed.bounds.is_empty()).map_or(Ok(()), visit)
            }
        }
    }

    /// [`Self::colliders`] as they stand.
    pub fn standing_colliders<'a>(
        &'a self,
        id: Id,
        region: Bounds,
        visit: impl FnMut(Collider<'a>) -> Result<()>,
    ) -> Result<()> {
        self.colliders(id, &self.local_affine(self.root(id.slot)), region, visit)
    }

    /// The pixels that a handle's [colliders](Self::colliders) may cover, whether it is enabled or not.
    pub fn bounds(&self, id: impl Into<Id>) -> Bounds {
        let id @ Id { slot, cell } = id.into();
        match (self.sprites[slot].shape, cell) {
            (Shape::Texture(_), _) if self.bits(slot).is_enabled() => self.grid.bounds(slot),
            (Shape::Texture(_), _) => self.geometry(slot).bounds(&self.affine(slot)),
            (Shape::Parts, _) => self.enabled_parts(slot).fold(Bounds::EMPTY, |all, part| all.join(self.bounds(part))),
            (Shape::Tiles(index), None) => self.maps[index].bounds_under(self.maps[index].tiling),
            (Shape::Tiles(_), Some(_)) => self.standing_tile(id).map_or(Bounds::EMPTY, |(tile, _)| tile.placed.bounds),
        }
    }

    /// The pixels that the solid texels of a handle's colliders touch, also where they lie between the pixels' centres.
    pub fn touched(&self, id: Id) -> Bounds {
        match self.sprites[id.slot].shape {
            Shape::Texture(_) => self.geometry(id.slot).touched(&self.affine(id.slot)),
            Shape::Parts => {
                self.enabled_parts(id.slot).fold(Bounds::EMPTY, |all, part| all.join(self.touched(part.into())))
            }
            Shape::Tiles(_) => {
                Some(self.bounds(id)).filter(|it| !it.is_empty()).map_or(Bounds::EMPTY, |it| it.grown(1))
            }
        }
    }

    /// Whether a pair of these two passes their own layers, and neither has been told to ignore the other.
    #[inline]
    pub fn may_pair(&self, a: &Collider, b: &Collider) -> bool {
        self.pairing.allows(a.layers, b.layers) && !self.ignore_each_other(a.id.slot, b.id.slot)
    }

    /// `None` if the id is no tile's, or its cell is empty.
    pub fn standing_tile(&self, id: Id) -> Option<(Collider<'_>, Cell<'_>)> {
        let map = self.map(id.slot)?;
        let cell = map.cell(id.cell?).1?;
        Some((self.tile_collider(id.slot, map, map.tiling.as_ref()?, &cell), cell))
    }
}

//! Reading back what a scene holds.

use std::ffi::CStr;

use glam::IVec2;

use crate::backend::Backend;
use crate::base::{Rect, Result, Sprite, Texture, TryGrow, ensure};
use crate::mask::Mask;
use crate::rule::{Matrix, Pose, Transform};
use crate::scene::{Id, Scene, Shape};

/// A context as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextInfo {
    /// Sprites in it, disabled ones too.
    pub sprites: u32,
    /// Textures in it.
    pub textures: u32,
    /// The side of the finest cells in the last query, in pixels.
    pub cell_size: u32,
    /// What its next query for pairs will run on.
    pub backend: Backend,
    /// The CPU's instruction set: "portable", "avx2", "neon" or "simd128".
    pub kernel: &'static CStr,
}

/// A sprite as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteInfo {
    /// Its shape; 0 for a drawn sprite, a body, a tile map or an empty cell.
    pub texture: Texture,
    /// Its pose, unless it is a tile or was last placed by a matrix. A part's is in its body's frame.
    pub pose: Option<Pose>,
    /// Its matrix, or that of its pose.
    pub matrix: Matrix,
    /// A rectangle that holds every pixel that it covers.
    pub bounds: Rect,
    /// The host's own.
    pub user_data: u64,
    /// The layers that it is on.
    pub layers: u32,
    /// The layers that it has no interest in.
    pub ignores: u32,
    /// The least pixels that make a pair with it.
    pub min_pixels: u32,
    /// Whether queries find it, as long as its body is enabled too.
    pub enabled: bool,
    /// Whether it blocks nothing.
    pub sensor: bool,
    /// Whether it gives pairs for all that it met on its way.
    pub continuous: bool,
    /// What it is.
    pub kind: SpriteKind,
    /// The body that it is a part of, or the map that it is a tile of.
    pub body: Option<Sprite>,
    /// A tile's column and row.
    pub cell: Option<IVec2>,
    /// Its matrix composed with its body's.
    pub world_matrix: Matrix,
}

/// What a sprite's handle names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpriteKind {
    /// One with a picture, loose or a part.
    Sprite,
    /// One that carries parts.
    Body,
    /// A body whose parts are addressed by cell.
    Tilemap,
    /// A cell of a tile map.
    Tile,
}

/// A texture as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureInfo {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// In texels from the corner of row 0, column 0.
    pub pivot: [f32; 2],
    /// The least alpha that is solid.
    pub alpha_threshold: u8,
    /// A rectangle that holds every solid texel: the least such, until the texture is edited.
    pub solid: Rect,
    /// Sprites, and tiles of tile sets, that use it.
    pub sprites: u32,
    /// Only the GPU has its texels.
    pub is_live: bool,
}

pub(crate) fn context_info(scene: &Scene, backend: Backend) -> ContextInfo {
    let (sprites, textures) = (scene.sprites.len() as u32, scene.own_textures() as u32);
    ContextInfo { sprites, textures, cell_size: scene.grid.cell_size(), backend, kernel: scene.kernel.name() }
}

pub(crate) fn sprite_info(scene: &Scene, sprite: Sprite) -> Result<SpriteInfo> {
    let id @ Id { slot, cell } = scene.id(sprite)?;
    let (data, map) = (&scene.sprites[slot], scene.map(slot));
    let (mut texture, mut sensor) = (data.texture().filter(|_| !scene.is_drawn(slot)), data.is_sensor);
    let mut layers = scene.layers(slot);
    let (mut transform, mut body) = (scene.transform(slot), scene.body_of(slot));
    if let Some((map, cell)) = map.zip(cell) {
        let tile = map.cell(cell).0;
        let pivot = tile.texture.map_or([0.0; 2], |texture| scene.textures[texture].geometry.pivot);
        (texture, sensor, layers) = (tile.texture, sensor | tile.is_sensor, tile.layers_in(layers));
        (transform, body) = (map.tile_matrix(cell, pivot).into(), Some(slot));
    }
    let (pose, matrix) = match transform {
        Transform::Pose(pose) => (Some(pose), pose.into()),
        Transform::Matrix(matrix) => (None, matrix),
    };
    Ok(SpriteInfo {
        texture: Texture(texture.map_or(0, |texture| scene.textures.handle(texture))),
        pose,
        matrix,
        bounds: scene.bounds(id).into(),
        user_data: scene.name(slot).user_data,
        layers: layers.on,
        ignores: layers.ignores,
        min_pixels: data.min_pixels,
        enabled: data.is_enabled,
        sensor,
        continuous: data.is_continuous,
        kind: match data.shape {
            Shape::Texture(_) => SpriteKind::Sprite,
            Shape::Parts => SpriteKind::Body,
            Shape::Tiles(_) => cell.map_or(SpriteKind::Tilemap, |_| SpriteKind::Tile),
        },
        body: body.map(|body| scene.name(body).sprite),
        cell,
        world_matrix: body.map_or(matrix, |body| scene.local_affine(body).compose(&transform.affine()).1),
    })
}

/// Replaces `parts` by those of a body, in the order of their insertion.
pub(crate) fn parts(scene: &Scene, body: Sprite, parts: &mut Vec<Sprite>) -> Result<()> {
    let slot = scene.slot(body)?;
    scene.check_is_body(slot).and_then(|()| list_in_order(scene, scene.parts(slot), parts))
}

/// Replaces `ignored` by the sprites that one has been told to ignore, in the order of their insertion.
pub(crate) fn ignored(scene: &Scene, sprite: Sprite, ignored: &mut Vec<Sprite>) -> Result<()> {
    list_in_order(scene, scene.ignored_by(scene.slot(sprite)?), ignored)
}

fn list_in_order(scene: &Scene, mut slots: impl Iterator<Item = u32>, sprites: &mut Vec<Sprite>) -> Result<()> {
    sprites.clear();
    slots.try_for_each(|slot| sprites.try_push(scene.name(slot).sprite))?;
    sprites.sort_unstable_by_key(|sprite| scene.order(scene.sprites.slot_of(sprite.0)));
    Ok(())
}

pub(crate) fn texture_info(scene: &Scene, texture: Texture) -> Result<TextureInfo> {
    let data = &scene.textures[scene.usable_texture(texture)?];
    let [width, height] = data.picture.size();
    Ok(TextureInfo {
        width,
        height,
        pivot: data.geometry.pivot,
        alpha_threshold: data.alpha_threshold,
        solid: data.geometry.solid.into(),
        sprites: data.users,
        is_live: data.picture.mask().is_none(),
    })
}

/// Replaces `sprites` by all of them, in the order of their insertion.
pub(crate) fn sprites(scene: &Scene, sprites: &mut Vec<Sprite>) -> Result<()> {
    list_in_order(scene, scene.sprites.iter().map(|(slot, _)| slot), sprites)
}

/// Replaces `textures` by all that the host made, in that order.
pub(crate) fn textures(scene: &Scene, textures: &mut Vec<Texture>) -> Result<()> {
    textures.clear();
    let mut own = scene.textures.iter().filter(|&(slot, _)| scene.drawn_picture(slot).is_none());
    own.try_for_each(|(slot, _)| textures.try_push(Texture(scene.textures.handle(slot))))?;
    textures.sort_unstable_by_key(|texture| scene.textures[scene.textures.slot_of(texture.0)].order);
    Ok(())
}

pub(crate) fn sprite_serial(scene: &Scene, sprite: Sprite) -> Result<u64> {
    Ok(scene.serial(scene.id(sprite)?.slot))
}

pub(crate) fn sprite_order(scene: &Scene, sprite: Sprite) -> Result<u64> {
    Ok(scene.order(scene.id(sprite)?.slot))
}

pub(crate) fn texture_serial(scene: &Scene, texture: Texture) -> Result<u64> {
    Ok(scene.textures[scene.usable_texture(texture)?].serial)
}

pub(crate) fn texture_order(scene: &Scene, texture: Texture) -> Result<u64> {
    Ok(scene.textures[scene.usable_texture(texture)?].order)
}

pub(crate) fn is_touching(scene: &Scene, sprite: Sprite) -> Result<bool> {
    let (Id { slot, cell }, history) = (scene.id(sprite)?, &scene.history);
    // Events by body name no parts, so then a part touches whenever its body does.
    let slot = if history.is_by_body { scene.root(slot) } else { slot };
    let is_named = std::iter::once(slot).chain(scene.parts(slot)).any(|slot| history.is_touching(scene.name(slot)));
    Ok(is_named && (cell.is_none() || history.is_by_body || history.has(sprite)))
}

/// Writes 255 for each solid texel of a region and 0 for each other, row by row.
pub(crate) fn read_texels(scene: &Scene, texture: Texture, region: Option<Rect>, alpha: &mut [u8]) -> Result<()> {
    read_mask(scene.mask(scene.usable_texture(texture)?)?, region, alpha)
}

pub(super) fn read_mask(mask: &Mask, region: Option<Rect>, alpha: &mut [u8]) -> Result<()> {
    let region = region.map_or(Ok(mask.whole()), |region| mask.inside(region, "the region"))?;
    let (needed, given) = (region.area() as usize, alpha.len());
    ensure!(given >= needed, InvalidArgument, "the texels take {needed} bytes, but there is room for {given}");
    for (y, row) in (region.y0..).zip(alpha[..needed].chunks_mut(region.width().max(1) as usize)) {
        for (x, bytes) in (region.x0..).step_by(64).zip(row.chunks_mut(64)) {
            let word = mask.word(x, y);
            (0..).zip(bytes).for_each(|(bit, byte)| *byte = if word >> bit & 1 == 1 { 255 } else { 0 });
        }
    }
    Ok(())
}

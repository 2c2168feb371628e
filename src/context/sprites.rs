//! Inserting, changing, reading and removing sprites. A call that takes slices changes all of them or none.

use super::Context;
use crate::error::{Result, ensure};
use crate::handle::{Sprite, Texture, slot_of};
use crate::layers::Layers;
use crate::placement::{self, Matrix, Pose, Transform};
use crate::rect::Rect;
use crate::world::SpriteData;

/// A new sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteDesc {
    /// Its shape.
    pub texture: Texture,
    /// Where it is. The default is at the origin, neither turned nor scaled.
    pub pose: Pose,
    /// The host's own, which comes back with every result.
    pub user_data: u64,
    /// The layers that it is on. The default is bit 0.
    pub layers: u32,
    /// The layers that it has no interest in. The default is none.
    pub ignores: u32,
    /// A pair with it must share at least this many pixels. 0 and 1 are the same.
    pub min_pixels: u32,
    /// A disabled sprite is found by no query, and costs none anything.
    pub enabled: bool,
}

impl SpriteDesc {
    /// An enabled sprite at the origin.
    pub fn new(texture: Texture) -> Self {
        Self { texture, pose: Pose::default(), user_data: 0, layers: 1, ignores: 0, min_pixels: 0, enabled: true }
    }

    /// Sets the position.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.pose(Pose { x, y, ..self.pose })
    }

    /// Sets the whole pose.
    pub fn pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Sets the host's own number.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Sets the layers that it is on.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it has no interest in.
    pub fn ignores(self, ignores: u32) -> Self {
        Self { ignores, ..self }
    }

    /// Sets the least pixels that make a pair.
    pub fn min_pixels(self, min_pixels: u32) -> Self {
        Self { min_pixels, ..self }
    }

    /// Sets whether queries find it.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

/// A sprite as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteInfo {
    /// Its shape; 0 for a drawn sprite.
    pub texture: Texture,
    /// Its pose, unless it was last placed by a matrix.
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
    /// Whether queries find it.
    pub enabled: bool,
}

impl Context {
    /// Adds a sprite, which comes after all others in the order of results.
    pub fn insert(&mut self, desc: &SpriteDesc) -> Result<Sprite> {
        let mut sprite = [Sprite::default()];
        self.insert_many(desc, &[desc.pose], None, &mut sprite)?;
        Ok(sprite[0])
    }

    /// Adds a sprite like `desc` at each pose, with its own user data if that is given, and fills `sprites`.
    pub fn insert_many(
        &mut self,
        desc: &SpriteDesc,
        poses: &[Pose],
        user_data: Option<&[u64]>,
        sprites: &mut [Sprite],
    ) -> Result<()> {
        same_length(sprites.len(), poses.len(), "poses")?;
        same_length(sprites.len(), user_data.map_or(sprites.len(), <[u64]>::len), "user data")?;
        let texture = self.world.usable_texture(desc.texture)?;
        self.world.reserve_sprites(poses.len())?;
        let shape = self.world.textures[texture].shape;
        check_each(poses.iter(), |&pose| placement::bounds(&shape, &pose.into()))?;
        for (i, sprite) in sprites.iter_mut().enumerate() {
            let data = SpriteData {
                texture,
                order: 0,
                layers: Layers { on: desc.layers, ignores: desc.ignores },
                min_pixels: desc.min_pixels,
                is_enabled: desc.enabled,
            };
            let user_data = user_data.map_or(desc.user_data, |each| each[i]);
            *sprite = self.world.add_sprite(data, user_data, poses[i].into())?;
        }
        Ok(())
    }

    /// Removes a sprite. Its handle is an error from here on.
    pub fn remove(&mut self, sprite: Sprite) -> Result<()> {
        self.world.remove_sprite(self.slot(sprite)?);
        Ok(())
    }

    /// Removes sprites, of which none may be given twice.
    pub fn remove_many(&mut self, sprites: &[Sprite]) -> Result<()> {
        check_each(sprites.iter(), |&sprite| self.slot(sprite))?;
        self.planner.check_distinct(&self.world, sprites)?;
        sprites.iter().for_each(|sprite| self.world.remove_sprite(slot_of(sprite.0)));
        Ok(())
    }

    /// Moves a sprite, and leaves its angle and scale, or the rest of its matrix.
    pub fn set_position(&mut self, sprite: Sprite, x: f32, y: f32) -> Result<()> {
        let transform = self.world.transform(self.slot(sprite)?);
        self.set_transforms(&[sprite], &[transform.moved_to([x, y])], "positions")
    }

    /// Places a sprite.
    pub fn set_pose(&mut self, sprite: Sprite, pose: Pose) -> Result<()> {
        self.set_poses(&[sprite], &[pose])
    }

    /// Places each sprite at its pose.
    pub fn set_poses(&mut self, sprites: &[Sprite], poses: &[Pose]) -> Result<()> {
        self.set_transforms(sprites, poses, "poses")
    }

    /// Places a sprite by a matrix, in place of a pose.
    pub fn set_matrix(&mut self, sprite: Sprite, matrix: Matrix) -> Result<()> {
        self.set_matrices(&[sprite], &[matrix])
    }

    /// Places each sprite by its matrix.
    pub fn set_matrices(&mut self, sprites: &[Sprite], matrices: &[Matrix]) -> Result<()> {
        self.set_transforms(sprites, matrices, "matrices")
    }

    /// Gives a sprite another texture, as for a frame of animation.
    pub fn set_texture(&mut self, sprite: Sprite, texture: Texture) -> Result<()> {
        self.set_textures(&[sprite], &[texture])
    }

    /// Gives each sprite its texture.
    pub fn set_textures(&mut self, sprites: &[Sprite], textures: &[Texture]) -> Result<()> {
        same_length(sprites.len(), textures.len(), "textures")?;
        self.world.check_none_drawn(sprites)?;
        let world = &mut self.world;
        check_each(sprites.iter().zip(textures), |(sprite, texture)| {
            let (sprite, texture) = (world.sprites.find(sprite.0)?, world.usable_texture(*texture)?);
            placement::bounds(&world.textures[texture].shape, &world.transform(sprite))
        })?;
        for (sprite, texture) in sprites.iter().zip(textures) {
            world.set_texture(slot_of(sprite.0), slot_of(texture.0));
        }
        Ok(())
    }

    /// Sets the layers that a sprite is on, which may be none, and those that it has no interest in.
    pub fn set_layers(&mut self, sprite: Sprite, layers: u32, ignores: u32) -> Result<()> {
        self.world.set_layers(self.slot(sprite)?, Layers { on: layers, ignores });
        Ok(())
    }

    /// Takes a sprite out of all queries, or puts it back with its place in the order of results.
    pub fn set_enabled(&mut self, sprite: Sprite, enabled: bool) -> Result<()> {
        self.world.set_enabled(self.slot(sprite)?, enabled);
        Ok(())
    }

    /// Sets the least pixels that make a pair with a sprite. A pair needs the most of its sprites' and its query's.
    pub fn set_min_pixels(&mut self, sprite: Sprite, min_pixels: u32) -> Result<()> {
        self.world.set_min_pixels(self.slot(sprite)?, min_pixels);
        Ok(())
    }

    /// Sets the number that comes back with a sprite in every result.
    pub fn set_user_data(&mut self, sprite: Sprite, user_data: u64) -> Result<()> {
        self.world.set_user_data(self.slot(sprite)?, user_data);
        Ok(())
    }

    /// Reads back all that was set.
    pub fn sprite_info(&self, sprite: Sprite) -> Result<SpriteInfo> {
        let slot = self.slot(sprite)?;
        let data = &self.world.sprites[slot];
        let (pose, matrix) = match self.world.transform(slot) {
            Transform::Pose(pose) => (Some(pose), pose.into()),
            Transform::Matrix(matrix) => (None, matrix),
        };
        Ok(SpriteInfo {
            texture: Texture(if self.world.is_drawn(slot) { 0 } else { self.world.textures.handle(data.texture) }),
            pose,
            matrix,
            bounds: self.world.bounds(slot).into(),
            user_data: self.world.name(slot).1,
            layers: data.layers.on,
            ignores: data.layers.ignores,
            min_pixels: data.min_pixels,
            enabled: data.is_enabled,
        })
    }

    #[inline]
    pub(crate) fn slot(&self, sprite: Sprite) -> Result<u32> {
        self.world.sprites.find(sprite.0)
    }

    fn set_transforms<T: Copy + Into<Transform>>(&mut self, sprites: &[Sprite], each: &[T], name: &str) -> Result<()> {
        same_length(sprites.len(), each.len(), name)?;
        self.world.check_none_drawn(sprites)?;
        let world = &mut self.world;
        let is_ordinary = |(sprite, &transform): (&Sprite, &T)| {
            world.sprites.is_live(sprite.0) && placement::is_surely_allowed(world.reach, &transform.into())
        };
        if !sprites.iter().zip(each).all(is_ordinary) {
            check_each(sprites.iter().zip(each), |(sprite, &transform)| {
                placement::bounds(world.shape(world.sprites.find(sprite.0)?), &transform.into())
            })?;
        }
        world.set_transforms(sprites, each);
        Ok(())
    }
}

/// Names the first item that is refused.
#[inline(always)]
fn check_each<T, U>(items: impl ExactSizeIterator<Item = T>, check: impl Fn(T) -> Result<U>) -> Result<()> {
    let count = items.len();
    items.enumerate().try_for_each(|(index, item)| check(item).map(drop).map_err(|error| error.at(index, count)))
}

pub(crate) fn same_length(sprites: usize, others: usize, name: &str) -> Result<()> {
    ensure!(sprites == others, InvalidArgument, "there are {sprites} sprites but {others} {name}; give one for each");
    Ok(())
}

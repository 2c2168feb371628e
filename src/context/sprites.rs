//! Inserting, changing, reading and removing sprites. A call that takes slices changes all of them or none.

use glam::Vec2;

use super::{Context, SpriteDesc};
use crate::base::{Layers, Result, Sprite, Texture, check_each, ensure, error, same_length};
use crate::query::{SpriteInfo, info};
use crate::rule::{Matrix, Pose};
use crate::scene::{Scene, Shape, SpriteData};

impl Context {
    /// Adds a sprite, which comes after all others in the order of results.
    ///
    /// ```
    /// # use hitmask::{*, glam::*};
    /// # let mut context = Context::default();
    /// # let square = context.texture_from_rect(10, 10, &TextureDesc::default())?;
    /// let shot = context.insert(&SpriteDesc::new(square).at(3.0, 4.0).layers(2).ignores(2).user_data(7))?;
    /// assert_eq!(context.sprite_info(shot)?.bounds, Rect::new(3, 4, 10, 10));
    /// context.remove(shot)?;
    /// assert_eq!(context.sprite_info(shot).unwrap_err().kind(), ErrorKind::InvalidHandle);
    /// # Ok::<(), Error>(())
    /// ```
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
        let texture = self.scene.usable_texture(desc.texture)?;
        self.scene.reserve_sprites(poses.len())?;
        let (scene, body) = (&self.scene, desc.body.map(|body| self.scene.slot(body)).transpose()?);
        body.map_or(Ok(()), |body| scene.check_is_body(body))?;
        check_each(poses.iter(), |&pose| scene.check_placement(&scene.textures[texture].geometry, &pose.into(), body))?;
        let data = SpriteData::new(Shape::Texture(texture), desc.min_pixels, desc.enabled, desc.sensor);
        let data = data.continuous(desc.continuous);
        if desc.continuous {
            self.scene.reserve_trails()?;
        }
        let layers = Layers { on: desc.layers, ignores: desc.ignores };
        for (i, sprite) in sprites.iter_mut().enumerate() {
            let user_data = user_data.map_or(desc.user_data, |each| each[i]);
            let slot = self.scene.add_sprite(data, body, layers, user_data, poses[i].into())?;
            *sprite = self.scene.name(slot).sprite;
        }
        Ok(())
    }

    /// Removes a sprite, or a body and its parts. Its handle is an error from here on.
    pub fn remove(&mut self, sprite: Sprite) -> Result<()> {
        self.scene.remove_sprite(self.scene.slot(sprite)?).map(|()| self.scene.trim_after_removal())
    }

    /// Removes sprites, of which none may be given twice.
    pub fn remove_many(&mut self, sprites: &[Sprite]) -> Result<()> {
        check_each(sprites.iter(), |&sprite| self.scene.slot(sprite))?;
        let Self { scene, given, .. } = self;
        given.reserve(scene.sprites.extent())?;
        let slots = sprites.iter().map(|sprite| scene.sprites.slot_of(sprite.0));
        let twice = slots.clone().find(|&slot| !given.insert(slot));
        slots.for_each(|slot| given.remove(slot));
        if let Some(handle) = twice.map(|slot| scene.sprites.handle(slot)) {
            return Err(error!(InvalidArgument, "sprite {handle:#x} is given twice; give each once"));
        }
        sprites.iter().try_for_each(|sprite| scene.will_remove(scene.sprites.slot_of(sprite.0)))?;
        // A part may have gone with its body.
        sprites.iter().try_for_each(|it| scene.sprites.slot(it.0).map_or(Ok(()), |slot| scene.remove_sprite(slot)))?;
        scene.trim_after_removal();
        Ok(())
    }

    /// Moves a sprite, and leaves its angle and scale, or the rest of its matrix.
    pub fn set_position(&mut self, sprite: Sprite, x: f32, y: f32) -> Result<()> {
        let transform = self.scene.transform(self.scene.slot(sprite)?);
        self.scene
            .set_transforms(&[sprite], &[transform.moved_to([x, y])], self.work.pairs.workers())
            .map(|()| self.scene.trim())
    }

    /// Places a sprite.
    pub fn set_pose(&mut self, sprite: Sprite, pose: Pose) -> Result<()> {
        self.set_poses(&[sprite], &[pose])
    }

    /// Places each sprite at its pose.
    ///
    /// ```
    /// # use hitmask::{*, glam::*};
    /// # let mut context = Context::default();
    /// # let square = context.texture_from_rect(10, 10, &TextureDesc::default())?;
    /// let [a, b] = [0.0, 0.0].map(|x| context.insert(&SpriteDesc::new(square).at(x, 0.0)).unwrap());
    /// context.set_poses(&[a, b], &[vec2(20.0, 0.0).into(), Pose::at(0.0, 0.0).scale(-2.0, 1.0)])?;
    /// assert_eq!(context.sprite_info(b)?.bounds, Rect::new(-20, 0, 20, 10));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_poses(&mut self, sprites: &[Sprite], poses: &[Pose]) -> Result<()> {
        same_length(sprites.len(), poses.len(), "poses")?;
        self.scene.set_transforms(sprites, poses, self.work.pairs.workers()).map(|()| self.scene.trim())
    }

    /// Places a sprite by a matrix, in place of a pose.
    ///
    /// ```
    /// # use hitmask::{*, glam::*};
    /// # let mut context = Context::default();
    /// # let square = context.texture_from_rect(10, 10, &TextureDesc::default())?;
    /// let sprite = context.insert(&SpriteDesc::new(square))?;
    /// let skew = Affine2::from_cols(Vec2::X, vec2(0.5, 1.0), vec2(30.0, 40.0));
    /// context.set_matrix(sprite, skew.into())?;
    /// assert_eq!(Affine2::from(context.sprite_info(sprite)?.matrix), skew);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_matrix(&mut self, sprite: Sprite, matrix: Matrix) -> Result<()> {
        self.set_matrices(&[sprite], &[matrix])
    }

    /// Places each sprite by its matrix.
    pub fn set_matrices(&mut self, sprites: &[Sprite], matrices: &[Matrix]) -> Result<()> {
        same_length(sprites.len(), matrices.len(), "matrices")?;
        self.scene.set_transforms(sprites, matrices, self.work.pairs.workers()).map(|()| self.scene.trim())
    }

    /// Gives a sprite another texture, as for a frame of animation.
    pub fn set_texture(&mut self, sprite: Sprite, texture: Texture) -> Result<()> {
        self.set_textures(&[sprite], &[texture])
    }

    /// Gives each sprite its texture.
    pub fn set_textures(&mut self, sprites: &[Sprite], textures: &[Texture]) -> Result<()> {
        same_length(sprites.len(), textures.len(), "textures")?;
        self.scene.check_none_drawn(sprites)?;
        let scene = &mut self.scene;
        check_each(sprites.iter().zip(textures), |(&sprite, &texture)| {
            let (slot, texture) = (scene.slot(sprite)?, scene.usable_texture(texture)?);
            let has_texture = scene.sprites[slot].texture().is_some();
            ensure!(
                has_texture,
                InvalidArgument,
                "sprite {:#x} is a body or a tile map; give its parts textures",
                sprite.0
            );
            scene.check_placement(&scene.textures[texture].geometry, &scene.transform(slot), scene.body_of(slot))
        })?;
        let slots = |scene: &Scene, (sprite, texture): (&Sprite, &Texture)| {
            (scene.sprites.slot_of(sprite.0), scene.textures.slot_of(texture.0))
        };
        for each in sprites.iter().zip(textures) {
            let (slot, texture) = slots(scene, each);
            if scene.sprites[slot].texture() != Some(texture) {
                scene.will_change(slot)?;
            }
        }
        sprites.iter().zip(textures).try_for_each(|each| {
            let (slot, texture) = slots(scene, each);
            scene.set_texture(slot, texture)
        })
    }

    /// Sets the layers that a sprite is on, which may be none, and those that it has no interest in. For a body it
    /// sets those of the parts that it has now.
    pub fn set_layers(&mut self, sprite: Sprite, layers: u32, ignores: u32) -> Result<()> {
        self.scene.set_layers(self.scene.slot(sprite)?, Layers { on: layers, ignores })
    }

    /// Takes a sprite out of all queries, or puts it back with its place in the order of results.
    pub fn set_enabled(&mut self, sprite: Sprite, enabled: bool) -> Result<()> {
        self.scene.set_enabled(self.scene.slot(sprite)?, enabled)
    }

    /// Sets the least pixels that make a pair with a sprite. A pair needs the most of its sprites' and its query's.
    pub fn set_min_pixels(&mut self, sprite: Sprite, min_pixels: u32) -> Result<()> {
        self.scene.set_options(self.scene.slot(sprite)?, |data| data.min_pixels = min_pixels)
    }

    /// Sets whether a sprite blocks nothing. For a body it sets that of the parts that it has now.
    pub fn set_sensor(&mut self, sprite: Sprite, sensor: bool) -> Result<()> {
        self.scene.set_options(self.scene.slot(sprite)?, |data| data.is_sensor = sensor)
    }

    /// Sets whether a sprite gives pairs and events for all that it met on its way, and not only for what it touches
    /// where it stands. For a body it sets that of the parts that it has now.
    ///
    /// The way is the straight line from where it was at the last query for pairs. Further queries see the same way
    /// until any sprite is moved.
    ///
    /// ```
    /// # use hitmask::{*, glam::*};
    /// # let mut context = Context::default();
    /// # let square = context.texture_from_rect(10, 10, &TextureDesc::default())?;
    /// let [shot, wall] = [0.0, 50.0].map(|x| context.insert(&SpriteDesc::new(square).at(x, 0.0)).unwrap());
    /// let mut pairs = Vec::new();
    /// context.set_continuous(shot, true)?;
    /// context.set_position(shot, 100.0, 0.0)?;
    /// context.collide_all(&Query::default(), &mut pairs)?;
    /// assert_eq!((pairs[0].a, pairs[0].b), (shot, wall));
    /// context.teleport(shot, Vec2::ZERO)?;
    /// context.collide_all(&Query::default(), &mut pairs)?;
    /// assert!(pairs.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_continuous(&mut self, sprite: Sprite, continuous: bool) -> Result<()> {
        self.scene.set_continuous(self.scene.slot(sprite)?, continuous)
    }

    /// [`Self::set_position`], but the sprite meets nothing on the way, and no continuous sprite meets it there.
    pub fn teleport(&mut self, sprite: Sprite, position: Vec2) -> Result<()> {
        let transform = self.scene.transform(self.scene.slot(sprite)?);
        self.scene.teleport(&[sprite], &[transform.moved_to(position.into())], self.work.pairs.workers())
    }

    /// [`Self::set_poses`], but as [`Self::teleport`] moves a sprite.
    pub fn teleport_many(&mut self, sprites: &[Sprite], poses: &[Pose]) -> Result<()> {
        same_length(sprites.len(), poses.len(), "poses")?;
        self.scene.teleport(sprites, poses, self.work.pairs.workers())
    }

    /// Sets the number that comes back with a sprite in every result.
    pub fn set_user_data(&mut self, sprite: Sprite, user_data: u64) -> Result<()> {
        self.scene.set_user_data(self.scene.slot(sprite)?, user_data)
    }

    /// Reads back all that was set.
    pub fn sprite_info(&self, sprite: Sprite) -> Result<SpriteInfo> {
        info::sprite_info(&self.scene, sprite)
    }

    /// Replaces `sprites` by all of them, disabled ones too and no tiles, in the order of their insertion.
    pub fn sprites(&self, sprites: &mut Vec<Sprite>) -> Result<()> {
        info::sprites(&self.scene, sprites)
    }

    /// The number of sprites inserted before this one, those that a restore took back among them. Unlike a handle it
    /// is never issued again, so it says whether a handle still names the same sprite after a restore.
    pub fn sprite_serial(&self, sprite: Sprite) -> Result<u64> {
        info::sprite_serial(&self.scene, sprite)
    }

    /// The number of sprites inserted before this one. Unlike its handle and its serial, it is the same in a replay, in
    /// a loaded copy, and on every machine that has made the same changes. A tile has its map's.
    pub fn sprite_order(&self, sprite: Sprite) -> Result<u64> {
        info::sprite_order(&self.scene, sprite)
    }
}

//! Textures and sprites whose pictures come from the host's GL context.

use super::Context;
use crate::error::{Result, error, try_arc};
use crate::handle::{Sprite, Texture, slot_of};
use crate::layers::Layers;
use crate::rect::{Bounds, Rect};
use crate::texture::{DrawInfo, GlTexture, GpuPicture, GpuSource, Picture, TextureDesc};
use crate::world::{SpriteData, fill_box};

/// A new sprite that the host draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnDesc {
    /// Its box in world pixels, up to 4,096 a side. What is drawn outside it does not collide.
    pub bounds: Rect,
    /// A pixel is covered where the alpha drawn is at least this, from 1 to 255. The default is 128.
    pub alpha_threshold: u8,
    /// The host's own, which comes back with every result.
    pub user_data: u64,
    /// The layers that it is on. The default is bit 0.
    pub layers: u32,
    /// The layers that it has no interest in. The default is none.
    pub ignores: u32,
    /// A pair with it must share at least this many pixels. 0 and 1 are the same.
    pub min_pixels: u32,
    /// A disabled sprite is found by no query.
    pub enabled: bool,
}

impl DrawnDesc {
    /// An enabled sprite with this box.
    pub fn new(bounds: Rect) -> Self {
        let alpha_threshold = TextureDesc::default().alpha_threshold;
        Self { bounds, alpha_threshold, user_data: 0, layers: 1, ignores: 0, min_pixels: 0, enabled: true }
    }

    /// Sets the least alpha that covers.
    pub fn alpha_threshold(self, alpha_threshold: u8) -> Self {
        Self { alpha_threshold, ..self }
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

impl Context {
    /// An ordinary texture, captured from the host's as that looks now. It needs [`Self::attach_gl`], and waits for GL.
    pub fn texture_from_gl(&mut self, texture: &GlTexture, desc: &TextureDesc) -> Result<Texture> {
        self.capture(&GpuPicture::live(texture, desc)?, Bounds::EMPTY, desc)
    }

    /// A live texture: the host's is sampled whenever a query runs, and must exist until the last such is collected.
    /// This call makes no GL call.
    pub fn texture_from_gl_live(&mut self, texture: &GlTexture, desc: &TextureDesc) -> Result<Texture> {
        self.world.add_texture(Picture::Gpu(try_arc(GpuPicture::live(texture, desc)?)?), desc)
    }

    /// An ordinary texture the size of a drawn sprite's box, captured from one call of its callback under `desc`'s
    /// threshold. It needs [`Self::attach_gl`], and waits for GL.
    pub fn texture_from_drawn(&mut self, sprite: Sprite, desc: &TextureDesc) -> Result<Texture> {
        let (slot, drawn) = self.drawn(sprite)?;
        let picture = GpuPicture::new([drawn.width, drawn.height], drawn.source.clone(), desc)?;
        self.capture(&picture, self.world.bounds(slot), desc)
    }

    /// Adds a sprite that covers what `draw` draws. That is called once by each query in which the sprite has a
    /// candidate, on the thread of the GL context, with a cleared target bound. This call makes no GL call.
    pub fn insert_drawn(
        &mut self,
        desc: &DrawnDesc,
        draw: impl Fn(&DrawInfo) + Send + Sync + 'static,
    ) -> Result<Sprite> {
        let (_, pose) = fill_box(desc.bounds)?;
        let options = TextureDesc::default().alpha_threshold(desc.alpha_threshold);
        let picture =
            GpuPicture::new([desc.bounds.width, desc.bounds.height], GpuSource::Drawn(try_arc(draw)?), &options)?;
        self.world.reserve_sprites(1)?;
        let data = SpriteData {
            texture: slot_of(self.world.add_texture(Picture::Gpu(try_arc(picture)?), &options)?.0),
            order: 0,
            layers: Layers { on: desc.layers, ignores: desc.ignores },
            min_pixels: desc.min_pixels,
            is_enabled: desc.enabled,
        };
        self.world.add_sprite(data, desc.user_data, pose.into())
    }

    /// Moves or resizes a drawn sprite's box.
    pub fn set_bounds(&mut self, sprite: Sprite, bounds: Rect) -> Result<()> {
        let (slot, _) = self.drawn(sprite)?;
        self.world.set_box(slot, bounds)
    }

    fn drawn(&self, sprite: Sprite) -> Result<(u32, &GpuPicture)> {
        let slot = self.slot(sprite)?;
        let picture = self.world.drawn_picture(self.world.sprites[slot].texture);
        let refusal =
            || error!(InvalidArgument, "sprite {:#x} has a texture and a pose; pass a drawn sprite", sprite.0);
        Ok((slot, picture.ok_or_else(refusal)?))
    }

    fn capture(&mut self, picture: &GpuPicture, bounds: Bounds, desc: &TextureDesc) -> Result<Texture> {
        let mask = self.runner.host_device()?.capture(picture, bounds)?;
        self.texture_from_mask(mask, desc)
    }
}

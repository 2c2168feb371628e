//! Editing textures, and reading them back.
//!
//! Each edit returns the least rectangle around the texels that changed, which is empty if none did.

use super::Context;
use crate::cover::{Area, Cover, stamp};
use crate::error::{Result, ensure};
use crate::handle::{Sprite, Texture};
use crate::placement::{self, Shape};
use crate::rect::{Bounds, Rect};
use crate::texture::{Pixels, Stencil, TextureDesc};
use crate::world::World;

impl Context {
    /// Empties the texels of a sprite's texture that lie under a circle in the world, so that the sprite covers none
    /// of the circle's pixels. All sprites that use the texture follow. Returns the texels that changed.
    pub fn erase_circle(&mut self, sprite: Sprite, x: f32, y: f32, radius: f32) -> Result<Rect> {
        self.paint_area(sprite, Area::circle(x, y, radius)?, false)
    }

    /// [`Self::erase_circle`] for a rectangle whose least corner is (x, y).
    pub fn erase_rect(&mut self, sprite: Sprite, x: f32, y: f32, width: f32, height: f32) -> Result<Rect> {
        self.paint_area(sprite, Area::rect(x, y, width, height)?, false)
    }

    /// [`Self::erase_circle`] for the pixels that `brush` covers, even if it is disabled.
    pub fn erase_sprite(&mut self, sprite: Sprite, brush: Sprite) -> Result<Rect> {
        self.paint_sprite(sprite, brush, false)
    }

    /// Makes solid the texels that [`Self::erase_circle`] would empty. A texture never grows.
    pub fn fill_circle(&mut self, sprite: Sprite, x: f32, y: f32, radius: f32) -> Result<Rect> {
        self.paint_area(sprite, Area::circle(x, y, radius)?, true)
    }

    /// Makes solid the texels that [`Self::erase_rect`] would empty.
    pub fn fill_rect(&mut self, sprite: Sprite, x: f32, y: f32, width: f32, height: f32) -> Result<Rect> {
        self.paint_area(sprite, Area::rect(x, y, width, height)?, true)
    }

    /// Makes solid the texels that [`Self::erase_sprite`] would empty.
    pub fn fill_sprite(&mut self, sprite: Sprite, brush: Sprite) -> Result<Rect> {
        self.paint_sprite(sprite, brush, true)
    }

    /// Replaces the texels from column `x` and row `y` on by `pixels`, which must fit, under the texture's own alpha
    /// threshold and colour key. Returns the texels that changed.
    pub fn replace_texels(&mut self, texture: Texture, x: i32, y: i32, pixels: Pixels) -> Result<Rect> {
        let slot = self.world.usable_texture(texture)?;
        let desc = self.world.textures[slot].desc();
        let new = pixels.to_mask(&TextureDesc { color_key: desc.color_key.filter(|_| pixels.has_color()), ..desc })?;
        let region = self.world.mask(slot)?.inside(Rect::new(x, y, new.width(), new.height()), "the image")?;
        Ok(self.world.edit(slot, region, |u, v, _| new.word(u - x, v - y))?.into())
    }

    /// A texture with the same texels and options. The two share their memory until either is edited.
    pub fn clone_texture(&mut self, texture: Texture) -> Result<Texture> {
        let slot = self.world.usable_texture(texture)?;
        self.world.mask(slot)?;
        let source = &self.world.textures[slot];
        self.world.add_texture(source.picture.clone(), &source.desc())
    }

    /// Writes a byte for each texel of a region, or of the whole texture, to the start of `alpha`: 255 if it is solid,
    /// else 0. Rows follow each other with no gap.
    pub fn read_texels(&self, texture: Texture, region: Option<Rect>, alpha: &mut [u8]) -> Result<()> {
        let mask = self.world.mask(self.world.usable_texture(texture)?)?;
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

    fn paint_area(&mut self, sprite: Sprite, area: Area, is_solid: bool) -> Result<Rect> {
        let slot = self.slot(sprite)?;
        mark(&self.world, slot, &area, &mut self.stencil)?;
        self.paint(slot, is_solid)
    }

    fn paint_sprite(&mut self, sprite: Sprite, brush: Sprite, is_solid: bool) -> Result<Rect> {
        let (slot, brush) = (self.slot(sprite)?, self.slot(brush)?);
        self.world.mask(self.world.sprites[brush].texture)?;
        match self.world.body(brush) {
            Some(body) => mark(&self.world, slot, &body, &mut self.stencil)?,
            None => self.stencil.reset(Bounds::EMPTY)?,
        }
        self.paint(slot, is_solid)
    }

    /// Sets the texels that the stencil marks.
    fn paint(&mut self, slot: u32, is_solid: bool) -> Result<Rect> {
        let stencil = &self.stencil;
        let change = |x, y, word: u64| if is_solid { word | stencil.word(x, y) } else { word & !stencil.word(x, y) };
        let changed = self.world.edit(self.world.sprites[slot].texture, stencil.area(), change);
        self.stencil.release();
        changed.map(Rect::from)
    }
}

/// Makes the stencil the texels of a sprite that lie under a brush.
fn mark(world: &World, slot: u32, brush: &impl Cover, stencil: &mut Stencil) -> Result<()> {
    let sprite = &world.sprites[slot];
    let mask = world.mask(sprite.texture)?;
    let if_all_solid = Shape::new([mask.width(), mask.height()], world.shape(slot).pivot, mask.whole());
    let pixels = placement::bounds(&if_all_solid, &world.transform(slot))?;
    if pixels.is_empty() {
        return stencil.reset(Bounds::EMPTY);
    }
    stamp(brush, mask.whole(), pixels, placement::map(&if_all_solid, &world.transform(slot)), stencil)
}

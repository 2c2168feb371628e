//! Changing an image along with its mask.

use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use hitmask::Rect;

use super::images::{Source, read_image};
use super::picture::with_texels;
use super::{Masks, Picture};
use crate::problem::{Problem, Result, ensure};

/// An image that was changed, and has yet to go to its texture.
pub struct Upload {
    texture: Gd<ImageTexture>,
    image: Gd<Image>,
}

impl Upload {
    /// This runs the texture's `changed` handlers. Tell the masks afterwards.
    pub fn send(&mut self) {
        self.texture.update(&self.image);
    }
}

impl Masks {
    /// A copy of `shown`, which draws `picture`, unless it is such a copy already and `is_shared` is false.
    pub fn copy_to_dig(
        &mut self,
        shown: &Gd<Texture2D>,
        picture: &Picture,
        is_shared: bool,
    ) -> Result<Option<Gd<Texture2D>>> {
        let (region, whole) = (picture.region, picture.whole());
        ensure!(whole.encloses(region), "the region is {region}; to be changed it must lie in the texture, {whole}");
        let image = match self.sources.get(&picture.texture.instance_id()).and_then(|source| source.dug.as_ref()) {
            Some((_, owner)) if *owner == shown.instance_id() && !is_shared => return Ok(None),
            Some((image, _)) => image.duplicate_resource(),
            None => read_image(&picture.texture)?,
        };
        let texels =
            ImageTexture::create_from_image(&image).ok_or_else(|| Problem("the image cannot be copied".into()));
        let texels = texels?.upcast();
        let copy = with_texels(shown, &texels);
        let source = Source { dug: Some((image, copy.instance_id())), ..Source::new(&texels) };
        self.sources.insert(texels.instance_id(), source);
        Ok(Some(copy))
    }

    /// Brings a copy's image in line with its mask, in which `changed` was edited. New texels get `color`.
    pub fn paint(&mut self, picture: &Picture, threshold: u8, changed: Rect, color: Color) -> Result<Upload> {
        let edited = self.frame(picture, threshold)?;
        let changed = Rect2i::from_components(changed.x, changed.y, changed.width as i32, changed.height as i32);
        let alpha = self.texels(edited.texture, changed)?;
        let replaced = || Problem("the texture was replaced while it was being changed".into());
        let source = self.sources.get_mut(&picture.texture.instance_id()).ok_or_else(replaced)?;
        let (mut image, _) = source.dug.clone().ok_or_else(replaced)?;
        let texture = picture.texture.clone().try_cast().map_err(|_| replaced())?;
        let corner = picture.region.position + changed.position;
        for (y, row) in (corner.y..).zip(alpha.chunks(changed.size.x as usize)) {
            for (x, &alpha) in (corner.x..).zip(row) {
                let (old, is_solid) = (image.get_pixel(x, y), alpha != 0);
                if is_solid != (old.a8() >= threshold) {
                    image.set_pixel(x, y, if is_solid { color.with_alpha(1.0) } else { old.with_alpha(0.0) });
                }
            }
        }
        self.retired.extend(source.frames.extract_if(|_, mask| *mask != edited).map(|(_, mask)| mask.texture));
        self.revision += 1;
        Ok(Upload { texture, image })
    }

    /// The `changed` that an upload caused is no reason to read the texture again.
    pub fn note_sent(&self, upload: &Upload) {
        if let Some(source) = self.sources.get(&upload.texture.instance_id()) {
            source.watch.take();
        }
    }
}

//! The frames that Sprite2D and AnimatedSprite2D draw.

use godot::classes::{AnimatedSprite2D, Sprite2D};
use godot::prelude::*;

use super::picture::{Picture, Wrap, flip};
use crate::problem::Result;

pub fn still(sprite: &Gd<Sprite2D>) -> Result<Option<Picture>> {
    let Some(texture) = sprite.get_texture() else { return Ok(None) };
    let has_region = sprite.is_region_enabled();
    let sheet = if has_region { sprite.get_region_rect() } else { Rect2::new(Vector2::ZERO, texture.get_size()) };
    let size = sheet.size / Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
    // A negative size mirrors both the source and the destination, so the two cancel.
    let source = Rect2::new(sheet.position + sprite.get_frame_coords().to_vector2() * size, size.abs());
    let corner = corner(sprite.upcast_ref(), sprite.get_offset(), sprite.is_centered(), size);
    let transform = flip(source.size, sprite.is_flipped_h(), sprite.is_flipped_v()).translated(corner);
    Ok(Picture::new(texture, source, transform)?.map(|picture| {
        let wraps = has_region && !picture.whole().encloses(picture.region);
        if wraps { Picture { wrap: Wrap::of(sprite.clone().upcast()), ..picture } } else { picture }
    }))
}

pub fn animated(sprite: &Gd<AnimatedSprite2D>) -> Result<Option<Picture>> {
    let animation = sprite.get_animation();
    let frames = sprite.get_sprite_frames().filter(|frames| frames.has_animation(&animation));
    let Some(texture) = frames.and_then(|frames| frames.get_frame_texture(&animation, sprite.get_frame())) else {
        return Ok(None);
    };
    let size = texture.get_size();
    let corner = corner(sprite.upcast_ref(), sprite.get_offset(), sprite.is_centered(), size);
    let transform = flip(size, sprite.is_flipped_h(), sprite.is_flipped_v()).translated(corner);
    Picture::new(texture, Rect2::new(Vector2::ZERO, size), transform)
}

fn corner(sprite: &Node, offset: Vector2, is_centered: bool, size: Vector2) -> Vector2 {
    let corner = if is_centered { offset - size / 2.0 } else { offset };
    let snaps = || sprite.get_viewport().is_some_and(|viewport| viewport.is_snap_2d_transforms_to_pixel_enabled());
    if corner != corner.floor() && snaps() { (corner + Vector2::splat(0.5)).floor() } else { corner }
}

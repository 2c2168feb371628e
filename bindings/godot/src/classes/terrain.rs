//! The body's methods for digging and building.

use godot::classes::Texture2D;
use godot::prelude::*;
use hitmask::{Rect, Sprite};

use super::Collider;
use super::body::HitmaskBody2D;
use crate::drawn::Shape;
use crate::problem::{Problem, Result, ensure, or_log};
use crate::space::{Seat, Space, with_space};

#[derive(Clone, Copy)]
enum Brush {
    Circle(Vector2, f32),
    Rect(Rect2),
    Body(Seat),
}

impl Brush {
    fn body(body: Option<Gd<HitmaskBody2D>>) -> Result<Self> {
        Collider::Body(body.ok_or_else(|| Problem("brush is null; pass a body".into()))?).seat().map(Self::Body)
    }

    fn apply(self, space: &mut Space, sprite: Sprite, fills: bool) -> Result<Rect> {
        let changed = match self {
            Self::Circle(center, radius) => {
                let (at, radius) = (space.to_pixels(center), space.to_pixels(Vector2::splat(radius)).x);
                let edit = if fills { hitmask::Context::fill_circle } else { hitmask::Context::erase_circle };
                edit(&mut space.masks.context, sprite, at.x, at.y, radius)
            }
            Self::Rect(rect) => {
                let (at, size) = (space.to_pixels(rect.abs().position), space.to_pixels(rect.abs().size));
                let edit = if fills { hitmask::Context::fill_rect } else { hitmask::Context::erase_rect };
                edit(&mut space.masks.context, sprite, at.x, at.y, size.x, size.y)
            }
            Self::Body(seat) => {
                space.gather(seat.serial);
                let brush = space.mover(seat.serial)?.sprite();
                let edit = if fills { hitmask::Context::fill_sprite } else { hitmask::Context::erase_sprite };
                edit(&mut space.masks.context, sprite, brush)
            }
        };
        Ok(changed?)
    }
}

#[godot_api(secondary)]
impl HitmaskBody2D {
    /// Makes the texels under a circle in global coordinates transparent. Returns whether any changed.
    ///
    /// It works on a parent Sprite2D and on `SHAPE_TEXTURE`. The texture is first replaced by a copy, unless it is one
    /// that nothing else uses, so other sprites and the file stay as they are.
    #[func(gd_self)]
    fn erase_circle(this: Gd<Self>, center: Vector2, radius: f32) -> bool {
        or_log("erase_circle", || edit(this, Brush::Circle(center, radius), None))
    }

    /// As `erase_circle`, for a rectangle.
    #[func(gd_self)]
    fn erase_rect(this: Gd<Self>, rect: Rect2) -> bool {
        or_log("erase_rect", || edit(this, Brush::Rect(rect), None))
    }

    /// As `erase_circle`, for the pixels that another body covers, even a disabled one.
    #[func(gd_self)]
    fn erase_body(this: Gd<Self>, brush: Option<Gd<HitmaskBody2D>>) -> bool {
        or_log("erase_body", || edit(this, Brush::body(brush)?, None))
    }

    /// Makes solid, in an opaque `color`, the empty texels under a circle. The texture does not grow.
    /// Otherwise as `erase_circle`.
    #[func(gd_self)]
    fn fill_circle(this: Gd<Self>, center: Vector2, radius: f32, #[opt(default = Color::WHITE)] color: Color) -> bool {
        or_log("fill_circle", || edit(this, Brush::Circle(center, radius), Some(color)))
    }

    /// As `fill_circle`, for a rectangle.
    #[func(gd_self)]
    fn fill_rect(this: Gd<Self>, rect: Rect2, #[opt(default = Color::WHITE)] color: Color) -> bool {
        or_log("fill_rect", || edit(this, Brush::Rect(rect), Some(color)))
    }

    /// As `fill_circle`, for the pixels that another body covers, even a disabled one.
    #[func(gd_self)]
    fn fill_body(
        this: Gd<Self>,
        brush: Option<Gd<HitmaskBody2D>>,
        #[opt(default = Color::WHITE)] color: Color,
    ) -> bool {
        or_log("fill_body", || edit(this, Brush::body(brush)?, Some(color)))
    }
}

/// With no `fill`, it erases.
fn edit(body: Gd<HitmaskBody2D>, brush: Brush, fill: Option<Color>) -> Result<bool> {
    let seat = Collider::Body(body.clone()).seat()?;
    if let Brush::Body(brush) = brush {
        ensure!(brush.world == seat.world, "brush is in another World2D; add it to that of the body");
    }
    own_texture(body.clone(), seat)?;
    ensure!(body.is_instance_valid(), "the body was freed when its texture was replaced");
    let desc = body.bind().desc().shape;
    let Some(picture) = desc.shape(Shape::around(&body))?.picture()? else { return Ok(false) };
    let upload = with_space(seat.world, |space| {
        space.gather(seat.serial);
        let changed = brush.apply(space, space.mover(seat.serial)?.sprite(), fill.is_some())?;
        let paint = || space.masks.paint(&picture, desc.threshold()?, changed, fill.unwrap_or_default());
        (changed.width > 0).then(paint).transpose()
    })?;
    let Some(mut upload) = upload else { return Ok(false) };
    upload.send();
    with_space(seat.world, |space| {
        space.masks.note_sent(&upload);
        Ok(true)
    })
}

/// Makes sure that the texture that the body follows is a copy which nothing else shows.
fn own_texture(mut body: Gd<HitmaskBody2D>, seat: Seat) -> Result<()> {
    let shape = body.bind().desc().shape.shape(Shape::around(&body))?;
    let (shown, sprite): (Option<Gd<Texture2D>>, _) = match shape {
        Shape::Still(sprite) => (sprite.get_texture(), Some(sprite)),
        Shape::Texture(texture) => (Some(texture), None),
        _ => return Err(Problem("only a parent Sprite2D or the Texture shape has an image to change".into())),
    };
    let Some(shown) = shown else { return Ok(()) };
    // The node holds it once, and so does `shown`.
    let is_shared = shown.get_reference_count() > 2;
    let shape = sprite.clone().map_or_else(|| Shape::Texture(shown.clone()), Shape::Still);
    let Some(picture) = shape.picture()? else { return Ok(()) };
    ensure!(!picture.is_live, "it shows a viewport; draw in that instead");
    let copy = with_space(seat.world, |space| {
        space.masks.refresh();
        space.masks.copy_to_dig(&shown, &picture, is_shared)
    })?;
    match (copy, sprite) {
        (Some(copy), Some(mut sprite)) => sprite.set_texture(&copy),
        (Some(copy), None) => body.bind_mut().set_texture(Some(copy)),
        (None, _) => {}
    }
    Ok(())
}

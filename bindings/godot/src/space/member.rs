//! One node's sprites in the library.

use std::collections::HashMap;

use godot::prelude::*;
use hitmask::{Context, Matrix, Sprite, SpriteDesc};

use super::overlay::Canvas;
use super::{Item, Part};
use crate::classes::Collider;
use crate::drawn::{Mask, Piece, Shape, ShapeDesc, Tiles};
use crate::problem::{Lasting, Result, count};

/// Positions are rounded to this part of a pixel, which hides the noise of Godot's float arithmetic: a node that was
/// moved to where the library found it free is gathered at that very place.
const GRID: f32 = 256.0;

pub fn snap(pixels: Vector2) -> Vector2 {
    (pixels * GRID).round() / GRID
}

/// A node's properties as a script set them.
pub struct Desc {
    pub shape: ShapeDesc,
    pub disabled: bool,
    pub collision_layer: i64,
    pub collision_mask: i64,
    pub min_pixels: i64,
}

/// What all sprites of a node share.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rules {
    pub layer: u32,
    pub mask: u32,
    min_pixels: u32,
    pub is_enabled: bool,
}

impl Rules {
    pub fn new(desc: &Desc, is_enabled: bool) -> Result<Self> {
        let min_pixels = count(desc.min_pixels, "min_pixels")?;
        Ok(Self { layer: desc.collision_layer as u32, mask: desc.collision_mask as u32, min_pixels, is_enabled })
    }
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub item: Item,
    pub sprite: Sprite,
    pub mask: Mask,
    /// From texels to collision pixels, before snapping.
    pub transform: Transform2D,
}

impl Placed {
    pub fn matrix(&self) -> Matrix {
        let (Transform2D { a, b, .. }, origin) = (self.transform, snap(self.transform.origin));
        Matrix { a: a.x, b: a.y, c: b.x, d: b.y, x: origin.x, y: origin.y }
    }

    /// Whether a side is so short that it may lie between the pixels' centres.
    pub fn is_tiny(&self) -> bool {
        let (Transform2D { a, b, .. }, size) = (self.transform, self.mask.size);
        (a * size.x).length_squared().min((b * size.y).length_squared()) < 0.999
    }
}

pub struct Member {
    pub serial: u64,
    pub collider: Collider,
    /// What its parent draws. The parent stays for as long as the node is in the tree.
    pub drawn: Option<Shape>,
    pub rules: Rules,
    /// Ascending by item.
    pub placed: Vec<Placed>,
    spare: Vec<Placed>,
    /// With the transform under which they were placed.
    pub tiles: Option<(Tiles, Transform2D)>,
    pub problem: Lasting,
    pub was_warned: bool,
    pub canvas: Canvas,
}

impl Member {
    pub fn new(serial: u64, collider: Collider) -> Self {
        Self {
            serial,
            drawn: Shape::around(collider.node()),
            collider,
            rules: Rules::default(),
            placed: Vec::new(),
            spare: Vec::new(),
            tiles: None,
            problem: Lasting::default(),
            was_warned: false,
            canvas: Canvas::default(),
        }
    }

    pub fn part(&self, item: Item) -> Part {
        Part { serial: self.serial, item, node: self.collider.id() }
    }

    pub fn find(&self, item: Item) -> Option<&Placed> {
        self.placed.binary_search_by_key(&item, |placed| placed.item).ok().map(|index| &self.placed[index])
    }

    pub fn set_rules(&mut self, rules: Rules, context: &mut Context) -> Result<()> {
        if std::mem::replace(&mut self.rules, rules) != rules {
            for &Placed { sprite, .. } in &self.placed {
                context.set_layers(sprite, rules.layer, !rules.mask)?;
                context.set_min_pixels(sprite, rules.min_pixels)?;
                context.set_enabled(sprite, rules.is_enabled)?;
            }
            self.canvas.is_stale = true;
        }
        Ok(())
    }

    /// Makes its sprites those of `wanted`, which ascends and is in collision pixels. One that the library refuses is
    /// left out, and the first refusal is returned.
    pub fn place(
        &mut self,
        wanted: &[(Item, Piece)],
        context: &mut Context,
        parts: &mut HashMap<Sprite, Part>,
    ) -> Result<()> {
        let mut before = std::mem::replace(&mut self.placed, std::mem::take(&mut self.spare));
        let (mut old, mut outcome) = (before.drain(..).peekable(), Ok(()));
        for &(item, piece) in wanted {
            while let Some(gone) = old.next_if(|placed| placed.item < item) {
                outcome = outcome.and(self.remove(gone.sprite, context, parts));
            }
            outcome = outcome.and(self.place_one(item, piece, old.next_if(|it| it.item == item), context, parts));
        }
        for gone in old {
            outcome = outcome.and(self.remove(gone.sprite, context, parts));
        }
        self.spare = before;
        outcome
    }

    fn place_one(
        &mut self,
        item: Item,
        (mask, transform): Piece,
        old: Option<Placed>,
        context: &mut Context,
        parts: &mut HashMap<Sprite, Part>,
    ) -> Result<()> {
        let sprite = match old {
            Some(old) if (old.mask, old.transform) == (mask, transform) => {
                self.placed.push(old);
                return Ok(());
            }
            Some(old) => old.sprite,
            None => {
                let Rules { layer, mask: wants, min_pixels, is_enabled } = self.rules;
                let desc = SpriteDesc::new(mask.texture).layers(layer).ignores(!wants);
                let sprite = context.insert(&desc.min_pixels(min_pixels).enabled(is_enabled))?;
                parts.insert(sprite, self.part(item));
                sprite
            }
        };
        let placed = Placed { item, sprite, mask, transform };
        let is_same_mask = old.is_none_or(|old| old.mask == mask);
        let textured = if is_same_mask { Ok(()) } else { context.set_texture(sprite, mask.texture) };
        if let Err(refusal) = textured.and_then(|()| context.set_matrix(sprite, placed.matrix())) {
            self.remove(sprite, context, parts)?;
            return Err(refusal.into());
        }
        self.placed.push(placed);
        self.canvas.is_stale = true;
        Ok(())
    }

    fn remove(&mut self, sprite: Sprite, context: &mut Context, parts: &mut HashMap<Sprite, Part>) -> Result<()> {
        self.canvas.is_stale = true;
        parts.remove(&sprite);
        Ok(context.remove(sprite)?)
    }
}

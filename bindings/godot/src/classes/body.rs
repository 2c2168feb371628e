//! The body's properties and signals.

use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::collider::{Collider, follow_tree, hide_unused, preview, refresh_editor, wants_preview};
use super::hit::{HitmaskContact, HitmaskHit};
use crate::drawn::ShapeDesc;
use crate::problem::{Problem, ensure, or_log};
use crate::space::{Desc, Found, Item, Part, Seat, Slid, with_space};

/// Pixel-perfect collision for a Sprite2D, an AnimatedSprite2D or a TileMapLayer.
///
/// Add it as a child, and it collides wherever its parent draws solid pixels: it follows transforms, flips, offsets,
/// regions and frames. It can also be a texture of its own, a rectangle or a circle. A node may have several.
///
/// Bodies are read, and their signals emitted, at the end of each physics tick. Hiding one does not stop it colliding.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct HitmaskBody2D {
    /// What collides: one of the `SHAPE_` constants.
    #[export(enum = (Drawn = 0, Texture = 1, Rectangle = 2, Circle = 3))]
    #[var(set)]
    shape: i64,
    /// The image of `SHAPE_TEXTURE`, centred on the body.
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// The sides of `SHAPE_RECTANGLE`, centred on the body.
    #[export]
    #[var(set)]
    #[init(val = Vector2::splat(20.0))]
    size: Vector2,
    /// The radius of `SHAPE_CIRCLE`.
    #[export(range = (0.5, 256.0, 0.5, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 10.0)]
    radius: f32,
    /// A texel is solid if its alpha is at least this, from 1 to 255.
    #[export(range = (1.0, 255.0))]
    #[init(val = 128)]
    alpha_threshold: i64,
    /// It overlaps another only if they share at least this many collision pixels. Motion is stopped by one.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = 1)]
    min_pixels: i64,
    /// A disabled body detects nothing, is detected by nothing, and moves through everything.
    #[export]
    disabled: bool,
    /// The game object that the body stands for. Hits name it as their `node`, and the body's moves move it.
    #[export]
    #[init(val = NodePath::from(".."))]
    pub(super) root_node: NodePath,

    /// The layers that it is on. With none, nothing detects it.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The layers that it detects and is stopped by. With none, it emits no signals.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    pub(super) collision_mask: i64,

    /// The direction away from floors, along x or y. Zero makes everything a wall, for a game seen from above.
    #[export_group(name = "Sliding")]
    #[export]
    #[init(val = Vector2::UP)]
    pub(super) up_direction: Vector2,
    /// The collision pixels that `move_and_slide` climbs or descends for each one that it walks.
    #[export(range = (0.0, 256.0))]
    #[init(val = 2)]
    pub(super) step_height: i64,
    /// The most collision pixels by which it is pushed out of an overlap. With no way out so near, it is crushed.
    #[export(range = (1.0, 1024.0))]
    #[init(val = 64)]
    pub(super) push_distance: i64,
    /// Bodies on these layers stop `move_and_slide` only from above. They must be in `collision_mask` too.
    #[export(flags_2d_physics)]
    pub(super) one_way_layers: i64,

    /// In units a second. `move_and_slide` uses it, and takes away the part that was stopped.
    #[var]
    pub(super) velocity: Vector2,

    pub(super) slid: Slid,
    pub(super) seat: Option<Seat>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for HitmaskBody2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.seat = follow_tree(self.seat, || Collider::Body(self.to_gd()), what);
        if wants_preview(what) {
            let shape = self.desc().shape;
            preview(&mut self.base_mut(), &shape);
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(&self.desc().shape, property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Collider::Body(self.to_gd()).warnings()
    }
}

#[godot_api]
impl HitmaskBody2D {
    /// The frame that the parent draws now, or the tiles of a parent TileMapLayer.
    #[constant]
    const SHAPE_DRAWN: i64 = ShapeDesc::DRAWN;
    /// The solid texels of `texture`.
    #[constant]
    const SHAPE_TEXTURE: i64 = ShapeDesc::TEXTURE;
    /// A rectangle of `size`.
    #[constant]
    const SHAPE_RECTANGLE: i64 = ShapeDesc::RECTANGLE;
    /// A circle of `radius`.
    #[constant]
    const SHAPE_CIRCLE: i64 = ShapeDesc::CIRCLE;

    /// Something on a layer in `collision_mask` began to overlap it. Each tile and each bullet counts by itself.
    #[signal]
    fn entered(hit: Gd<HitmaskHit>);

    /// Something that entered no longer overlaps it, or was disabled, removed or freed.
    #[signal]
    fn exited(hit: Gd<HitmaskHit>);

    /// Everything that has entered and not exited.
    #[func(gd_self)]
    fn get_overlaps(this: Gd<Self>) -> Array<Gd<HitmaskHit>> {
        or_log("get_overlaps", || Ok(HitmaskHit::all(Collider::Body(this).touches()?.into_iter().map(Found::touch))))
    }

    /// Whether anything has entered and not exited.
    #[func(gd_self)]
    fn has_overlaps(this: Gd<Self>) -> bool {
        or_log("has_overlaps", || Ok(!Collider::Body(this).touches()?.is_empty()))
    }

    /// Whether `collider`, or any of its tiles or bullets, has entered and not exited.
    #[func(gd_self)]
    fn overlaps(this: Gd<Self>, collider: Option<Gd<Node2D>>) -> bool {
        let id = collider.map(|collider| collider.instance_id());
        or_log("overlaps", || Ok(Collider::Body(this).touches()?.iter().any(|[_, other]| Some(other.node) == id)))
    }

    /// The pixels that it shares with another body now, whatever their layers, or null if there are none.
    /// For a tile or a bullet, use `get_contact` of a hit.
    #[func(gd_self)]
    fn get_contact(this: Gd<Self>, other: Option<Gd<HitmaskBody2D>>) -> Option<Gd<HitmaskContact>> {
        or_log("get_contact", || {
            let other = other.ok_or_else(|| Problem("other is null; pass a body".into()))?;
            let nodes = [this.instance_id(), other.instance_id()];
            let seats = [Collider::Body(this).seat()?, Collider::Body(other).seat()?];
            ensure!(seats[0].world == seats[1].world, "the two bodies are in different World2Ds, which never meet");
            with_space(seats[0].world, |space| {
                for seat in seats {
                    space.gather(seat.serial);
                    space.mover(seat.serial)?;
                }
                let part = |side: usize| Part { serial: seats[side].serial, item: Item::Whole, node: nodes[side] };
                HitmaskContact::between(space, [0, 1].map(part))
            })
        })
    }

    #[func]
    fn set_shape(&mut self, shape: i64) {
        self.shape = shape;
        refresh_editor(self.to_gd().upcast(), true);
    }

    #[func]
    pub(super) fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture = texture;
        refresh_editor(self.to_gd().upcast(), false);
    }

    #[func]
    fn set_size(&mut self, size: Vector2) {
        self.size = size;
        refresh_editor(self.to_gd().upcast(), false);
    }

    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.radius = radius;
        refresh_editor(self.to_gd().upcast(), false);
    }
}

impl HitmaskBody2D {
    pub(super) fn desc(&self) -> Desc {
        let Self {
            shape, size, radius, alpha_threshold, disabled, collision_layer, collision_mask, min_pixels, ..
        } = *self;
        let shape = ShapeDesc { shape, texture: self.texture.clone(), size, radius, alpha_threshold };
        Desc { shape, disabled, collision_layer, collision_mask, min_pixels }
    }
}

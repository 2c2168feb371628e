//! What the two kinds of node have in common.

use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::body::HitmaskBody2D;
use super::bullets::HitmaskBullets2D;
use super::hit::HitmaskHit;
use crate::drawn::{Shape, ShapeDesc};
use crate::problem::{Problem, Result, ensure, or_log};
use crate::space::{self, Desc, Found, Item, Part, Seat, with_space};

pub enum Collider {
    Body(Gd<HitmaskBody2D>),
    Bullets(Gd<HitmaskBullets2D>),
}

impl Collider {
    pub fn new(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Body).or_else(|node| node.try_cast().map(Self::Bullets)).ok()
    }

    pub fn node(&self) -> &Node2D {
        match self {
            Self::Body(body) => body.upcast_ref(),
            Self::Bullets(bullets) => bullets.upcast_ref(),
        }
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::Body(body) => body.instance_id_unchecked(),
            Self::Bullets(bullets) => bullets.instance_id_unchecked(),
        }
    }

    pub fn desc(&self) -> Desc {
        match self {
            Self::Body(body) => body.bind().desc(),
            Self::Bullets(bullets) => bullets.bind().desc(),
        }
    }

    pub fn shape(&self, desc: &ShapeDesc, drawn: Option<Shape>) -> Result<Shape> {
        match self {
            Self::Body(_) => desc.shape(drawn),
            Self::Bullets(_) => {
                ensure!(desc.shape != ShapeDesc::DRAWN, "shape is 0; bullets need a texture, a rectangle or a circle");
                desc.shape(None)
            }
        }
    }

    /// Visits each copy of its shape, ascending, with its transform in the node.
    pub fn each_item(&self, mut visit: impl FnMut(Item, Transform2D)) {
        match self {
            Self::Body(_) => visit(Item::Whole, Transform2D::IDENTITY),
            Self::Bullets(node) => node.bind().bullets.iter().for_each(|&(id, at)| visit(Item::Bullet(id), at)),
        }
    }

    pub fn has(&self, item: Item) -> bool {
        match (self, item) {
            (Self::Bullets(node), Item::Bullet(id)) => node.bind().has_bullet(id),
            _ => true,
        }
    }

    /// Runs the handlers, which may do anything.
    pub fn emit(self, has_entered: bool, touch: [Part; 2]) {
        let signal = if has_entered { "entered" } else { "exited" };
        let hit = HitmaskHit::new(Found::touch(touch)).to_variant();
        match (self, touch[0].item) {
            (Self::Body(mut body), _) => _ = body.emit_signal(signal, &[hit]),
            (Self::Bullets(mut node), Item::Bullet(id)) => _ = node.emit_signal(signal, &[id.to_variant(), hit]),
            (Self::Bullets(_), _) => {}
        }
    }

    pub(super) fn seat(&self) -> Result<Seat> {
        let seat = match self {
            Self::Body(body) => body.bind().seat,
            Self::Bullets(bullets) => bullets.bind().seat,
        };
        seat.ok_or_else(|| Problem("the node is not in the tree of a running game; add it first".into()))
    }

    /// The node that it stands for.
    pub(super) fn root(&self) -> Option<Gd<Node>> {
        match self {
            Self::Body(body) => body.get_node_or_null(&body.bind().root_node),
            Self::Bullets(bullets) => Some(bullets.clone().upcast()),
        }
    }

    pub(super) fn touches(&self) -> Result<Vec<[Part; 2]>> {
        let Ok(seat) = self.seat() else { return Ok(Vec::new()) };
        with_space(seat.world, |space| Ok(space.touches_of(seat.serial).collect()))
    }

    /// What the editor shows beside the node.
    pub(super) fn warnings(&self) -> PackedStringArray {
        let desc = self.desc();
        let problems = [self.shape(&desc.shape, Shape::around(self.node())).err(), desc.shape.threshold().err()];
        problems.into_iter().flatten().map(|problem| GString::from(&problem.0)).collect()
    }
}

/// Keeps a node in the space of its World2D. Unlike `_enter_tree`, a notification cannot be overridden by a script.
pub fn follow_tree(seat: Option<Seat>, node: impl FnOnce() -> Collider, what: CanvasItemNotification) -> Option<Seat> {
    use CanvasItemNotification as Is;
    if ![Is::ENTER_TREE, Is::EXIT_TREE, Is::WORLD_2D_CHANGED].contains(&what) || Engine::singleton().is_editor_hint() {
        return seat;
    }
    let is_in_tree = what == Is::ENTER_TREE || (what == Is::WORLD_2D_CHANGED && seat.is_some());
    or_log("_notification", || {
        seat.map_or(Ok(()), space::leave)?;
        if is_in_tree { space::join(node()) } else { Ok(None) }
    })
}

/// Shows only the properties of the chosen shape. The others are still saved.
pub fn hide_unused(shape: &ShapeDesc, property: &mut PropertyInfo) {
    if !shape.uses(&property.property_name.to_string()) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// Brings the editor up to date after a property of the shape was set.
pub fn refresh_editor(mut node: Gd<Node2D>, has_other_properties: bool) {
    if Engine::singleton().is_editor_hint() {
        node.queue_redraw();
        // Deferred, because the editor answers by reading the node, whose setter is still running.
        node.call_deferred("update_configuration_warnings", &[]);
        if has_other_properties {
            node.call_deferred("notify_property_list_changed", &[]);
        }
    }
}

/// In the editor, shows a shape that is not simply what the parent draws.
pub fn preview(node: &mut Node2D, desc: &ShapeDesc) {
    let color = space::shape_color();
    match desc.shape(None) {
        Ok(Shape::Rectangle(size)) => node.draw_rect(Rect2::new(-size / 2.0, size), color),
        Ok(Shape::Circle(radius)) => node.draw_circle(Vector2::ZERO, radius, color),
        Ok(Shape::Texture(texture)) => node.draw_texture_ex(&texture, -texture.get_size() / 2.0).modulate(color).done(),
        _ => {}
    }
}

pub fn wants_preview(what: CanvasItemNotification) -> bool {
    what == CanvasItemNotification::DRAW && Engine::singleton().is_editor_hint()
}

//! The questions that need no body.

use godot::classes::{CanvasItem, Viewport, World2D};
use godot::prelude::*;

use super::hit::HitmaskHit;
use crate::problem::{Problem, Result, or_log};
use crate::space::{self, Area, Space, with_space};

/// The way to the queries of hitmask.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct Hitmask;

#[godot_api]
impl Hitmask {
    /// Reads every body now, for a query right after a move. It emits no signals: those wait for the end of the tick.
    #[func]
    fn sync() {
        or_log("sync", space::sync);
    }

    /// The space that a node in the tree is in. As in Godot's physics, each World2D has its own.
    #[func]
    fn get_space(node: Option<Gd<Node>>) -> Option<Gd<HitmaskSpace2D>> {
        or_log("get_space", || {
            let world = node.filter(|node| node.is_inside_tree()).and_then(|node| {
                match_class! { node,
                    item @ CanvasItem => item.get_world_2d(),
                    viewport @ Viewport => viewport.find_world_2d(),
                    other => other.get_viewport()?.find_world_2d(),
                }
            });
            let world = world.ok_or_else(|| Problem("node is null or not in the tree; pass one that is".into()))?;
            Ok(Some(Gd::from_object(HitmaskSpace2D { world })))
        })
    }
}

/// The bodies of one World2D. Get it from `Hitmask.get_space(self)`.
///
/// Coordinates are global. Queries see bodies as of the last tick or `Hitmask.sync()`, and find those on a layer in
/// `collision_mask`. They leave out bodies that show a viewport.
#[derive(GodotClass)]
#[class(no_init)]
pub struct HitmaskSpace2D {
    world: Gd<World2D>,
}

#[godot_api]
impl HitmaskSpace2D {
    /// All that covers the collision pixel at a point.
    #[func]
    fn intersect_point(
        &self,
        point: Vector2,
        #[opt(default = 0xFFFF_FFFF_i64)] collision_mask: i64,
    ) -> Array<Gd<HitmaskHit>> {
        self.intersect("intersect_point", Area::Point(point), collision_mask)
    }

    /// All that covers a collision pixel whose centre is in a rectangle.
    #[func]
    fn intersect_rect(
        &self,
        rect: Rect2,
        #[opt(default = 0xFFFF_FFFF_i64)] collision_mask: i64,
    ) -> Array<Gd<HitmaskHit>> {
        self.intersect("intersect_rect", Area::Rect(rect), collision_mask)
    }

    /// All that covers a collision pixel whose centre is in a circle.
    #[func]
    fn intersect_circle(
        &self,
        center: Vector2,
        radius: f32,
        #[opt(default = 0xFFFF_FFFF_i64)] collision_mask: i64,
    ) -> Array<Gd<HitmaskHit>> {
        self.intersect("intersect_circle", Area::Circle(center, radius), collision_mask)
    }

    /// The first thing between two points, or null. To leave out the caster, use `intersect_ray` of its body.
    #[func]
    fn intersect_ray(
        &self,
        from: Vector2,
        to: Vector2,
        #[opt(default = 0xFFFF_FFFF_i64)] collision_mask: i64,
    ) -> Option<Gd<HitmaskHit>> {
        self.ask("intersect_ray", |space| space.first_on_ray(from, to, collision_mask as u32)).map(HitmaskHit::new)
    }

    /// Everything between two points, nearest first.
    #[func]
    fn intersect_ray_all(
        &self,
        from: Vector2,
        to: Vector2,
        #[opt(default = 0xFFFF_FFFF_i64)] collision_mask: i64,
    ) -> Array<Gd<HitmaskHit>> {
        HitmaskHit::all(self.ask("intersect_ray_all", |space| space.all_on_ray(from, to, collision_mask as u32)))
    }

    /// Whether overlaps are found on Godot's GL context, as the setting `hitmask/collision/backend` can ask.
    #[func]
    fn is_using_opengl(&self) -> bool {
        self.ask("is_using_opengl", |space| Ok(space.is_on_gl()))
    }

    /// Why OpenGL was asked for and is not used, or an empty string.
    #[func]
    fn get_opengl_error(&self) -> GString {
        self.ask("get_opengl_error", |space| Ok(space.gl_refusal().map_or("", |problem| &problem.0).into()))
    }

    /// How many masks it holds. Nodes that show the same frame with the same threshold share one.
    #[func]
    fn get_mask_count(&self) -> i64 {
        self.ask("get_mask_count", |space| Ok(space.masks.context.info().textures.into()))
    }
}

impl HitmaskSpace2D {
    fn ask<T: Default>(&self, method: &str, question: impl FnOnce(&mut Space) -> Result<T>) -> T {
        or_log(method, || {
            with_space(self.world.instance_id(), |space| {
                space.gather_newcomers();
                question(space)
            })
        })
    }

    fn intersect(&self, method: &str, area: Area, collision_mask: i64) -> Array<Gd<HitmaskHit>> {
        HitmaskHit::all(self.ask(method, |space| space.intersect(area, collision_mask as u32)))
    }
}

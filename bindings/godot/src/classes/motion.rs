//! The body's methods for moving.

use godot::classes::Engine;
use godot::prelude::*;
use hitmask::SlideDesc;

use super::Collider;
use super::body::HitmaskBody2D;
use super::hit::HitmaskHit;
use crate::problem::{Problem, Result, count, ensure, or_log};
use crate::space::{Found, Mover, Seat, Space, with_space};

/// A body, with all that moves when it does.
struct Party {
    seat: Seat,
    root: Gd<Node2D>,
    /// Of every body and bullet node in `root`.
    serials: Vec<u64>,
}

impl Party {
    fn of(body: &Gd<HitmaskBody2D>) -> Result<Self> {
        let (collider, own) = (Collider::Body(body.clone()), body.clone().upcast::<Node>());
        let seat = collider.seat()?;
        let root = collider.root().filter(|root| *root == own || root.is_ancestor_of(&own));
        let root = root.and_then(|root| root.try_cast::<Node2D>().ok()).ok_or_else(|| {
            let path = &body.bind().root_node;
            Problem(format!("root_node is '{path}'; it must name the body itself or a Node2D above it"))
        })?;
        let (mut serials, mut nodes) = (Vec::new(), vec![root.clone().upcast::<Node>()]);
        while let Some(node) = nodes.pop() {
            nodes.extend(node.get_children().iter_shared());
            serials.extend(Collider::new(node).and_then(|collider| collider.seat().ok()).map(|seat| seat.serial));
        }
        Ok(Self { seat, root, serials })
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Space, Mover) -> Result<T>) -> Result<T> {
        self.in_space(|space| question(space, space.mover(self.seat.serial)?))
    }

    fn in_space<T>(&self, question: impl FnOnce(&mut Space) -> Result<T>) -> Result<T> {
        with_space(self.seat.world, |space| space.without(&self.serials, question))
    }

    /// Moves the root, and has later queries of this tick find it there.
    fn move_by(mut self, travel: Vector2) -> Result<()> {
        if travel == Vector2::ZERO {
            return Ok(());
        }
        let position = self.root.get_global_position() + travel;
        self.root.set_global_position(position);
        with_space(self.seat.world, |space| {
            self.serials.iter().for_each(|&serial| space.gather(serial));
            Ok(())
        })
    }
}

fn hit(found: Found) -> Option<Gd<HitmaskHit>> {
    found.other.map(|_| HitmaskHit::new(found))
}

#[godot_api(secondary)]
impl HitmaskBody2D {
    /// Moves `root_node` by `velocity` for one tick, sliding along what it meets. Returns whether it met anything.
    ///
    /// It is pushed out of any overlap first, and passes through nothing at any speed.
    #[func(gd_self)]
    fn move_and_slide(mut this: Gd<Self>) -> bool {
        or_log("move_and_slide", || {
            let is_physics = Engine::singleton().is_in_physics_frame();
            let delta = if is_physics { this.get_physics_process_delta_time() } else { this.get_process_delta_time() };
            let (party, motion, desc) =
                (Party::of(&this)?, this.bind().velocity * delta as f32, this.bind().slide_desc()?);
            let slid = party.ask(|space, mover| space.slide(mover, motion, &desc))?;
            {
                let mut body = this.bind_mut();
                body.slid = slid;
                body.velocity = body.velocity_after_slide();
            }
            party.move_by(slid.travel)?;
            Ok(slid.is_crushed || slid.floor.or(slid.wall).or(slid.ceiling).is_some())
        })
    }

    /// Moves `root_node` along `motion` until something is in the way, and returns that or null.
    #[func(gd_self)]
    fn move_and_collide(this: Gd<Self>, motion: Vector2) -> Option<Gd<HitmaskHit>> {
        or_log("move_and_collide", || {
            let party = Party::of(&this)?;
            let found = party.ask(|space, mover| space.sweep(mover, motion))?;
            party.move_by(found.travel)?;
            Ok(hit(found))
        })
    }

    /// What `move_and_collide` would return. Nothing moves.
    #[func(gd_self)]
    fn sweep(this: Gd<Self>, motion: Vector2) -> Option<Gd<HitmaskHit>> {
        or_log("sweep", || Party::of(&this)?.ask(|space, mover| space.sweep(mover, motion)).map(hit))
    }

    /// What it would overlap if it were moved by `offset`. With no offset, what it overlaps now.
    #[func(gd_self)]
    fn probe(this: Gd<Self>, #[opt(default = Vector2::ZERO)] offset: Vector2) -> Array<Gd<HitmaskHit>> {
        or_log("probe", || Party::of(&this)?.ask(|space, mover| space.probe(mover, offset)).map(HitmaskHit::all))
    }

    /// Moves `root_node` the shortest way out of all overlaps, if that is within `push_distance`.
    /// Returns whether the body is now free.
    #[func(gd_self)]
    fn push_out(this: Gd<Self>) -> bool {
        or_log("push_out", || {
            let (party, distance) = (Party::of(&this)?, this.bind().checked_push_distance()?);
            let travel = party.ask(|space, mover| space.push_out(mover, distance))?;
            travel.map_or(Ok(false), |travel| party.move_by(travel).map(|()| true))
        })
    }

    /// The first thing in `collision_mask` between two global points, or null. It passes through all bodies in
    /// `root_node`.
    #[func(gd_self)]
    fn intersect_ray(this: Gd<Self>, from: Vector2, to: Vector2) -> Option<Gd<HitmaskHit>> {
        or_log("intersect_ray", || {
            let mask = this.bind().collision_mask as u32;
            Ok(Party::of(&this)?.in_space(|space| space.first_on_ray(from, to, mask))?.map(HitmaskHit::new))
        })
    }

    /// Whether the last `move_and_slide` left it standing on something.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.slid.floor.is_some()
    }

    /// Whether a wall stopped the last `move_and_slide`.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.slid.wall.is_some()
    }

    /// Whether a ceiling stopped the last `move_and_slide`.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.slid.ceiling.is_some()
    }

    /// Whether the last `move_and_slide` began in an overlap with no way out within `push_distance`.
    #[func]
    fn is_crushed(&self) -> bool {
        self.slid.is_crushed
    }

    /// The floor of `is_on_floor` with its normal, or null.
    #[func]
    fn get_floor_hit(&self) -> Option<Gd<HitmaskHit>> {
        self.slid.floor.map(HitmaskHit::new)
    }

    /// The wall of `is_on_wall` with its normal, or null.
    #[func]
    fn get_wall_hit(&self) -> Option<Gd<HitmaskHit>> {
        self.slid.wall.map(HitmaskHit::new)
    }

    /// The ceiling of `is_on_ceiling` with its normal, or null.
    #[func]
    fn get_ceiling_hit(&self) -> Option<Gd<HitmaskHit>> {
        self.slid.ceiling.map(HitmaskHit::new)
    }
}

impl HitmaskBody2D {
    fn checked_push_distance(&self) -> Result<u32> {
        ensure!(self.push_distance > 0, "push_distance is {}; it must be over 0", self.push_distance);
        count(self.push_distance, "push_distance")
    }

    fn slide_desc(&self) -> Result<SlideDesc> {
        let desc = SlideDesc::default().up(self.up_direction.x, self.up_direction.y);
        let desc = desc.step_height(count(self.step_height, "step_height")?).one_way_layers(self.one_way_layers as u32);
        Ok(desc.push_distance(self.checked_push_distance()?))
    }

    fn velocity_after_slide(&self) -> Vector2 {
        let (up, velocity) = (self.up_direction.normalized_or_zero(), self.velocity);
        let wall =
            |wall: Found| if up == Vector2::ZERO { wall.normal } else { -velocity.slide(up).normalized_or_zero() };
        let normals = [self.slid.floor.map(|_| up), self.slid.ceiling.map(|_| -up), self.slid.wall.map(wall)];
        normals
            .into_iter()
            .flatten()
            .fold(velocity, |velocity, normal| velocity - normal * velocity.dot(normal).min(0.0))
    }
}

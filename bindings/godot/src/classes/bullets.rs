//! Many small bodies in one node.

use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::collider::{Collider, follow_tree, hide_unused, refresh_editor};
use super::hit::HitmaskHit;
use crate::drawn::ShapeDesc;
use crate::problem::{Problem, Result, ensure, or_log};
use crate::space::{Desc, Seat};

/// Thousands of bullets of one shape, set from arrays, without a node each.
///
/// Each has an id above 0 that this node never gives out again. Coordinates are the node's own. It draws nothing: draw
/// the bullets in `_draw` or with a MultiMesh. Bullets of one node never detect each other, but they are tested unless
/// `collision_mask` leaves out their own layer.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct HitmaskBullets2D {
    /// What each bullet is: one of the `SHAPE_` constants.
    #[export(enum = (Texture = 1, Rectangle = 2, Circle = 3))]
    #[var(set)]
    #[init(val = ShapeDesc::TEXTURE)]
    shape: i64,
    /// The image of `SHAPE_TEXTURE`, centred on the bullet.
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// The sides of `SHAPE_RECTANGLE`, centred on the bullet.
    #[export]
    #[init(val = Vector2::splat(4.0))]
    size: Vector2,
    /// The radius of `SHAPE_CIRCLE`.
    #[export(range = (0.5, 256.0, 0.5, or_greater, suffix = "px"))]
    #[init(val = 2.0)]
    radius: f32,
    /// A texel is solid if its alpha is at least this, from 1 to 255.
    #[export(range = (1.0, 255.0))]
    #[init(val = 128)]
    alpha_threshold: i64,
    /// A bullet overlaps something only if they share at least this many collision pixels.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = 1)]
    min_pixels: i64,
    /// Disabled bullets detect nothing, and are detected by nothing.
    #[export]
    disabled: bool,

    /// The layers that the bullets are on. With none, nothing detects them.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The layers that the bullets detect. With none, the node emits no signals.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_mask: i64,

    /// Ascending by id.
    pub(super) bullets: Vec<(i64, Transform2D)>,
    last_id: i64,
    pub(super) seat: Option<Seat>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for HitmaskBullets2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.seat = follow_tree(self.seat, || Collider::Bullets(self.to_gd()), what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(&self.desc().shape, property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Collider::Bullets(self.to_gd()).warnings()
    }
}

#[godot_api]
impl HitmaskBullets2D {
    /// The solid texels of `texture`.
    #[constant]
    const SHAPE_TEXTURE: i64 = ShapeDesc::TEXTURE;
    /// A rectangle of `size`.
    #[constant]
    const SHAPE_RECTANGLE: i64 = ShapeDesc::RECTANGLE;
    /// A circle of `radius`.
    #[constant]
    const SHAPE_CIRCLE: i64 = ShapeDesc::CIRCLE;

    /// The bullet `id` began to overlap something on a layer in `collision_mask`.
    #[signal]
    fn entered(id: i64, hit: Gd<HitmaskHit>);

    /// An overlap of the bullet `id` ended. The bullet may have been removed.
    #[signal]
    fn exited(id: i64, hit: Gd<HitmaskHit>);

    /// Adds a bullet at each position, and returns their ids.
    #[func]
    fn add_bullets(&mut self, positions: PackedVector2Array) -> PackedInt64Array {
        or_log("add_bullets", || {
            let transforms = positions.as_slice().iter().map(|&origin| Transform2D { origin, ..Transform2D::IDENTITY });
            transforms.clone().enumerate().try_for_each(|(index, transform)| check("positions", index, transform))?;
            self.bullets.try_reserve(positions.len())?;
            let ids = self.last_id + 1..=self.last_id + positions.len() as i64;
            self.bullets.extend(ids.clone().zip(transforms));
            self.last_id = *ids.end();
            Ok(ids.collect())
        })
    }

    /// Removes bullets. An id that is gone already is passed over, since one bullet can hit two things in a tick.
    #[func]
    fn remove_bullets(&mut self, ids: PackedInt64Array) {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        self.bullets.retain(|(id, _)| ids.binary_search(id).is_err());
    }

    /// Removes all bullets.
    #[func]
    fn clear_bullets(&mut self) {
        self.bullets.clear();
    }

    /// Moves the bullet `ids[i]` to `positions[i]`.
    #[func]
    fn set_bullet_positions(&mut self, ids: PackedInt64Array, positions: PackedVector2Array) {
        let moved = |old, origin| Transform2D { origin, ..old };
        or_log("set_bullet_positions", || self.change(ids.as_slice(), positions.as_slice(), "positions", moved));
    }

    /// Turns the bullet `ids[i]` to `rotations[i]` radians, at a scale of 1.
    #[func]
    fn set_bullet_rotations(&mut self, ids: PackedInt64Array, rotations: PackedFloat32Array) {
        let turned = |old: Transform2D, angle| Transform2D::from_angle_origin(angle, old.origin);
        or_log("set_bullet_rotations", || self.change(ids.as_slice(), rotations.as_slice(), "rotations", turned));
    }

    /// Gives the bullet `ids[i]` the whole of `transforms[i]`.
    #[func]
    fn set_bullet_transforms(&mut self, ids: PackedInt64Array, transforms: Array<Transform2D>) {
        let transforms: Vec<_> = transforms.iter_shared().collect();
        or_log("set_bullet_transforms", || self.change(ids.as_slice(), &transforms, "transforms", |_, new| new));
    }

    /// Whether a bullet was added and not removed.
    #[func]
    pub(super) fn has_bullet(&self, id: i64) -> bool {
        self.index(id).is_some()
    }

    /// How many bullets there are.
    #[func]
    fn get_bullet_count(&self) -> i64 {
        self.bullets.len() as i64
    }

    /// The ids of all bullets, oldest first.
    #[func]
    fn get_bullet_ids(&self) -> PackedInt64Array {
        self.bullets.iter().map(|&(id, _)| id).collect()
    }

    /// The positions of all bullets, in the order of `get_bullet_ids`.
    #[func]
    fn get_bullet_positions(&self) -> PackedVector2Array {
        self.bullets.iter().map(|(_, transform)| transform.origin).collect()
    }

    /// Where one bullet is, and how it is turned.
    #[func]
    fn get_bullet_transform(&self, id: i64) -> Transform2D {
        or_log("get_bullet_transform", || Ok(self.bullets[self.index(id).ok_or_else(|| unknown(id))?].1))
    }

    #[func]
    fn set_shape(&mut self, shape: i64) {
        self.shape = shape;
        refresh_editor(self.to_gd().upcast(), true);
    }

    #[func]
    fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture = texture;
        refresh_editor(self.to_gd().upcast(), false);
    }
}

impl HitmaskBullets2D {
    pub(super) fn desc(&self) -> Desc {
        let Self {
            shape, size, radius, alpha_threshold, disabled, collision_layer, collision_mask, min_pixels, ..
        } = *self;
        let shape = ShapeDesc { shape, texture: self.texture.clone(), size, radius, alpha_threshold };
        Desc { shape, disabled, collision_layer, collision_mask, min_pixels }
    }

    fn index(&self, id: i64) -> Option<usize> {
        self.bullets.binary_search_by_key(&id, |&(id, _)| id).ok()
    }

    /// Changes all of the bullets, or none.
    fn change<T: Copy>(
        &mut self,
        ids: &[i64],
        values: &[T],
        name: &str,
        apply: impl Fn(Transform2D, T) -> Transform2D,
    ) -> Result<()> {
        ensure!(
            ids.len() == values.len(),
            "there are {} ids but {} {name}; give one for each",
            ids.len(),
            values.len()
        );
        for writes in [false, true] {
            // Ids mostly come in order, so the next bullet is tried before a search.
            let mut next = 0;
            for (at, (&id, &value)) in ids.iter().zip(values).enumerate() {
                let is_next = self.bullets.get(next).is_some_and(|bullet| bullet.0 == id);
                let index = if is_next { next } else { self.index(id).ok_or_else(|| unknown(id))? };
                let transform = apply(self.bullets[index].1, value);
                if writes {
                    self.bullets[index].1 = transform;
                } else {
                    check(name, at, transform)?;
                }
                next = index + 1;
            }
        }
        Ok(())
    }
}

fn check(name: &str, index: usize, transform: Transform2D) -> Result<()> {
    ensure!(transform.is_finite(), "{name}[{index}] is NaN or infinite; it must be finite");
    Ok(())
}

fn unknown(id: i64) -> Problem {
    Problem(format!("there is no bullet {id}; pass ids from add_bullets() that have not been removed"))
}

//! Questions about a place, in Godot's units.

use godot::prelude::*;
use hitmask::{Contact, Filter, Ray, RayHit, Sprite};

use super::{Found, Part, Space};
use crate::problem::Result;

#[derive(Clone, Copy)]
pub enum Area {
    Point(Vector2),
    Rect(Rect2),
    Circle(Vector2, f32),
}

/// `None` for a mask of 0, which finds nothing in Godot and anything in the library.
pub(super) fn filter(mask: u32) -> Option<Filter> {
    (mask != 0).then(|| Filter::default().layers(mask).skip_live(true))
}

impl Space {
    pub fn intersect(&mut self, area: Area, mask: u32) -> Result<Vec<Found>> {
        let (Some(filter), mut hits) = (filter(mask), Vec::new()) else { return Ok(Vec::new()) };
        let (context, scale) = (&mut self.masks.context, self.settings.pixel_size);
        match area {
            Area::Point(at) => context.collide_point(at.x / scale, at.y / scale, &filter, &mut hits),
            Area::Rect(rect) => {
                let (at, size) = (rect.abs().position / scale, rect.abs().size / scale);
                context.collide_rect(at.x, at.y, size.x, size.y, &filter, &mut hits)
            }
            Area::Circle(at, radius) => {
                context.collide_circle(at.x / scale, at.y / scale, radius / scale, &filter, &mut hits)
            }
        }?;
        Ok(hits.iter().map(|hit| self.found(hit.sprite)).collect())
    }

    pub fn first_on_ray(&mut self, from: Vector2, to: Vector2, mask: u32) -> Result<Option<Found>> {
        let (Some(filter), ray) = (filter(mask), self.ray(from, to)) else { return Ok(None) };
        Ok(self.masks.context.ray_cast(ray, &filter)?.map(|hit| self.found_on_ray(&hit, from, to)))
    }

    pub fn all_on_ray(&mut self, from: Vector2, to: Vector2, mask: u32) -> Result<Vec<Found>> {
        let (Some(filter), ray, mut hits) = (filter(mask), self.ray(from, to), Vec::new()) else {
            return Ok(Vec::new());
        };
        self.masks.context.ray_cast_all(ray, &filter, &mut hits)?;
        Ok(hits.iter().map(|hit| self.found_on_ray(hit, from, to)).collect())
    }

    /// The overlap of two parts, if both are still there.
    pub fn contact(&self, parts: [Part; 2]) -> Result<Option<Contact>> {
        let sprites = parts.map(|part| Some(self.members.get(&part.serial)?.find(part.item)?.sprite));
        let [Some(own), Some(other)] = sprites else { return Ok(None) };
        Ok(self.masks.context.collide_contact(own, other)?)
    }

    pub(super) fn found(&self, sprite: Sprite) -> Found {
        Found { other: self.parts.get(&sprite).copied(), ..Found::default() }
    }

    fn ray(&self, from: Vector2, to: Vector2) -> Ray {
        let (from, to) = (self.to_pixels(from), self.to_pixels(to));
        Ray::new(from.x, from.y, to.x, to.y)
    }

    fn found_on_ray(&self, hit: &RayHit, from: Vector2, to: Vector2) -> Found {
        let position = self.to_units(hit.x, hit.y);
        Found {
            position,
            normal: Vector2::new(hit.normal_x, hit.normal_y),
            travel: position - from,
            remainder: to - position,
            started_inside: hit.started_inside != 0,
            ..self.found(hit.sprite)
        }
    }
}

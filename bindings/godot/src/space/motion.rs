//! Questions about where a body can go, in Godot's units. None of them moves a node.

use godot::prelude::*;
use hitmask::{Matrix, Slide, SlideDesc, Sprite, Surface};

use super::member::{Placed, snap};
use super::queries::filter;
use super::{Found, Item, Part, Space};
use crate::problem::{Problem, Result, ensure};

/// A body as it is now.
#[derive(Clone, Copy)]
pub struct Mover {
    part: Part,
    placed: Placed,
    /// The layers that stop it.
    mask: u32,
}

impl Mover {
    pub fn sprite(&self) -> Sprite {
        self.placed.sprite
    }
}

/// What became of a slide.
#[derive(Clone, Copy, Default)]
pub struct Slid {
    pub travel: Vector2,
    pub is_crushed: bool,
    pub floor: Option<Found>,
    pub wall: Option<Found>,
    pub ceiling: Option<Found>,
}

impl Space {
    /// Gathers these members, and runs `work` in a space without them: they move together, so none stops another.
    pub fn without<T>(&mut self, serials: &[u64], work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.gather_newcomers();
        serials.iter().for_each(|&serial| self.gather(serial));
        self.set_present(serials, false)?;
        let outcome = work(self);
        self.set_present(serials, true).and(outcome)
    }

    fn set_present(&mut self, serials: &[u64], is_present: bool) -> Result<()> {
        let members = serials.iter().filter_map(|serial| self.members.get(serial));
        let mut sprites = members.filter(|member| member.rules.is_enabled).flat_map(|member| &member.placed);
        Ok(sprites.try_for_each(|placed| self.masks.context.set_enabled(placed.sprite, is_present))?)
    }

    pub fn mover(&self, serial: u64) -> Result<Mover> {
        let shapeless =
            || Problem("the body has no single shape now; it needs a frame, a texture, a rectangle or a circle".into());
        let member = self.members.get(&serial).ok_or_else(shapeless)?;
        let placed =
            *member.find(Item::Whole).ok_or_else(|| member.problem.get().cloned().unwrap_or_else(shapeless))?;
        let mask = if member.rules.is_enabled { member.rules.mask } else { 0 };
        Ok(Mover { part: member.part(Item::Whole), placed, mask })
    }

    pub fn probe(&mut self, mover: Mover, offset: Vector2) -> Result<Vec<Found>> {
        let (matrix, by, mut pairs) = (mover.placed.matrix(), self.motion(offset)?, Vec::new());
        if let Some(filter) = filter(mover.mask) {
            let there = Matrix { x: matrix.x + by.x, y: matrix.y + by.y, ..matrix };
            self.masks.context.probe_matrix(mover.sprite(), there, &filter, &mut pairs)?;
        }
        Ok(pairs.iter().map(|pair| Found { own: Some(mover.part), ..self.found(pair.b) }).collect())
    }

    /// If nothing is in the way, only `travel` is set.
    pub fn sweep(&mut self, mover: Mover, motion: Vector2) -> Result<Found> {
        let by = self.motion(motion)?;
        let Some(filter) = filter(mover.mask) else { return Ok(Found { travel: motion, ..Found::default() }) };
        let hit = self.masks.context.sweep(mover.sprite(), by.x, by.y, &filter)?;
        let travel = self.travel(mover, hit.x, hit.y);
        Ok(Found {
            own: Some(mover.part),
            normal: Vector2::new(hit.normal_x, hit.normal_y),
            travel,
            remainder: motion - travel,
            started_inside: hit.started_inside != 0,
            ..self.found(hit.sprite)
        })
    }

    pub fn push_out(&mut self, mover: Mover, max_distance: u32) -> Result<Option<Vector2>> {
        let Some(filter) = filter(mover.mask) else { return Ok(Some(Vector2::ZERO)) };
        let push = self.masks.context.push_out(mover.sprite(), max_distance, &filter)?;
        Ok(push.map(|push| self.travel(mover, push.x, push.y)))
    }

    pub fn slide(&mut self, mover: Mover, motion: Vector2, desc: &SlideDesc) -> Result<Slid> {
        let by = self.motion(motion)?;
        let Some(filter) = filter(mover.mask) else { return Ok(Slid { travel: motion, ..Slid::default() }) };
        let Slide { x, y, is_crushed, floor, wall, ceiling, .. } =
            self.masks.context.move_and_slide(mover.sprite(), by.x, by.y, desc, &filter)?;
        // Sprites follow their nodes and never lead.
        self.masks.context.set_matrix(mover.sprite(), mover.placed.matrix())?;
        let met = |surface: Surface| Found {
            own: Some(mover.part),
            normal: Vector2::new(surface.normal_x, surface.normal_y),
            ..self.found(surface.sprite)
        };
        let [floor, wall, ceiling] = [floor, wall, ceiling].map(|surface| surface.map(met));
        Ok(Slid { travel: self.travel(mover, x, y), is_crushed, floor, wall, ceiling })
    }

    fn motion(&self, motion: Vector2) -> Result<Vector2> {
        ensure!(motion.is_finite(), "the motion is {motion}; it must be finite");
        Ok(snap(self.to_pixels(motion)))
    }

    /// Measured from where the node truly is, so that it lands in the middle of a step of the snapping.
    fn travel(&self, mover: Mover, x: f32, y: f32) -> Vector2 {
        let start = mover.placed.transform.origin;
        self.to_units(x - start.x, y - start.y)
    }
}

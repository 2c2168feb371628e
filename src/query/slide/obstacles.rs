//! What blocks a stride.
//!
//! A solid pixel always does. One-way pixels do if the stride brings them in ahead of all that the sprite overlapped
//! before it. So a ledge underfoot holds whatever is at head height, one that the feet are inside does not, and which
//! sprite a pixel belongs to never matters.

use glam::{IVec2, Vec2};

use super::classes::Classes;
use super::desc::Rules;
use super::result::Kind;
use super::stride::Stride;
use super::window::Window;
use crate::base::{Bounds, Result, TryGrow};
use crate::query::motion::{Mover, Nearby, Outline, Placement, REACH, Touch, stops};
use crate::scene::{Collider, Footing, Id};

/// Pixels by which an overlap with one-way pixels can lengthen in a stride, if the sprite is turned.
const GROWTH: i32 = 2;
/// A surface is listed once, unless this many others came between.
const RECENT: usize = 4;
/// Places all round that the window should hold before many tests. The few that go farther are made on the masks.
const AROUND: i32 = 8;
/// An edge that every pixel lies beyond.
const BEHIND_ALL: i32 = Bounds::EVERYWHERE.x0;

/// The two directions across this one, that toward the lesser x or y first.
pub(super) fn sides(direction: IVec2) -> [IVec2; 2] {
    [-direction.perp().abs(), direction.perp().abs()]
}

/// How far the foremost pixel of some bounds lies along a direction.
pub(super) fn front(bounds: Bounds, direction: IVec2) -> i32 {
    bounds.corner().dot(direction).max(IVec2::new(bounds.x1 - 1, bounds.y1 - 1).dot(direction))
}

/// Of some bounds, along a direction.
pub(super) fn length(bounds: Bounds, direction: IVec2) -> i32 {
    IVec2::new(bounds.width(), bounds.height()).dot(direction.abs())
}

/// The pixels that lie farther than `edge` along a direction.
fn beyond(edge: i32, direction: IVec2) -> Bounds {
    match direction.to_array() {
        [1, _] => Bounds { x0: edge + 1, ..Bounds::EVERYWHERE },
        [-1, _] => Bounds { x1: -edge, ..Bounds::EVERYWHERE },
        [_, 1] => Bounds { y0: edge + 1, ..Bounds::EVERYWHERE },
        _ => Bounds { y1: -edge, ..Bounds::EVERYWHERE },
    }
}

/// A stride that was blocked.
#[derive(Clone, Copy)]
pub(super) struct Bump {
    pub direction: IVec2,
    /// Where the sprite would have overlapped the surface.
    pub position: Vec2,
    /// If the surface is one-way, its pixels count [`beyond`] this edge.
    pub one_way: Option<i32>,
}

impl Bump {
    #[inline(always)]
    pub fn solid(direction: IVec2, position: Vec2) -> Self {
        Self { direction, position, one_way: None }
    }

    /// Where the pixels of a one-way surface count.
    fn area(&self) -> Bounds {
        beyond(self.one_way.unwrap_or(BEHIND_ALL), self.direction)
    }
}

/// A surface that was met.
pub(super) type Met = (Kind, Bump, Touch);

pub(super) struct Obstacles<'a> {
    pub id: Id,
    pub mover: Mover<'a>,
    pub nearby: Nearby<'a>,
    pub rules: Rules,
    pub classes: Classes<'a>,
    window: Window,
    /// It has been standing on one-way ground, which therefore holds it even where more of that covers its feet.
    pub is_supported: bool,
    /// The last position at which it was found to have a solid floor, and where it would have overlapped that.
    pub known_floor: Option<(Vec2, Vec2)>,
    /// The last of each [`Kind`] that it met.
    pub last: [Option<Bump>; 3],
    /// All that it met, if that is wanted.
    pub met: &'a mut Vec<Met>,
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub fn new(id: Id, mover: Mover<'a>, nearby: Nearby<'a>, rules: Rules, met: &'a mut Vec<Met>) -> Self {
        let classes = Classes { scene: nearby.search.scene, one_way: rules.one_way, carrier: None };
        let (window, last) = (Window::new(id), [None; 3]);
        met.clear();
        Self { id, mover, nearby, rules, classes, window, is_supported: false, known_floor: None, last, met }
    }

    /// Sets [`Classes::carrier`].
    pub fn set_carrier(&mut self, carrier: Option<&'a Footing>) {
        self.classes.carrier = carrier;
        self.window.clear();
    }

    /// The place in the window that is `offset` from a position, after a [seek](Window::seek) if it is not inside.
    #[inline(always)]
    fn place(&mut self, position: Vec2, offset: IVec2, margin: i32) -> Result<IVec2> {
        let place = self.window.place(position) + offset;
        if Window::holds(place, margin) {
            return Ok(place);
        }
        self.window.seek((&mut self.mover, &mut self.nearby, self.classes), position, offset, margin)?;
        Ok(self.window.place(position) + offset)
    }

    /// Gets ready for many tests around the place that is `offset` from a position.
    pub fn prepare(&mut self, position: Vec2, offset: IVec2) -> Result<IVec2> {
        self.place(position, offset, AROUND)
    }

    /// Notes a surface for the results.
    #[inline(always)]
    pub fn meet(&mut self, kind: Kind, bump: Bump) -> Result<()> {
        self.last[kind as usize] = Some(bump);
        if self.rules.desc.list_hits { self.list(kind) } else { Ok(()) }
    }

    /// Adds the last of a kind to all that it met.
    fn list(&mut self, kind: Kind) -> Result<()> {
        let bump = self.last[kind as usize].expect("it was just met");
        let Some(touch) = self.touch(&bump)? else { return Ok(()) };
        match self.met.iter_mut().rev().take(RECENT).find(|(known, _, old)| (*known, old.other) == (kind, touch.other))
        {
            Some(old) => *old = (kind, bump, touch),
            None => self.met.try_push((kind, bump, touch))?,
        }
        Ok(())
    }

    /// The first collider of a bump's surface, and the part that met it.
    pub fn touch(&mut self, bump: &Bump) -> Result<Option<Touch>> {
        let (mover, layers) = (self.mover.at(bump.position)?, self.rules.one_way_against(bump.direction));
        self.nearby.gather(mover.bounds)?;
        if bump.one_way.is_some() {
            return Ok(self.nearby.first_within(mover, bump.area(), |other| self.classes.is_on(layers, other)));
        }
        let mut solids = self.nearby.meeting(mover.bounds).filter(|other| self.classes.is_solid(other));
        // It met something, so a lone solid needs no test.
        if let (Some(other), None) = (solids.next(), solids.next())
            && let Some(part) = mover.sole_part(other)
        {
            return Ok(Some(Touch { part, other: other.id }));
        }
        Ok(self.nearby.first_gathered(mover, |other| self.classes.is_solid(other)))
    }

    #[inline(never)]
    fn first_solid(&mut self, position: Vec2) -> Result<Option<Touch>> {
        self.nearby.first(self.mover.at(position)?, |other| self.classes.is_solid(other))
    }

    /// Whether it overlaps a solid at a position.
    #[inline(always)]
    pub fn is_in_solid(&mut self, position: Vec2) -> Result<bool> {
        let place = self.place(position, IVec2::ZERO, 0)?;
        self.window.is_solid(place).map_or_else(|| Ok(self.first_solid(position)?.is_some()), Ok)
    }

    /// Whether, at a position, it overlaps a collider on some one-way layers.
    #[inline]
    pub fn is_in_one_way(&mut self, position: Vec2, layers: u32) -> Result<bool> {
        let known = if layers == 0 { Some(false) } else { self.window.is_one_way(self.window.place(position), layers) };
        known.map_or_else(|| Ok(!self.one_way_at(position, layers)?.is_empty()), Ok)
    }

    /// The least bounds around the pixels that it shares, at a position, with the colliders on some one-way layers.
    fn one_way_at(&mut self, position: Vec2, layers: u32) -> Result<Bounds> {
        if self.window.is_one_way(self.window.place(position), layers) == Some(false) {
            return Ok(Bounds::EMPTY);
        }
        let mover = self.mover.at(position)?;
        self.nearby.gather(mover.bounds)?;
        Ok(self.nearby.overlap(mover, Bounds::EVERYWHERE, |other| self.classes.is_on(layers, other)))
    }

    /// Whether its lowest row overlaps no one-way ground.
    pub fn are_feet_clear(&mut self, position: Vec2) -> Result<bool> {
        let (down, layers) = (-self.rules.up, self.rules.one_way_floors());
        let overlap = if layers == 0 { Bounds::EMPTY } else { self.one_way_at(position, layers)? };
        Ok(overlap.is_empty() || !overlap.overlaps(beyond(front(self.mover.at(position)?.bounds, down) - 1, down)))
    }

    /// What blocks a stride.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn bump(&mut self, from: Vec2, stride: Stride) -> Result<Option<Bump>> {
        let (direction, position) = (stride.direction, stride.after(from));
        let place = self.window.place(position);
        // The usual stride leads from one place of the window to the next, and meets nothing one-way.
        if place == self.window.place(from) + direction
            && let Some(is_solid) = self.window.is_solid(place)
            && (is_solid || self.window.is_one_way(place, self.rules.one_way) == Some(false))
        {
            return Ok(is_solid.then_some(Bump::solid(direction, position)));
        }
        // Field by field, so that the usual bump stays in registers.
        Ok(self.any_bump(from, stride)?.map(|Bump { position, one_way, .. }| Bump { direction, position, one_way }))
    }

    #[inline(never)]
    fn any_bump(&mut self, from: Vec2, stride: Stride) -> Result<Option<Bump>> {
        let direction = stride.direction;
        for position in stops(from, stride.after(from)) {
            if self.is_in_solid(position)? {
                return Ok(Some(Bump::solid(direction, position)));
            }
            if self.rules.one_way != 0
                && let Some(bump) = self.one_way_bump(from, direction, position)?
            {
                return Ok(Some(bump));
            }
        }
        Ok(None)
    }

    /// The one-way surface that blocks a stride to a position.
    fn one_way_bump(&mut self, from: Vec2, direction: IVec2, position: Vec2) -> Result<Option<Bump>> {
        let layers = self.rules.one_way_against(direction);
        if !self.is_in_one_way(position, layers)? {
            return Ok(None);
        }
        let before = self.one_way_at(from, layers)?;
        if before.is_empty() {
            return Ok(Some(Bump { direction, position, one_way: Some(BEHIND_ALL) }));
        }
        let growth = if self.is_supported && direction == -self.rules.up { 0 } else { GROWTH };
        let bump = Bump { direction, position, one_way: Some(front(before, direction) + growth) };
        Ok(self.touch(&bump)?.map(|_| bump))
    }

    /// Where a stride ends, if it is free.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn reach(&mut self, from: Vec2, stride: Stride) -> Result<Option<Vec2>> {
        Ok(self.bump(from, stride)?.is_none().then(|| stride.after(from)))
    }

    /// Where whole steps in a direction are stopped, if that is after no more than `most`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn landing(&mut self, mut from: Vec2, direction: IVec2, most: i32) -> Result<Option<Vec2>> {
        for _ in 0..=most {
            let Some(next) = self.reach(from, Stride::whole(direction))? else { return Ok(Some(from)) };
            from = next;
        }
        Ok(None)
    }

    /// The fewest pixels, up to `most`, to go to one side for a stride and then `clear` whole steps to be free, and
    /// where the stride then ends.
    pub fn way_round(
        &mut self,
        mut from: Vec2,
        stride: Stride,
        side: IVec2,
        most: i32,
        clear: i32,
    ) -> Result<Option<(i32, Vec2)>> {
        for pixels in 1..=most {
            let Some(aside) = self.reach(from, Stride::whole(side))? else { break };
            if let Some(end) = self.reach(aside, stride)?
                && self.landing(end, stride.direction, clear - 1)?.is_none()
            {
                return Ok(Some((pixels, end)));
            }
            from = aside;
        }
        Ok(None)
    }

    /// Where a blocked stride ends if it only clips a corner: on the nearer side, or on a tie the way that it heads.
    pub fn round_corner(&mut self, from: Vec2, stride: Stride, heading: Vec2) -> Result<Option<Vec2>> {
        let (most, mut best) = (self.rules.desc.corner as i32, None);
        for side in sides(stride.direction) {
            let progress = heading.dot(side.as_vec2());
            // Against a slope the way ahead closes again. Nor is a jump turned back against the way that it is steered.
            if (progress >= 0.0 || side.dot(self.rules.up) != 0)
                && let Some((pixels, end)) = self.way_round(from, stride, side, most, most + 1)?
                && best.is_none_or(|(rank, _)| (pixels, -progress) < rank)
            {
                best = Some(((pixels, -progress), end));
            }
        }
        Ok(best.map(|(_, end)| end))
    }

    /// Whether it would overlap a bump's surface at whole pixels from where it did.
    #[inline(always)]
    pub fn is_in_surface(&mut self, bump: &Bump, offset: IVec2) -> Result<bool> {
        let place = self.place(bump.position, offset, 0)?;
        if let Some(known) = known_surface(&self.window, place, &self.rules, bump) {
            return Ok(known);
        }
        self.test_surface(bump, offset)
    }

    #[inline(never)]
    fn test_surface(&mut self, bump: &Bump, offset: IVec2) -> Result<bool> {
        let mover = self.mover.at(bump.position)?.moved(offset);
        self.nearby.gather(mover.bounds)?;
        Ok(is_in_surface(&self.nearby, mover, self.classes, &self.rules, bump))
    }

    /// That of a bump's surface.
    pub fn outline(&mut self, bump: &Bump) -> Result<Outline> {
        let place = self.prepare(bump.position, IVec2::ZERO)?;
        if bump.one_way.is_none()
            && let Some(outline) = self.window.outline(place, bump.direction)
        {
            return Ok(outline);
        }
        let mover = self.mover.at(bump.position)?;
        self.nearby.gather(mover.bounds.grown(REACH))?;
        Ok(Outline::trace(bump.direction, |offset: IVec2| {
            known_surface(&self.window, place + offset, &self.rules, bump)
                .unwrap_or_else(|| is_in_surface(&self.nearby, mover.moved(offset), self.classes, &self.rules, bump))
        }))
    }

    /// A bump's point of impact.
    pub fn point(&mut self, bump: &Bump) -> Result<Vec2> {
        let (mover, layers) = (self.mover.at(bump.position)?, self.rules.one_way_against(bump.direction));
        self.nearby.gather(mover.bounds)?;
        let counts = |other: &Collider| {
            if bump.one_way.is_some() { self.classes.is_on(layers, other) } else { self.classes.is_solid(other) }
        };
        Ok(self.nearby.point(mover, bump.direction, bump.area(), counts))
    }
}

/// [`is_in_surface`], if the window can tell.
#[inline(always)]
fn known_surface(window: &Window, place: IVec2, rules: &Rules, bump: &Bump) -> Option<bool> {
    let is_solid = window.is_solid(place)?;
    let Some(edge) = bump.one_way else { return Some(is_solid) };
    let is_one_way = window.is_one_way(place, rules.one_way_against(bump.direction));
    if is_solid { Some(true) } else { is_one_way.filter(|&is_in| !is_in || edge == BEHIND_ALL) }
}

/// A one-way surface goes on into solid ones.
#[inline(never)]
fn is_in_surface(nearby: &Nearby, mover: Placement, classes: Classes, rules: &Rules, bump: &Bump) -> bool {
    let is_one_way = |other: &Collider| classes.is_on(rules.one_way_against(bump.direction), other);
    nearby.first_gathered(mover, |other| classes.is_solid(other)).is_some()
        || (bump.one_way.is_some() && nearby.first_within(mover, bump.area(), is_one_way).is_some())
}

//! The sprites and tiles around a spot, found and placed once for the many tests that follow.

use glam::{IVec2, Vec2};

use super::mover::{Placement, Touch};
use super::scratch::{Colliders, Room};
use crate::base::{Bounds, Result, TryGrow};
use crate::narrow::{Cover, Midmost};
use crate::query::filter::Search;
use crate::scene::Collider;

/// Pixels gathered beyond those asked for, so that the next few steps need no new search.
const SPARE: i32 = 8;

pub(crate) struct Nearby<'a> {
    pub(in crate::query) search: Search<'a>,
    /// Those that pass the filter and meet `region`, in the order of results.
    colliders: Colliders<'a>,
    region: Bounds,
}

impl<'a> Nearby<'a> {
    pub(in crate::query) fn new(search: Search<'a>, room: &'a mut Room) -> Self {
        Self { search, colliders: Colliders::new(room), region: Bounds::EMPTY }
    }

    /// Makes sure that it has all that meets `region`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn gather(&mut self, region: Bounds) -> Result<()> {
        if region.is_empty() || self.region.meet(region) == region {
            return Ok(());
        }
        self.region = region.grown(SPARE);
        self.search_region()
    }

    fn search_region(&mut self) -> Result<()> {
        self.colliders.clear();
        self.search.near(self.region, |collider| self.colliders.try_push(collider))?;
        self.colliders.sort_unstable_by_key(|collider| self.search.scene.rank(collider.id));
        Ok(())
    }

    /// The first collider that `counts` and that the mover touches.
    pub fn first(&mut self, mover: Placement, counts: impl Fn(&Collider) -> bool) -> Result<Option<Touch>> {
        self.gather(mover.bounds).map(|()| self.first_gathered(mover, counts))
    }

    /// [`Self::first`] among those that have been gathered.
    pub fn first_gathered(&self, mover: Placement, counts: impl Fn(&Collider) -> bool) -> Option<Touch> {
        self.meeting(mover.bounds).filter(|other| counts(other)).find_map(|other| mover.touch(other))
    }

    /// [`Self::first_gathered`] for the pixels of an area.
    pub fn first_within(&self, mover: Placement, area: Bounds, counts: impl Fn(&Collider) -> bool) -> Option<Touch> {
        self.first_gathered(mover, |other| {
            counts(other) && !self.overlap(mover, area, |it| it.id == other.id).is_empty()
        })
    }

    /// The gathered colliders whose boxes overlap `area`, in the order of results.
    pub fn meeting(&self, area: Bounds) -> impl Iterator<Item = &Collider<'a>> {
        self.colliders.iter().filter(move |other| other.placed.bounds.overlaps(area))
    }

    /// The least bounds around the pixels of `area` that a mover shares with the gathered colliders that `count`.
    pub fn overlap(&self, mover: Placement, area: Bounds, counts: impl Fn(&Collider) -> bool) -> Bounds {
        let (area, mut bounds) = (area.meet(mover.bounds), Bounds::EMPTY);
        self.meeting(area).filter(|other| counts(other)).for_each(|other| mover.scan(other, area, &mut bounds));
        bounds
    }

    /// The point of impact of a mover that has taken a step into that [overlap](Self::overlap): the middle of the edge
    /// by which it entered the midmost pixel. With no step it is that pixel's centre.
    pub fn point(&self, mover: Placement, step: IVec2, area: Bounds, counts: impl Fn(&Collider) -> bool) -> Vec2 {
        let shared = self.overlap(mover, area, &counts);
        let mut midmost = Midmost::of(shared);
        self.meeting(shared).filter(|other| counts(other)).for_each(|other| mover.scan(other, shared, &mut midmost));
        midmost.pixel().map_or(Vec2::ZERO, |pixel| entry_point(pixel, step))
    }

    /// Whether a gathered collider covers a pixel.
    pub fn covers(&self, IVec2 { x, y }: IVec2) -> bool {
        self.colliders.iter().any(|collider| collider.placed.covers(x, y))
    }
}

/// The point of impact: the middle of the edge by which a step entered a pixel. With no step it is the pixel's centre.
pub(crate) fn entry_point(pixel: IVec2, step: IVec2) -> Vec2 {
    pixel.as_vec2() + (1 - step).as_vec2() / 2.0
}

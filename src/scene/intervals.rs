//! Keeps the trails in step with the scene over an *interval*, which continuous sprites are tested over.
//!
//! An interval starts with the first move after a query for pairs. None of this exists until a sprite is continuous.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::IVec2;

use super::placer::Placing;
use super::trails::{Trail, Trails};
use super::{Scene, Shape};
use crate::base::{Bounds, Result, Sprite, Workers, limits};
use crate::broad::Grid;
use crate::rule::{Affine, Geometry};

/// The group of all that are not continuous, which so never pair with each other.
const DISCRETE: u32 = 1 << 26;

impl Trails {
    /// Forgets all moves, if a query has seen them.
    fn start_interval(&mut self, scene: &Scene) {
        if !std::mem::take(self.is_seen.get_mut()) {
            return;
        }
        self.interval += 1;
        for slot in self.moved.drain(..) {
            let trail = &mut self.trails[slot as usize];
            (trail.start, trail.shift, trail.is_listed) = (trail.end, IVec2::ZERO, false);
            self.grid.set_bounds(slot, scene.grid.bounds(slot));
        }
    }

    /// Takes a sprite to have come to its place in a straight line.
    #[inline(always)]
    fn extend(&mut self, scene: &Scene, slot: u32) {
        let trail = &mut self.trails[slot as usize];
        trail.end = scene.affine(slot).position;
        if !std::mem::replace(&mut trail.is_listed, true) {
            self.moved.push(slot);
        }
        self.update_box(scene, slot);
    }

    /// Takes a sprite to have come to its place from this one.
    pub(super) fn set_start(&mut self, scene: &Scene, slot: u32, start: [f64; 2]) {
        self.trails[slot as usize].start = start;
        self.extend(scene, slot);
    }

    /// Takes a sprite to have been in its place for the whole interval. The slot may be free.
    pub(super) fn reset(&mut self, scene: &Scene, slot: u32) {
        let position = scene.sprites.get(slot).map_or([0.0; 2], |_| scene.affine(slot).position);
        (self.trails[slot as usize].start, self.trails[slot as usize].end) = (position, position);
        self.update(scene, slot);
    }

    /// Copies what the scene has of a slot, which may be free.
    fn update(&mut self, scene: &Scene, slot: u32) {
        let is_continuous = scene.sprites.get(slot).is_some_and(|sprite| sprite.is_continuous);
        let was_continuous = std::mem::replace(&mut self.trails[slot as usize].is_continuous, is_continuous);
        self.continuous = self.continuous + usize::from(is_continuous) - usize::from(was_continuous);
        self.grid.set_layers(slot, scene.grid.layers(slot));
        self.grid.set_group(slot, self.group(scene, slot));
        self.update_box(scene, slot);
    }

    fn group(&self, scene: &Scene, slot: u32) -> u32 {
        if self.is_continuous(slot) { scene.grid.group(slot) } else { DISCRETE }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn update_box(&mut self, scene: &Scene, slot: u32) {
        let trail = &mut self.trails[slot as usize];
        trail.shift = trail.measure(scene, slot);
        let swept = trail.swept(scene.grid.bounds(slot));
        self.grid.set_bounds(slot, swept);
    }

    /// Panics unless it agrees with the scene.
    pub(super) fn validate(&self, scene: &Scene) {
        self.grid.validate(scene.pairing);
        for (slot, sprite) in scene.sprites.iter() {
            let trail = &self.trails[slot as usize];
            assert_eq!(
                (trail.end, trail.shift, trail.is_continuous),
                (scene.affine(slot).position, trail.measure(scene, slot), sprite.is_continuous),
                "the trail of slot {slot}"
            );
            assert_eq!(
                (self.grid.layers(slot), self.grid.group(slot)),
                (scene.grid.layers(slot), self.group(scene, slot)),
                "the layers and the group of trail {slot}"
            );
        }
        for (slot, trail) in (0..).zip(&self.trails).take(scene.sprites.extent()) {
            assert_eq!(self.grid.bounds(slot), trail.swept(scene.grid.bounds(slot)), "the box of trail {slot}");
            assert!(trail.is_listed || trail.start == trail.end, "slot {slot} is not listed as moved");
        }
        assert_eq!(self.moved.len(), self.trails.iter().filter(|trail| trail.is_listed).count());
        assert_eq!(self.continuous, scene.sprites.iter().filter(|(_, sprite)| sprite.is_continuous).count());
    }
}

impl Trail {
    /// All that a box has passed over. The grid takes none that is much larger than the world.
    #[inline(always)]
    fn swept(&self, bounds: Bounds) -> Bounds {
        let world = Bounds::point(0, 0).grown(limits::WORLD + 1);
        bounds.join(bounds.moved(-self.shift).meet(world))
    }

    /// From the box that the sprite, as it is now, would have at the start, to the box that it has.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn measure(&self, scene: &Scene, slot: u32) -> IVec2 {
        if self.start == self.end || scene.grid.bounds(slot).is_empty() {
            return IVec2::ZERO;
        }
        let then = Affine { position: self.start, ..scene.affine(slot) };
        if let Shape::Texture(texture) = scene.sprites[slot].shape {
            return scene.grid.bounds(slot).corner() - scene.textures[texture].geometry.bounds(&then).corner();
        }
        // All the tiles of a map shift as its first texel does.
        let texel = Geometry::new([1; 2], [0.0; 2], Bounds::point(0, 0));
        texel.bounds(&scene.affine(slot)).corner() - texel.bounds(&then).corner()
    }
}

impl Scene {
    /// `None` unless some sprite is continuous.
    #[inline]
    pub fn trails(&self) -> Option<&Trails> {
        self.trails.as_ref().filter(|trails| trails.continuous > 0)
    }

    /// Makes sure that sprites can be made continuous.
    pub fn reserve_trails(&mut self) -> Result<()> {
        if self.trails.is_none() {
            let (grid, is_seen) = (Grid::new(0), AtomicBool::new(false));
            let mut trails =
                Trails { grid, trails: vec![], moved: vec![], continuous: 0, interval: 1, is_seen, reported: [0; 2] };
            trails.reserve(self.sprites.extent())?;
            self.sprites.iter().for_each(|(slot, _)| trails.reset(self, slot));
            self.trails = Some(trails);
        }
        Ok(())
    }

    /// Of a body, that of all its parts too. One that becomes continuous starts from where it is.
    pub fn set_continuous(&mut self, slot: u32, is_continuous: bool) -> Result<()> {
        self.try_with_parts(slot, Self::will_change)?;
        if is_continuous {
            self.reserve_trails()?;
        }
        self.with_parts(slot, |scene, slot| {
            if std::mem::replace(&mut scene.sprites[slot].is_continuous, is_continuous) != is_continuous {
                let change = if is_continuous { Trails::reset } else { Trails::update };
                scene.with_trails(|trails, scene| change(trails, scene, slot));
                scene.grid.touch(slot);
            }
        });
        Ok(())
    }

    /// Moves each sprite to a place, all or none.
    #[inline(always)]
    pub fn set_transforms(&mut self, sprites: &[Sprite], each: &[impl Placing], workers: &mut Workers) -> Result<()> {
        self.place_sprites(sprites, each, workers)?;
        if self.trails.is_some() && !sprites.is_empty() {
            self.extend_trails(sprites);
        }
        Ok(())
    }

    /// Puts each sprite in a place, all or none, as if it had been there for the whole interval.
    pub fn teleport(&mut self, sprites: &[Sprite], each: &[impl Placing], workers: &mut Workers) -> Result<()> {
        self.place_sprites(sprites, each, workers)?;
        sprites.iter().for_each(|sprite| self.reset_trail(self.sprites.slot_of(sprite.0)));
        Ok(())
    }

    /// The number of the interval, or 0 if no sprite has been continuous.
    pub fn interval(&self) -> u64 {
        self.trails.as_ref().map_or(0, |trails| trails.interval)
    }

    /// Notes that a query has seen the moves so far.
    pub fn end_interval(&self) {
        self.trails.iter().for_each(|trails| trails.is_seen.store(true, Relaxed));
    }

    /// Whether events of this kind have already told of the meetings in this interval.
    pub fn is_reported(&self, by_body: bool) -> bool {
        self.trails.as_ref().is_some_and(|trails| trails.reported[usize::from(by_body)] == trails.interval)
    }

    pub fn set_reported(&mut self, by_body: bool, interval: u64) {
        self.trails.iter_mut().for_each(|trails| trails.reported[usize::from(by_body)] = interval);
    }

    /// After a sprite and its parts have come to their places without passing through anything, or it was removed.
    pub(super) fn reset_trail(&mut self, slot: u32) {
        self.with_trails(|trails, scene| scene.and_parts(slot).for_each(|slot| trails.reset(scene, slot)));
    }

    /// After a change to the box or the layers of a sprite and its parts.
    pub(super) fn update_trail(&mut self, slot: u32) {
        self.with_trails(|trails, scene| scene.and_parts(slot).for_each(|slot| trails.update(scene, slot)));
    }

    #[inline(never)]
    fn extend_trails(&mut self, sprites: &[Sprite]) {
        self.with_trails(|trails, scene| {
            trails.start_interval(scene);
            for slot in sprites.iter().map(|sprite| scene.sprites.slot_of(sprite.0)) {
                trails.extend(scene, slot);
                scene.parts(slot).for_each(|part| trails.extend(scene, part));
            }
        });
    }

    /// The slot may be free.
    fn and_parts(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::once(slot).chain(self.sprites.get(slot).into_iter().flat_map(move |_| self.parts(slot)))
    }

    #[inline]
    pub(super) fn with_trails(&mut self, change: impl FnOnce(&mut Trails, &Self)) {
        if let Some(mut trails) = self.trails.take() {
            change(&mut trails, self);
            self.trails = Some(trails);
        }
    }
}

//! How the sprites that a slide saw have moved since.

use glam::{DMat2, DVec2, Vec2};

use super::{Footing, Landmark, Name, Scene};
use crate::base::{Result, Workers};
use crate::rule::Affine;

impl Landmark {
    pub fn new(scene: &Scene, slot: u32, position: Vec2, feet: Vec2, is_above: bool, is_supported: bool) -> Self {
        let Name { sprite, order, .. } = scene.name(slot);
        Self { sprite, order, affine: scene.affine(slot), position, feet, is_above, is_supported }
    }

    /// Its transform now, unless it is gone or disabled.
    fn now(&self, scene: &Scene) -> Option<Affine> {
        scene.sprites.slot(self.sprite.0).filter(|&slot| scene.bits(slot).is_enabled()).map(|slot| scene.affine(slot))
    }

    pub fn is_still(&self, scene: &Scene) -> bool {
        self.now(scene) == Some(self.affine)
    }

    /// How far its point that was at the feet has moved. Being mirrored, as when it turns round, is no motion.
    pub fn motion(&self, scene: &Scene) -> Option<Vec2> {
        let [(old, from), (new, to)] =
            [self.affine, self.now(scene)?].map(|it| (DMat2::from_cols_array(&it.linear), DVec2::from(it.position)));
        let (arm, is_turned) = (self.feet.as_dvec2() - from, old != new && old.determinant() * new.determinant() > 0.0);
        Some((to - from + if is_turned { new * (old.inverse() * arm) - arm } else { DVec2::ZERO }).as_vec2())
    }

    /// Its [motion](Self::motion) less that of the sliding sprite, which is now at `position`.
    pub fn approach(&self, scene: &Scene, position: Vec2) -> Option<Vec2> {
        Some(self.motion(scene)? - (position - self.position))
    }
}

impl Scene {
    pub fn footing(&self, slot: u32) -> Option<&Footing> {
        self.footings.get(self.sprites.index_in(slot)).map(|footing| &**footing)
    }

    /// Moves a sprite, or its body, to where a slide ended, and trades its footing for `footing`. All or none.
    pub fn end_slide(&mut self, slot: u32, position: Vec2, footing: &mut Footing) -> Result<()> {
        let (root, index) = (self.root(slot), self.sprites.index_in(slot));
        let (sprite, transform) = (self.name(root).sprite, self.transform(root).moved_to(position.into()));
        self.will_change(slot)?;
        self.footings.reserve_swap(index, footing)?;
        self.set_transforms(&[sprite], &[transform], &mut Workers::default())?;
        self.footings.swap(index, footing);
        Ok(())
    }
}

impl Footing {
    /// What it remembers of the sprite in a slot.
    pub fn landmark(&self, scene: &Scene, slot: u32) -> Option<&Landmark> {
        let found = self.landmarks.binary_search_by_key(&scene.order(slot), |mark| mark.order);
        found.ok().map(|index| &self.landmarks[index])
    }

    /// Whether a sprite has moved as the floor has, like another tile of the same raft. One that was too far off to be
    /// seen has if it is of the floor's body.
    pub fn moves_with_floor(&self, scene: &Scene, slot: u32) -> bool {
        let Some(floor) = self.floor else { return false };
        match self.landmark(scene, slot).and_then(|other| other.motion(scene)).zip(floor.motion(scene)) {
            Some((own, floor)) => own.abs_diff_eq(floor, 1.0 / 64.0),
            None => scene.sprites.slot(floor.sprite.0).is_some_and(|floor| scene.root(slot) == scene.root(floor)),
        }
    }
}

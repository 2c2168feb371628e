//! A sprite, or a body's solid parts, at positions other than its own.

use glam::{DVec2, IVec2, Vec2};

use super::scratch::{Colliders, Room};
use crate::base::{Bounds, Result, TryGrow, ensure, error};
use crate::narrow::{Bitmap, PixelSink};
use crate::rule::{Affine, Transform};
use crate::scene::{Collider, Id, Scene};

/// Places a sprite just as setting its position would, so that what tests free here tests free there. A part or a tile
/// moves with its body, and so the positions are the body's.
pub(crate) struct Mover<'a> {
    scene: &'a Scene,
    id: Id,
    transform: Transform,
    /// The position last placed from scratch. Any that is whole pixels from it needs only a shift.
    anchor: Option<Split>,
    /// At the anchor, in the order of results.
    colliders: Colliders<'a>,
    bounds: Bounds,
}

/// A mover at one position.
#[derive(Clone, Copy)]
pub(crate) struct Placement<'a> {
    scene: &'a Scene,
    colliders: &'a [Collider<'a>],
    /// From where the colliders are.
    offset: IVec2,
    /// Empty if it covers nothing.
    pub bounds: Bounds,
}

/// Which part of a mover shares a pixel with what.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub part: Id,
    pub other: Id,
}

/// The whole pixels of a position, and the rest.
type Split = (IVec2, DVec2);

fn split(position: Vec2) -> Split {
    let (exact, toward_zero) = (position.as_dvec2(), position.as_ivec2());
    let whole = toward_zero.wrapping_sub(IVec2::from(toward_zero.as_dvec2().cmpgt(exact)));
    (whole, exact - whole.as_dvec2())
}

impl<'a> Mover<'a> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn new(scene: &'a Scene, id: Id, room: &'a mut Room) -> Self {
        let transform = scene.transform(scene.root(id.slot));
        Self { scene, id, transform, anchor: None, colliders: Colliders::new(room), bounds: Bounds::EMPTY }
    }

    pub fn start(&self) -> Vec2 {
        self.transform.position().into()
    }

    /// Refuses a position at which the sprite would be past a limit.
    pub fn check(&self, position: Vec2) -> Result<()> {
        self.scene.check_transform(self.scene.root(self.id.slot), &self.transform.moved_to(position.into()))
    }

    /// Refuses a move that is no number or would leave the world, and returns where it ends.
    pub fn check_move(&self, by: Vec2) -> Result<Vec2> {
        check_move(self.start(), by, |end| self.check(end))
    }

    /// Past the world's edge it may cover nothing.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn at(&mut self, position: Vec2) -> Result<Placement<'_>> {
        let (whole, rest) = split(position);
        let offset = match self.anchor {
            Some(anchor) if anchor.1 == rest => whole - anchor.0,
            _ => self.place(position).map(|()| IVec2::ZERO)?,
        };
        Ok(Placement { scene: self.scene, colliders: &self.colliders, offset, bounds: self.bounds.moved(offset) })
    }

    #[inline(never)]
    fn place(&mut self, position: Vec2) -> Result<()> {
        let (scene, root, is_start) = (self.scene, self.scene.root(self.id.slot), position == self.start());
        (self.anchor, self.bounds) = (None, Bounds::EMPTY);
        self.colliders.clear();
        if is_start || self.check(position).is_ok() {
            let affine =
                if is_start { scene.local_affine(root) } else { self.transform.moved_to(position.into()).affine() };
            solid_colliders(scene, self.id, &affine, |collider| self.colliders.try_push(collider))?;
            self.sort();
            self.anchor = Some(split(position));
        }
        Ok(())
    }

    /// With another transform of its own, which for a part is in its body's frame.
    pub fn under(&mut self, transform: &Transform) -> Result<Placement<'_>> {
        let (scene, slot, affine) = (self.scene, self.id.slot, transform.affine());
        scene.check_transform(slot, transform)?;
        self.anchor = None;
        self.colliders.clear();
        let push = |collider| self.colliders.try_push(collider);
        match scene.body_of(slot).map(|body| scene.local_affine(body).compose(&affine).0) {
            Some(in_world) => scene.sprite_collider_at(slot, &in_world).map_or(Ok(()), push)?,
            None => solid_colliders(scene, self.id, &affine, push)?,
        }
        self.sort();
        Ok(Placement { scene, colliders: &self.colliders, offset: IVec2::ZERO, bounds: self.bounds })
    }

    /// Puts new colliders in order, and finds their bounds.
    fn sort(&mut self) {
        self.colliders.sort_unstable_by_key(|collider| self.scene.rank(collider.id));
        self.bounds = self.colliders.iter().fold(Bounds::EMPTY, |all, collider| all.join(collider.placed.bounds));
    }
}

/// Refuses a move that is no number or whose end fails a check, and returns that end.
pub(crate) fn check_move(start: Vec2, by: Vec2, check: impl Fn(Vec2) -> Result<()>) -> Result<Vec2> {
    let Vec2 { x: dx, y: dy } = by;
    ensure!(by.is_finite(), InvalidArgument, "(dx, dy) is ({dx:?}, {dy:?}); it must be finite");
    let refusal = |cause| error!(Limit, "a move by ({dx:?}, {dy:?}) is too long: at its end {cause}");
    check(start + by).map(|()| start + by).map_err(refusal)
}

/// Whether a float holds every position from a start to this offset, so that the coverage only shifts.
pub(crate) fn is_exact(start: Vec2, offset: IVec2) -> bool {
    split(offset_by(start, offset)).1 == split(start).1
}

impl Placement<'_> {
    /// By whole pixels.
    #[inline]
    pub fn moved(self, by: IVec2) -> Self {
        Self { offset: self.offset + by, bounds: self.bounds.moved(by), ..self }
    }

    /// Its first part that may pair with `other` and shares a pixel with it.
    #[inline]
    pub fn touch(&self, other: &Collider) -> Option<Touch> {
        let is_touching = |part: &&Collider| {
            part.placed.bounds.moved(self.offset).overlaps(other.placed.bounds)
                && self.scene.may_pair(part, other)
                && self.scene.kernel.shared(&part.placed.moved(self.offset), &other.placed, 1) > 0
        };
        self.colliders.iter().find(is_touching).map(|part| Touch { part: part.id, other: other.id })
    }

    /// Its part, if it has but one and that may pair with `other`.
    #[inline]
    pub fn sole_part(&self, other: &Collider) -> Option<Id> {
        if let [part] = self.colliders { self.scene.may_pair(part, other).then_some(part.id) } else { None }
    }

    /// Whether all its parts may pair with `other` or none may. `None` if they differ.
    #[inline]
    pub fn may_pair(&self, other: &Collider) -> Option<bool> {
        let count = self.colliders.iter().filter(|part| self.scene.may_pair(part, other)).count();
        (count == 0 || count == self.colliders.len()).then_some(count > 0)
    }

    /// Draws all its parts.
    pub fn draw(&self, bitmap: &mut Bitmap) {
        self.colliders.iter().for_each(|part| bitmap.draw(self.scene.kernel, &part.placed.moved(self.offset)));
    }

    /// Gives a sink the pixels of `area` that it shares with `other`, once for each of its parts that may pair with that.
    pub fn scan(&self, other: &Collider, area: Bounds, sink: &mut impl PixelSink) {
        for part in self.colliders.iter().filter(|part| self.scene.may_pair(part, other)) {
            self.scene.kernel.scan(&part.placed.moved(self.offset), &other.placed, area, sink);
        }
    }

    /// [`is_blank`](crate::narrow::PlacedMask::is_blank) for all its parts.
    pub fn is_blank(&self, area: Bounds, margin: i32) -> bool {
        self.colliders.iter().all(|part| part.placed.is_blank(area.moved(-self.offset), margin))
    }
}

/// Visits [`Scene::colliders`], but for the sensors among the parts of a body or a map, which do not stop it.
pub(crate) fn solid_colliders<'a>(
    scene: &'a Scene,
    id: Id,
    at: &Affine,
    mut visit: impl FnMut(Collider<'a>) -> Result<()>,
) -> Result<()> {
    scene.colliders(id, at, Bounds::EVERYWHERE, |it| if it.is_sensor && it.id != id { Ok(()) } else { visit(it) })
}

/// The float nearest to a position plus whole pixels.
pub(crate) fn offset_by(position: Vec2, offset: IVec2) -> Vec2 {
    Vec2::select(offset.cmpeq(IVec2::ZERO), position, (position.as_dvec2() + offset.as_dvec2()).as_vec2())
}

/// The positions to test for one step: its end and, if rounding has made it longer than a pixel, so that it could
/// pass through a thin wall, the position a pixel before that.
pub(crate) fn stops(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let length = to.as_dvec2() - from.as_dvec2();
    let back = IVec2::from(length.cmplt(DVec2::NEG_ONE)) - IVec2::from(length.cmpgt(DVec2::ONE));
    (back != IVec2::ZERO).then(|| offset_by(to, back)).into_iter().chain([to])
}

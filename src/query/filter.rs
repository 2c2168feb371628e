//! Which sprites a query on the CPU's masks may find.

use crate::base::{Bounds, Layers, Result, Sprite, check_each};
use crate::broad::{GridView, Proxy};
use crate::scene::{Collider, Id, Scene, SpriteBits};

/// The sprites that a query may find. The default is all that are enabled.
///
/// A query about a sprite also never finds that sprite or its body, nor those that the two sprites' own layers rule
/// out, nor those that it has been told to ignore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Only sprites on one of these layers. 0 is any.
    pub layers: u32,
    /// Not this sprite, nor its parts if it is a body or a tile map.
    pub exclude: Option<Sprite>,
    /// Leave out the sprites whose pictures only the GPU has. Without this, one that passes the filter is an error.
    pub skip_live: bool,
    /// No sprite passes, as with an engine's layer mask of 0.
    pub nothing: bool,
    /// Rays and sweeps are stopped by sensors too, and one can be the nearest sprite.
    pub sensors: bool,
}

impl Filter {
    /// Sets the layers to look on.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the sprite to leave out.
    pub fn exclude(self, sprite: Sprite) -> Self {
        Self { exclude: Some(sprite), ..self }
    }

    /// Sets whether to leave out live and drawn sprites.
    pub fn skip_live(self, skip_live: bool) -> Self {
        Self { skip_live, ..self }
    }

    /// Sets whether no sprite passes.
    pub fn nothing(self, nothing: bool) -> Self {
        Self { nothing, ..self }
    }

    /// Sets whether rays and sweeps are stopped by sensors.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }
}

/// A filter that has been checked, over a scene whose grid is up to date.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub scene: &'a Scene,
    /// It may lack the sprites that do not pass.
    pub grid: GridView<'a>,
    filter: Filter,
    /// The filter's, and the ray's own sprite or the subject's whole body.
    excluded: [Option<Id>; 2],
    /// The sprite that the query is about, and all its layers.
    subject: Option<(u32, Layers)>,
}

impl<'a> Search<'a> {
    /// Leaves out the sprite `also` as well, unless that is 0.
    #[inline(always)]
    pub fn new(scene: &'a Scene, filter: Filter, also: Sprite) -> Result<Self> {
        Self::checked(scene, filter, also.get().map(|sprite| scene.id(sprite)).transpose()?, None)
    }

    /// For what the sprite in `slot` may meet.
    #[inline(always)]
    pub fn about(scene: &'a Scene, filter: Filter, slot: u32) -> Result<Self> {
        Self::checked(scene, filter, Some(scene.root(slot).into()), Some((slot, scene.all_layers(slot))))
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn checked(scene: &'a Scene, filter: Filter, also: Option<Id>, subject: Option<(u32, Layers)>) -> Result<Self> {
        let excluded = [filter.exclude.map(|sprite| scene.id(sprite)).transpose()?, also];
        // What passes is on one of these, or on any if this is 0.
        let layers = match subject {
            Some((_, own)) if filter.layers == 0 && own.ignores != 0 && !scene.pairing.one_sided => !own.ignores,
            _ => filter.layers,
        };
        let search = Self { scene, grid: scene.grid.view_of(layers)?, filter, excluded, subject };
        if !scene.gpu_sprites.is_empty() {
            search.check_masks()?;
        }
        Ok(search)
    }

    /// Refuses a subject, or any sprite that passes, whose picture only the GPU has.
    #[inline(never)]
    fn check_masks(self) -> Result<()> {
        let Self { scene, subject, .. } = self;
        subject.map_or(Ok(()), |(slot, _)| scene.check_has_mask(slot))?;
        if self.filter.skip_live {
            return Ok(());
        }
        let is_ignored = |slot: u32| subject.is_some_and(|(own, _)| scene.ignore_each_other(own, slot));
        scene.check_no_live(|slot, layers| self.passes(slot, layers, scene.bits(slot)) && !is_ignored(slot))
    }

    /// Whether a sprite passes, or some tile of a map may.
    #[inline(always)]
    pub fn passes(&self, slot: u32, layers: Layers, bits: SpriteBits) -> bool {
        let root = if bits.has(SpriteBits::COMPOUND) { self.scene.root(slot) } else { slot };
        self.admits(slot.into(), layers, bits.has(SpriteBits::SENSOR)) && !self.excluded.contains(&Some(root.into()))
    }

    /// Whether a tile of a map that [passes](Self::passes) does.
    #[inline]
    pub fn passes_tile(&self, tile: &Collider) -> bool {
        self.admits(tile.id, tile.layers, tile.is_sensor)
    }

    #[inline(always)]
    fn admits(&self, id: Id, layers: Layers, is_sensor: bool) -> bool {
        !self.filter.nothing
            && layers.is_among(self.filter.layers)
            && (self.filter.sensors || !is_sensor)
            && !self.excluded.contains(&Some(id))
            && self.subject.is_none_or(|(_, own)| self.scene.pairing.allows(own, layers))
    }

    /// Visits, once each and in no order, the sprites and tiles that pass and whose boxes overlap `region`.
    #[inline]
    pub fn near(&self, region: Bounds, mut visit: impl FnMut(Collider<'a>) -> Result<()>) -> Result<()> {
        self.grid.batches(region, &mut |slots| {
            let proxies = slots.iter().map(|&slot| self.grid.proxy(slot));
            proxies.clone().for_each(|proxy| self.scene.prefetch_found(proxy));
            for proxy @ Proxy { slot, layers, data, .. } in proxies {
                if !self.passes(slot, layers, SpriteBits(data)) {
                } else if SpriteBits(data).has(SpriteBits::TILE_MAP) {
                    self.tiles_near(slot, region, &mut visit)?;
                } else if let Some(collider) = self.scene.found_collider(proxy) {
                    visit(collider)?;
                }
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn tiles_near(&self, slot: u32, region: Bounds, visit: &mut impl FnMut(Collider<'a>) -> Result<()>) -> Result<()> {
        self.scene.standing_tiles(slot, region, |tile, _| if self.passes_tile(&tile) { visit(tile) } else { Ok(()) })
    }
}

/// Fills `answers` with `answer(index)`. If one is refused, all are zeroed and the error names it.
pub(super) fn answer_each<T: Copy + Default>(
    scene: &Scene,
    filter: &Filter,
    answers: &mut [T],
    mut answer: impl FnMut(usize) -> Result<T>,
) -> Result<()> {
    // A bad filter is no element's fault, and is refused even with none.
    Search::new(scene, filter.skip_live(true), Sprite(0))?;
    let filled = check_each(answers.iter_mut().enumerate(), |(index, place)| answer(index).map(|it| *place = it));
    filled.inspect_err(|_| answers.fill(T::default()))
}

//! Which sprites a query on the CPU's masks may find.

use std::ops::ControlFlow;

use crate::body::Body;
use crate::error::Result;
use crate::handle::Sprite;
use crate::layers::{Layers, Pairing};
use crate::rect::Bounds;
use crate::world::World;

/// The sprites that a query may find. The default is all that are enabled.
///
/// A query about a sprite also never finds that sprite, nor those that the two sprites' own layers rule out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Only sprites on one of these layers. 0 is any.
    pub layers: u32,
    /// Not this sprite.
    pub exclude: Option<Sprite>,
    /// Leave out the sprites whose pictures only the GPU has. Without this, one that passes the filter is an error.
    pub skip_live: bool,
    /// No sprite passes, as with an engine's layer mask of 0.
    pub nothing: bool,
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
}

/// A filter that has been checked, over a world whose grid is filed.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub world: &'a World,
    layers: u32,
    nothing: bool,
    excluded: [Option<u32>; 2],
    subject: Option<(u32, Layers)>,
}

impl<'a> Search<'a> {
    /// `subject` is the slot of the sprite that the query is about, if it is about one.
    pub fn new(world: &'a mut World, filter: &Filter, subject: Option<u32>) -> Result<Self> {
        Self::without(world, filter, subject, None)
    }

    /// Leaves out the ray's own sprite as well, unless that is 0.
    pub fn for_ray(world: &'a mut World, filter: &Filter, own: Sprite) -> Result<Self> {
        Self::without(world, filter, None, (own.0 != 0).then_some(own))
    }

    fn without(world: &'a mut World, filter: &Filter, subject: Option<u32>, also: Option<Sprite>) -> Result<Self> {
        let find = |sprite: Option<Sprite>| sprite.map(|sprite| world.sprites.find(sprite.0)).transpose();
        let excluded = [find(filter.exclude)?, find(also)?];
        world.grid.file()?;
        let search = Self { world, layers: filter.layers, nothing: filter.nothing, excluded, subject: None };
        let search = subject.map_or(Ok(search), |slot| search.about(slot))?;
        if !filter.skip_live {
            search.world.check_no_live(|slot, layers| search.passes(slot, layers))?;
        }
        Ok(search)
    }

    fn about(self, slot: u32) -> Result<Self> {
        self.world.check_has_mask(slot)?;
        Ok(Self { subject: Some((slot, self.world.sprites[slot].layers)), ..self })
    }

    #[inline]
    pub fn passes(&self, slot: u32, layers: Layers) -> bool {
        let pairing = Pairing { one_sided: self.world.one_sided, ..Pairing::default() };
        !self.nothing
            && layers.is_among(self.layers)
            && !self.excluded.contains(&Some(slot))
            && self.subject.is_none_or(|(own, own_layers)| own != slot && pairing.allows(own_layers, layers))
    }

    /// Visits, once each and in no order, the sprites that pass and whose boxes overlap `region`.
    #[inline]
    pub fn near<B>(&self, region: Bounds, mut visit: impl FnMut(u32, Body<'a>) -> ControlFlow<B>) -> ControlFlow<B> {
        self.world.grid.near(region, |slot, _, layers| {
            let body = self.passes(slot, layers).then(|| self.world.body(slot)).flatten();
            body.map_or(ControlFlow::Continue(()), |body| visit(slot, body))
        })
    }
}

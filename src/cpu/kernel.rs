//! Tests of two bodies: cut down to pairs of tiles, and handed to one instruction set.

use std::ops::ControlFlow;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::blocks::{self, View};
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::plain::{self, Shifted};
use super::portable::Portable;
use super::tally::{Count, Extent, Glimpse, Tally};
use super::tiles::{by_few_tiles, tiles_under};
use crate::body::Body;
use crate::placement::{Map, Sampler};
use crate::rect::Bounds;
#[cfg(target_arch = "x86_64")]
use crate::simd::Avx2;
use crate::texture::{TILE_SHIFT, Tile};

/// An instruction set. All give the same answers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Kernel {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        return Self::Neon;
        #[allow(unreachable_code)]
        Self::Portable
    }

    pub fn name(self) -> &'static std::ffi::CStr {
        match self {
            Self::Portable => c"portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => c"avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => c"neon",
        }
    }

    /// Runs `work` compiled for this instruction set, as far as it is inlined.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
            _ => work(),
        }
    }

    /// The pixels that both cover. It may stop at any number from `enough` up.
    pub fn shared(self, a: &Body, b: &Body, enough: u32) -> u32 {
        let area = a.bounds.meet(b.bounds);
        if area.is_empty() {
            return 0;
        }
        if let (Map::Shift([ax, ay]), Map::Shift([bx, by])) = (a.map, b.map) {
            let (a, b) = (Shifted { mask: a.mask, x: ax, y: ay }, Shifted { mask: b.mask, x: bx, y: by });
            return self.run(
                #[inline(always)]
                || plain::shared(a, b, enough),
            );
        }
        let mut count = Count { pixels: 0, enough };
        self.scan(a, b, area, &mut count);
        count.pixels
    }

    /// [`Self::shared`] for masks of one tile, whose boxes share `area`.
    #[inline(always)]
    pub(super) fn shared_by_tiles(self, a: (&Tile, &Sampler), b: (&Tile, &Sampler), area: Bounds, enough: u32) -> u32 {
        let view = |(tile, sampler): (_, &Sampler)| View { tile, sampler: sampler.rebased([area.x0, area.y0], [0; 2]) };
        let mut count = Count { pixels: 0, enough };
        let _ = self.walk(&view(a), &view(b), area, &mut count);
        count.pixels
    }

    /// Bounds outside which the two surely share no pixel, from the distance fields alone. They may be empty.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only GL needs it"))]
    pub fn possible(self, a: &Body, b: &Body) -> Bounds {
        let (area, mut extent) = (a.bounds.meet(b.bounds), Extent(Bounds::EMPTY));
        self.scan(a, b, area, &mut extent);
        extent.0.meet(area)
    }

    /// A pixel that the two share, if the distance fields alone show one.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub fn glimpse(self, a: &Body, b: &Body) -> Option<[i32; 2]> {
        let mut glimpse = Glimpse(None);
        self.scan(a, b, a.bounds, &mut glimpse);
        glimpse.0
    }

    /// Gives the tally the pixels of `area` that both cover.
    pub fn scan<T: Tally>(self, a: &Body, b: &Body, area: Bounds, tally: &mut T) {
        let area = area.meet(a.bounds).meet(b.bounds);
        if area.is_empty() {
            return;
        }
        let _ = match (a.mask.only_tile(), b.mask.only_tile()) {
            (Some(tile_a), Some(tile_b)) => {
                self.walk(&view(a, tile_a, (0, 0), area), &view(b, tile_b, (0, 0), area), area, tally)
            }
            _ => self.walk_tiles(a, b, area, tally),
        };
    }

    fn walk_tiles<T: Tally>(self, a: &Body, b: &Body, area: Bounds, tally: &mut T) -> ControlFlow<()> {
        let tiles = |area| [tiles_under(a, area), tiles_under(b, area)];
        let walked = by_few_tiles(area, &tiles, &mut |area, [tiles_a, tiles_b]| {
            let flow = views(a, tiles_a, area).try_for_each(|view_a| {
                views(b, tiles_b, area).try_for_each(|view_b| self.walk(&view_a, &view_b, area, tally))
            });
            flow.continue_value().ok_or(())
        });
        walked.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    #[inline(always)]
    fn walk<T: Tally>(self, a: &View, b: &View, area: Bounds, tally: &mut T) -> ControlFlow<()> {
        match self {
            Self::Portable => blocks::walk(&Portable::new(a), &Portable::new(b), area, tally),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2::walk(avx2, a, b, area, tally),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => blocks::walk(&Neon::new(a), &Neon::new(b), area, tally),
        }
    }
}

#[inline(always)]
fn view<'a>(body: &Body, tile: &'a Tile, (column, row): (i32, i32), area: Bounds) -> View<'a> {
    View { tile, sampler: body.map.sampler().rebased([area.x0, area.y0], [column << TILE_SHIFT, row << TILE_SHIFT]) }
}

fn views<'a>(body: &Body<'a>, tiles: Bounds, area: Bounds) -> impl Iterator<Item = View<'a>> {
    tiles.points().filter_map(move |at| Some(view(body, body.mask.tile(at.0, at.1)?, at, area)))
}

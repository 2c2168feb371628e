//! Exact tests of two placed masks: cut down to pairs of pages, and handed to one instruction set.

use std::ops::ControlFlow;

use super::aligned::{self, Shifted};
#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::blocks::{self, Everywhere, View};
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::pages::{by_few_pages, pages_under};
use super::portable::{Portable, Reading, read_field};
#[cfg(target_feature = "simd128")]
use super::simd128::Simd128;
use super::sink::{Count, Extent, PixelSink, SureHit};
use super::{PlacedMask, magnified};
#[cfg(target_arch = "x86_64")]
use crate::base::Avx2;
use crate::base::Bounds;
use crate::mask::{PAGE_SHIFT, Page};
use crate::rule::{Sampler, TexelMap};

/// An instruction set. All give the same answers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Kernel {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if !cfg!(feature = "portable") {
            return Self::Neon;
        }
        #[cfg(target_feature = "simd128")]
        if !cfg!(feature = "portable") {
            return Self::Simd128;
        }
        Self::Portable
    }

    pub fn name(self) -> &'static std::ffi::CStr {
        match self {
            Self::Portable => c"portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => c"avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => c"neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => c"simd128",
        }
    }

    /// Runs `work` compiled for this instruction set, as far as it is inlined.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
            _ => work(),
        }
    }

    /// The pixels that both cover. It may stop at any number from `enough` up.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn shared(self, a: &PlacedMask, b: &PlacedMask, enough: u32) -> u32 {
        let area = a.bounds.meet(b.bounds);
        if area.is_empty() {
            return 0;
        }
        if let (TexelMap::Shift([ax, ay]), TexelMap::Shift([bx, by])) = (a.map, b.map) {
            let (a, b) = (Shifted { mask: a.mask, x: ax, y: ay }, Shifted { mask: b.mask, x: bx, y: by });
            return self.run(
                #[inline(always)]
                || aligned::shared(a, b, enough),
            );
        }
        if let (Some(page_a), Some(page_b)) = (a.mask.only_page(), b.mask.only_page()) {
            // An early out: the fields at the middle of the overlap decide most that are small or deep.
            let (a, b) = (read_middle(page_a, &a.map.sampler(), area), read_middle(page_b, &b.map.sampler(), area));
            if a.is_clear | b.is_clear | (a.is_covered & b.is_covered & (enough == 1)) {
                return u32::from(a.is_covered & b.is_covered);
            }
        }
        let mut count = Count { pixels: 0, enough: enough.into() };
        self.scan(a, b, area, &mut count);
        count.pixels as u32
    }

    /// Bounds outside which the two surely share no pixel, from the distance fields alone. They may be empty.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only GL needs it"))]
    pub fn possible(self, a: &PlacedMask, b: &PlacedMask) -> Bounds {
        let (area, mut extent) = (a.bounds.meet(b.bounds), Extent(Bounds::EMPTY));
        self.scan(a, b, area, &mut extent);
        extent.0.meet(area)
    }

    /// A pixel that the two share, if the distance fields alone show one.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub fn sure_hit(self, a: &PlacedMask, b: &PlacedMask) -> Option<[i32; 2]> {
        let mut sure_hit = SureHit(None);
        self.scan(a, b, a.bounds, &mut sure_hit);
        sure_hit.0
    }

    /// Gives the sink the pixels of `area` that both cover.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn scan<T: PixelSink>(self, a: &PlacedMask, b: &PlacedMask, area: Bounds, sink: &mut T) {
        let area = area.meet(a.bounds).meet(b.bounds);
        if area.is_empty() {
            return;
        }
        let _ = if T::SAMPLES && magnified::is_magnified(a, b, area) {
            magnified::scan(a, b, area, sink, |part, sink| self.scan_blocks(a, b, part, sink))
        } else {
            self.scan_blocks(a, b, area, sink)
        };
    }

    /// [`Self::scan`] of an area that lies in both boxes and is not empty.
    #[inline(always)]
    fn scan_blocks<T: PixelSink>(self, a: &PlacedMask, b: &PlacedMask, area: Bounds, sink: &mut T) -> ControlFlow<()> {
        match (a.mask.only_page(), b.mask.only_page()) {
            (Some(page_a), Some(page_b)) => {
                self.scan_views(&view(a, page_a, (0, 0), area), &view(b, page_b, (0, 0), area), area, sink)
            }
            _ => self.scan_pages(a, b, area, sink),
        }
    }

    /// Gives the sink the pixels that one mask covers in a small area of its box.
    #[inline(always)]
    pub(super) fn scan_one<T: PixelSink>(self, placed: &PlacedMask, area: Bounds, sink: &mut T) {
        let mut scan = |view: View, area: Bounds| match self {
            Self::Portable => blocks::scan(&Portable::new(&view), &Everywhere, area, sink),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2::scan_one(avx2, &view, area, sink),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => blocks::scan(&Neon::new(&view), &Everywhere, area, sink),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => blocks::scan(&Simd128::new(&view), &Everywhere, area, sink),
        };
        if let Some(page) = placed.mask.only_page() {
            let _ = scan(view(placed, page, (0, 0), area), area);
            return;
        }
        let pages = |part| [pages_under(placed, part), Bounds::sized(1, 1)];
        let _ = by_few_pages(area, &pages, &mut |part, [pages, _]| {
            views(placed, pages, part).try_for_each(|view| scan(view, part)).continue_value().ok_or(())
        });
    }

    fn scan_pages<T: PixelSink>(self, a: &PlacedMask, b: &PlacedMask, area: Bounds, sink: &mut T) -> ControlFlow<()> {
        let pages = |area| [pages_under(a, area), pages_under(b, area)];
        let scanned = by_few_pages(area, &pages, &mut |area, [pages_a, pages_b]| {
            let flow = views(a, pages_a, area).try_for_each(|view_a| {
                views(b, pages_b, area).try_for_each(|view_b| self.scan_views(&view_a, &view_b, area, sink))
            });
            flow.continue_value().ok_or(())
        });
        scanned.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn scan_views<T: PixelSink>(self, a: &View, b: &View, area: Bounds, sink: &mut T) -> ControlFlow<()> {
        match self {
            Self::Portable => blocks::scan(&Portable::new(a), &Portable::new(b), area, sink),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2::scan(avx2, a, b, area, sink),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => blocks::scan(&Neon::new(a), &Neon::new(b), area, sink),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => blocks::scan(&Simd128::new(a), &Simd128::new(b), area, sink),
        }
    }
}

/// What the field says at the middle pixel of an area, and of all the area.
#[inline(always)]
fn read_middle(page: &Page, sampler: &Sampler, area: Bounds) -> Reading {
    let (across, down) = (area.width() >> 1, area.height() >> 1);
    let radius = sampler.u.spread(across, down).max(sampler.v.spread(across, down));
    read_field(page, sampler.texel(area.x0 + across, area.y0 + down), radius)
}

#[inline(always)]
fn view<'a>(placed: &PlacedMask, page: &'a Page, (column, row): (i32, i32), area: Bounds) -> View<'a> {
    View { page, sampler: placed.map.sampler().rebased([area.x0, area.y0], [column << PAGE_SHIFT, row << PAGE_SHIFT]) }
}

fn views<'a>(placed: &PlacedMask<'a>, pages: Bounds, area: Bounds) -> impl Iterator<Item = View<'a>> {
    pages.points().filter_map(move |at| Some(view(placed, placed.mask.page(at.0, at.1)?, at, area)))
}

//! The one way into the library from C: no panic leaves it, and no two calls share a context.

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, Ordering};

use super::pointers::{output, required};
use super::status::{HM_OK, HmStatus, report};
use crate::error::{Result, ensure};
use crate::{Context, ErrorKind, Pair, panic};

/// A world of textures and sprites. One thread at a time uses it, and any thread may. Contexts share nothing.
pub struct HmContext {
    is_busy: AtomicBool,
    owned: UnsafeCell<Owned>,
}

/// What only the call that set `is_busy` may touch.
struct Owned {
    context: Context,
    results: Results,
    has_panicked: bool,
}

/// The arrays that queries hand out, one for each function.
#[derive(Default)]
pub(super) struct Results {
    pub collide_all: Vec<Pair>,
    pub collide_sprite: Vec<Pair>,
    pub collide_collect: Vec<Pair>,
    pub gl_get_info: [std::ffi::CString; 2],
    pub ray_cast_all: Vec<crate::RayHit>,
    pub sprite_probe: Vec<Pair>,
    pub sprite_probe_matrix: Vec<Pair>,
    pub collide_point: Vec<crate::Hit>,
    pub collide_rect: Vec<crate::Hit>,
    pub collide_circle: Vec<crate::Hit>,
    pub collide_events: Vec<crate::Event>,
    pub collide_events_collect: Vec<crate::Event>,
    pub textures_from_sheet: Vec<crate::Texture>,
    pub context_get_sprites: Vec<crate::Sprite>,
    pub context_get_textures: Vec<crate::Texture>,
}

impl HmContext {
    #[cold]
    pub(super) fn create(context: Context) -> *mut Self {
        let owned = UnsafeCell::new(Owned { context, results: Results::default(), has_panicked: false });
        Box::into_raw(Box::new(Self { is_busy: AtomicBool::new(false), owned }))
    }

    #[cold]
    pub(super) unsafe fn destroy(ctx: *mut Self) -> Result<()> {
        unsafe { required(ctx, "ctx") }?.claim()?;
        drop(unsafe { Box::from_raw(ctx) });
        Ok(())
    }

    #[inline]
    fn claim(&self) -> Result<()> {
        crate::gl::check_outside_callback()?;
        ensure!(
            !self.is_busy.swap(true, Ordering::Acquire),
            Busy,
            "another call is using the context; use it from one thread at a time, and never from its own callbacks"
        );
        Ok(())
    }
}

/// Runs a call that takes no context.
#[inline]
pub(super) fn guard(work: impl FnOnce() -> Result<()>) -> HmStatus {
    panic::catch(work).map_or_else(|error| report(&error), |()| HM_OK)
}

/// Runs a call on a context.
#[inline]
pub(super) unsafe fn call(ctx: *mut HmContext, work: impl FnOnce(&mut Context) -> Result<()>) -> HmStatus {
    unsafe { query(ctx, |context, _| work(context)) }
}

/// Runs a call that has one output, which must be valid when zeroed.
#[inline]
pub(super) unsafe fn answer<T>(
    ctx: *mut HmContext,
    out: *mut T,
    name: &str,
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> HmStatus {
    unsafe {
        let out = output(out, name);
        call(ctx, |context| {
            let out = out?;
            *out = work(context)?;
            Ok(())
        })
    }
}

/// Runs a call that hands out an array.
#[inline]
pub(super) unsafe fn query(
    ctx: *mut HmContext,
    work: impl FnOnce(&mut Context, &mut Results) -> Result<()>,
) -> HmStatus {
    let mut work = Some(work);
    unsafe { enter(ctx, false, &mut |context, results| work.take().map_or(Ok(()), |work| work(context, results))) }
}

/// Runs a call that lets go of something, and so is allowed after a panic.
pub(super) unsafe fn teardown(ctx: *mut HmContext, work: impl Fn(&mut Context) -> Result<()>) -> HmStatus {
    unsafe { enter(ctx, true, &mut |context, _| work(context)) }
}

type Work<'a> = dyn FnMut(&mut Context, &mut Results) -> Result<()> + 'a;

/// Calls `work` at most once. One copy serves every export, which would otherwise each be a kilobyte larger.
#[inline(never)]
unsafe fn enter(ctx: *mut HmContext, is_teardown: bool, work: &mut Work) -> HmStatus {
    let claimed = unsafe { required(ctx, "ctx") }.and_then(|ctx| ctx.claim().map(|()| ctx));
    let result = claimed.and_then(|ctx| {
        let owned = unsafe { &mut *ctx.owned.get() };
        let result = panic::catch(|| {
            let is_allowed = is_teardown || !owned.has_panicked;
            ensure!(is_allowed, Panic, "an earlier call on this context met a fault in hitmask; destroy it");
            work(&mut owned.context, &mut owned.results)
        });
        owned.has_panicked |= result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Panic);
        ctx.is_busy.store(false, Ordering::Release);
        result
    });
    result.map_or_else(|error| report(&error), |()| HM_OK)
}

#[cfg(test)]
#[cfg(all(target_os = "linux", feature = "headless"))]
mod tests;

//! The one way into the library from C: no panic leaves it, and no change overlaps another call.

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::access::Access;
use super::pointers::{output, required};
use super::results::Results;
use super::status::{HM_OK, HmStatus, report};
use crate::backend::gl::check_outside_callback;
use crate::base::{Result, ensure, error, panic};
use crate::context::Workspace;
use crate::scene::Scene;
use crate::{Context, ErrorKind};

/// A world of textures and sprites, or a reader of one. One thread at a time uses it, and any thread may.
pub struct HmContext {
    is_busy: AtomicBool,
    shared: Arc<Shared>,
    /// Only the call that set `is_busy` may touch it.
    local: UnsafeCell<Local>,
}

/// What a context and its readers share.
struct Shared {
    access: Access,
    /// A change has all of it. A question has its scene, and the context's own has its workspace too.
    context: UnsafeCell<ManuallyDrop<Context>>,
    is_destroyed: AtomicBool,
    has_panicked: AtomicBool,
}

unsafe impl Send for Shared {}
unsafe impl Sync for Shared {}

/// Aligned, so that readers on different cores share no cache line.
#[repr(align(128))]
struct Local {
    results: Results,
    /// Of a reader: its stripe of the [`Access`], and its workspace.
    reader: Option<(usize, Workspace)>,
}

impl HmContext {
    #[cold]
    pub(super) fn create(context: Context) -> *mut Self {
        let (access, context) = (Access::default(), UnsafeCell::new(ManuallyDrop::new(context)));
        Self::boxed(Arc::new(Shared { access, context, is_destroyed: false.into(), has_panicked: false.into() }), None)
    }

    /// `scene` is that of the question that `ctx` is being asked.
    #[cold]
    pub(super) unsafe fn create_reader(ctx: *const Self, scene: &Scene) -> *mut Self {
        let shared = unsafe { &(*ctx).shared };
        Self::boxed(shared.clone(), Some((shared.access.add_reader(), Workspace::for_reader(scene))))
    }

    fn boxed(shared: Arc<Shared>, reader: Option<(usize, Workspace)>) -> *mut Self {
        let local = UnsafeCell::new(Local { results: Results::default(), reader });
        Box::into_raw(Box::new(Self { is_busy: false.into(), shared, local }))
    }

    #[cold]
    pub(super) unsafe fn destroy(ctx: *mut Self) -> Result<()> {
        let Self { is_busy, shared, local } = unsafe { required(ctx, "ctx") }?.claim()?;
        if unsafe { &*local.get() }.reader.is_none() {
            let _changing = shared.access.change().inspect_err(|_| is_busy.store(false, Release))?;
            shared.is_destroyed.store(true, Relaxed);
            unsafe { ManuallyDrop::drop(&mut *shared.context.get()) };
        }
        drop(unsafe { Box::from_raw(ctx) });
        Ok(())
    }

    /// [`Context::validate`], for the library's tests. No other call is using the context.
    #[doc(hidden)]
    pub unsafe fn validate(ctx: *const Self) {
        unsafe { &*(&*ctx).shared.context.get() }.validate();
    }

    #[inline]
    fn claim(&self) -> Result<&Self> {
        check_outside_callback()?;
        ensure!(
            !self.is_busy.swap(true, Acquire),
            Busy,
            "another call is using the context; use it from one thread at a time, and never from its own callbacks"
        );
        Ok(self)
    }
}

/// Runs a call that takes no context.
#[inline]
pub(super) fn guard(work: impl FnOnce() -> Result<()>) -> HmStatus {
    #[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
    super::wasm::install_reporting_hook();
    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    panic::install_quiet_hook();
    panic::catch(work).map_or_else(|error| report(&error), |()| HM_OK)
}

/// What a call that changes nothing may use.
pub(super) struct Question<'a> {
    pub scene: &'a Scene,
    pub work: &'a mut Workspace,
    pub results: &'a mut Results,
}

/// Runs a call that changes nothing, on a context or a reader.
#[inline]
pub(super) unsafe fn ask(ctx: *mut HmContext, work: impl FnOnce(Question) -> Result<()>) -> HmStatus {
    let mut work = Some(work);
    unsafe { enter(ctx, Work::Ask(&mut |question| work.take().map_or(Ok(()), |work| work(question)))) }
}

/// [`ask`] for a call that has one output, which must be valid when zeroed.
#[inline]
pub(super) unsafe fn ask_for<T>(
    ctx: *mut HmContext,
    out: *mut T,
    name: &str,
    work: impl FnOnce(Question) -> Result<T>,
) -> HmStatus {
    unsafe {
        let out = output(out, name);
        ask(ctx, |question| out.and_then(|out| work(question).map(|value| *out = value)))
    }
}

/// Runs a call that changes a context.
#[inline]
pub(super) unsafe fn change(ctx: *mut HmContext, work: impl FnOnce(&mut Context) -> Result<()>) -> HmStatus {
    unsafe { change_and_list(ctx, |context, _| work(context)) }
}

/// [`change`] for a call that has one output, which must be valid when zeroed.
#[inline]
pub(super) unsafe fn change_for<T>(
    ctx: *mut HmContext,
    out: *mut T,
    name: &str,
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> HmStatus {
    unsafe {
        let out = output(out, name);
        change(ctx, |context| out.and_then(|out| work(context).map(|value| *out = value)))
    }
}

/// [`change`] for a call that hands out an array.
#[inline]
pub(super) unsafe fn change_and_list(
    ctx: *mut HmContext,
    work: impl FnOnce(&mut Context, &mut Results) -> Result<()>,
) -> HmStatus {
    let mut work = Some(work);
    let work = &mut |context: &mut _, results: &mut _| work.take().map_or(Ok(()), |work| work(context, results));
    unsafe { enter(ctx, Work::Change { work, is_teardown: false }) }
}

/// [`change`] for a call that lets go of something, and so is allowed after a panic.
pub(super) unsafe fn teardown(ctx: *mut HmContext, work: impl Fn(&mut Context) -> Result<()>) -> HmStatus {
    unsafe { enter(ctx, Work::Change { work: &mut |context, _| work(context), is_teardown: true }) }
}

/// Called at most once.
enum Work<'a> {
    Ask(&'a mut dyn FnMut(Question) -> Result<()>),
    Change { work: &'a mut dyn FnMut(&mut Context, &mut Results) -> Result<()>, is_teardown: bool },
}

/// One copy serves every export, which would otherwise each be a kilobyte larger.
#[inline(never)]
unsafe fn enter(ctx: *mut HmContext, work: Work) -> HmStatus {
    let result = unsafe { required(ctx, "ctx") }.and_then(HmContext::claim).and_then(|ctx| {
        let result = unsafe { run(&ctx.shared, &mut *ctx.local.get(), work) };
        ctx.is_busy.store(false, Release);
        result
    });
    result.map_or_else(|error| report(&error), |()| HM_OK)
}

/// The caller has claimed the context or reader that `local` is of. So the context's own calls never overlap.
#[inline(always)]
unsafe fn run(shared: &Shared, Local { results, reader }: &mut Local, work: Work) -> Result<()> {
    shared.access.check_after_fork()?;
    let context = shared.context.get().cast::<Context>();
    match (work, reader) {
        (Work::Ask(ask), None) => shared.unless_panicked(false, || unsafe {
            ask(Question { scene: &(*context).scene, work: &mut (*context).work, results })
        }),
        (Work::Ask(ask), Some((stripe, work))) => {
            let _reading = shared.access.read(*stripe)?;
            let is_there = !shared.is_destroyed.load(Relaxed);
            ensure!(is_there, InvalidState, "the reader's context has been destroyed; destroy the reader too");
            shared.unless_panicked(false, || ask(Question { scene: unsafe { &(*context).scene }, work, results }))
        }
        (Work::Change { work, is_teardown }, None) => {
            let _changing = shared.access.change()?;
            shared.unless_panicked(is_teardown, || work(unsafe { &mut *context }, results))
        }
        (Work::Change { .. }, Some(_)) => {
            Err(error!(InvalidState, "ctx is a reader, which changes nothing; make this call on its context"))
        }
    }
}

impl Shared {
    /// A panic is noted before the caller's access ends, so that no one sees what it left half changed.
    #[inline(always)]
    fn unless_panicked(&self, is_teardown: bool, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let is_allowed = is_teardown || !self.has_panicked.load(Relaxed);
        ensure!(is_allowed, Panic, "an earlier call on this context met a fault in hitmask; destroy it");
        panic::catch(work)
            .inspect_err(|error| _ = self.has_panicked.fetch_or(error.kind() == ErrorKind::Panic, Relaxed))
    }
}

#[cfg(test)]
#[cfg(all(target_os = "linux", feature = "headless"))]
mod tests;

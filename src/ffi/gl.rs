//! Attaching a GL context, and letting go of it.

use std::ffi::{CStr, CString, c_char, c_void};

use super::boundary::{ask, change, change_for, guard, teardown};
use super::pointers::{Filled, flags, growing, required_options};
use super::{HmContext, HmStatus};
use crate::backend::gl::check_platform;
use crate::base::{Result, ensure};
use crate::{GlEvent, GlState, GlToken};

/// Finds a GL function, as `SDL_GL_GetProcAddress` does; null for a name that it does not know. C calling convention.
/// It is called only while attaching.
pub type HmGlLoader = Option<unsafe extern "C" fn(name: *const c_char, user: *mut c_void) -> *const c_void>;

/// For `HmGlDesc.flags`: the library finds GL's functions itself, through whichever of EGL, GLX, WGL and CGL has a
/// context current on the attaching thread. If none has, attaching fails with `HM_ERROR_GL_HOST_STATE`. Only libraries
/// that the process has loaded already are asked.
pub const HM_GL_SYSTEM_LOADER: u32 = 1;

/// The host's GL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HmGlDesc {
    /// `sizeof(HmGlDesc)`.
    pub struct_size: u32,
    /// `HM_GL_SYSTEM_LOADER`, or 0.
    pub flags: u32,
    /// Null with `HM_GL_SYSTEM_LOADER`, and required without.
    pub loader: HmGlLoader,
    /// Passed to `loader`.
    pub user: *mut c_void,
}
growing!(HmGlDesc, 8 + 2 * size_of::<usize>());

/// A pointer of the host's, which goes back to it on whichever thread has the GL context.
#[derive(Clone, Copy)]
pub(super) struct User(pub *mut c_void);

unsafe impl Send for User {}
unsafe impl Sync for User {}

impl User {
    /// A closure that calls this holds the whole `User`, and not only its pointer.
    pub fn get(self) -> *mut c_void {
        self.0
    }
}

/// `None` stands for the system's.
unsafe fn read_loader(desc: *const HmGlDesc) -> Result<Option<impl FnMut(&CStr) -> *const c_void + Send + 'static>> {
    check_platform()?;
    let given = unsafe { required_options(desc, "desc") }?;
    let ([is_system], has_own) = (flags(given.flags, [HM_GL_SYSTEM_LOADER], "HmGlDesc")?, given.loader.is_some());
    ensure!(is_system || has_own, InvalidArgument, "HmGlDesc.loader is null; pass one, or set HM_GL_SYSTEM_LOADER");
    ensure!(
        !(is_system && has_own),
        InvalidArgument,
        "HmGlDesc.loader is set; with HM_GL_SYSTEM_LOADER it must be null"
    );
    let user = User(given.user);
    Ok(given.loader.map(|loader| move |name: &CStr| unsafe { loader(name.as_ptr(), user.get()) }))
}

/// From here on, queries for pairs run the stencil pipeline on the GL context that is current on this thread: OpenGL
/// 3.3 or OpenGL ES 3.0, or later. It must be current for each of them, and its state is as it was afterwards.
///
/// An error if one is attached already, or if the driver lacks a function or fails a self-test.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_attach(ctx: *mut HmContext, desc: *const HmGlDesc) -> HmStatus {
    unsafe {
        change(ctx, |context| match read_loader(desc)? {
            Some(loader) => context.attach_gl(loader),
            None => context.attach_gl_system(),
        })
    }
}

/// From here on, queries for pairs run on a GL context of the library's own, on a thread of its own. It needs EGL, and
/// cannot read live or drawn sprites. Any thread may query, whatever GL context is current on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_attach_headless(ctx: *mut HmContext) -> HmStatus {
    unsafe { change(ctx, |context| context.attach_gl_headless()) }
}

/// From here on, submitted queries run on the host's render thread, inside `hm_gl_render_event`, whose `data` is
/// `token`. Blocking queries for pairs are errors, and so is collecting early: `HM_ERROR_NOT_READY`.
///
/// This call makes no GL call. The first event attaches, so the loader and its `user` must last until that has run, and
/// `hm_gl_get_info` says how it went.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_attach_render_thread(
    ctx: *mut HmContext,
    desc: *const HmGlDesc,
    token: *mut *mut c_void,
) -> HmStatus {
    unsafe {
        change_for(ctx, token, "token", |context| {
            let token = match read_loader(desc)? {
                Some(loader) => context.attach_gl_render_thread(loader),
                None => context.attach_gl_system_render_thread(),
            };
            Ok(std::ptr::without_provenance_mut(token?.0))
        })
    }
}

/// For `hm_gl_render_event`: start the submitted queries, and take the results that GL has ready, without waiting.
pub const HM_GL_EVENT_RUN: i32 = 0;
/// For `hm_gl_render_event`: the same, but wait for every result.
pub const HM_GL_EVENT_FINISH: i32 = 1;

/// Does whatever GL work is waiting: attaching, queries and detaching. Call it on the render thread, with the GL
/// context current; the game thread may use the `HmContext` meanwhile. `event` is one of `HM_GL_EVENT_*`, and `data` is
/// the token of `hm_gl_attach_render_thread`. With any other event or data, or once the context is gone, it does
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_render_event(event: i32, data: *mut c_void) {
    let event = match event {
        HM_GL_EVENT_RUN => GlEvent::Run,
        HM_GL_EVENT_FINISH => GlEvent::Finish,
        _ => return,
    };
    // Failures reach the game thread through its tickets.
    let _ = guard(|| {
        GlToken(data.addr()).run(event);
        Ok(())
    });
}

/// The type of `hm_gl_render_event`.
pub type HmGlEventFn = Option<unsafe extern "C" fn(event: i32, data: *mut c_void)>;

/// The address of `hm_gl_render_event`, for a language that cannot take it, such as C# for `IssuePluginEventAndData`.
#[unsafe(no_mangle)]
pub extern "C" fn hm_gl_get_render_event() -> HmGlEventFn {
    Some(hm_gl_render_event)
}

/// Finishes the queries in flight, frees the GL objects and returns to the CPU; textures and sprites stay. Fine if none
/// is attached. A host's context must be current, unless it was lost.
///
/// With a render thread it returns to the CPU at once, and the next event does the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_detach(ctx: *mut HmContext) -> HmStatus {
    unsafe { teardown(ctx, |context| context.detach_gl()) }
}

/// Returns to the CPU without any call on the host's GL, as after its context was lost or destroyed. Queries in flight
/// fail with `HM_ERROR_GL_LOST`; textures and sprites stay. Fine if none is attached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_abandon(ctx: *mut HmContext) -> HmStatus {
    unsafe {
        teardown(ctx, |context| {
            context.abandon_gl();
            Ok(())
        })
    }
}

/// Saves the host's GL state once for all queries until `hm_gl_end`. The host makes no GL call in between, except in
/// draw callbacks. Brackets do not nest. Without `hm_gl_attach` the two only check that they come in turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_begin(ctx: *mut HmContext) -> HmStatus {
    unsafe { change(ctx, |context| context.begin_gl()) }
}

/// Restores the state that `hm_gl_begin` saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_end(ctx: *mut HmContext) -> HmStatus {
    unsafe { teardown(ctx, |context| context.end_gl()) }
}

/// No GL is attached.
pub const HM_GL_STATE_DETACHED: u32 = 0;
/// It waits for the render thread's first event. Queries may be submitted already.
pub const HM_GL_STATE_ATTACHING: u32 = 1;
/// It runs queries.
pub const HM_GL_STATE_READY: u32 = 2;
/// It could not be attached, was lost or ran out of memory. Queries fail until it is detached or abandoned.
pub const HM_GL_STATE_FAILED: u32 = 3;
/// Queries run on the CPU again, and the GL objects wait for the render thread's next event.
pub const HM_GL_STATE_DETACHING: u32 = 4;

/// A context's GL as it is now. Its texts are UTF-8, never null, and valid until the next `hm_gl_get_info`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HmGlInfo {
    /// `sizeof(HmGlInfo)`, set by the caller.
    pub struct_size: u32,
    /// `HM_GL_STATE_*`.
    pub state: u32,
    /// Of the GL context; 0 while it is not known.
    pub version_major: u32,
    /// Of the GL context.
    pub version_minor: u32,
    /// 1 for OpenGL ES, else 0.
    pub is_es: u32,
    /// 0.
    pub reserved: u32,
    /// `GL_RENDERER`; empty while it is not known.
    pub renderer: *const c_char,
    /// Why the state is `HM_GL_STATE_FAILED`; else empty.
    pub failure: *const c_char,
}
growing!(HmGlInfo, 24 + 2 * size_of::<usize>());

/// Says which GL is attached, and whether it works. It makes no GL call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_gl_get_info(ctx: *mut HmContext, out: *mut HmGlInfo) -> HmStatus {
    unsafe {
        let out = Filled::new(out);
        ask(ctx, |it| {
            let (out, info) = (out?, it.work.pairs.runner.gl_info());
            let failure = info.failure.as_ref().map_or("", crate::Error::message);
            it.results.gl_get_info = [&info.renderer, failure].map(|text| CString::new(text).unwrap_or_default());
            out.set(HmGlInfo {
                struct_size: 0,
                state: match info.state {
                    GlState::Detached => HM_GL_STATE_DETACHED,
                    GlState::Attaching => HM_GL_STATE_ATTACHING,
                    GlState::Ready => HM_GL_STATE_READY,
                    GlState::Failed => HM_GL_STATE_FAILED,
                    GlState::Detaching => HM_GL_STATE_DETACHING,
                },
                version_major: info.version[0],
                version_minor: info.version[1],
                is_es: info.is_es.into(),
                reserved: 0,
                renderer: it.results.gl_get_info[0].as_ptr(),
                failure: it.results.gl_get_info[1].as_ptr(),
            });
            Ok(())
        })
    }
}

//! Versions and contexts.

use std::ffi::c_char;

use super::boundary::{ask, ask_for, guard};
use super::pointers::{Filled, flags, growing, options, output};
use super::{HmContext, HmStatus};
use crate::query::info;
use crate::{Backend, Context, ContextDesc};

/// Of this header. No later version breaks a program written against an earlier one.
pub const HM_VERSION_MAJOR: u32 = 0;
/// Of this header.
pub const HM_VERSION_MINOR: u32 = 2;
/// Of this header.
pub const HM_VERSION_PATCH: u32 = 0;

/// The version of the library that is loaded: `major << 16 | minor << 8 | patch`. Compare it with `HM_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn hm_version() -> u32 {
    HM_VERSION_MAJOR << 16 | HM_VERSION_MINOR << 8 | HM_VERSION_PATCH
}

/// The same as text, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn hm_version_string() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// In `HmContextDesc.flags`: one sprite's interest in the other is enough for a pair, as in Godot.
pub const HM_CONTEXT_ONE_SIDED: u32 = 1;
/// In `HmContextDesc.flags`: use the portable kernel even where there is a faster one. The answers are the same.
pub const HM_CONTEXT_PORTABLE: u32 = 2;
/// In `HmContextDesc.flags`: never issue a handle twice, so that those which `hm_snapshot_restore` makes void stay
/// errors. A replay then gives other handles, and the same answers.
pub const HM_CONTEXT_UNIQUE_HANDLES: u32 = 4;

/// The options of a context.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HmContextDesc {
    /// `sizeof(HmContextDesc)`.
    pub struct_size: u32,
    /// The side of the grid's cells in pixels, rounded up to a power of two; 0: chosen from the sprites.
    pub cell_size: u32,
    /// Threads that place sprites and find pairs on the CPU, up to 256; 0 or 1: only the calling thread works.
    pub threads: u32,
    /// A query with more box overlaps than this is refused; 0: 2^24.
    pub max_candidates: u32,
    /// `HM_CONTEXT_*`.
    pub flags: u32,
}
growing!(HmContextDesc, 16);

/// Makes an empty context that tests pixels on the CPU. `desc` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_create(desc: *const HmContextDesc, out: *mut *mut HmContext) -> HmStatus {
    let out = unsafe { output(out, "out") };
    guard(|| {
        let (out, HmContextDesc { cell_size, threads, max_candidates, flags: given, .. }) =
            (out?, unsafe { options(desc) }?);
        let known = [HM_CONTEXT_ONE_SIDED, HM_CONTEXT_PORTABLE, HM_CONTEXT_UNIQUE_HANDLES];
        let [one_sided, portable, unique_handles] = flags(given, known, "HmContextDesc")?;
        let desc = ContextDesc { cell_size, threads, max_candidates, one_sided, portable, unique_handles };
        *out = HmContext::create(Context::new(&desc)?);
        Ok(())
    })
}

/// Makes a reader of a context, or of a reader's context: an `HmContext` for one more thread to ask questions with.
///
/// It has its own arrays of results, sees every change made before its call began, and tests pixels on the CPU. Any
/// number of readers and their context can be in calls that change nothing at once. A change through a reader, which
/// events and tickets are too, is `HM_ERROR_INVALID_STATE`, as is any call once its context is destroyed. Of a change
/// and a reader's call that overlap, the later gets `HM_ERROR_BUSY`. Free it with `hm_context_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_create_reader(ctx: *mut HmContext, out: *mut *mut HmContext) -> HmStatus {
    unsafe { ask_for(ctx, out, "out", |it| Ok(HmContext::create_reader(ctx, it.scene))) }
}

/// Frees a reader, or a context and all that it holds, and waits for its threads. Null is fine. It never calls GL on a
/// host's context: `hm_gl_detach` first. It fails, and destroys nothing, only while another call is using the context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_destroy(ctx: *mut HmContext) -> HmStatus {
    guard(|| if ctx.is_null() { Ok(()) } else { unsafe { HmContext::destroy(ctx) } })
}

/// The CPU's masks.
pub const HM_BACKEND_CPU: u32 = 0;
/// The host's GL context, on the calling thread.
pub const HM_BACKEND_GL: u32 = 1;
/// A GL context of the library's own.
pub const HM_BACKEND_GL_HEADLESS: u32 = 2;
/// The host's GL context, on its render thread.
pub const HM_BACKEND_GL_RENDER_THREAD: u32 = 3;

pub(super) fn backend_code(backend: Backend) -> u32 {
    match backend {
        Backend::Cpu => HM_BACKEND_CPU,
        Backend::Gl => HM_BACKEND_GL,
        Backend::GlHeadless => HM_BACKEND_GL_HEADLESS,
        Backend::GlRenderThread => HM_BACKEND_GL_RENDER_THREAD,
    }
}

/// A context as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HmContextInfo {
    /// `sizeof(HmContextInfo)`, set by the caller.
    pub struct_size: u32,
    /// `HM_BACKEND_*`: what the next query for pairs will run on.
    pub backend: u32,
    /// Sprites in it, disabled ones too.
    pub sprites: u32,
    /// Textures in it.
    pub textures: u32,
    /// The side of the finest cells in the last query, in pixels.
    pub cell_size: u32,
    /// 0.
    pub reserved: u32,
    /// The CPU's instruction set: "portable", "avx2", "neon" or "simd128". The text lasts as long as the library.
    pub kernel: *const c_char,
}
growing!(HmContextInfo, 24 + size_of::<usize>());

/// Says what a context holds and what it runs on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_get_info(ctx: *mut HmContext, out: *mut HmContextInfo) -> HmStatus {
    unsafe {
        let out = Filled::new(out);
        ask(ctx, |it| {
            let crate::ContextInfo { sprites, textures, cell_size, backend, kernel } =
                info::context_info(it.scene, it.work.pairs.runner.backend());
            let (backend, kernel) = (backend_code(backend), kernel.as_ptr());
            out?.set(HmContextInfo { struct_size: 0, backend, sprites, textures, cell_size, reserved: 0, kernel });
            Ok(())
        })
    }
}

/// The work that a query for pairs did.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HmStats {
    /// `sizeof(HmStats)`, set by the caller.
    pub struct_size: u32,
    /// `HM_BACKEND_*`: what ran it.
    pub backend: u32,
    /// Pairs whose boxes overlap and whose layers allow them.
    pub candidates: u64,
    /// Pairs that collide.
    pub pairs: u64,
    /// Occlusion queries issued, the known hit and known miss of each batch among them.
    pub gl_queries: u64,
    /// Times that the CPU waited for GL.
    pub gl_waits: u64,
}
growing!(HmStats, 40);

/// Says what the last query for pairs or events did, counting a submitted one when it is collected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_get_stats(ctx: *mut HmContext, out: *mut HmStats) -> HmStatus {
    unsafe {
        let out = Filled::new(out);
        ask(ctx, |it| {
            let crate::Stats { backend, candidates, pairs, gl_queries, gl_waits } = it.work.pairs.stats;
            out?.set(HmStats {
                struct_size: 0,
                backend: backend_code(backend),
                candidates,
                pairs,
                gl_queries,
                gl_waits,
            });
            Ok(())
        })
    }
}

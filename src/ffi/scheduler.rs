//! Running large frames on the host's job system.

use std::ffi::c_void;

use super::boundary::change;
use super::gl::User;
use super::pointers::{growing, options};
use super::{HmContext, HmStatus};
use crate::base::ensure;

/// Some work of the library's, for any thread. It takes pieces of a call until none is left. C calling convention.
pub type HmTaskFn = Option<unsafe extern "C" fn(data: *mut c_void)>;

/// Has the host's job system call `task(data)` `count` times, in any order, on as many threads as it can. It returns a
/// handle for `HmFinishFn`, or null if those calls have returned already. C calling convention.
pub type HmEnqueueFn =
    Option<unsafe extern "C" fn(task: HmTaskFn, data: *mut c_void, count: u32, user: *mut c_void) -> *mut c_void>;

/// Waits for the calls that `HmEnqueueFn` started. It may run them, or other jobs, meanwhile. C calling convention.
pub type HmFinishFn = Option<unsafe extern "C" fn(handle: *mut c_void, user: *mut c_void)>;

/// The host's job system. Both functions are called on the thread of the call that is shared, inside that call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HmSchedulerDesc {
    /// `sizeof(HmSchedulerDesc)`.
    pub struct_size: u32,
    /// Threads that may share a call, the caller's among them, up to 256; 0 or 1: only the calling thread works.
    pub threads: u32,
    /// Not null if `threads` is above 1.
    pub enqueue: HmEnqueueFn,
    /// Not null if `threads` is above 1.
    pub finish: HmFinishFn,
    /// Passed to both.
    pub user: *mut c_void,
}
growing!(HmSchedulerDesc, 8 + 3 * size_of::<usize>());

/// From here on, long arrays of poses and large queries for pairs and events are shared on the host's job system, with
/// the same answers. The context's own threads end. `desc` may be null, and then only the calling thread works. The
/// functions and `user` must last until the next call of this, or until the context is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_context_set_scheduler(ctx: *mut HmContext, desc: *const HmSchedulerDesc) -> HmStatus {
    unsafe extern "C" fn run(data: *mut c_void) {
        unsafe { (*data.cast::<&(dyn Fn() + Sync)>())() }
    }

    unsafe {
        change(ctx, |context| {
            let HmSchedulerDesc { threads, enqueue, finish, user, .. } = options(desc)?;
            let Some((enqueue, finish)) = enqueue.zip(finish) else {
                let name = if enqueue.is_none() { "enqueue" } else { "finish" };
                ensure!(threads <= 1, InvalidArgument, "HmSchedulerDesc.{name} is null; {threads} threads need it");
                return context.set_scheduler(threads, |_, _| {});
            };
            let user = User(user);
            context.set_scheduler(threads, move |count, task| {
                let handle = enqueue(Some(run), (&raw const task).cast_mut().cast(), count - 1, user.get());
                task();
                if !handle.is_null() {
                    finish(handle, user.get());
                }
            })
        })
    }
}

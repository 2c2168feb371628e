//! Caps on the memory and the time of a test. The memory is that of the test's own thread.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use hitmask::{Context, ErrorKind, Pose, Result};

use crate::allocator::{Counting, bytes};
use crate::common::Art;

pub const MIB: usize = 1 << 20;
/// It only stops a runaway: the slowest test needs a small part of it.
const PATIENCE: Duration = Duration::from_secs(600);

thread_local! {
    static CEILING: Cell<isize> = const { Cell::new(isize::MAX) };
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

fn fits(layout: Layout) -> bool {
    bytes().saturating_add(layout.size() as isize) <= CEILING.get() || std::thread::panicking()
}

unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if fits(layout) { Counting.alloc(layout) } else { std::ptr::null_mut() }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if fits(layout) { Counting.alloc_zeroed(layout) } else { std::ptr::null_mut() }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        Counting.dealloc(block, layout);
    }
}

/// Runs `work` with only this many more bytes to be had, in blocks of any size.
pub fn with_room<T>(room: usize, work: impl FnOnce() -> T) -> T {
    let ceiling = CEILING.replace(bytes() + room as isize);
    let result = work();
    CEILING.set(ceiling);
    result
}

/// Runs a test on a new context under both caps, and checks that the context still works afterwards.
pub fn capped(room: usize, mut context: Context, test: impl FnOnce(&mut Context)) {
    let (_running, ended) = channel::<()>();
    let name = std::thread::current();
    std::thread::spawn(move || {
        if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            give_up(name.name().unwrap_or_default());
        }
    });
    with_room(room, || test(&mut context));
    assert_usable(&mut context);
}

/// Writes past the harness, which would keep the words until the test ended.
fn give_up(test: &str) {
    let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{test} has run for {PATIENCE:?}\n"));
    std::process::exit(1);
}

pub fn assert_usable(context: &mut Context) {
    let [a, b] = [0.0, 1.0].map(|x| Art::solid(3, 3).put(context, Pose::at(x, 0.0)));
    assert_eq!(context.collide_pair(a, b), Ok(6));
}

/// The message must name the limit.
#[track_caller]
pub fn assert_past<T: std::fmt::Debug>(result: Result<T>, limit: u32) {
    let error = result.unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(&format!(" {limit}")), "{error:?}");
}

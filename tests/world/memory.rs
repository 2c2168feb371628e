//! What calls allocate, and what they leave behind when they cannot.
#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use hitmask::{Context, ErrorKind, Filter, Pose, Result, Sheet, TextureDesc};

use crate::common::{Art, crowd};
use crate::events::events;
use crate::rollback::state;
use crate::scene::texture_of;

/// Smaller blocks have sizes that the caller does not choose, and are never refused here.
const LARGE: usize = 1024;

thread_local! {
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static LARGE_BLOCKS_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: every block comes from the system's allocator and goes back to it.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = LARGE_BLOCKS_LEFT.get().checked_sub(usize::from(layout.size() >= LARGE)) else {
            return std::ptr::null_mut();
        };
        LARGE_BLOCKS_LEFT.set(left);
        BYTES.set(BYTES.get() + layout.size());
        // SAFETY: the contract is the caller's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is the caller's.
        unsafe { System.dealloc(block, layout) }
    }
}

fn bytes_allocated(work: impl FnOnce()) -> usize {
    let before = BYTES.get();
    work();
    BYTES.get() - before
}

/// Lets a call have one more large block each time, until it succeeds.
fn assert_failing_changes_nothing<T>(context: &mut Context, mut call: impl FnMut(&mut Context) -> Result<T>) {
    let before = state(context);
    for blocks in 0.. {
        LARGE_BLOCKS_LEFT.set(blocks);
        let result = call(context);
        LARGE_BLOCKS_LEFT.set(usize::MAX);
        let Err(error) = result else { return assert!(blocks > 0, "the call never ran out of memory") };
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        assert!(state(context) == before, "with {blocks} block(s)");
    }
}

#[test]
fn steady_frames_allocate_nothing() {
    let mut context = Context::default();
    let (sprites, ground) = (crowd(&mut context, 1, 60, 200), Art::solid(300, 300).put(&mut context, Pose::default()));
    let (mut events, mut hits, mut count) = (Vec::new(), Vec::new(), 0);
    let mut frames = || {
        for step in 0..8 {
            sprites[..20].iter().for_each(|&it| context.set_position(it, step as f32 * 40.0, 0.0).unwrap());
            context.erase_circle(ground, 256.0, 256.0, 30.0).unwrap();
            context.fill_rect(ground, 200.0, 200.0, 100.0, 100.0).unwrap();
            context.collide_circle(0.0, 0.0, 100.0, &Filter::default(), &mut hits).unwrap();
            context.collide_events(&mut events).unwrap();
            count += events.len().min(hits.len());
        }
    };
    (0..3).for_each(|_| frames());
    assert_eq!(bytes_allocated(frames), 0);
    assert!(count > 100);
}

#[test]
fn clones_and_snapshots_share_the_tiles_that_are_not_edited() {
    let (mut context, art) = (Context::default(), Art::solid(1024, 1024));
    let ground = art.put(&mut context, Pose::default());
    let texture = texture_of(&context, ground);
    assert!(bytes_allocated(|| _ = (context.take_snapshot().unwrap(), context.clone_texture(texture).unwrap())) < 8192);
    let one_tile = 256 * 256;
    assert!(bytes_allocated(|| _ = context.erase_circle(ground, 128.0, 128.0, 30.0).unwrap()) < 2 * one_tile);
    assert!(bytes_allocated(|| _ = context.fill_circle(ground, 700.0, 700.0, 30.0).unwrap()) < 1024);
}

#[test]
fn running_out_of_memory_changes_nothing() {
    let context = &mut Context::default();
    let ground = Art::from_fn(300, 300, |x, _| x < 200).put(context, Pose::default());
    let (texture, desc) = (texture_of(context, ground), TextureDesc::default());
    let sprites = crowd(context, 2, 40, 100);
    assert_failing_changes_nothing(context, |context| context.collide_events(&mut Vec::new()));
    assert_failing_changes_nothing(context, Context::take_snapshot);
    let snapshot = context.take_snapshot().unwrap();
    assert_failing_changes_nothing(context, |context| context.fill_circle(ground, 250.0, 250.0, 80.0));
    assert_failing_changes_nothing(context, |it| {
        it.textures_from_sheet(texture, &Sheet::new(99, 99), &desc, &mut vec![])
    });
    context.remove_many(&sprites[..20]).unwrap();
    events(context);
    assert_failing_changes_nothing(context, |context| context.restore_snapshot(snapshot));
}

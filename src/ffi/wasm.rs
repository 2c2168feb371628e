//! What a module with no C library owes its host: memory for buffers, and the reason for a trap. The header has none
//! of it.

use std::alloc::{self, Layout};
use std::panic;
use std::ptr::null_mut;
use std::sync::Once;

use super::status::report;
use crate::base::panic::fault;

/// A panic cannot be caught here. It becomes a trap, after which `hm_last_error` has its message.
pub(super) fn install_reporting_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| panic::set_hook(Box::new(|info| _ = report(&fault(info)))));
}

/// The allocator takes no block of zero bytes.
fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), 16).ok()
}

/// `size` bytes, not cleared and aligned to 16, or null if there is no memory.
#[unsafe(no_mangle)]
pub extern "C" fn hm_wasm_alloc(size: usize) -> *mut u8 {
    layout(size).map_or(null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

/// Frees what [`hm_wasm_alloc`] gave for the same `size`. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hm_wasm_free(pointer: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !pointer.is_null()) {
        unsafe { alloc::dealloc(pointer, layout) }
    }
}

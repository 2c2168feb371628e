//! The conventions for pointers, arrays, outputs and structs that grow.

use std::alloc::Layout;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::{ptr, slice};

use crate::base::{Result, ensure, error};

/// No release will have a longer struct, so a greater `struct_size` was never set.
const GREATEST_STRUCT: usize = 4096;

/// A struct that starts with `struct_size`, and that later releases may lengthen.
///
/// # Safety
///
/// It is `repr(C)` with no padding, starts with a `u32`, and is valid with any bytes that a C caller can give it.
pub(super) unsafe trait Growing: Copy {
    const NAME: &'static str;
    /// Its size in the first release that had it.
    const LEAST: usize;
}

/// `growing!(Type, least)` implements [`Growing`].
macro_rules! growing {
    ($name:ident, $least:expr) => {
        unsafe impl $crate::ffi::pointers::Growing for $name {
            const NAME: &'static str = stringify!($name);
            const LEAST: usize = $least;
        }
    };
}
pub(super) use growing;

/// A struct as the header has it, where that is longer than in the first release.
///
/// Rust programs can build and match that release's structs, so those keep their fields, and the later ones are in a
/// *tail*. To use them from Rust, set `struct_size` to the size of this, and cast a pointer to it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct WithTail<Head, Tail>(pub Head, pub Tail);

unsafe impl<Head: Growing, Tail: Copy> Growing for WithTail<Head, Tail> {
    const NAME: &'static str = Head::NAME;
    const LEAST: usize = {
        assert!(size_of::<Self>() == size_of::<Head>() + size_of::<Tail>(), "it has padding");
        Head::LEAST
    };
}

#[inline]
fn check_pointer<T>(pointer: *const T, name: &str) -> Result<()> {
    check_array(pointer, 1, name)
}

#[inline]
fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    let is_plain = count == 1 && !pointer.is_null() && pointer.is_aligned();
    if is_plain { Ok(()) } else { check_address(pointer.cast(), count, Layout::new::<T>(), name) }
}

#[inline(never)]
fn check_address(pointer: *const u8, count: usize, item: Layout, name: &str) -> Result<()> {
    let (fits, align) = (count.saturating_mul(item.size()) <= isize::MAX as usize, item.align());
    ensure!(fits, InvalidArgument, "{count} {name} cannot fit in memory");
    ensure!(!pointer.is_null(), InvalidArgument, "{name} is null; it is required");
    ensure!(pointer.addr() & (align - 1) == 0, InvalidArgument, "{name} is {pointer:p}; align it to {align} bytes");
    Ok(())
}

#[inline]
pub(super) unsafe fn required<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    check_pointer(pointer, name).map(|()| unsafe { &*pointer })
}

/// With a count of 0 the pointer may be null.
#[inline]
pub(super) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, name).map(|()| unsafe { slice::from_raw_parts(pointer, count) })
}

pub(super) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check_pointer(pointer, name)?;
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|_| error!(InvalidArgument, "{name} is not UTF-8: {text:?}"))
}

/// Zeroes an output. Every output is taken before the call begins, so that all are zero whatever fails.
/// `T` must be valid when zeroed.
#[inline]
pub(super) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    unsafe { outputs(pointer, 1, name) }.map(|one| &mut one[0])
}

/// [`output`] for an array of the caller's. With a count of 0 the pointer may be null.
#[inline]
pub(super) unsafe fn outputs<'a, T>(pointer: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(pointer, count, name)?;
    unsafe {
        pointer.write_bytes(0, count);
        Ok(slice::from_raw_parts_mut(pointer, count))
    }
}

/// The two outputs through which an array of the context's is handed out.
pub(super) struct Lent<'a, T> {
    items: &'a mut *const T,
    count: &'a mut usize,
}

impl<T> Lent<'_, T> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub unsafe fn new(items: *mut *const T, count: *mut usize, name: &str) -> Result<Self> {
        let (items, count) = unsafe { (output(items, name), output(count, "count")) };
        Ok(Self { items: items?, count: count? })
    }

    /// Lends `buffer` once `fill` has filled it. An empty array is a null pointer.
    #[inline]
    pub fn fill(self, buffer: &mut Vec<T>, fill: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Result<()> {
        fill(buffer).map(|()| self.set(buffer))
    }

    /// [`Self::fill`] for an array that is made anew.
    pub fn replace(self, buffer: &mut Vec<T>, make: impl FnOnce() -> Result<Vec<T>>) -> Result<()> {
        self.fill(buffer, |buffer| make().map(|items| *buffer = items))
    }

    #[inline]
    pub fn set(self, items: &[T]) {
        (*self.items, *self.count) = (if items.is_empty() { ptr::null() } else { items.as_ptr() }, items.len());
    }
}

#[inline(never)]
unsafe fn struct_size(pointer: *const u32, name: &str, least: usize) -> Result<usize> {
    check_pointer(pointer, name)?;
    let size = unsafe { pointer.read() } as usize;
    let is_possible = (least..=GREATEST_STRUCT).contains(&size) && size.is_multiple_of(4);
    ensure!(is_possible, InvalidArgument, "{name}.struct_size is {size}; set it to sizeof({name}), as HM_INIT does");
    Ok(size)
}

/// Reads a struct of any release. Null, and whatever an earlier release lacked, read as zero.
#[inline]
pub(super) unsafe fn options<T: Growing>(pointer: *const T) -> Result<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    unsafe {
        if !pointer.is_null() && pointer.is_aligned() && pointer.cast::<u32>().read() as usize == size_of::<T>() {
            return Ok(pointer.read());
        }
        read_growing(pointer.cast(), value.as_mut_ptr().cast(), T::NAME, T::LEAST..size_of::<T>())?;
        Ok(value.assume_init())
    }
}

/// `sizes` goes from the struct's size in its first release to that in this one, for which `to` has room.
#[inline(never)]
unsafe fn read_growing(from: *const u32, to: *mut u8, name: &str, sizes: Range<usize>) -> Result<()> {
    if from.is_null() {
        return Ok(());
    }
    let bytes = unsafe { slice::from_raw_parts(from.cast::<u8>(), struct_size(from, name, sizes.start)?) };
    let (known, unknown) = bytes.split_at(bytes.len().min(sizes.end));
    ensure!(
        unknown.iter().all(|&byte| byte == 0),
        InvalidArgument,
        "{name} sets a field past its first {} bytes, which this release does not know; update hitmask",
        known.len()
    );
    unsafe { ptr::copy_nonoverlapping(known.as_ptr(), to, known.len()) };
    Ok(())
}

/// [`options`] for a struct that has a field with no default.
pub(super) unsafe fn required_options<T: Growing>(pointer: *const T, name: &str) -> Result<T> {
    check_pointer(pointer.cast::<u32>(), name).and_then(|()| unsafe { options(pointer) })
}

/// An output struct of any release, whose `struct_size` the caller has set and which is otherwise zeroed.
pub(super) struct Filled<'a, T> {
    after_size: &'a mut [u8],
    kind: std::marker::PhantomData<T>,
}

impl<T: Growing> Filled<'_, T> {
    pub unsafe fn new(pointer: *mut T) -> Result<Self> {
        let after_size = unsafe {
            outputs(pointer.cast::<u8>().wrapping_add(4), struct_size(pointer.cast(), T::NAME, T::LEAST)? - 4, T::NAME)
        }?;
        Ok(Self { after_size, kind: std::marker::PhantomData })
    }

    /// The value's own `struct_size` is not used.
    pub fn set(self, value: T) {
        let bytes = unsafe { slice::from_raw_parts(ptr::from_ref(&value).cast::<u8>(), size_of::<T>()) };
        let len = self.after_size.len().min(bytes.len() - 4);
        self.after_size[..len].copy_from_slice(&bytes[4..][..len]);
    }
}

/// Splits `flags` into the `known` ones, and refuses any other.
#[inline]
pub(super) fn flags<const N: usize>(flags: u32, known: [u32; N], name: &str) -> Result<[bool; N]> {
    let unknown = known.iter().fold(flags, |rest, flag| rest & !flag);
    ensure!(unknown == 0, InvalidArgument, "{name}.flags has {unknown:#x}, which this release does not know");
    Ok(known.map(|flag| flags & flag != 0))
}

/// Refuses a field that is kept for a later release and is not zero.
#[inline]
pub(super) fn reserved(value: u32, name: &str) -> Result<()> {
    ensure!(value == 0, InvalidArgument, "{name}.reserved is {value}; it must be 0");
    Ok(())
}

//! Handles.
//!
//! A handle is 3 bits of kind, a 37-bit generation and a 24-bit index. The generation starts at a number that belongs
//! to the context and rises with each handle issued, so a swapped, foreign or stale handle matches nothing.
//!
//! A tile has no index. Its handle is 3 bits of kind, its map's 19-bit number, and its row and column in 21 bits each.
//! The Python and npm packages read those too, to name the tiles of a map that is gone.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::IVec2;

use super::{Error, error, limits};

pub(super) const INDEX_BITS: u32 = 24;
const GENERATION_BITS: u32 = 37;
const KIND_SHIFT: u32 = INDEX_BITS + GENERATION_BITS;
const CELL_BITS: u32 = limits::CELL.ilog2() + 1;
/// A tile map's number is less than this.
pub(crate) const MAP_NUMBERS: u32 = 1 << (KIND_SHIFT - 2 * CELL_BITS);
const GENERATION_MASK: u64 = (1 << GENERATION_BITS) - 1;

/// A texture of one context. 0 is never valid, and a stale or foreign handle is an error.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Texture(pub u64);

/// A sprite of one context. 0 is never valid, and a stale or foreign handle is an error.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sprite(pub u64);

impl Sprite {
    /// `None` for 0, which results that C shares use for no sprite.
    pub const fn get(self) -> Option<Self> {
        if self.0 == 0 { None } else { Some(self) }
    }

    /// The handles of one map's tiles ascend by row, and then by column.
    #[inline]
    pub(crate) fn of_tile(map_number: u32, cell: IVec2) -> Self {
        let [column, row] = cell.to_array().map(|at| (at + limits::CELL) as u64);
        Self((Kind::Tile as u64) << KIND_SHIFT | (u64::from(map_number) << CELL_BITS | row) << CELL_BITS | column)
    }

    /// The map's number and the cell, if this is a tile's handle.
    #[inline]
    pub(crate) fn tile(self) -> Option<(u32, IVec2)> {
        let part = |shift: u32| (self.0 >> shift & ((1 << CELL_BITS) - 1)) as i32 - limits::CELL;
        let number = (self.0 >> (2 * CELL_BITS)) as u32 % MAP_NUMBERS;
        (self.0 >> KIND_SHIFT == Kind::Tile as u64).then(|| (number, IVec2::new(part(0), part(CELL_BITS))))
    }
}

/// A submitted query that has not been collected yet. 0 is never valid.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// A saved state of one context. 0 is never valid, and a stale or foreign handle is an error.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Snapshot(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sprite = 1,
    Texture = 2,
    Ticket = 3,
    Snapshot = 4,
    Tile = 5,
}

/// By the number of the [`Kind`], from 1.
const KIND_NAMES: [&str; 5] = ["sprite", "texture", "ticket", "snapshot", "tile"];

impl Kind {
    pub(super) fn name(self) -> &'static str {
        KIND_NAMES[self as usize - 1]
    }

    /// The handle of a table that has issued `nth` before it.
    #[inline]
    pub(super) fn handle(self, origin: Origin, nth: u64, index: u32) -> u64 {
        ((self as u64) << GENERATION_BITS | origin.0.wrapping_add(nth) & GENERATION_MASK) << INDEX_BITS
            | u64::from(index)
    }

    /// Why a table that has issued this many handles does not know one.
    #[cold]
    pub(super) fn refuse(self, origin: Origin, issued: u64, handle: u64) -> Error {
        let (name, nth) = (self.name(), (handle >> INDEX_BITS).wrapping_sub(origin.0) & GENERATION_MASK);
        match KIND_NAMES.get(((handle >> KIND_SHIFT) as usize).wrapping_sub(1)) {
            None => error!(InvalidHandle, "{name} is {handle:#x}, which is not a handle; pass one that hitmask gave"),
            Some(&other) if other != name => error!(InvalidHandle, "{name} {handle:#x} is a {other}; pass a {name}"),
            Some(_) if nth < issued => error!(InvalidHandle, "{name} {handle:#x} is stale: that {name} is gone"),
            Some(_) => error!(
                InvalidHandle,
                "{name} {handle:#x} is not of this context, or was made void by a restore; pass it to its own context"
            ),
        }
    }
}

/// The first generation of a context's handles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin(u64);

impl Origin {
    /// Steps of the golden ratio keep any two contexts' generations as far apart as they can be.
    pub fn new() -> Self {
        static CONTEXTS: AtomicU32 = AtomicU32::new(0);
        let nth = u64::from(CONTEXTS.fetch_add(1, Ordering::Relaxed));
        Self(nth.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - GENERATION_BITS))
    }

    /// The number of the context's first tile map.
    pub fn map_number(self) -> u32 {
        ((self.0 * u64::from(MAP_NUMBERS)) >> GENERATION_BITS) as u32
    }
}

/// No two handles of a table that are valid together have the same.
#[inline(always)]
pub(crate) fn index_of(handle: u64) -> u32 {
    handle as u32 % (1 << INDEX_BITS)
}

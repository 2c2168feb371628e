//! The cells that exist, and the boxes in each.
//!
//! A cell's members are a chain of small chunks from one pool, so that adding and removing take constant time and a
//! world whose boxes only move allocates nothing.

use hashbrown::HashTable;

use crate::error::{Result, out_of_memory, try_copy};
use crate::rect::Bounds;
use crate::simd::prefetch;

/// No cell, chunk or seat.
pub(super) const NONE: u32 = u32::MAX;
const SEATS: u32 = 14;

/// A cell's column, row and level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub x: i32,
    pub y: i32,
    pub shift: u32,
}

impl Key {
    pub fn bounds(self) -> Bounds {
        let Self { x, y, shift } = self;
        Bounds::new(x << shift, y << shift, (x + 1) << shift, (y + 1) << shift)
    }

    /// The cell of a coarser level that holds this one.
    pub fn ancestor(self, shift: u32) -> Self {
        Self { x: self.x >> (shift - self.shift), y: self.y >> (shift - self.shift), shift }
    }

    /// Differs among any 2x2 cells, so a box keeps its seat in a cell under this index.
    #[inline(always)]
    pub fn quadrant(self) -> usize {
        ((self.x & 1) | (self.y & 1) << 1) as usize
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let packed = u64::from(self.x as u32) << 32 ^ u64::from(self.y as u32) ^ u64::from(self.shift) << 27;
        let product = u128::from(packed ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub key: Key,
    /// 0 in a free cell, whose `head` is the next free one.
    pub len: u32,
    /// The newest chunk, and the only one that may not be full.
    head: u32,
    /// It is in the grid's list of cells that may hold a candidate.
    pub is_awake: bool,
    /// All layers that the boxes over it are on, and maybe more.
    pub layers: u32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Chunk {
    cell: u32,
    next: u32,
    slots: [u32; SEATS as usize],
}

/// A place in a cell's chain.
#[derive(Clone, Copy)]
pub(super) struct Scout {
    next: u32,
    /// Seats of the next chunk that are taken.
    used: u32,
}

impl Scout {
    pub(super) const DONE: Self = Self { next: NONE, used: 0 };
}

/// A *seat* is a place in a chunk: the chunk's number times 16, plus the index in it.
pub(super) struct Cells {
    table: HashTable<u32>,
    pub all: Vec<Cell>,
    chunks: Vec<Chunk>,
    free_cell: u32,
    free_chunk: u32,
}

impl Cells {
    pub fn new() -> Self {
        Self { table: HashTable::new(), all: Vec::new(), chunks: Vec::new(), free_cell: NONE, free_chunk: NONE }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut table = HashTable::new();
        // With as many buckets, which hashbrown fills to 7/8, the copy allocates nothing.
        table.try_reserve(self.table.num_buckets() * 7 / 8, |_| 0).map_err(|_| out_of_memory())?;
        table.clone_from(&self.table);
        Ok(Self { table, all: try_copy(&self.all)?, chunks: try_copy(&self.chunks)?, ..*self })
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.all.clear();
        self.chunks.clear();
        (self.free_cell, self.free_chunk) = (NONE, NONE);
    }

    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<u32> {
        self.table.find(key.hash(), |&cell| self.all[cell as usize].key == key).copied()
    }

    #[inline(always)]
    pub fn cell_of(&self, seat: u32) -> u32 {
        self.chunks[seat as usize / 16].cell
    }

    #[inline(always)]
    pub fn prefetch_seat(&self, seat: u32) {
        // Fetching the first chunk for no seat is cheaper than a branch, and than a fetch from nowhere.
        prefetch(&self.chunks, if seat == NONE { 0 } else { seat / 16 });
    }

    /// Starts a walk along a cell's chunks, one to a [step](Self::scout_step), which prefetches a step ahead.
    #[inline(always)]
    pub fn scout(&self, cell: u32) -> Scout {
        let Cell { len, head, .. } = self.all[cell as usize];
        let scout = Scout { next: if len == 0 { NONE } else { head }, used: len.wrapping_sub(1) % SEATS + 1 };
        prefetch(&self.chunks, scout.next);
        scout
    }

    /// The slots in the chunk that the last step prefetched.
    #[inline(always)]
    pub fn scout_step(&self, scout: &mut Scout) -> Option<&[u32]> {
        let chunk = self.chunks.get(scout.next as usize)?;
        self.prefetch_seat(chunk.next.saturating_mul(16));
        scout.next = chunk.next;
        Some(&chunk.slots[..std::mem::replace(&mut scout.used, SEATS) as usize])
    }

    /// The slots of a cell's boxes, a few at a time.
    #[inline(always)]
    pub fn members(&self, cell: u32) -> impl Iterator<Item = &[u32]> {
        let mut scout = self.scout(cell);
        std::iter::from_fn(move || self.scout_step(&mut scout))
    }

    /// Puts a box in a cell, which is made if need be, and returns its seat.
    #[inline(always)]
    pub fn join(&mut self, key: Key, slot: u32) -> Result<u32> {
        if self.free_chunk == NONE {
            self.chunks.try_reserve(1)?;
            self.free_chunk = self.chunks.len() as u32;
            self.chunks.push(Chunk { cell: NONE, next: NONE, slots: [0; _] });
        }
        let id = match self.find(key) {
            Some(id) => id,
            None => self.open(key)?,
        };
        let cell = &mut self.all[id as usize];
        let index = cell.len % SEATS;
        if index == 0 {
            let chunk = &mut self.chunks[self.free_chunk as usize];
            (cell.head, chunk.next, self.free_chunk, chunk.cell) = (self.free_chunk, cell.head, chunk.next, id);
        }
        cell.len += 1;
        self.chunks[cell.head as usize].slots[index as usize] = slot;
        Ok(cell.head * 16 + index)
    }

    /// Takes a box out of its seat, and gives the seat to the cell's newest box, whose slot is returned.
    #[inline(always)]
    pub fn leave(&mut self, seat: u32) -> u32 {
        let id = self.cell_of(seat);
        let cell = &mut self.all[id as usize];
        cell.len -= 1;
        let (head, index) = (&mut self.chunks[cell.head as usize], cell.len % SEATS);
        let newest = head.slots[index as usize];
        if index == 0 {
            (cell.head, head.next, self.free_chunk) = (head.next, self.free_chunk, cell.head);
        }
        self.chunks[seat as usize / 16].slots[seat as usize % 16] = newest;
        if cell.len == 0 {
            (cell.head, self.free_cell) = (self.free_cell, id);
            self.table.find_entry(cell.key.hash(), |&other| other == id).expect("a cell is in the table").remove();
        }
        newest
    }

    fn open(&mut self, key: Key) -> Result<u32> {
        let Self { table, all, .. } = self;
        // A table that is at most half full seldom has to be tidied, and never has to grow for that.
        let room = if self.free_cell == NONE { all.len() + 2 } else { 1 };
        table.try_reserve(room, |&cell| all[cell as usize].key.hash()).map_err(|_| out_of_memory())?;
        if self.free_cell == NONE {
            all.try_reserve(1)?;
            self.free_cell = all.len() as u32;
            all.push(Cell { key, len: 0, head: NONE, is_awake: false, layers: !0 });
        }
        // A cell that was freed while awake is still in that list, and so stays awake.
        let (id, cell) = (self.free_cell, &mut all[self.free_cell as usize]);
        (self.free_cell, cell.head, cell.key) = (cell.head, NONE, key);
        table.insert_unique(key.hash(), id, |&cell| all[cell as usize].key.hash());
        Ok(id)
    }
}

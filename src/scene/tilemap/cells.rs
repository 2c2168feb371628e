//! The numbers of a map's cells, in square chunks that exist only where a tile is, and that copies of the map share.

use std::sync::{Arc, OnceLock};

use glam::IVec2;
use hashbrown::HashTable;

use crate::base::{Bounds, Result, ensure, hash_point, limits, make_mut, out_of_memory, prefetch, try_arc, try_copy};
use crate::mask::Mask;

const CHUNK_SHIFT: u32 = 5;
/// Cells along a side of a chunk.
pub(in crate::scene) const SIDE: i32 = 1 << CHUNK_SHIFT;

/// The texels of a cell that has been edited, as they lie in the map: with its tile's flips done.
#[derive(Clone)]
pub(in crate::scene) struct OwnMask {
    pub mask: Arc<Mask>,
    /// From the cell's origin.
    pub offset: IVec2,
}

struct Chunk {
    /// Row by row.
    numbers: [u32; (SIDE * SIDE) as usize],
    /// Ascending by the index into `numbers`.
    own: Vec<(usize, OwnMask)>,
    /// Its hash, once a checksum has needed it.
    digest: OnceLock<u64>,
}

impl Chunk {
    fn try_clone(&self) -> Result<Self> {
        Ok(Self { numbers: self.numbers, own: try_copy(&self.own)?, digest: OnceLock::new() })
    }

    fn is_empty(&self) -> bool {
        self.own.is_empty() && self.numbers.iter().all(|&number| number == 0)
    }

    #[inline(always)]
    fn own(&self, index: usize) -> Option<&OwnMask> {
        self.own.binary_search_by_key(&index, |&(index, _)| index).ok().map(|found| &self.own[found].1)
    }
}

/// Each chunk with its column and row among chunks.
#[derive(Default)]
pub(in crate::scene) struct Cells(HashTable<(IVec2, Arc<Chunk>)>);

impl Cells {
    pub fn try_clone(&self) -> Result<Self> {
        let mut table = HashTable::new();
        table.try_reserve(self.0.len(), |_| 0).map_err(|_| out_of_memory())?;
        self.0.iter().for_each(|entry| _ = table.insert_unique(hash(entry.0), entry.clone(), |entry| hash(entry.0)));
        Ok(Self(table))
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> (u32, Option<&OwnMask>) {
        self.chunk(cell >> CHUNK_SHIFT).map_or((0, None), |chunk| (chunk.numbers[index(cell)], chunk.own(index(cell))))
    }

    /// False only if all these cells are empty.
    pub fn may_have_any(&self, cells: Bounds) -> bool {
        self.chunks(cells, |_, _| Err(())).is_err()
    }

    /// Starts loading the first few rows of these cells.
    #[inline]
    pub fn prefetch(&self, cells: Bounds) {
        let _ = self.chunks(
            Bounds { y1: cells.y1.min(cells.y0 + 4), x1: cells.x1.min(cells.x0 + 4), ..cells },
            |part, chunk| {
                prefetch(std::slice::from_ref(&chunk.own), 0);
                (part.y0..part.y1).for_each(|y| prefetch(&chunk.numbers, index(IVec2::new(part.x0, y)) as u32));
                Ok::<_, ()>(())
            },
        );
    }

    /// Visits each of these cells that is not empty, in no order.
    #[inline(always)]
    pub fn for_each<'a>(
        &'a self,
        cells: Bounds,
        mut visit: impl FnMut(IVec2, u32, Option<&'a OwnMask>) -> Result<()>,
    ) -> Result<()> {
        self.chunks(cells, |part, chunk| {
            for y in part.y0..part.y1 {
                for cell in (part.x0..part.x1).map(|x| IVec2::new(x, y)) {
                    let (number, own) = (chunk.numbers[index(cell)], chunk.own(index(cell)));
                    if number != 0 || own.is_some() {
                        visit(cell, number, own)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// The cells that have their own masks, in no order.
    pub fn edited(&self) -> impl Iterator<Item = IVec2> {
        let cell = |key: IVec2, index: usize| key * SIDE + IVec2::new(index as i32 % SIDE, index as i32 / SIDE);
        self.0.iter().flat_map(move |(key, chunk)| chunk.own.iter().map(move |&(index, _)| cell(*key, index)))
    }

    /// Visits, in no order and perhaps twice, the cells that may differ in a copy. It reads no chunk that they share.
    pub fn differences(&self, other: &Self, visit: &mut dyn FnMut(IVec2) -> Result<()>) -> Result<()> {
        let address = |(number, own): (u32, Option<&OwnMask>)| (number, own.map(|own| Arc::as_ptr(&own.mask)));
        for (ours, theirs) in [(self, other), (other, self)] {
            for (key, chunk) in &ours.0 {
                let twin = theirs.chunk(*key);
                if twin.is_some_and(|twin| std::ptr::eq(twin, &**chunk)) {
                    continue;
                }
                for cell in part_of(*key, Bounds::EVERYWHERE).points().map(IVec2::from) {
                    let held = |chunk: &Chunk| address((chunk.numbers[index(cell)], chunk.own(index(cell))));
                    if held(chunk) != twin.map_or((0, None), held) {
                        visit(cell)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives a rectangle of cells their `numbers`, row by row, and drops their own masks. All or none change.
    pub fn set(&mut self, cells: Bounds, numbers: &[u32]) -> Result<()> {
        let row = |part: Bounds, y: i32| {
            let start = (y - cells.y0) as usize * cells.width() as usize + (part.x0 - cells.x0) as usize;
            &numbers[start..][..part.width() as usize]
        };
        let parts = || cells.squares(CHUNK_SHIFT).points().map(IVec2::from).map(|key| (key, part_of(key, cells)));
        for (key, part) in parts() {
            if self.chunk(key).is_some() || (part.y0..part.y1).any(|y| row(part, y).iter().any(|&number| number != 0)) {
                self.chunk_mut(key).map(drop).inspect_err(|_| self.remove_empty())?;
            }
        }
        for (key, part) in parts() {
            let Ok(mut entry) = self.0.find_entry(hash(key), |entry| entry.0 == key) else { continue };
            let chunk = Arc::get_mut(&mut entry.get_mut().1).expect("it was made ours above");
            for y in part.y0..part.y1 {
                chunk.numbers[index(IVec2::new(part.x0, y))..][..part.width() as usize].copy_from_slice(row(part, y));
            }
            chunk.own.retain(|&(index, _)| !part.moved(-key * SIDE).contains(index as i32 % SIDE, index as i32 / SIDE));
            if chunk.is_empty() {
                entry.remove();
            }
        }
        Ok(())
    }

    /// Gives cells their own masks. All or none change.
    pub fn set_own(&mut self, masks: &[(IVec2, OwnMask)]) -> Result<()> {
        for &(cell, _) in masks {
            let reserve = |Chunk { own, .. }: &mut Chunk| -> Result<()> {
                Ok(own.try_reserve(masks.len().min((SIDE * SIDE) as usize - own.len()))?)
            };
            self.chunk_mut(cell >> CHUNK_SHIFT).and_then(reserve).inspect_err(|_| self.remove_empty())?;
        }
        for (cell, mask) in masks {
            let own = &mut self.chunk_mut(cell >> CHUNK_SHIFT)?.own;
            match own.binary_search_by_key(&index(*cell), |&(index, _)| index) {
                Ok(found) => own[found].1 = mask.clone(),
                Err(place) => own.insert(place, (index(*cell), mask.clone())),
            }
        }
        Ok(())
    }

    /// Takes back the chunks that a failed change has made, which would count toward the limit.
    fn remove_empty(&mut self) {
        self.0.retain(|(_, chunk)| !chunk.is_empty());
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn chunk(&self, key: IVec2) -> Option<&Chunk> {
        self.0.find(hash(key), |entry| entry.0 == key).map(|entry| &*entry.1)
    }

    /// Makes the chunk if there is none, and copies it if it is shared.
    fn chunk_mut(&mut self, key: IVec2) -> Result<&mut Chunk> {
        if self.chunk(key).is_none() {
            let most = limits::CELLS;
            let has_room = self.0.len() < most >> (2 * CHUNK_SHIFT);
            ensure!(
                has_room,
                Limit,
                "a tile map holds at most {most} cells, in squares of {SIDE}x{SIDE}; use two maps"
            );
            self.0.try_reserve(1, |entry| hash(entry.0)).map_err(|_| out_of_memory())?;
            let chunk = try_arc(Chunk { numbers: [0; _], own: Vec::new(), digest: OnceLock::new() })?;
            self.0.insert_unique(hash(key), (key, chunk), |entry| hash(entry.0));
        }
        let (_, chunk) = self.0.find_mut(hash(key), |entry| entry.0 == key).expect("it is there");
        let chunk = make_mut(chunk, Chunk::try_clone)?;
        chunk.digest.take();
        Ok(chunk)
    }

    /// Visits the chunks under some cells, each with its part of them. It looks up those or goes through all, whichever
    /// are fewer.
    #[inline(always)]
    fn chunks<'a, E>(
        &'a self,
        cells: Bounds,
        mut visit: impl FnMut(Bounds, &'a Chunk) -> Result<(), E>,
    ) -> Result<(), E> {
        let keys = if cells.is_empty() { Bounds::EMPTY } else { cells.squares(CHUNK_SHIFT) };
        if keys.area() > self.0.len().max(4) as u64 {
            let mut meeting = self.0.iter().filter(|(key, _)| keys.contains(key.x, key.y));
            return meeting.try_for_each(|(key, chunk)| visit(part_of(*key, cells), chunk));
        }
        for y in keys.y0..keys.y1 {
            for key in (keys.x0..keys.x1).map(|x| IVec2::new(x, y)) {
                self.chunk(key).map_or(Ok(()), |chunk| visit(part_of(key, cells), chunk))?;
            }
        }
        Ok(())
    }
}

/// A chunk's *key* is its column and row among chunks.
#[cfg(feature = "saving")]
impl Cells {
    /// Of the chunks that exist, in no order.
    pub fn keys(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().map(|&(key, _)| key)
    }

    /// Row by row.
    pub fn numbers(&self, key: IVec2) -> &[u32; (SIDE * SIDE) as usize] {
        self.chunk(key).map_or(&[0; _], |chunk| &chunk.numbers)
    }

    /// Where a chunk that exists keeps its hash.
    pub fn digest(&self, key: IVec2) -> Option<&OnceLock<u64>> {
        self.chunk(key).map(|chunk| &chunk.digest)
    }
}

/// Those of a chunk.
#[inline(always)]
pub(in crate::scene) fn cells_of(key: IVec2) -> Bounds {
    Bounds::new(0, 0, SIDE, SIDE).moved(key * SIDE)
}

#[inline(always)]
fn part_of(key: IVec2, cells: Bounds) -> Bounds {
    cells_of(key).meet(cells)
}

/// Into its chunk's numbers.
#[inline(always)]
fn index(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

#[inline(always)]
fn hash(key: IVec2) -> u64 {
    hash_point(key.x, key.y, 0)
}

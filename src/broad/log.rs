//! The slots that changed last. Whoever remembers something of the grid keeps a place in this log, and reads on from it.

use crate::base::{Result, TryGrow, give_back, ones, try_copy};

/// The log reaches back over one change for this many slots. After more, it is quicker to look at everything.
const SHARE: usize = 4;

#[derive(Default)]
pub(super) struct ChangeLog {
    /// Its length is a power of two, and more than `reach`.
    ring: Vec<u32>,
    reach: usize,
    end: u64,
}

impl ChangeLog {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { ring: try_copy(&self.ring)?, ..*self })
    }

    /// Makes room for the changes among `extent` slots, which are no fewer than before.
    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        if self.ring.len() < ring_len(extent) {
            self.ring.try_resize(ring_len(extent), 0)?;
            self.forget();
        }
        self.reach = extent / SHARE;
        Ok(())
    }

    /// Forgets every change, since some may be of slots from `extent` up.
    pub fn truncate(&mut self, extent: usize) {
        self.forget();
        self.ring.truncate(ring_len(extent));
        give_back(&mut self.ring, 0);
        self.reach = extent / SHARE;
    }

    /// Puts every earlier place out of reach.
    fn forget(&mut self) {
        self.end += self.ring.len() as u64;
    }

    /// The place after the last change.
    pub fn end(&self) -> u64 {
        self.end
    }

    #[inline(always)]
    pub fn add(&mut self, slot: u32) {
        let last = self.ring.len() - 1;
        self.ring[self.end as usize & last] = slot;
        self.end += 1;
    }

    /// Adds the slots that have a bit in `which`.
    #[inline(always)]
    pub fn add_some(&mut self, slots: &[u32], which: u64) {
        if slots.len() > 1 && which.count_ones() as usize == slots.len() {
            return self.add_all(slots);
        }
        ones(which).for_each(|nth| self.add(slots[nth]));
    }

    #[inline]
    pub fn add_all(&mut self, mut slots: &[u32]) {
        while !slots.is_empty() {
            let next = self.end as usize & (self.ring.len() - 1);
            let len = slots.len().min(self.ring.len() - next);
            self.ring[next..][..len].copy_from_slice(&slots[..len]);
            (self.end, slots) = (self.end + len as u64, &slots[len..]);
        }
    }

    /// The slots that have changed since a place, in two parts, or `None` if they are too many. One may be there twice.
    pub fn since(&self, place: u64) -> Option<[&[u32]; 2]> {
        let count = self.end.checked_sub(place).filter(|&count| count <= self.reach as u64)? as usize;
        let (wrapped, rest) = self.ring.split_at(place as usize & self.ring.len().saturating_sub(1));
        Some([&rest[..count.min(rest.len())], &wrapped[..count.saturating_sub(rest.len())]])
    }
}

fn ring_len(extent: usize) -> usize {
    (extent / SHARE + 1).next_power_of_two()
}

//! Finds the order of results.

use crate::base::{Result, TryGrow, Workers, prefetch};

/// Bits of a digit. More would scatter over more lines than the nearest cache has.
const DIGIT_BITS: u32 = 11;
const LEAST_SECOND_BITS: u32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Rank {
    key: u32,
    pub index: u32,
}

/// Sorts the indices under some length, and leaves what they stand for where it is.
#[derive(Default)]
pub(super) struct Sorter {
    ranks: Vec<Rank>,
    spare: Vec<Rank>,
}

impl Sorter {
    /// Sorts by the leading bits of two numbers under `limit`, which `numbers(some_items, index)` gives. A radix sort has
    /// no branches to mispredict, and with the top of the second number in its key, ties are rare.
    #[inline(always)]
    pub fn sort<T: Send>(
        &mut self,
        workers: &mut Workers,
        items: &mut [T],
        limit: u64,
        numbers: impl Fn(&mut [T], usize) -> [u64; 2] + Sync,
    ) -> Result<()> {
        let (len, piece) = (items.len(), workers.piece_len(items.len()));
        let bits = u64::BITS - limit.leading_zeros();
        let key_bits = (bits + LEAST_SECOND_BITS).next_multiple_of(DIGIT_BITS).min(u32::BITS);
        let (spare, excess) = (key_bits.saturating_sub(bits), bits.saturating_sub(key_bits));
        self.ranks.try_resize(len, Rank::default())?;
        let pieces = items.chunks_mut(piece).zip(self.ranks.chunks_mut(piece)).enumerate();
        workers.for_each(pieces, |(before, (items, ranks))| {
            for (index, rank) in ranks.iter_mut().enumerate() {
                let [first, second] = numbers(items, index);
                let key = ((first << spare | second << spare >> bits) >> excess) as u32;
                *rank = Rank { key, index: (before * piece + index) as u32 };
            }
        })?;
        if len < 512 {
            self.ranks.sort_unstable_by_key(|rank| rank.key);
            return Ok(());
        }
        self.spare.try_resize(len, Rank::default())?;
        for low in (0..key_bits).step_by(DIGIT_BITS as usize) {
            by_digit(&self.ranks, &mut self.spare, low);
            std::mem::swap(&mut self.ranks, &mut self.spare);
        }
        Ok(())
    }

    /// Orders those whose leading bits are equal by their whole `key`.
    pub fn break_ties<K: Ord>(&mut self, key: impl Fn(usize) -> K) {
        for run in self.ranks.chunk_by_mut(|a, b| a.key == b.key).filter(|run| run.len() > 1) {
            run.sort_unstable_by_key(|rank| key(rank.index as usize));
        }
    }

    pub fn ranks(&self) -> &[Rank] {
        &self.ranks
    }
}

fn by_digit(from: &[Rank], to: &mut [Rank], low: u32) {
    let digit = |rank: &Rank| (rank.key >> low) as usize % (1 << DIGIT_BITS);
    let mut starts = [0u32; 1 << DIGIT_BITS];
    from.iter().for_each(|rank| starts[digit(rank)] += 1);
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for rank in from {
        let start = &mut starts[digit(rank)];
        to[*start as usize] = *rank;
        *start += 1;
        prefetch(to, *start + 8);
    }
}

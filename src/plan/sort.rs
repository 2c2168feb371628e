//! Finds the order of results.

use crate::error::{Result, TryGrow};
use crate::simd::prefetch;

/// Bits of a digit. More would scatter over more lines than the nearest cache has.
const DIGIT_BITS: u32 = 9;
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
    pub fn by_key(&mut self, len: usize, key: &dyn Fn(usize) -> [u64; 2]) -> Result<&[Rank]> {
        self.list((0..len).map(|_| 0))?;
        self.ranks.sort_unstable_by_key(|rank| key(rank.index as usize));
        Ok(&self.ranks)
    }

    /// By the first of each item's two numbers and then by the second, which `second(item)` gives again. All are under
    /// `limit`. A radix sort has no branches to mispredict, and the top of the second in its key makes ties rare.
    #[inline(always)]
    pub fn by_radix<T>(
        &mut self,
        items: &mut [T],
        limit: u32,
        mut numbers: impl FnMut(&mut [T], usize) -> [u32; 2],
        second: impl Fn(&T) -> u32,
    ) -> Result<&[Rank]> {
        let bits = u32::BITS - limit.leading_zeros();
        let key_bits = (bits + LEAST_SECOND_BITS).next_multiple_of(DIGIT_BITS).min(u32::BITS);
        let spare = key_bits - bits;
        self.list((0..items.len()).map(|index| {
            let [first, second] = numbers(items, index).map(u64::from);
            ((first << bits | second) << spare >> bits) as u32
        }))?;
        if items.len() < 1 << DIGIT_BITS {
            by_own_keys(&mut self.ranks);
        } else {
            self.spare.try_resize(items.len(), Rank::default())?;
            for low in (0..key_bits).step_by(DIGIT_BITS as usize) {
                by_digit(&self.ranks, &mut self.spare, low);
                std::mem::swap(&mut self.ranks, &mut self.spare);
            }
        }
        for run in self.ranks.chunk_by_mut(|a, b| a.key == b.key).filter(|run| run.len() > 1) {
            run.iter_mut().for_each(|rank| rank.key = second(&items[rank.index as usize]));
            by_own_keys(run);
        }
        Ok(&self.ranks)
    }

    #[inline(always)]
    fn list(&mut self, keys: impl ExactSizeIterator<Item = u32>) -> Result<()> {
        self.ranks.clear();
        self.ranks.try_reserve(keys.len())?;
        self.ranks.extend(keys.enumerate().map(|(index, key)| Rank { key, index: index as u32 }));
        Ok(())
    }
}

fn by_own_keys(ranks: &mut [Rank]) {
    ranks.sort_unstable_by_key(|rank| rank.key);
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
        prefetch(to, *start + 16);
    }
}

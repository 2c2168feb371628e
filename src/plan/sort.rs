//! Finds the order of results.

use crate::error::{Result, TryGrow};

/// Bits of a digit. More would scatter over more lines than the nearest cache has.
const DIGIT_BITS: u32 = 9;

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
        self.list(len, |_| 0)?;
        self.ranks.sort_unstable_by_key(|rank| key(rank.index as usize));
        Ok(&self.ranks)
    }

    /// By `first` and then by `second`. A radix sort has no branches to mispredict.
    #[inline]
    pub fn by_radix(
        &mut self,
        len: usize,
        first: impl Fn(usize) -> u32,
        second: impl Fn(usize) -> u32,
    ) -> Result<&[Rank]> {
        self.list(len, first)?;
        if len < 1 << DIGIT_BITS {
            by_own_keys(&mut self.ranks);
        } else {
            self.spare.try_resize(len, Rank::default())?;
            let used = self.ranks.iter().fold(0, |used, rank| used | rank.key);
            for low in (0..u32::BITS - used.leading_zeros()).step_by(DIGIT_BITS as usize) {
                by_digit(&self.ranks, &mut self.spare, low);
                std::mem::swap(&mut self.ranks, &mut self.spare);
            }
        }
        for run in self.ranks.chunk_by_mut(|a, b| a.key == b.key).filter(|run| run.len() > 1) {
            run.iter_mut().for_each(|rank| rank.key = second(rank.index as usize));
            if let [a, b] = run {
                (*a, *b) = std::hint::select_unpredictable(a.key < b.key, (*a, *b), (*b, *a));
            } else {
                by_own_keys(run);
            }
        }
        Ok(&self.ranks)
    }

    #[inline]
    fn list(&mut self, len: usize, key: impl Fn(usize) -> u32) -> Result<()> {
        self.ranks.clear();
        self.ranks.try_reserve(len)?;
        self.ranks.extend((0..len).map(|index| Rank { key: key(index), index: index as u32 }));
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
    }
}

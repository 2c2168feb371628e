//! Puts hits in the order of results.

use crate::error::{Result, TryGrow};

/// Bits of a digit. More would scatter over more lines than the nearest cache has.
const DIGIT_BITS: u32 = 9;

#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    /// When each sprite was inserted.
    pub orders: [u32; 2],
    pub sprites: [u32; 2],
    pub pixels: u32,
}

/// Sorts many hits by radix, which has no branches to mispredict. `used` has every bit that is set in some order.
pub(super) fn by_orders(hits: &mut [Hit], used: u32, spare: &mut Vec<Hit>) -> Result<()> {
    if hits.len() < 1 << DIGIT_BITS {
        hits.sort_unstable_by_key(|hit| u64::from(hit.orders[0]) << 32 | u64::from(hit.orders[1]));
        return Ok(());
    }
    spare.try_resize(hits.len().max(spare.len()), Hit::default())?;
    let spare = &mut spare[..hits.len()];
    for low in (0..u32::BITS - used.leading_zeros()).step_by(2 * DIGIT_BITS as usize) {
        by_digit(hits, spare, low);
        by_digit(spare, hits, low + DIGIT_BITS);
    }
    for run in hits.chunk_by_mut(|a, b| a.orders[0] == b.orders[0]).filter(|run| run.len() > 1) {
        run.sort_unstable_by_key(|hit| hit.orders[1]);
    }
    Ok(())
}

fn by_digit(from: &[Hit], to: &mut [Hit], low: u32) {
    let digit = |hit: &Hit| (hit.orders[0] >> low) as usize % (1 << DIGIT_BITS);
    let mut starts = [0u32; 1 << DIGIT_BITS];
    from.iter().for_each(|hit| starts[digit(hit)] += 1);
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for hit in from {
        to[starts[digit(hit)] as usize] = *hit;
        starts[digit(hit)] += 1;
    }
}

//! Two tiles that are neither turned nor scaled, ANDed 64 pixels at a time.
//!
//! There are no edges to mask: a shift brings in zeros, and rows past the end of either sprite are zero.

use crate::rect::Bounds;
use crate::texture::{ROW_PADDING, Tile};

/// A tile whose texel (0, 0) is pixel (`x`, `y`).
#[derive(Clone, Copy)]
pub(super) struct Plain<'a> {
    pub tile: &'a Tile,
    pub x: i32,
    pub y: i32,
}

/// The pixels that both cover, or `enough` and more. `area` lies in both tiles and holds all those pixels.
#[inline(always)]
pub(super) fn shared(a: Plain, b: Plain, area: Bounds, enough: u32) -> u32 {
    let mut pixels = 0;
    let mut x = area.x0;
    while x < area.x1 && pixels < enough {
        let (column_a, column_b) = ((x - a.x) as usize, (x - b.x) as usize);
        let rows_a = &a.tile.strip(column_a / 64)[(area.y0 - a.y) as usize..];
        let rows_b = &b.tile.strip(column_b / 64)[(area.y0 - b.y) as usize..];
        let (skip_a, skip_b) = (column_a % 64, column_b % 64);
        let batches = rows_a.as_chunks::<ROW_PADDING>().0.iter().zip(rows_b.as_chunks::<ROW_PADDING>().0);
        for (rows_a, rows_b) in batches.take((area.height() as usize).div_ceil(ROW_PADDING)) {
            let words = rows_a.iter().zip(rows_b).map(|(a, b)| (a >> skip_a) & (b >> skip_b));
            if enough == 1 {
                if words.fold(0, |any, word| any | word) != 0 {
                    return 1;
                }
            } else {
                pixels += words.map(|word| u64::from(word.count_ones())).sum::<u64>() as u32;
            }
        }
        x += 64 - skip_a.max(skip_b) as i32;
    }
    pixels
}

//! The distance field, which lets a kernel settle a block of pixels by reading one texel.
//!
//! A cell holds `k` for an empty texel and `!k` for a solid one, where every texel up to `k` columns and rows away is
//! of the same kind. That `k` is the distance to the nearest *edge* texel, one with a neighbour of the other kind.

use super::tile::{TILE_SHIFT, Tile};
use crate::rect::Bounds;

/// The largest `k`. A greater one would settle blocks of more shrunken sprites, and make each edit dearer.
pub(super) const REACH: u8 = 31;

const SIDE: usize = 1 << TILE_SHIFT;
/// A row of distances with a margin on either side, which stays at [`REACH`].
type Row = [u8; MARGIN + SIDE + MARGIN];
const MARGIN: usize = 16;

/// Brings `field` up to date with the tile's bits, which have changed inside `changed` only.
pub(super) fn update(tile: &Tile, changed: Bounds, field: &mut [i8]) {
    let whole = Bounds::sized(tile.width() as u32, tile.height() as u32);
    let stale = changed.grown(i32::from(REACH) + 1).meet(whole);
    let read = stale.grown(REACH.into()).meet(whole);
    let strips = read.x0 as usize / 64..(read.x1 as usize).div_ceil(64);
    let width = strips.len() * 64;
    let blank: Row = [REACH; _];

    // The field is its own scratch space: the way down leaves in it the distance to edges above and beside.
    let cells = |y: i32| {
        let start = y as usize * (tile.width() + 1);
        start + stale.x0 as usize..start + stale.x1 as usize
    };
    let skipped = MARGIN + stale.x0 as usize - strips.start * 64;
    let own_row = |y: i32| {
        let mut row = blank;
        for (strip, out) in strips.clone().zip(row[MARGIN..].as_chunks_mut::<64>().0) {
            spread(edges(tile, strip, y as usize), REACH, 0, out);
        }
        along_row(&mut row, width);
        row
    };

    let mut reached = blank;
    for y in read.y0..stale.y1 {
        reached = from_neighbour(own_row(y), &reached, width);
        if y >= stale.y0 {
            field[cells(y)].iter_mut().zip(&reached[skipped..]).for_each(|(cell, &k)| *cell = k as i8);
        }
    }
    reached = blank;
    for y in (stale.y0..read.y1).rev() {
        // Where the way down kept the whole row, that serves in place of finding its edges again.
        let mut row = blank;
        if y < stale.y1 && stale.width() == read.width() {
            row[skipped..][..stale.width() as usize].copy_from_slice(bytemuck::cast_slice(&field[cells(y)]));
        } else {
            row = own_row(y);
        }
        reached = from_neighbour(row, &reached, width);
        if y < stale.y1 {
            let mut signs = blank;
            for (strip, out) in strips.clone().zip(signs[MARGIN..].as_chunks_mut::<64>().0) {
                spread(tile.strip(strip)[y as usize], 0, !0, out);
            }
            for ((cell, &k), &sign) in field[cells(y)].iter_mut().zip(&reached[skipped..]).zip(&signs[skipped..]) {
                *cell = ((*cell as u8).min(k) ^ sign) as i8;
            }
        }
    }
}

/// The edge texels in one word of the tile.
fn edges(tile: &Tile, strip: usize, y: usize) -> u64 {
    let column = |strip: usize| {
        if strip >= tile.width().div_ceil(64) {
            return (0, 0);
        }
        let words = tile.strip(strip);
        let above = if y > 0 { words[y - 1] } else { 0 };
        (above | words[y] | words[y + 1], above & words[y] & words[y + 1])
    };
    let (left, (any, all), right) = (column(strip.wrapping_sub(1)), column(strip), column(strip + 1));
    let any = any | any << 1 | left.0 >> 63 | any >> 1 | right.0 << 63;
    let all = all & (all << 1 | left.1 >> 63) & (all >> 1 | right.1 << 63);
    any & !all
}

/// One byte for each bit of `word`.
fn spread(word: u64, clear: u8, set: u8, out: &mut [u8; 64]) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    for (byte, out) in word.to_le_bytes().into_iter().zip(out.as_chunks_mut::<8>().0) {
        let flags = ((((u64::from(byte) * ONES) & 0x8040_2010_0804_0201) + 0x7F * ONES) >> 7) & ONES;
        *out = ((u64::from(clear) * ONES) ^ (flags * u64::from(clear ^ set))).to_le_bytes();
    }
}

/// Lowers each distance to that of the nearest edge in its own row, by doubling steps, which vectorise.
fn along_row(row: &mut Row, width: usize) {
    if row.iter().fold(REACH, |least, &k| least.min(k)) == REACH {
        return;
    }
    for step in [1, 2, 4, 8, 16] {
        let old = *row;
        let sides = old[MARGIN - step..].iter().zip(&old[MARGIN + step..]);
        for (k, (&left, &right)) in row[MARGIN..][..width].iter_mut().zip(sides) {
            *k = (*k).min(left.min(right).saturating_add(step as u8));
        }
    }
}

/// Lowers each distance to one more than the least of its three neighbours in the row before.
fn from_neighbour(mut row: Row, before: &Row, width: usize) -> Row {
    let neighbours = before[MARGIN - 1..].iter().zip(&before[MARGIN..]).zip(&before[MARGIN + 1..]);
    for (k, ((&left, &middle), &right)) in row[MARGIN..][..width].iter_mut().zip(neighbours) {
        *k = (*k).min(left.min(middle).min(right).saturating_add(1));
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_exact(tile: &Tile) {
        let whole = Bounds::sized(tile.width() as u32, tile.height() as u32);
        let solid =
            |x: i32, y: i32| whole.contains(x, y) && tile.strip(x as usize / 64)[y as usize] >> (x % 64) & 1 == 1;
        let is_edge = |&(x, y): &(i32, i32)| {
            Bounds::new(x - 1, y - 1, x + 2, y + 2).points().any(|(i, j)| solid(i, j) != solid(x, y))
        };
        let edges: Vec<_> = whole.points().filter(is_edge).collect();
        for (x, y) in whole.points().step_by(7) {
            let k = edges.iter().fold(REACH.into(), |k: i32, (i, j)| k.min((i - x).abs().max((j - y).abs()))) as i8;
            let cell = tile.cell(x as usize, y as usize);
            assert_eq!(cell, if solid(x, y) { !k } else { k }, "at {x}, {y}");
        }
    }

    #[test]
    fn the_field_is_exact_after_each_edit() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (64, 9), (65, 130), (200, 70), (256, 256)] {
            let mut tile = Tile::new(width as usize, height as usize).unwrap();
            for edit in 0..6 {
                let (x, y) = (rng.i32(0..width), rng.i32(0..height));
                let region = Bounds::new(x, y, rng.i32(x..width) + 1, rng.i32(y..height) + 1);
                tile.rewrite(region, |_, _, _| if edit % 3 == 2 { 0 } else { !0 });
                assert_exact(&tile);
            }
        }
    }
}

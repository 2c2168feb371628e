//! At which offsets, of a whole square of them at once, a mover would overlap something.
//!
//! That is the Minkowski sum of the pixels around it and its own, mirrored. Both are drawn into bitmaps of a word for
//! each row, and each rectangle of the mover's then widens the other bitmap by a few shifts and ORs.

use glam::Vec2;

use super::motion::{Mover, Nearby, solid_colliders};
use crate::base::{Bounds, Result};
use crate::mask::span;
use crate::narrow::{Bitmap, Kernel, PlacedMask};
use crate::scene::{Collider, Id};

/// Offsets along a side of the square. A mover is cut into pieces of this side too, so that all they meet fits a word.
pub(super) const SIDE: i32 = 32;
/// Pieces in the box of the largest mover for which this is quicker than a test at each offset.
const PIECES: u64 = 300;

/// Bit x of row y is the offset that is (x, y) from the square's corner.
pub(super) type Offsets = [u64; SIDE as usize];

/// Those `offsets` from a position at which the mover `id` touches a collider that `counts`, and all the rest of the
/// square. `None` if it is too large or may not be there.
pub(super) fn blocked_offsets(
    (mover, id): (&mut Mover, Id),
    nearby: &mut Nearby,
    position: Vec2,
    offsets: Bounds,
    counts: impl Fn(&Collider) -> bool,
) -> Result<Option<Offsets>> {
    let (scene, own) = (nearby.search.scene, mover.at(position)?.bounds);
    if own.is_empty() || own.squares(SIDE.ilog2()).area() > PIECES || mover.check(position).is_err() {
        return nearby.gather(own.swept(offsets)).map(|()| None);
    }
    let mut blocked = [!span(0, offsets.width()); SIDE as usize];
    blocked[offsets.height() as usize..].fill(!0);
    let affine = scene.transform(scene.root(id.slot)).moved_to(position.into()).affine();
    solid_colliders(scene, id, &affine, |part| {
        let bounds = part.placed.bounds;
        for (column, row) in bounds.moved(-bounds.corner()).squares(SIDE.ilog2()).points() {
            let (x, y) = (bounds.x0 + SIDE * column, bounds.y0 + SIDE * row);
            let piece = Bounds::new(x, y, x + SIDE, y + SIDE).meet(bounds);
            if blocked.iter().fold(!0, |all, row| all & row) == !0 {
                break;
            }
            nearby.gather(piece.swept(offsets))?;
            let others = nearby.meeting(piece.swept(offsets)).filter(|it| counts(it) && scene.may_pair(&part, it));
            scene.kernel.run(
                #[inline(always)]
                || add_piece(scene.kernel, &part.placed, piece, others, offsets, &mut blocked),
            );
        }
        Ok(())
    })?;
    Ok(Some(blocked))
}

/// Adds the offsets at which a piece of a part touches some others.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn add_piece<'a>(
    kernel: Kernel,
    part: &PlacedMask,
    piece: Bounds,
    others: impl Iterator<Item = &'a Collider<'a>>,
    offsets: Bounds,
    blocked: &mut Offsets,
) {
    let mut around = Bitmap::new(piece.swept(offsets));
    for other in others {
        around.draw(kernel, &other.placed);
    }
    if around.rows()[..2 * SIDE as usize].iter().fold(0, |any, row| any | row) == 0 {
        return;
    }
    let mut own = Bitmap::new(piece);
    own.draw(kernel, part);
    let (mut y, height, columns) = (0, piece.height() as usize, span(0, piece.width()));
    while y < height {
        // What lies under any of the next rows that are alike, at each offset along y.
        let mut runs = own.rows()[y] & columns;
        let alike = own.rows()[y..height].iter().take_while(|&row| row & columns == runs).count();
        let under = any_of_each(&around.rows()[y..], alike);
        y += alike;
        while runs != 0 {
            let x = runs.trailing_zeros();
            let (length, mut done, mut met) = ((runs >> x).trailing_ones(), 1, under);
            while done < length {
                let step = done.min(length - done);
                for met in &mut met {
                    *met |= *met >> step;
                }
                done += step;
            }
            for (blocked, met) in blocked.iter_mut().zip(&met) {
                *blocked |= met >> x;
            }
            runs &= runs + (1 << x);
        }
    }
}

/// For each row of a square, the OR of `count` rows from that one on. It takes every fourth first, and then fills in.
#[inline(always)]
fn any_of_each(rows: &[u64], count: usize) -> Offsets {
    let (step, mut sparse, mut all) = (count.min(4), [0; SIDE as usize + 4], [0; SIDE as usize]);
    for nth in 0..count.div_ceil(4) {
        or_into(&mut sparse, &rows[(4 * nth).min(count - step)..]);
    }
    for first in 0..step {
        or_into(&mut all, &sparse[first..]);
    }
    all
}

#[inline(always)]
fn or_into<const N: usize>(any: &mut [u64; N], rows: &[u64]) {
    for (any, row) in any.iter_mut().zip(&rows[..N]) {
        *any |= row;
    }
}

//! Sines that are the same on every platform, and exact at quarter turns.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// Radians within which an angle is a whole number of quarter turns.
const SNAP: f64 = 1.0 / (1 << 18) as f64;
/// Up to this many radians, taking quarter turns away is accurate to 2^-42.
const SMALL: f64 = 1024.0;
/// Transforms that are worked on together.
pub(crate) const BATCH: usize = 16;

/// The vector laid along an axis, if it nearly is.
#[inline]
pub(super) fn snapped(x: f64, y: f64) -> Option<[f64; 2]> {
    if y.abs() <= SNAP * x.abs() { Some([x, 0.0]) } else { (x.abs() <= SNAP * y.abs()).then_some([0.0, y]) }
}

/// Within 2^-41, which moves no point of the world by 2^-15 px. It has no branch that depends on the quadrant, and so
/// takes a quarter of the time of `libm::sincos`.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn snapped_sin_cos(angle: f64) -> (f64, f64) {
    if angle.abs() > SMALL {
        return far_sin_cos(angle);
    }
    near_sin_cos(angle)
}

/// [`snapped_sin_cos`] of [`BATCH`] angles, in a loop that vectorises.
#[inline(always)]
pub(super) fn snapped_sines(angles: &[f64; BATCH]) -> [[f64; BATCH]; 2] {
    let (mut sines, mut cosines) = ([0.0; BATCH], [0.0; BATCH]);
    for i in 0..BATCH {
        (sines[i], cosines[i]) = near_sin_cos(angles[i]);
    }
    if angles.iter().fold(false, |is_far, angle| is_far | (angle.abs() > SMALL)) {
        (0..BATCH).for_each(|i| (sines[i], cosines[i]) = snapped_sin_cos(angles[i]));
    }
    [sines, cosines]
}

#[inline(always)]
fn near_sin_cos(angle: f64) -> (f64, f64) {
    // Adding this leaves the nearest whole number in the low bits.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let quarters = angle * FRAC_2_PI + WHOLE;
    let rest = angle - (quarters - WHOLE) * FRAC_PI_2;
    let rest = if rest.abs() <= SNAP { 0.0 } else { rest };
    let (sin, cos) = ((rest * series::<1>(rest * rest)).to_bits(), series::<0>(rest * rest).to_bits());
    // An odd number of quarters swaps the two, and bit 1 of it, or of the next, is the sign.
    let quarters = quarters.to_bits();
    let (swap, sign) = ((sin ^ cos) & (quarters & 1).wrapping_neg(), |quarters: u64| quarters >> 1 << 63);
    (f64::from_bits(sin ^ swap ^ sign(quarters)), f64::from_bits(cos ^ swap ^ sign(quarters.wrapping_add(1))))
}

#[cold]
fn far_sin_cos(angle: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(angle);
    snapped(sin, cos).map_or((sin, cos), |[sin, cos]| (libm::round(sin), libm::round(cos)))
}

/// Taylor's series of `cos x` (0) or `sin x / x` (1) in the square of x, summed in halves that can run side by side.
#[inline(always)]
fn series<const ODD: usize>(square: f64) -> f64 {
    let t = const {
        let (mut terms, mut n) = ([1.0; 8], 1);
        while n < terms.len() {
            terms[n] = -terms[n - 1] / ((2 * n + ODD - 1) * (2 * n + ODD)) as f64;
            n += 1;
        }
        terms
    };
    let (fourth, two) = (square * square, |n: usize| t[n] + t[n + 1] * square);
    (two(0) + two(2) * fourth) + (two(4) + two(6) * fourth) * (fourth * fourth)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_agree_with_libm() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let angle = (rng.f64() - 0.5) * [7.0, 3000.0, 1e30][rng.usize(..3)];
            let ((sin, cos), (true_sin, true_cos)) = (snapped_sin_cos(angle), libm::sincos(angle));
            let allowed = if sin == 0.0 || cos == 0.0 { SNAP } else { 2f64.powi(-41) };
            assert!((sin - true_sin).abs().max((cos - true_cos).abs()) <= allowed, "{angle}");
        }
    }
}

//! Samples a block without gathers, when its texels lie in a window of 16 rows by 24 columns.
//!
//! The window is three registers, and a byte shuffle looks 32 pixels up in each. A pixel's texel is the block's least
//! texel, plus the whole part of the pixel's offset, plus 1 if the two fractions carry. Only the top 16 bits of the
//! fractions are compared; in the rare block where those cannot decide, there is no answer.

use std::arch::x86_64::*;

use crate::cpu::blocks::View;
use crate::placement::Axis;
use crate::texture::{Tile, WINDOW_ROWS};

/// Fractional bits of an offset while it is worked out. Truncation then loses far less than one of the top 16.
const POINT: u32 = 24;

/// The offsets of a block's 64 pixels from its least one, along one axis of the texture. Each is 32 pixels.
struct Offsets {
    /// The axis, with its origin moved to the least pixel of the block.
    axis: Axis,
    wholes: [__m256i; 2],
    /// The top 16 bits, less 2^15 so that they compare as signed.
    fractions: [[__m256i; 2]; 2],
}

impl Offsets {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(axis: Axis) -> Self {
        let (dx, dy) = (step(axis.dx, axis.shift) as i32, step(axis.dy, axis.shift) as i32);
        // Counting from whichever side is least keeps every error on one side.
        let from_least = |coefficient: i64, step: i32| if coefficient < 0 { (7 * step, -step) } else { (0, step) };
        let ((x0, dx), (y0, dy)) = (from_least(axis.dx, dx), from_least(axis.dy, dy));
        // Packing interleaves the halves of its operands, so the halves start two rows apart.
        let across = _mm256_mullo_epi32(_mm256_set1_epi32(dx), _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3));
        let down = _mm256_and_si256(_mm256_set1_epi32(2 * dy), _mm256_setr_epi32(0, 0, 0, 0, -1, -1, -1, -1));
        let first = _mm256_add_epi32(_mm256_add_epi32(across, down), _mm256_set1_epi32(x0 + y0));
        let rows = |row: i32| {
            let left = _mm256_add_epi32(first, _mm256_set1_epi32(row * dy));
            let right = _mm256_add_epi32(left, _mm256_set1_epi32(4 * dx));
            let whole = _mm256_packs_epi32(_mm256_srli_epi32::<24>(left), _mm256_srli_epi32::<24>(right));
            let fraction = |offsets| _mm256_srai_epi32::<16>(_mm256_slli_epi32::<8>(offsets));
            let fraction = _mm256_packs_epi32(fraction(left), fraction(right));
            (whole, _mm256_xor_si256(fraction, _mm256_set1_epi16(i16::MIN)))
        };
        let (a, b, c, d) = (rows(0), rows(1), rows(4), rows(5));
        let least = axis.value(if axis.dx < 0 { 7 } else { 0 }, if axis.dy < 0 { 7 } else { 0 });
        Self {
            axis: Axis { origin: least, ..axis },
            wholes: [_mm256_packs_epi16(a.0, b.0), _mm256_packs_epi16(c.0, d.0)],
            fractions: [[a.1, b.1], [c.1, d.1]],
        }
    }

    /// A block's least texel, its pixels' texels from there, and bytes that are 0 or 1 where a carry is in doubt.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn texels(&self, x: i32, y: i32) -> (i32, [__m256i; 2], __m256i) {
        let least = self.axis.value(x, y) >> (16 + self.axis.shift);
        // A sum of 65,534 or 65,535 may or may not carry with the bits that were dropped, and gives 0 or 1 here.
        let brink = _mm256_set1_epi16((32_766 - i32::from(least as u16)).max(-32_768) as i16);
        let half = |half: usize| {
            let [first, second] = self.fractions[half];
            let past = _mm256_packs_epi16(_mm256_subs_epi16(first, brink), _mm256_subs_epi16(second, brink));
            (_mm256_sub_epi8(self.wholes[half], _mm256_cmpgt_epi8(past, _mm256_setzero_si256())), past)
        };
        let (top, bottom) = (half(0), half(1));
        ((least >> 16) as i32, [top.0, bottom.0], _mm256_min_epu8(top.1, bottom.1))
    }
}

/// The size of a coefficient, with [`POINT`] fractional bits.
#[inline(always)]
fn step(coefficient: i64, shift: u32) -> u64 {
    coefficient.unsigned_abs() >> (32 + shift - POINT)
}

pub(super) struct Window<'a> {
    tile: &'a Tile,
    u: Offsets,
    v: Offsets,
}

impl<'a> Window<'a> {
    /// Whether every block of the view fits, as it does down to a scale of 0.67 at any angle.
    #[inline(always)]
    pub fn fits(view: &View) -> bool {
        let span = |axis: Axis| 7 * (step(axis.dx, axis.shift) + step(axis.dy, axis.shift) + 2);
        span(view.sampler.u).max(span(view.sampler.v)) < (WINDOW_ROWS as u64 - 1) << POINT
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn new(view: &View<'a>) -> Self {
        Self { tile: view.tile, u: Offsets::new(view.sampler.u), v: Offsets::new(view.sampler.v) }
    }

    /// The covered pixels of the block with this corner, and whether they are sure.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn sample(&self, x: i32, y: i32) -> (u64, bool) {
        let ((u0, u, doubt_u), (v0, v, doubt_v)) = (self.u.texels(x, y), self.v.texels(x, y));
        let doubt = _mm256_subs_epu8(_mm256_set1_epi8(2), _mm256_min_epu8(doubt_u, doubt_v));
        let table = |nth: i32| _mm256_broadcastsi128_si256(bytemuck::cast(*self.tile.window((u0 >> 3) + nth, v0)));
        let (left, middle, right) = (table(0), table(1), table(2));
        let half = |half: usize| {
            let (u, v) = (_mm256_add_epi8(u[half], _mm256_set1_epi8(u0 as i8 & 7)), v[half]);
            // Bits 3 and 4 of the column choose the table, and its low three choose the bit.
            let (left, middle) = (_mm256_shuffle_epi8(left, v), _mm256_shuffle_epi8(middle, v));
            let bytes = _mm256_blendv_epi8(left, middle, _mm256_slli_epi16::<4>(u));
            let bytes = _mm256_blendv_epi8(bytes, _mm256_shuffle_epi8(right, v), _mm256_slli_epi16::<3>(u));
            let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), u);
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit), bit)) as u32)
        };
        (half(0) | half(1) << 32, _mm256_testz_si256(doubt, doubt) == 1)
    }
}

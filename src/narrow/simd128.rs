//! The kernel for WebAssembly with SIMD: [`window`]'s method, sixteen pixels at a time, and eight blocks at a time.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::blocks::{Batch, BlockClasses, Lanes, MIDDLE, View};
use super::portable;
use super::window::{self, POINT, Ramp};
use crate::mask::Page;
use crate::rule::Axis;

pub(super) struct Simd128<'a> {
    view: &'a View<'a>,
    radius: v128,
}

impl<'a> Simd128<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>) -> Self {
        Self { view, radius: i16x8_splat(view.radius().min(i16::MAX.into()) as i16) }
    }
}

impl Lanes for Simd128<'_> {
    /// [`portable::read_field`] in lanes of 16 bits. A distance that saturates is too small, which decides no block.
    fn classify(&self, x: i32, y: i32) -> BlockClasses {
        let (View { page, sampler }, zero) = (self.view, i16x8_splat(0));
        let clamp = |texels: v128, size: usize| {
            let near = i16x8_max(i16x8_min(texels, i16x8_splat(size as i16 - 1)), zero);
            (near, i16x8_max(i16x8_sub_sat(texels, near), i16x8_sub_sat(near, texels)))
        };
        let (u, beyond_u) = clamp(middles(&sampler.u, x, y), page.width());
        let (v, beyond_v) = clamp(middles(&sampler.v, x, y), page.height());
        let outside = i16x8_max(beyond_u, beyond_v);
        let cell = cells(page, u, v);
        let signs = |lanes: v128| u32::from(i16x8_bitmask(lanes));
        let middle = signs(v128_and(cell, i16x8_eq(outside, zero)));
        BlockClasses {
            empty: signs(v128_or(i16x8_ge(cell, self.radius), i16x8_gt(outside, self.radius))),
            solid: middle & signs(i16x8_add_sat(cell, self.radius)),
            middle,
        }
    }

    fn intersect(&self, batch: &mut Batch, blocks: u64) {
        let View { sampler, .. } = self.view;
        let axes = window::fits(self.view).then(|| [Offsets::new(sampler.u), Offsets::new(sampler.v)]);
        let shuffled = |x, y| sample(self.view, axes.as_ref()?, x, y);
        batch.intersect(blocks, |x, y| shuffled(x, y).unwrap_or_else(|| portable::sample(self.view, x, y)));
    }
}

/// The field at eight texels of the page.
#[inline(always)]
fn cells(page: &Page, u: v128, v: v128) -> v128 {
    let (field, stride) = page.field();
    let steps = u32x4_splat(1 | (stride as u32) << 16);
    let pairs = [i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(u, v), i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(u, v)];
    let indices: [usize; 8] = cast([i32x4_dot_i16x8(pairs[0], steps), i32x4_dot_i16x8(pairs[1], steps)]);
    let at = |i: usize| field[indices[i]];
    i16x8_extend_low_i8x16(i8x16(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), 0, 0, 0, 0, 0, 0, 0, 0))
}

/// The texels of the middle pixels of a group's blocks, saturated.
#[inline(always)]
fn middles(axis: &Axis, x: i32, y: i32) -> v128 {
    let corner = axis.value(x + MIDDLE, y + MIDDLE);
    let top = i64x2(corner, corner.wrapping_add(axis.dx << 3));
    let row = |left: v128| {
        i32x4_shr(i32x4_shuffle::<1, 3, 5, 7>(left, i64x2_add(left, i64x2_splat(axis.dx << 4))), axis.shift)
    };
    i16x8_narrow_i32x4(row(top), row(i64x2_add(top, i64x2_splat(axis.dy << 3))))
}

/// A [`Ramp`] worked out for a block's 64 pixels.
struct Offsets {
    ramp: Ramp,
    /// Two rows to an element.
    wholes: [v128; 4],
    /// A row to an element: the top 16 bits, less 2^15 so that they compare as signed.
    fractions: [v128; 8],
}

impl Offsets {
    #[inline(always)]
    fn new(axis: Axis) -> Self {
        let ramp = Ramp::new(axis);
        let mut left = i32x4_add(i32x4_splat(ramp.first), i32x4_mul(i32x4_splat(ramp.dx), i32x4(0, 1, 2, 3)));
        let (mut wholes, mut fractions) = ([left; 8], [left; 8]);
        for row in 0..8 {
            let right = i32x4_add(left, i32x4_splat(4 * ramp.dx));
            let fraction = |offsets| i32x4_shr(i32x4_shl(offsets, 32 - POINT), 16);
            wholes[row] = i16x8_narrow_i32x4(u32x4_shr(left, POINT), u32x4_shr(right, POINT));
            fractions[row] = v128_xor(i16x8_narrow_i32x4(fraction(left), fraction(right)), i16x8_splat(i16::MIN));
            left = i32x4_add(left, i32x4_splat(ramp.dy));
        }
        Self { ramp, wholes: from_fn(|i| i8x16_narrow_i16x8(wholes[2 * i], wholes[2 * i + 1])), fractions }
    }

    /// A block's least texel, and what to take from each of `fractions` for the sum of the fractions less 65,534.
    #[inline(always)]
    fn least(&self, x: i32, y: i32) -> (i32, v128) {
        let (least, fraction) = self.ramp.least(x, y);
        (least, i16x8_splat((32_766 - i32::from(fraction)).max(-32_768) as i16))
    }

    /// Sixteen pixels' texels from the block's least, and bytes that are 0 or 1 where a carry is in doubt.
    #[inline(always)]
    fn texels(&self, quarter: usize, brink: v128) -> (v128, v128) {
        let past = |row: usize| i16x8_sub_sat(self.fractions[row], brink);
        let past = i8x16_narrow_i16x8(past(2 * quarter), past(2 * quarter + 1));
        (i8x16_sub(self.wholes[quarter], i8x16_gt(past, i8x16_splat(0))), past)
    }
}

/// The covered pixels of the block with this corner, unless a carry is in doubt.
#[inline(always)]
fn sample(view: &View, [u, v]: &[Offsets; 2], x: i32, y: i32) -> Option<u64> {
    let ((u0, brink_u), (v0, brink_v)) = (u.least(x, y), v.least(x, y));
    let (page, strip) = (view.page, u0 >> 3);
    let [left, middle, right] =
        cast([*page.window(strip, v0), *page.window(strip + 1, v0), *page.window(strip + 2, v0)]);
    let (mut doubt, mut bits) = (u8x16_splat(u8::MAX), 0);
    for quarter in 0..4 {
        let ((column, doubt_u), (row, doubt_v)) = (u.texels(quarter, brink_u), v.texels(quarter, brink_v));
        let column = u8x16_add(column, u8x16_splat(u0 as u8 & 7));
        // Bits 3 and 4 of the column choose the strip. A swizzle gives 0 for an index past 15.
        let index = v128_or(row, u16x8_shl(v128_and(column, u8x16_splat(0x18)), 1));
        let look_up = |strip: v128, first: u8| u8x16_swizzle(strip, u8x16_sub(index, u8x16_splat(first)));
        let bytes = v128_or(v128_or(look_up(left, 0), look_up(middle, 16)), look_up(right, 32));
        let bit = u8x16_swizzle(u64x2_splat(0x8040_2010_0804_0201), v128_and(column, u8x16_splat(7)));
        bits |= u64::from(u8x16_bitmask(u8x16_eq(v128_and(bytes, bit), bit))) << (16 * quarter);
        doubt = u8x16_min(doubt, u8x16_min(doubt_u, doubt_v));
    }
    u8x16_all_true(v128_and(doubt, u8x16_splat(!1))).then_some(bits)
}

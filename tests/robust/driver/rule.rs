//! The coverage rule in `f64`, with the slack that the rule allows where it is not exact.

use std::ops::RangeInclusive;

use hitmask::ffi::*;

use super::Driver;
use super::model::{Art, Place};

const SNAP: f64 = 1.0 / 262_144.0;
pub const WORLD: f64 = 16_777_216.0;
/// The most pixels that the model looks at for one answer. Past that it knows nothing.
pub const PATIENCE: u64 = 1 << 13;

/// The first and last column, and the first and last row.
#[derive(Clone, Debug)]
pub struct Span(pub [RangeInclusive<i64>; 2]);

impl Span {
    /// The pixels within `half` of a point, and a few more.
    pub fn around(middle: [f64; 2], half: [f64; 2]) -> Self {
        let pixel = |at: f64| at.clamp(-2.0 * WORLD, 2.0 * WORLD).floor() as i64;
        Self([0, 1].map(|axis| pixel(middle[axis] - half[axis]) - 1..=pixel(middle[axis] + half[axis]) + 1))
    }

    pub fn meet(&self, other: &Self) -> Self {
        Self([0, 1].map(|axis| {
            let (a, b) = (&self.0[axis], &other.0[axis]);
            *a.start().max(b.start())..=*a.end().min(b.end())
        }))
    }

    pub fn sides(&self) -> [u64; 2] {
        self.0.clone().map(|range| (range.end() - range.start() + 1).max(0) as u64)
    }

    pub fn area(&self) -> u64 {
        self.sides().iter().product()
    }

    /// The least and the most of its pixels that are in a set, given whether each surely is and whether it may be.
    pub fn count(&self, is_in: impl Fn(i64, i64) -> [bool; 2]) -> [u64; 2] {
        if !(1..=PATIENCE).contains(&self.area()) {
            return [0, self.area()];
        }
        let pixels = self.0[1].clone().flat_map(|y| self.0[0].clone().map(move |x| (x, y)));
        pixels.map(|(x, y)| is_in(x, y)).fold([0; 2], |sum, is_in| [0, 1].map(|i| sum[i] + u64::from(is_in[i])))
    }
}

pub fn both(a: [bool; 2], b: impl FnOnce() -> [bool; 2]) -> [bool; 2] {
    let b = if a[1] { b() } else { a };
    [a[0] && b[0], b[1]]
}

pub struct Placed {
    art: Art,
    position: [f64; 2],
    /// The rows of the inverse matrix. `None` if it is squeezed.
    inverse: Option<[[f64; 2]; 2]>,
    /// In pixels.
    slack: f64,
    middle: [f64; 2],
    half: [f64; 2],
    pub span: Span,
}

fn linear(place: Place) -> [f64; 4] {
    match place {
        Place::Pose(pose) => {
            let (sin, cos) = f64::from(pose.angle).sin_cos();
            let (sin, cos) = if sin.abs().min(cos.abs()) <= SNAP { (sin.round(), cos.round()) } else { (sin, cos) };
            let (x, y) = (f64::from(pose.scale_x), f64::from(pose.scale_y));
            [cos * x, sin * x, -sin * y, cos * y]
        }
        Place::Matrix(matrix) => {
            let all = [matrix.a, matrix.b, matrix.c, matrix.d].map(f64::from);
            let is_slight = |i: usize| all[i].abs() <= SNAP * all[i ^ 1].abs();
            let snaps = (is_slight(0) || is_slight(1)) && (is_slight(2) || is_slight(3));
            [0, 1, 2, 3].map(|i| if snaps && is_slight(i) { 0.0 } else { all[i] })
        }
    }
}

impl Placed {
    pub fn new(art: Art, place: Place) -> Self {
        let (entries @ [a, b, c, d], position) = (linear(place), place.position().map(f64::from));
        let ([width, height], [u, v]) = (art.size.map(|side| f64::from(side) / 2.0), art.pivot.map(f64::from));
        let middle =
            [position[0] + a * (width - u) + c * (height - v), position[1] + b * (width - u) + d * (height - v)];
        let half = [a.abs() * width + c.abs() * height, b.abs() * width + d.abs() * height];
        let inverse = [[d, -c], [-b, a]].map(|row| row.map(|entry| entry / (a * d - b * c)));
        let has_cover = match place {
            Place::Pose(pose) => pose.scale_x.abs().min(pose.scale_y.abs()) >= 1.0 / 1024.0,
            Place::Matrix(_) => inverse.iter().all(|[x, y]| x.hypot(*y) <= 1024.0),
        };
        let scale = a.hypot(b).max(c.hypot(d));
        let is_exact = a * b == 0.0
            && c * d == 0.0
            && entries.iter().all(|entry| entry.fract() == 0.0)
            && [position[0], position[1], u, v].iter().all(|number| (number * 256.0).fract() == 0.0);
        let slack = if scale > 64.0 { 1.0 / 16.0 } else { f64::from(!is_exact) / 256.0 };
        let span = Span::around(middle, half);
        Self { art, position, inverse: has_cover.then_some(inverse), slack, middle, half, span }
    }

    /// Whether it surely covers a pixel, and whether it may.
    pub fn covers(&self, x: i64, y: i64) -> [bool; 2] {
        let is_near = self.span.0[0].contains(&x) && self.span.0[1].contains(&y);
        let Some(inverse) = self.inverse.filter(|_| is_near) else { return [false; 2] };
        let centre = if self.slack == 0.0 { 0.5 + 1.0 / 1024.0 } else { 0.5 };
        let (x, y) = (x as f64 + centre - self.position[0], y as f64 + centre - self.position[1]);
        let [columns, rows] = [0, 1].map(|axis| {
            let [along_x, along_y] = inverse[axis];
            let texel = along_x * x + along_y * y + f64::from(self.art.pivot[axis]);
            let reach = (along_x.abs() + along_y.abs()) * self.slack;
            let inside = |at: f64| (at.floor() as i64).clamp(-1, self.art.size[axis].into());
            inside(texel - reach)..=inside(texel + reach)
        });
        let texels = rows.flat_map(|v| columns.clone().map(move |u| self.art.is_solid(u, v)));
        texels.fold([true, false], |[all, any], is_solid| [all && is_solid, any || is_solid])
    }

    /// The least and the most pixels that the two share.
    pub fn shared(&self, other: &Self) -> [u64; 2] {
        self.span.meet(&other.span).count(|x, y| both(self.covers(x, y), || other.covers(x, y)))
    }
}

impl Driver<'_> {
    /// Notes the refusal that a texture in a place deserves.
    pub fn check_place(&mut self, art: Art, place: Place) {
        match place {
            Place::Pose(it) => self.need_finite(&[it.x, it.y, it.angle, it.scale_x, it.scale_y]),
            Place::Matrix(it) => self.need_finite(&[it.a, it.b, it.c, it.d, it.x, it.y]),
        }
        let Placed { position, middle, half, .. } = Placed::new(art, place);
        let along = |axis: usize| {
            (position[axis].abs().max(middle[axis].abs() + half[axis]) / WORLD).max(half[axis] / f64::from(1 << 19))
        };
        let part_of_limit = along(0).max(along(1)).max(half[0] * half[1] / f64::from(1 << 28));
        self.refuse_if(part_of_limit > 1.0 + 1e-9, HM_ERROR_LIMIT);
        self.may_refuse_if(part_of_limit > 1.0 - 1e-9, HM_ERROR_LIMIT);
    }

    /// Holds an answer against the least and the most that the model allows.
    #[track_caller]
    pub fn agree(&mut self, is_hit: bool, [least, most]: [u64; 2]) {
        assert!(if is_hit { most > 0 } else { least == 0 }, "hit: {is_hit}, with {least} to {most} pixels");
        self.tally.sure_hits += u64::from(least > 0);
    }
}

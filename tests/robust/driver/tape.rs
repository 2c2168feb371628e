//! Choices, read from bytes. Any bytes give mostly ordinary values, and zeros give the most ordinary.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use hitmask::{Matrix, Pose, Rect};

const POWERS: [i32; 14] = [-149, -126, -24, -18, -10, -8, 6, 8, 14, 15, 20, 23, 24, 31];

pub struct Tape<'a>(std::slice::Iter<'a, u8>);

impl<'a> Tape<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn word(&mut self) -> u32 {
        u32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.byte()) % end
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Mostly under `end`.
    pub fn count(&mut self, end: usize) -> u32 {
        match self.byte() {
            ..=250 => self.below(end) as u32,
            251..=254 => {
                (1u32 << self.pick(&[0, 8, 10, 12, 14, 20, 24, 31])).wrapping_add(self.below(4) as u32).wrapping_sub(2)
            }
            255 => self.word(),
        }
    }

    /// Mostly within 32 of 0: whole, in halves or in 1/256.
    pub fn coordinate(&mut self) -> f32 {
        match self.byte() {
            ..=119 => f32::from(self.byte() as i8 >> 2),
            120..=159 => f32::from(self.byte() as i8 >> 1) / 2.0,
            160..=219 => f32::from(self.byte() as i8 >> 2) + f32::from(self.byte()) / 256.0,
            220..=247 => f32::from(self.byte() as i8) * 2.3,
            _ => self.extreme(),
        }
    }

    /// On or beside a limit, or any bits at all.
    fn extreme(&mut self) -> f32 {
        let power = (2f64.powi(self.pick(&POWERS)) as f32) * self.pick(&[1.0, -1.0]);
        match self.below(8) {
            0 | 1 => power,
            2 => power.next_up(),
            3 => power.next_down(),
            4 | 5 => power + f32::from(self.byte() as i8),
            6 => self.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -0.0]),
            _ => f32::from_bits(self.word()),
        }
    }

    pub fn length(&mut self) -> f32 {
        if self.one_in(32) { self.coordinate() } else { self.coordinate().abs() }
    }

    fn scale(&mut self) -> f32 {
        match self.byte() {
            ..=99 => self.pick(&[1.0, -1.0, 2.0, -3.0, 0.5]),
            100..=239 => f32::from(self.byte() as i8) / 50.0,
            _ => self.extreme(),
        }
    }

    pub fn pose(&mut self) -> Pose {
        let pose = Pose::at(self.coordinate(), self.coordinate());
        let angle = match self.below(16) {
            ..=5 => return pose,
            6..=9 => self.pick(&[0.0, FRAC_PI_2, PI, -FRAC_PI_2, FRAC_PI_4]),
            10..=14 => f32::from(self.byte()) / 40.0,
            _ => self.extreme(),
        };
        pose.angle(angle).scale(self.scale(), self.scale())
    }

    pub fn matrix(&mut self) -> Matrix {
        let [a, b, c, d] = [1.0, 0.0, 0.0, 1.0].map(|plain| if self.one_in(2) { self.scale() } else { plain });
        Matrix { a, b, c, d, x: self.coordinate(), y: self.coordinate() }
    }

    /// Mostly inside a texture of this size.
    pub fn rect(&mut self, size: [u32; 2]) -> Rect {
        let [(x, width), (y, height)] = size.map(|side| {
            let start = self.count(side as usize);
            (start as i32, self.count(side.saturating_sub(start).max(1) as usize).wrapping_add(1))
        });
        Rect::new(x, y, width, height)
    }

    /// Mostly none, or a few of the first three.
    pub fn layers(&mut self) -> u32 {
        if self.one_in(3) { self.count(8) } else { 0 }
    }
}

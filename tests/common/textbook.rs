//! The plain way: a grid that is rebuilt each frame, and a test of each pixel. It shares no code with the library.
#![allow(dead_code, reason = "each program uses its own part")]

use hitmask::Pose;

use crate::scenes::Scene;

/// A sprite's box, with the last column and row outside it, and its texel coordinates as functions of the pixel.
#[derive(Clone, Copy, Default)]
pub struct Placed {
    pub bounds: [i32; 4],
    position: [f64; 2],
    u: [f64; 2],
    v: [f64; 2],
}

pub struct Textbook<'a> {
    scene: &'a Scene,
    pub placed: Vec<Placed>,
    /// A cell and a member, for each cell that each member touches.
    entries: Vec<([i32; 2], u32)>,
}

impl<'a> Textbook<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, placed: vec![Placed::default(); scene.members.len()], entries: Vec::new() }
    }

    pub fn place(&mut self, index: usize, pose: &Pose) {
        let art = &self.scene.art[self.scene.members[index].art];
        let [x, y, angle, sx, sy] = [pose.x, pose.y, pose.angle, pose.scale_x, pose.scale_y].map(f64::from);
        let (sin, cos) = angle.sin_cos();
        let (w, h) = (f64::from(art.width) * sx / 2.0, f64::from(art.height) * sy / 2.0);
        let (w, h) = (cos.abs() * w + sin.abs() * h, sin.abs() * w + cos.abs() * h);
        let bounds = [(x - w).floor(), (y - h).floor(), (x + w).ceil(), (y + h).ceil()].map(|edge| edge as i32);
        let position = [x, y].map(|coordinate| coordinate - 0.5 - 1.0 / 1024.0);
        self.placed[index] = Placed { bounds, position, u: [cos / sx, sin / sx], v: [-sin / sy, cos / sy] };
    }

    /// The pixels that two members share, up to `enough`.
    pub fn shared(&self, a: usize, b: usize, enough: usize) -> usize {
        let covers = |index: usize| {
            let (art, Placed { position, u, v, .. }) =
                (&self.scene.art[self.scene.members[index].art], self.placed[index]);
            move |&(x, y): &(i32, i32)| {
                let (x, y) = (f64::from(x) - position[0], f64::from(y) - position[1]);
                let (u, v) =
                    (u[0] * x + u[1] * y + f64::from(art.pivot[0]), v[0] * x + v[1] * y + f64::from(art.pivot[1]));
                u >= 0.0 && v >= 0.0 && art.is_solid(u as i64, v as i64)
            }
        };
        let [x0, y0, x1, y1] = self.overlap(a, b);
        (y0..y1).flat_map(|y| (x0..x1).map(move |x| (x, y))).filter(covers(a)).filter(covers(b)).take(enough).count()
    }

    fn overlap(&self, a: usize, b: usize) -> [i32; 4] {
        let (a, b) = (self.placed[a].bounds, self.placed[b].bounds);
        [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])]
    }

    pub fn may_meet(&self, a: usize, b: usize) -> bool {
        let ([x0, y0, x1, y1], a, b) = (self.overlap(a, b), &self.scene.members[a], &self.scene.members[b]);
        x0 < x1 && y0 < y1 && a.layers & !b.ignores != 0 && b.layers & !a.ignores != 0
    }

    /// One frame: each pair's members, the lesser first, and its pixels up to `enough`.
    pub fn play(&mut self, poses: &[Pose], enough: usize) -> Vec<(u64, u64, u64)> {
        poses.iter().enumerate().for_each(|(index, pose)| self.place(index, pose));
        let sides: i64 = self.placed.iter().map(|placed| i64::from(placed.bounds[2] - placed.bounds[0])).sum();
        let shift = (2 * sides / self.placed.len() as i64).max(1).ilog2();
        self.entries.clear();
        for (index, placed) in (0..).zip(&self.placed) {
            let [x0, y0, x1, y1] = placed.bounds.map(|edge| edge >> shift);
            self.entries.extend((y0..=y1).flat_map(|y| (x0..=x1).map(move |x| ([x, y], index))));
        }
        self.entries.sort_unstable_by_key(|&([x, y], _)| i64::from(y) << 32 ^ i64::from(x as u32));
        let mut pairs = Vec::new();
        for cell in self.entries.chunk_by(|a, b| a.0 == b.0) {
            for (rest, &(key, a)) in (1..).zip(cell) {
                for &(_, b) in cell[rest..].iter().filter(|&&(_, b)| self.may_meet(a as usize, b as usize)) {
                    let [x0, y0, ..] = self.overlap(a as usize, b as usize);
                    let pixels =
                        if [x0 >> shift, y0 >> shift] == key { self.shared(a as usize, b as usize, enough) } else { 0 };
                    pairs.extend((pixels > 0).then_some((a.min(b).into(), a.max(b).into(), pixels as u64)));
                }
            }
        }
        pairs
    }
}

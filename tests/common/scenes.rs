//! Whole games' worth of sprites, with art drawn here. The benchmarks time them and the tests check them.
#![allow(dead_code, reason = "each program uses its own part")]

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Context, Pair, Pose, Query, Sprite, SpriteDesc, Texture};

use crate::common::Art;

/// A picture from a test of the point (x, y), each from -1 to 1, with its pivot in the middle.
fn drawn(width: u32, height: u32, is_solid: impl Fn(f32, f32) -> bool) -> Art {
    let centred = |texel: u32, side: u32| (2 * texel + 1) as f32 / side as f32 - 1.0;
    let art = Art::from_fn(width, height, |x, y| is_solid(centred(x, width), centred(y, height)));
    Art { pivot: [width as f32 / 2.0, height as f32 / 2.0], ..art }
}

pub fn rock(side: u32) -> Art {
    let lumps = |angle: f32| 0.84 + 0.1 * (3.0 * angle + side as f32).sin() + 0.06 * (7.0 * angle).cos();
    drawn(side, side, |x, y| x.hypot(y) < lumps(y.atan2(x)))
}

fn ship(width: u32) -> Art {
    drawn(width, width * 3 / 4, |x, y| {
        (x.abs() < 0.1 + (y + 1.0) * 0.08) || (y > x.abs() * 0.8 - 0.3 && y < 0.8 - x.abs() * 0.2)
    })
}

fn shot(length: u32) -> Art {
    drawn(10, length, |x, y| x.powi(2) + y.powi(8) < 1.0)
}

fn tile(slope: u32) -> Art {
    drawn(128, 128, |x, y| y > x * slope as f32 / 2.0 - 0.9)
}

/// A ring and a cross, about a texel thick.
fn line_art(side: u32) -> Art {
    let thin = |distance: f32| distance.abs() * side as f32 <= 1.4;
    drawn(side, side, |x, y| thin(x.hypot(y) - 0.95) || (side.is_multiple_of(3) && (thin(x - y) || thin(x + y))))
}

#[derive(Clone, Copy)]
struct Group {
    art: fn(u32) -> Art,
    sizes: &'static [u32],
    count: usize,
    spins: bool,
    moves: bool,
    layers: u32,
    ignores: u32,
}

const ROCKS: Group =
    Group { art: rock, sizes: &[18, 28, 44, 90, 100, 120], count: 0, spins: true, moves: true, layers: 1, ignores: 0 };
const SHIPS: Group = Group { art: ship, sizes: &[98, 112], ..ROCKS };
const PEBBLES: Group = Group { sizes: &[16, 18, 28, 30, 34], spins: false, ..ROCKS };

pub const NAMES: [&str; 8] = ["swarm", "asteroids", "bullets", "level", "clumps", "sizes", "lines", "churn"];

#[derive(Clone, Copy)]
pub struct Member {
    pub art: usize,
    pub layers: u32,
    pub ignores: u32,
    /// The corner of the square in which it wraps around.
    home: [f32; 2],
    start: Pose,
    /// Of x, y and the angle, each frame.
    speed: [f32; 3],
}

pub struct Scene {
    pub art: Vec<Art>,
    /// Those that move come first.
    pub members: Vec<Member>,
    pub movers: usize,
    /// Members that are removed and inserted again each frame.
    pub churn: usize,
    side: f32,
}

impl Scene {
    /// `times` scales the number of sprites, at the same density.
    pub fn new(name: &str, times: f32) -> Self {
        let (groups, side): (&[Group], f32) = match name {
            "swarm" => (&[Group { count: 100_000, ..PEBBLES }], 12_000.0),
            "asteroids" => (&[Group { count: 8_000, ..ROCKS }, Group { count: 2_000, ..SHIPS }], 10_000.0),
            "bullets" => (
                &[
                    Group { art: shot, sizes: &[37, 54, 57], count: 50_000, ignores: 1, ..ROCKS },
                    Group { count: 200, layers: 2, ..SHIPS },
                ],
                4_000.0,
            ),
            "level" => (
                &[
                    Group { count: 1_000, spins: false, layers: 2, ..SHIPS },
                    Group { art: tile, sizes: &[0, 1, 2], count: 200_000, moves: false, ignores: 1, ..PEBBLES },
                ],
                80_000.0,
            ),
            "clumps" => (&[Group { count: 20_000, spins: true, ..PEBBLES }], 400.0),
            "sizes" => (
                &[
                    Group { sizes: &[4, 6, 9, 14], count: 12_000, ..ROCKS },
                    Group { sizes: &[30, 70, 150], count: 2_000, ..ROCKS },
                    Group { sizes: &[400, 900, 2_000], count: 24, ..ROCKS },
                ],
                12_000.0,
            ),
            "lines" => (&[Group { art: line_art, sizes: &[40, 63, 100, 150], count: 4_000, ..ROCKS }], 8_000.0),
            "churn" => (&[Group { count: 30_000, ..PEBBLES }, Group { count: 3_000, ..ROCKS }], 9_000.0),
            _ => panic!("no scene is called {name}"),
        };
        // A clump keeps its size, and has 200 sprites.
        let (side, clump) = if name == "clumps" { (side, 200) } else { (side * times.sqrt(), usize::MAX) };
        let mut scene = Self { art: Vec::new(), members: Vec::new(), movers: 0, churn: 0, side };
        let mut rng = Rng::with_seed(1);
        for group in groups {
            let first = scene.art.len();
            scene.art.extend(group.sizes.iter().map(|&size| (group.art)(size)));
            let count = ((group.count as f32 * times) as usize).max(1);
            let mut home = [0.0; 2];
            for index in 1..=count {
                let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
                if index % clump == 0 {
                    home = [0; 2].map(|_| between(-4e6, 4e6).round());
                }
                let (angle, scale) = if group.spins { (between(0.0, TAU), between(0.7, 1.4)) } else { (0.0, 1.0) };
                let start = Pose::at(between(0.0, side), between(0.0, side)).angle(angle).scale(scale, scale);
                let speed =
                    [between(-6.0, 6.0), between(-6.0, 6.0), if group.spins { between(-0.1, 0.1) } else { 0.0 }];
                let art = rng.usize(first..scene.art.len());
                scene.members.push(Member { art, layers: group.layers, ignores: group.ignores, home, start, speed });
            }
            scene.movers += if group.moves { count } else { 0 };
        }
        scene.churn = if name == "churn" { scene.members.len() / 10 } else { 0 };
        scene
    }

    /// Those of the movers, or in frame 0 of all.
    pub fn poses(&self, frame: usize, poses: &mut Vec<Pose>) {
        poses.clear();
        poses.extend(self.members[..if frame == 0 { self.members.len() } else { self.movers }].iter().map(|member| {
            let (Member { home, start, speed, .. }, time) = (member, frame as f32);
            let along = |axis: usize, from: f32| {
                home[axis] + ((from + time * speed[axis]).rem_euclid(self.side) * 256.0).round() / 256.0
            };
            Pose { x: along(0, start.x), y: along(1, start.y), angle: start.angle + time * speed[2], ..*start }
        }));
    }
}

/// A scene in a context. A sprite's user data is its member's index.
pub struct Stage<'a> {
    pub scene: &'a Scene,
    pub context: Context,
    pub sprites: Vec<Sprite>,
    pub pairs: Vec<Pair>,
    textures: Vec<Texture>,
    next_to_churn: usize,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a Scene, mut context: Context) -> Self {
        let textures = scene.art.iter().map(|art| art.texture(&mut context)).collect();
        let mut stage = Self { scene, context, sprites: Vec::new(), pairs: Vec::new(), textures, next_to_churn: 0 };
        stage.sprites = (0..scene.members.len()).map(|index| stage.insert(index)).collect();
        stage
    }

    fn insert(&mut self, index: usize) -> Sprite {
        let Member { art, layers, ignores, .. } = self.scene.members[index];
        let desc = SpriteDesc::new(self.textures[art]).layers(layers).ignores(ignores).user_data(index as u64);
        self.context.insert(&desc).unwrap()
    }

    /// One frame: replaces the churned sprites, places the movers, and finds the pairs.
    pub fn play(&mut self, poses: &[Pose], query: &Query) -> &[Pair] {
        for _ in 0..self.scene.churn {
            self.next_to_churn = (self.next_to_churn + 7_919) % self.sprites.len();
            self.context.remove(self.sprites[self.next_to_churn]).unwrap();
            self.sprites[self.next_to_churn] = self.insert(self.next_to_churn);
        }
        self.context.set_poses(&self.sprites[..poses.len()], poses).unwrap();
        self.context.collide_all(query, &mut self.pairs).unwrap();
        &self.pairs
    }
}

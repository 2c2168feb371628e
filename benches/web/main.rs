//! Frames in the WebAssembly modules under node, against the same frames natively. Arguments name other modules.

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/common/scenes.rs"]
mod scenes;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use hitmask::{Context, Pose, Query};
use scenes::{Scene, Stage};

const MODULES: [&str; 2] = ["build/wasm/hitmask-simd.wasm", "build/wasm/hitmask.wasm"];
/// Frames in which the engine finds the hot functions and compiles them again.
const WARM_UP: usize = 60;
const FRAMES: usize = 60;
/// Times the native frame, for `asteroids` with SIMD.
const GOAL: f64 = 2.5;
const GOAL_KILOBYTES: f64 = 250.0;

/// A module in a node process of its own, which takes and gives lines of JSON.
struct Player {
    node: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Player {
    fn new(module: &str, scene: &Scene) -> Self {
        let mut node = Command::new("node");
        let node = node.args(["benches/web/player.mjs", module]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.expect("node is on the path");
        let mut player = Self { replies: BufReader::new(node.stdout.take().unwrap()).lines(), node };
        let art = scene.art.iter().map(|art| format!("[{},{},{:?},{:?}]", art.width, art.height, art.pivot, art.alpha));
        let members: Vec<_> = scene.members.iter().map(|it| [it.art as u32, it.layers, it.ignores]).collect();
        player.send(format!("[[{}],{members:?}]", art.collect::<Vec<_>>().join(",")));
        player
    }

    fn send(&mut self, line: String) {
        self.node.stdin.as_mut().unwrap().write_all((line + "\n").as_bytes()).unwrap();
    }

    /// The milliseconds that a frame took, and the pairs that it found.
    fn play(&mut self, poses: &[Pose]) -> (f64, usize) {
        let numbers = poses.iter().flat_map(|it| [it.x, it.y, it.angle, it.scale_x, it.scale_y]);
        self.send(format!("{:?}", numbers.map(f64::from).collect::<Vec<_>>()));
        let reply = self.replies.next().expect("the player answers").unwrap();
        let (milliseconds, pairs) = reply.split_once(' ').unwrap();
        (milliseconds.parse().unwrap(), pairs.parse().unwrap())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        drop(self.node.stdin.take());
        self.node.wait().unwrap();
    }
}

/// The median frame natively, and then in each module. They take turns, so that noise falls on all alike.
fn race(scene: &Scene, modules: &[String]) -> Vec<f64> {
    let mut players: Vec<_> = modules.iter().map(|module| Player::new(module, scene)).collect();
    let (mut stage, mut poses) = (Stage::new(scene, Context::default()), Vec::new());
    let mut times = vec![Vec::new(); 1 + modules.len()];
    for frame in 0..WARM_UP + FRAMES {
        scene.poses(frame, &mut poses);
        let start = Instant::now();
        let pairs = stage.play(&poses, &Query::default()).len();
        times[0].push(start.elapsed().as_secs_f64() * 1e3);
        for (player, times) in players.iter_mut().zip(&mut times[1..]) {
            let (milliseconds, found) = player.play(&poses);
            assert_eq!(found, pairs, "a module found other pairs in frame {frame}");
            times.push(milliseconds);
        }
    }
    let median = |mut times: Vec<f64>| *times[WARM_UP..].select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1;
    times.into_iter().map(median).collect()
}

/// The end of a line of the report.
fn against(goal: f64, figure: f64) -> String {
    format!("   goal {goal}{}", if figure > goal { "   MISSED" } else { "" })
}

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let modules = if asked.is_empty() { MODULES.map(String::from).to_vec() } else { asked };
    println!("gzipped");
    for module in &modules {
        let gzip = Command::new("gzip").args(["-9nc", module]).output().expect("gzip is on the path");
        assert!(gzip.status.success(), "there is no {module}; run `make bench-wasm`");
        let kilobytes = gzip.stdout.len() as f64 / 1e3;
        println!("  {module:<40}{kilobytes:>7.0} KB{}", against(GOAL_KILOBYTES, kilobytes));
    }
    for (name, times) in [("asteroids", 1.0), ("swarm", 0.1), ("bullets", 0.2)] {
        let scene = Scene::new(name, times);
        let medians = race(&scene, &modules);
        let (sprites, kernel) = (scene.members.len(), Context::default().info().kernel);
        println!("{name}, {sprites} sprites: {:.2} ms natively, with the kernel {kernel:?}", medians[0]);
        for (module, milliseconds) in modules.iter().zip(&medians[1..]) {
            let ratio = milliseconds / medians[0];
            let goal = if name == "asteroids" && module == MODULES[0] { against(GOAL, ratio) } else { String::new() };
            println!("  {module:<40}{milliseconds:>7.2} ms{ratio:>7.2} times native{goal}");
        }
    }
}

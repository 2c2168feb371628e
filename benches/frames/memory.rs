//! What sprites take.

use hitmask::{Context, Query};

use crate::scenes::{Scene, Stage};
use crate::{allocator, report};

/// All that the context has allocated after some frames, used or not. The caller's pairs and handles are not its.
pub fn sprites() {
    for (name, times) in [("swarm", 10.0), ("level", 5.0)] {
        let (scene, mut poses) = (Scene::new(name, times), Vec::new());
        let mut stage = Stage::new(&scene, Context::default());
        for frame in 0..3 {
            scene.poses(frame, &mut poses);
            stage.play(&poses, &Query::default());
        }
        let (with, sprites) = (allocator::bytes(), scene.members.len());
        drop(stage.context);
        report(
            &format!("{name}, {sprites} sprites: bytes a sprite"),
            (with - allocator::bytes()) as f64 / sprites as f64,
            ..=256.0,
        );
    }
}

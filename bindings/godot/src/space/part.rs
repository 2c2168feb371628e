//! Naming what was hit.

use godot::prelude::*;

/// Which of a node's sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Whole,
    Cell(i32, i32),
    Bullet(i64),
}

/// One sprite, by a name that stays meaningful after it is gone. Parts sort by when their nodes entered the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub serial: u64,
    pub item: Item,
    pub node: InstanceId,
}

impl Part {
    /// `None` once it has been freed.
    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.node).ok()
    }
}

/// What a query found, in Godot's units.
#[derive(Clone, Copy, Default)]
pub struct Found {
    pub other: Option<Part>,
    /// The sprite that the query was about.
    pub own: Option<Part>,
    pub position: Vector2,
    pub normal: Vector2,
    pub travel: Vector2,
    pub remainder: Vector2,
    pub started_inside: bool,
}

impl Found {
    pub fn touch([own, other]: [Part; 2]) -> Self {
        Self { own: Some(own), other: Some(other), ..Self::default() }
    }
}

//! Shapes, events, sheets, terrain, rollback and drawing, each against a slow and obvious version.

#[path = "../common/mod.rs"]
mod common;

mod c_api;
mod draw;
mod events;
mod live;
mod memory;
mod rollback;
mod scene;
mod shapes;
mod sheets;
mod terrain;

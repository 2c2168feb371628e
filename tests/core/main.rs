//! Textures, sprites, the grid and the CPU's kernels, through the safe API.

#[path = "../common/allocator.rs"]
mod allocator;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/scenes.rs"]
mod scenes;
#[path = "../common/textbook.rs"]
mod textbook;

mod back_ends;
mod cases;
mod frames;
mod grid;
mod kernels;
mod remembered;
mod rule;
mod rust_api;
mod shortcuts;
mod sprites;
mod textures;
mod threads;

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

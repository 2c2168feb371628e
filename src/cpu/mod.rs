//! The CPU back end: a job in, counts out.
//!
//! Two sprites that are neither turned nor scaled are ANDed a word at a time ([`plain`]). Any other two are walked in
//! blocks of 8x8 pixels ([`blocks`]), by the kernel of one instruction set. Most candidates never get that far: the
//! planner settles them by a look in constant time, with [`judge_plain`] or by their [`beads`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod beads;
mod blocks;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;
mod portable;
mod range;
mod run;
mod tally;
mod tiles;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod window;
#[cfg(feature = "threads")]
mod workers;

pub(crate) use beads::Beaded;
pub(crate) use kernel::Kernel;
pub(crate) use plain::judge_plain;
pub(crate) use run::Cpu;
pub(crate) use tally::{Tally, Verdict};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use tiles::{by_few_tiles, tiles_under};

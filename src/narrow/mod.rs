//! The narrow phase: placed masks in, shared pixels out. Every test of pixels on the CPU is here.
//!
//! | Test | Of | Gives |
//! |---|---|---|
//! | [`and_first_rows`] | two aligned masks, which are neither turned nor scaled | a [`Verdict`], in constant time |
//! | [`SubBoxTest`] | a small or thin mask and any other | a [`Verdict`], in constant time |
//! | [`Kernel::shared`] | two aligned masks, a word at a time ([`aligned`]) | the exact count |
//! | [`Kernel::scan`] | any two masks, in blocks of 8x8 pixels ([`blocks`]) | each shared pixel |
//! | [`Kernel::scan_unions`] | two bodies, each as one shape | each shared pixel |
//! | [`Area::meets`] | a mask and a point, rectangle or circle | whether they share a pixel |
//! | [`meet_within`] | any two sets of pixels ([`cover`]) | whether they share a pixel |
//! | [`Clearance`] | a mask and a pixel or a box | how many steps are surely free |
//! | [`Bitmap::meets`] | two small sets that are tested many times | whether they share a pixel |
//!
//! Only the scan of blocks has code for each instruction set: [`portable`], `avx2`, `neon` and `simd128`.

mod aligned;
mod area;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitmap;
mod blocks;
mod clearance;
mod cover;
mod kernel;
mod magnified;
#[cfg(target_arch = "aarch64")]
mod neon;
mod overlap;
mod pages;
mod placed;
mod portable;
mod rounded_box;
mod select;
#[cfg(target_feature = "simd128")]
mod simd128;
mod sink;
mod sub_boxes;
mod union;
mod verdict;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod window;

pub(crate) use aligned::and_first_rows;
pub(crate) use area::{Area, floor};
pub(crate) use bitmap::Bitmap;
pub(crate) use clearance::Clearance;
pub(crate) use cover::{Cover, meet_within, subdivide, subdivide_until};
pub(crate) use kernel::Kernel;
pub(crate) use overlap::Overlap;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use pages::{by_few_pages, pages_under};
pub(crate) use placed::PlacedMask;
pub(crate) use rounded_box::RoundedBox;
pub(crate) use select::select;
pub(crate) use sink::{Midmost, PixelSink};
pub(crate) use sub_boxes::SubBoxTest;
pub(crate) use verdict::Verdict;

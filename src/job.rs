//! The seam between the grid and the back ends: candidates, and all that testing them needs.
//!
//! A job owes nothing to its context once it is made, so it can run later or on another thread.

use crate::body::Body;
use crate::placement::{Map, Sampler};
use crate::rect::Bounds;
use crate::texture::Picture;

#[derive(Default)]
pub(crate) struct Job {
    /// Each texture in use, once.
    pub pictures: Vec<Picture>,
    /// Each sprite in a test, once.
    pub members: Vec<Member>,
    pub samplers: Vec<Sampler>,
    pub tests: Vec<Test>,
    /// Tests in a shorter form, which only a job for the CPU has. Their results follow those of `tests`.
    pub plain_tests: Vec<PlainTest>,
    /// The pixels that make a hit in a plain test.
    pub plain_least: u32,
    /// The exact number of shared pixels is wanted, not only whether there are enough.
    pub counts: bool,
}

/// A placed sprite, kept small because tests reach it in no order.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Member {
    /// Never empty.
    pub bounds: Bounds,
    /// Into [`Job::pictures`].
    pub picture: u32,
    pub map: StoredMap,
}

/// A [`Map`] whose sampler, if it has one, is in [`Job::samplers`].
#[derive(Clone, Copy)]
pub(crate) enum StoredMap {
    Shift([i32; 2]),
    Affine(u32),
}

/// Two members whose boxes overlap, or one member twice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Test {
    pub a: u32,
    pub b: u32,
    /// The pixels that make a hit, at least 1.
    pub least: u32,
}

/// Two pictures that are neither turned nor scaled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlainTest {
    pub a: u32,
    pub b: u32,
    /// From the corner of a's solid bounds to that of b's.
    pub offset: [i16; 2],
}

/// A back end's answer to a job.
#[derive(Default)]
pub(crate) struct Outcome {
    /// For each test, its shared pixels. Unless the job [counts](Job::counts), any number on the same side of
    /// [`Test::least`] will do.
    pub shared: Vec<u32>,
    pub gl_queries: u64,
    /// Times that the CPU waited for GL.
    pub gl_waits: u64,
}

impl Job {
    /// Its tests of both forms.
    pub fn len(&self) -> usize {
        self.tests.len() + self.plain_tests.len()
    }

    #[inline(always)]
    pub fn picture(&self, member: u32) -> &Picture {
        &self.pictures[self.members[member as usize].picture as usize]
    }

    #[inline(always)]
    pub fn map(&self, member: u32) -> Map {
        match self.members[member as usize].map {
            StoredMap::Shift(corner) => Map::Shift(corner),
            StoredMap::Affine(index) => Map::Affine(self.samplers[index as usize]),
        }
    }

    /// `None` if only the GPU has the member's picture.
    #[inline(always)]
    pub fn body(&self, member: u32) -> Option<Body<'_>> {
        let mask = self.picture(member).mask()?;
        Some(Body { mask, bounds: self.members[member as usize].bounds, map: self.map(member) })
    }

    /// Lets go of the masks, so that an edit need not copy them, and keeps the buffers.
    pub fn clear(&mut self) {
        self.pictures.clear();
        self.members.clear();
        self.samplers.clear();
        self.tests.clear();
        self.plain_tests.clear();
    }
}

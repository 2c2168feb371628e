//! Gives a job each texture's picture once.

use crate::error::{Result, TryGrow};
use crate::handle::Slots;
use crate::job::Job;
use crate::world::TextureData;

/// In a table by slot: not in this job.
pub(super) const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Pictures {
    /// By a texture's slot, its index in the job's pictures.
    index_of: Vec<u32>,
    seen: Vec<u32>,
}

impl Pictures {
    /// Begins a job, in a world whose textures have slots under `extent`.
    pub fn start(&mut self, extent: usize) -> Result<()> {
        self.seen.drain(..).for_each(|slot| self.index_of[slot as usize] = UNSEEN);
        self.index_of.try_resize(extent, UNSEEN)
    }

    #[inline(always)]
    pub fn index(&mut self, slot: u32, textures: &Slots<TextureData>, job: &mut Job) -> Result<u32> {
        let index = self.index_of[slot as usize];
        if index == UNSEEN { self.add(slot, textures, job) } else { Ok(index) }
    }

    #[inline(never)]
    fn add(&mut self, slot: u32, textures: &Slots<TextureData>, job: &mut Job) -> Result<u32> {
        let index = job.pictures.len() as u32;
        job.pictures.try_push(textures[slot].picture.clone())?;
        self.seen.try_push(slot)?;
        self.index_of[slot as usize] = index;
        Ok(index)
    }
}

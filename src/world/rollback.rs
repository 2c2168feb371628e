//! Going back to a copy of the world.

use super::World;
use crate::error::Result;

impl World {
    /// Becomes what `saved` is, in its own buffers where it can. If it fails, nothing has changed.
    pub fn restore(&mut self, saved: &Self) -> Result<()> {
        // The counters go on, so that an `order` names one sprite or texture for ever. Only comparisons of them reach
        // the answers, and those replay alike.
        let Self {
            textures,
            sprites,
            grid,
            one_sided: _,
            gpu_sprites,
            history,
            columns,
            reach: _,
            inserted: _,
            made: _,
        } = saved;
        let grid = grid.try_clone()?;
        self.textures.reserve_for(textures)?;
        self.sprites.reserve_for(sprites)?;
        self.columns.reserve(columns.positions.len())?;
        self.history.replace(history.touches(), sprites.extent())?;
        self.textures.copy_from(textures);
        self.sprites.copy_from(sprites);
        self.columns.copy_from(columns);
        self.gpu_sprites.clone_from(gpu_sprites);
        self.grid = grid;
        Ok(())
    }
}

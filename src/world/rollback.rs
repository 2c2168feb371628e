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
            transforms,
            short_orders,
            reach: _,
            inserted: _,
            made: _,
        } = saved;
        let grid = grid.try_clone()?;
        self.textures.reserve_for(textures)?;
        self.sprites.reserve_for(sprites)?;
        self.transforms.try_reserve(transforms.len().saturating_sub(self.transforms.len()))?;
        self.short_orders.try_reserve(short_orders.len().saturating_sub(self.short_orders.len()))?;
        self.history.replace(history.touches(), sprites.extent())?;
        self.textures.copy_from(textures);
        self.sprites.copy_from(sprites);
        self.transforms.clone_from(transforms);
        self.short_orders.clone_from(short_orders);
        self.gpu_sprites.clone_from(gpu_sprites);
        self.grid = grid;
        Ok(())
    }
}

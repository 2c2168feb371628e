//! The pairs that collided when events were last taken.

use crate::error::{Result, TryGrow, try_copy};
use crate::handle::{Sprite, slot_of};

/// A pair, with all that its end event needs once its sprites are gone. Each field is `a`, then `b`.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub orders: [u64; 2],
    pub sprites: [Sprite; 2],
    pub user_data: [u64; 2],
}

#[derive(Default)]
pub(crate) struct History {
    /// Ascending by their orders.
    touches: Vec<Touch>,
    /// By slot, the sprite that is in a touch, or 0.
    touching: Vec<Sprite>,
}

impl History {
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    pub fn is_touching(&self, sprite: Sprite) -> bool {
        self.touching.get(slot_of(sprite.0) as usize) == Some(&sprite)
    }

    /// Takes on these touches, whose slots are under `extent`. If it fails, nothing has changed.
    pub fn replace(&mut self, touches: &[Touch], extent: usize) -> Result<()> {
        self.touching.try_resize(extent.max(self.touching.len()), Sprite::default())?;
        self.touches.try_reserve(touches.len().saturating_sub(self.touches.len()))?;
        for sprite in self.touches.drain(..).flat_map(|touch| touch.sprites) {
            self.touching[slot_of(sprite.0) as usize] = Sprite::default();
        }
        self.touches.extend_from_slice(touches);
        for sprite in touches.iter().flat_map(|touch| touch.sprites) {
            self.touching[slot_of(sprite.0) as usize] = sprite;
        }
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { touches: try_copy(&self.touches)?, touching: try_copy(&self.touching)? })
    }
}

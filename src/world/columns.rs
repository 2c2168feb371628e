//! What a large frame reads or writes of every sprite, in arrays by slot, so that it goes through little memory.

use crate::error::{Result, TryGrow, try_copy};
use crate::handle::Sprite;
use crate::placement::{Kept, Pose};

#[derive(Default)]
pub(super) struct Columns {
    /// Of the sprites that are neither turned nor scaled, whose tags say all the rest.
    pub positions: Vec<[f32; 2]>,
    /// Of the others.
    pub transforms: Vec<Kept>,
    /// The low half of each sprite's `order`.
    pub short_orders: Vec<u32>,
    /// Each sprite's handle and user data.
    pub names: Vec<(Sprite, u64)>,
}

impl Columns {
    /// Makes slots under `extent` usable.
    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        let extent = extent.max(self.positions.len());
        self.positions.try_resize(extent, [0.0; 2])?;
        self.transforms.try_resize(extent, Kept::Pose(Pose::default(), [0.0, 1.0]))?;
        self.short_orders.try_resize(extent, 0)?;
        self.names.try_resize(extent, Default::default())
    }

    pub fn try_clone(&self) -> Result<Self> {
        let Self { positions, transforms, short_orders, names } = self;
        Ok(Self {
            positions: try_copy(positions)?,
            transforms: try_copy(transforms)?,
            short_orders: try_copy(short_orders)?,
            names: try_copy(names)?,
        })
    }

    /// Allocates nothing after [`Self::reserve`] for as many slots.
    pub fn copy_from(&mut self, other: &Self) {
        self.positions.clone_from(&other.positions);
        self.transforms.clone_from(&other.transforms);
        self.short_orders.clone_from(&other.short_orders);
        self.names.clone_from(&other.names);
    }
}

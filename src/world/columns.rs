//! What a large frame reads or writes of every sprite, in arrays by slot, so that it goes through little memory.

use crate::error::{Result, TryGrow, try_copy};
use crate::placement::{Pose, Transform};

#[derive(Default)]
pub(super) struct Columns {
    pub transforms: Vec<Transform>,
    /// The low half of each sprite's `order`.
    pub short_orders: Vec<u32>,
    /// A copy of each sprite's own.
    pub user_data: Vec<u64>,
}

impl Columns {
    /// Makes slots under `extent` usable.
    pub fn reserve(&mut self, extent: usize) -> Result<()> {
        let extent = extent.max(self.transforms.len());
        self.transforms.try_resize(extent, Pose::default().into())?;
        self.short_orders.try_resize(extent, 0)?;
        self.user_data.try_resize(extent, 0)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let Self { transforms, short_orders, user_data } = self;
        Ok(Self {
            transforms: try_copy(transforms)?,
            short_orders: try_copy(short_orders)?,
            user_data: try_copy(user_data)?,
        })
    }

    /// Allocates nothing after [`Self::reserve`] for as many slots.
    pub fn copy_from(&mut self, other: &Self) {
        self.transforms.clone_from(&other.transforms);
        self.short_orders.clone_from(&other.short_orders);
        self.user_data.clone_from(&other.user_data);
    }
}

//! The filter of the queries that read the CPU's masks.

use super::pointers::{flags, growing, options, reserved};
use crate::base::Result;
use crate::{Filter, Sprite};

/// In `HmFilter.flags`: leave out live and drawn sprites. Without it, one that passes the filter is an error, wherever
/// it is.
pub const HM_FILTER_SKIP_LIVE: u32 = 1;
/// In `HmFilter.flags`: no sprite passes. It stands for an engine's layer mask of 0, since `layers` of 0 is any.
pub const HM_FILTER_NOTHING: u32 = 2;
/// In `HmFilter.flags`: rays and sweeps are stopped by sensors too, and one can be the nearest sprite.
pub const HM_FILTER_SENSORS: u32 = 4;

/// The sprites that a query may find. A query about a sprite also never finds that sprite or its body, nor those that
/// the two sprites' own layers rule out, nor those that it has been told to ignore.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HmFilter {
    /// `sizeof(HmFilter)`.
    pub struct_size: u32,
    /// `HM_FILTER_*`.
    pub flags: u32,
    /// Only sprites on one of these layers; 0: any.
    pub layers: u32,
    /// 0.
    pub reserved: u32,
    /// Not this sprite, nor its parts if it is a body or a tile map; 0: none.
    pub exclude: Sprite,
}
growing!(HmFilter, 24);

#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) unsafe fn read_filter(filter: *const HmFilter) -> Result<Filter> {
    let given = unsafe { options(filter) }?;
    let known = [HM_FILTER_SKIP_LIVE, HM_FILTER_NOTHING, HM_FILTER_SENSORS];
    let [skip_live, nothing, sensors] = flags(given.flags, known, "HmFilter")?;
    reserved(given.reserved, "HmFilter")?;
    Ok(Filter { layers: given.layers, exclude: given.exclude.get(), skip_live, nothing, sensors })
}

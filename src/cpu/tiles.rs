//! Which tiles of their masks two bodies meet in.

use crate::body::Body;
use crate::rect::Bounds;
use crate::texture::TILE_SHIFT;

/// The columns and rows of the tiles that an area of the body's box may fall on.
pub(crate) fn tiles_under(body: &Body, area: Bounds) -> Bounds {
    let texels = body.map.sampler().texels(area).meet(body.mask.bounds());
    if texels.is_empty() { Bounds::EMPTY } else { texels.squares(TILE_SHIFT) }
}

/// Halves an area until each part meets few pairs of `tiles`, and visits the parts with those. A pixel lies in one tile
/// of each side, so none is counted twice.
pub(crate) fn by_few_tiles<E>(
    area: Bounds,
    tiles: &impl Fn(Bounds) -> [Bounds; 2],
    visit: &mut impl FnMut(Bounds, [Bounds; 2]) -> Result<(), E>,
) -> Result<(), E> {
    match tiles(area) {
        [a, b] if a.area() * b.area() <= 4 => visit(area, [a, b]),
        _ => area.halves().into_iter().try_for_each(|half| by_few_tiles(half, tiles, visit)),
    }
}

//! Eight small rectangles that hold all of a small or thin mask, such as a shot.

use super::Mask;
use crate::rect::Bounds;

pub(crate) const BEADS: usize = 8;
/// Texels of a bead's longer side. Larger beads settle too few pairs to pay for looking at them.
const LARGEST: i32 = 24;

/// In texels, a lane for each bead.
#[derive(Clone, Copy)]
pub(crate) struct Beads {
    pub centres: [[f32; BEADS]; 2],
    /// Half the width, and half the height.
    pub halves: [[f32; BEADS]; 2],
    /// Every point within this much of the centre, along both axes, is solid. Negative if the centre is not.
    pub depths: [f32; BEADS],
    /// Around all.
    pub bounds: Bounds,
    /// The longest side that a bead may have, or [`Self::NONE`]'s.
    pub grain: u32,
}

impl Beads {
    /// Those of a picture that has none.
    pub(crate) const NONE: Self = Self {
        centres: [[0.0; BEADS]; 2],
        halves: [[0.0; BEADS]; 2],
        depths: [0.0; BEADS],
        bounds: Bounds::EMPTY,
        grain: u32::MAX,
    };

    /// Cuts the solid bounds into one row of eight or two of four, and shrinks each part around its solid texels.
    pub fn new(mask: &Mask) -> Self {
        let (solid, beads) = (mask.bounds(), BEADS as i32);
        let side = |columns: i32| {
            ((solid.width() + columns - 1) / columns).max((solid.height() * columns + beads - 1) / beads)
        };
        let columns = [1, 2, 4, 8].into_iter().min_by_key(|&columns| side(columns)).unwrap_or(1);
        let Some(tile) = mask.only_tile().filter(|_| side(columns) <= LARGEST) else { return Self::NONE };
        let part = |bead: i32| {
            let x = |column: i32| solid.x0 + solid.width() * column / columns;
            let y = |row: i32| solid.y0 + solid.height() * row * columns / beads;
            let (column, row) = (bead % columns, bead / columns);
            shrunk(mask, Bounds::new(x(column), y(row), x(column + 1), y(row + 1)))
        };
        let parts: [Bounds; BEADS] = std::array::from_fn(|bead| part(bead as i32));
        let Some(&any) = parts.iter().find(|part| !part.is_empty()) else { return Self::NONE };
        let mut beads = Self { bounds: solid, grain: side(columns) as u32, ..Self::NONE };
        for (bead, part) in parts.into_iter().map(|part| if part.is_empty() { any } else { part }).enumerate() {
            for (axis, (first, len)) in [(part.x0, part.width()), (part.y0, part.height())].into_iter().enumerate() {
                beads.halves[axis][bead] = len as f32 / 2.0;
                beads.centres[axis][bead] = first as f32 + len as f32 / 2.0;
            }
            let cell = tile.cell(beads.centres[0][bead] as usize, beads.centres[1][bead] as usize);
            let is_mid_texel = part.width() & part.height() & 1 == 1;
            beads.depths[bead] = f32::from(!cell) + if is_mid_texel { 0.5 } else { 0.0 };
        }
        beads
    }
}

/// The bounds of the solid texels in a rectangle at most 64 wide.
fn shrunk(mask: &Mask, texels: Bounds) -> Bounds {
    (texels.y0..texels.y1).fold(Bounds::EMPTY, |bounds, y| {
        let row = mask.word(texels.x0, y) & super::span(0, texels.width());
        let (left, right) = (row.trailing_zeros() as i32, 64 - row.leading_zeros() as i32);
        bounds.join(Bounds::new(texels.x0 + left, y, texels.x0 + right, y + 1))
    })
}

//! Eight small rectangles that hold all of a small or thin mask, such as a shot.

use std::array::from_fn;

use super::{Mask, Tile, span};
use crate::rect::Bounds;
use crate::simd::nearest;

pub(crate) const BEADS: usize = 8;
/// Texels of a bead's longer side. Larger beads settle too few pairs to pay for looking at them.
const LARGEST: i32 = 24;

/// A lane for each bead, in half texels, so that they take little room.
#[derive(Clone, Copy)]
pub(crate) struct Beads {
    centres: [[i16; BEADS]; 2],
    halves: [[u8; BEADS]; 2],
    depths: [i8; BEADS],
    /// The longest side that a bead may have, in texels. It is [`Self::NONE`]'s if there are none.
    pub grain: u8,
}

/// Beads as they are worked with, in texels.
pub(crate) struct Strand {
    pub centres: [[f32; BEADS]; 2],
    /// Half the width, and half the height.
    pub halves: [[f32; BEADS]; 2],
    /// Every point within this much of the centre, along both axes, is solid. Negative if the centre is not.
    pub depths: [f32; BEADS],
}

impl Beads {
    pub(crate) const NONE: Self =
        Self { centres: [[0; BEADS]; 2], halves: [[0; BEADS]; 2], depths: [0; BEADS], grain: u8::MAX };

    /// Cuts the solid bounds into one row of eight or two of four, and shrinks each part around its solid texels.
    pub(super) fn new(mask: &Mask) -> Self {
        let (solid, beads) = (mask.bounds(), BEADS as i32);
        let side = |columns: i32| {
            ((solid.width() + columns - 1) / columns).max((solid.height() * columns + beads - 1) / beads)
        };
        let columns = [1, 2, 4, 8].into_iter().min_by_key(|&columns| side(columns)).unwrap_or(1);
        let Some(tile) = mask.only_tile().filter(|_| side(columns) <= LARGEST) else { return Self::NONE };
        let parts: [Bounds; BEADS] = from_fn(|bead| {
            let x = |column: i32| solid.x0 + solid.width() * column / columns;
            let y = |row: i32| solid.y0 + solid.height() * row * columns / beads;
            let (column, row) = (bead as i32 % columns, bead as i32 / columns);
            shrunk(mask, Bounds::new(x(column), y(row), x(column + 1), y(row + 1)))
        });
        let Some(&any) = parts.iter().find(|part| !part.is_empty()) else { return Self::NONE };
        let mut beads = Self { grain: side(columns) as u8, ..Self::NONE };
        for (bead, part) in parts.into_iter().map(|part| if part.is_empty() { any } else { part }).enumerate() {
            let (x, y) = (part.x0 + part.x1, part.y0 + part.y1);
            (beads.centres[0][bead], beads.centres[1][bead]) = (x as i16, y as i16);
            (beads.halves[0][bead], beads.halves[1][bead]) = (part.width() as u8, part.height() as u8);
            // The centre of a texel is half a texel deeper than its edges are.
            beads.depths[bead] = 2 * !tile.cell(x as usize / 2, y as usize / 2) + (x & y & 1) as i8;
        }
        beads
    }

    #[inline(always)]
    pub fn strand(&self) -> Strand {
        #[inline(always)]
        fn halved<T: Copy + Into<f32>>(lanes: &[T; BEADS]) -> [f32; BEADS] {
            from_fn(|bead| lanes[bead].into() * 0.5)
        }
        let ([x, y], [width, height]) = (&self.centres, &self.halves);
        Strand {
            centres: [halved(x), halved(y)],
            halves: [halved(width), halved(height)],
            depths: halved(&self.depths),
        }
    }
}

impl Strand {
    /// The quarters of two of the beads of this tile.
    #[inline(always)]
    pub fn quarters(&self, two: [usize; 2], tile: &Tile) -> Self {
        const SIDES: [[f32; BEADS]; 2] = [[-1., 1., -1., 1., -1., 1., -1., 1.], [-1., -1., 1., 1., -1., -1., 1., 1.]];
        let mut quarters = Self { centres: [[0.0; BEADS]; 2], halves: [[0.0; BEADS]; 2], depths: [0.0; BEADS] };
        let mut texels = [[0; BEADS]; 2];
        for axis in 0..2 {
            for quarter in 0..BEADS {
                let bead = two[quarter / 4] % BEADS;
                let half = self.halves[axis][bead] * 0.5;
                let centre = self.centres[axis][bead] + SIDES[axis][quarter] * half;
                (quarters.centres[axis][quarter], quarters.halves[axis][quarter]) = (centre, half);
                texels[axis][quarter] = nearest(centre - 0.5);
            }
        }
        let cells = tile.cells(texels[0], texels[1]);
        Self { depths: from_fn(|quarter| !cells[quarter] as f32), ..quarters }
    }
}

/// The bounds of the solid texels in a rectangle at most 64 wide.
fn shrunk(mask: &Mask, texels: Bounds) -> Bounds {
    (texels.y0..texels.y1).fold(Bounds::EMPTY, |bounds, y| {
        let row = mask.word(texels.x0, y) & span(0, texels.width());
        let (left, right) = (row.trailing_zeros() as i32, 64 - row.leading_zeros() as i32);
        bounds.join(Bounds::new(texels.x0 + left, y, texels.x0 + right, y + 1))
    })
}

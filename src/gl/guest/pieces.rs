//! Cuts a job's tests into pieces, each small enough for the target and with one tile of each mask.

use super::batch::{PIECE_SIDE, Quad, Source};
use super::device::Device;
use super::pending::{Meaning, Pending};
use crate::body::Body;
use crate::cpu::{by_few_tiles, tiles_under};
use crate::error::Result;
use crate::job::{Job, Outcome, Test};
use crate::placement::Map;
use crate::rect::Bounds;
use crate::texture::{TILE_SHIFT, Tile};

/// A member of a test.
#[derive(Clone, Copy)]
enum Side<'a> {
    Mask(Body<'a>),
    Gpu { picture: u32, size: [u32; 2], map: Map },
}

impl<'a> Side<'a> {
    fn new(job: &'a Job, member: u32) -> Self {
        let picture = job.members[member as usize].picture;
        let on_gpu = || Self::Gpu { picture, size: job.picture(member).size(), map: job.map(member) };
        job.body(member).map_or_else(on_gpu, Self::Mask)
    }

    /// Its body within an area of its box, if it has a mask.
    fn body_in(&self, area: Bounds) -> Option<Body<'a>> {
        if let Self::Mask(body) = *self { Some(Body { bounds: area, ..body }) } else { None }
    }

    /// The columns and rows of the tiles under an area. A picture on the GPU is one tile.
    fn tiles(&self, area: Bounds) -> Bounds {
        if let Self::Mask(body) = self { tiles_under(body, area) } else { Bounds::sized(1, 1) }
    }

    /// Its quads over an area, one for each of these tiles that is not empty, with the tile that the atlas must hold.
    fn quads(&self, tiles: Bounds, area: Bounds) -> impl Iterator<Item = (Quad, Option<&'a Tile>)> {
        tiles.points().filter_map(move |(column, row)| {
            let (source, map, size, tile) = match *self {
                Self::Mask(body) => {
                    let tile = body.mask.tile(column, row)?;
                    (Source::Atlas, body.map, [tile.width() as u32, tile.height() as u32], Some(tile))
                }
                Self::Gpu { picture, size, map } => (Source::Picture(picture), map, size, None),
            };
            let sampler = map.sampler().rebased([area.x0, area.y0], [column << TILE_SHIFT, row << TILE_SHIFT]);
            Some((Quad { source, sampler, size, first_word: 0 }, tile))
        })
    }
}

/// A quad whose texel (0, 0) is this many pixels to the right of its corner.
pub(super) fn plain_quad(source: Source, size: [u32; 2], x: i32) -> Quad {
    Quad { source, sampler: Map::Shift([x, 0]).sampler().rebased([0, 0], [0, 0]), size, first_word: 0 }
}

/// A job on its way to GL.
pub(super) struct Cutter<'a> {
    pub device: &'a mut Device,
    pub job: &'a Job,
    pub pending: &'a mut Pending,
    pub outcome: &'a mut Outcome,
}

impl Cutter<'_> {
    /// Draws every test, and leaves their queries pending.
    pub fn issue(&mut self) -> Result<()> {
        self.device.batch.clear();
        self.device.atlas.refills = 0;
        self.device.prepare_pictures(self.job)?;
        for (index, test) in (0..).zip(&self.job.tests) {
            self.add_test(index, test)?;
        }
        self.device.draw_batch(self.pending, self.outcome)
    }

    fn add_test(&mut self, index: u32, test: &Test) -> Result<()> {
        let sides = [test.a, test.b].map(|member| Side::new(self.job, member));
        let overlap = self.job.members[test.a as usize].bounds.meet(self.job.members[test.b as usize].bounds);
        let overlap = self.likeliest(test, &sides).map_or(overlap, |part| part.meet(overlap));
        let (step, mut meaning) = (self.device.batch.side.min(PIECE_SIDE), None);
        for y in (overlap.y0..overlap.y1).step_by(step as usize) {
            for x in (overlap.x0..overlap.x1).step_by(step as usize) {
                // Known only in a job so large that it has had to wait half way.
                if !self.job.counts && self.outcome.shared[index as usize] >= test.least {
                    return Ok(());
                }
                let area = self.shrunk(&sides, Bounds::new(x, y, x + step, y + step).meet(overlap));
                if !area.is_empty() {
                    let meaning = *meaning.get_or_insert_with(|| self.meaning(index, test, &sides));
                    self.add_area(&sides, area, meaning)?;
                }
            }
        }
        Ok(())
    }

    /// Where one pixel is enough, GL need look only where the masks' distance fields point to one.
    fn likeliest(&self, test: &Test, sides: &[Side; 2]) -> Option<Bounds> {
        let ([Side::Mask(a), Side::Mask(b)], false, 1) = (sides, self.job.counts, test.least) else { return None };
        self.device.kernel.glimpse(a, b).map(|[x, y]| Bounds::new(x, y, x + 1, y + 1).grown(1))
    }

    /// The area, less what the masks' distance fields show to be a sure miss.
    fn shrunk(&self, [a, b]: &[Side; 2], area: Bounds) -> Bounds {
        match (a.body_in(area), b.body_in(area)) {
            (Some(a), Some(b)) => self.device.kernel.possible(&a, &b),
            (Some(only), None) | (None, Some(only)) => self.device.kernel.possible(&only, &only),
            (None, None) => area,
        }
    }

    fn meaning(&self, index: u32, test: &Test, sides: &[Side; 2]) -> Meaning {
        let enough = if self.job.counts { u32::MAX } else { test.least };
        match sides {
            _ if !self.device.api.is_es || enough == 1 => Meaning::Samples { test: index },
            [Side::Mask(a), Side::Mask(b)] => {
                Meaning::Hit { test: index, pixels: self.device.kernel.shared(a, b, enough) }
            }
            _ => Meaning::Painted { test: index },
        }
    }

    fn add_area(&mut self, sides: &[Side; 2], area: Bounds, meaning: Meaning) -> Result<()> {
        let tiles = |area| sides.each_ref().map(|side| side.tiles(area));
        by_few_tiles(area, &tiles, &mut |area, [tiles_a, tiles_b]| {
            for a in sides[0].quads(tiles_a, area) {
                for b in sides[1].quads(tiles_b, area) {
                    self.add_piece(area, [a, b], meaning)?;
                }
            }
            Ok(())
        })
    }

    fn add_piece(&mut self, area: Bounds, mut quads: [(Quad, Option<&Tile>); 2], meaning: Meaning) -> Result<()> {
        let device = &mut *self.device;
        if device.batch.pieces.len() >= device.tuning.batch {
            device.draw_batch(self.pending, self.outcome)?;
        }
        while !place(device, &mut quads)? {
            device.draw_batch(self.pending, self.outcome)?;
            device.atlas.start_again(&device.api);
        }
        device.batch.add(area, [&quads[0].0, &quads[1].0], meaning)
    }
}

/// Puts the quads' tiles in the atlas, and says whether there was room. In an empty atlas there always is.
fn place(device: &mut Device, quads: &mut [(Quad, Option<&Tile>); 2]) -> Result<bool> {
    for (quad, tile) in quads {
        let Some(first_word) = tile.map_or(Ok(Some(0)), |tile| device.atlas.place(tile))? else { return Ok(false) };
        quad.first_word = first_word;
    }
    Ok(true)
}

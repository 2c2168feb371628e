//! Turns a job's outcome into pairs, in their order.

use std::hint::select_unpredictable;

use super::peak::is_pile;
use super::sort::Sorter;
use crate::backend::{Outcome, Threshold};
use crate::base::{Result, TryGrow, Workers, prefetch};
use crate::scene::{Name, Pair, PairList, Scene};

/// Pairs by which prefetching runs ahead.
const AHEAD: usize = 48;
/// Marks a sprite of a candidate as an index into [`Report::names`], where any other is a slot of the scene.
const NAMED: u32 = 1 << 31;

/// What the pairs of a job need beyond its outcome.
#[derive(Default)]
pub(super) struct Report {
    /// The two sprites of each test. After [`Self::keep_hits`], those of each hit.
    pub candidates: Vec<[u32; 2]>,
    /// The first sprite of each candidate is `a`. If not, the one inserted first is.
    pub is_oriented: bool,
    /// The candidates name bodies in place of their parts, so that many may be of the same two.
    pub is_by_body: bool,
    /// Of tiles, which have no slots, and of all sprites once it is [detached](Self::detached).
    names: Vec<Name>,
    /// Of each hit, if the query counts them.
    pixels: Vec<u32>,
    sorter: Sorter,
    /// Room for [`Self::merge`]: each hit's two slots, the lesser first, then the hit and its pixels.
    merging: Vec<([u32; 2], [u32; 2], u32)>,
}

impl Report {
    pub fn start(&mut self, is_oriented: bool, is_by_body: bool) {
        self.candidates.clear();
        self.names.clear();
        (self.is_oriented, self.is_by_body) = (is_oriented, is_by_body);
    }

    /// What a candidate should have for a sprite with this name.
    pub fn add_name(&mut self, name: Name) -> Result<u32> {
        self.names.try_push(name).map(|()| NAMED | (self.names.len() - 1) as u32)
    }

    /// Of a candidate's sprite, or of its map.
    pub fn slot(&self, sprite: u32) -> u32 {
        if sprite & NAMED == 0 { sprite } else { self.names[(sprite ^ NAMED) as usize].slot }
    }

    /// Replaces parts and tiles by their bodies, if the query is by body.
    pub fn name_bodies(&mut self, scene: &Scene) -> Result<()> {
        if self.is_by_body {
            for index in 0..self.candidates.len() {
                self.candidates[index] = self.candidates[index].map(|sprite| scene.root(self.slot(sprite)));
            }
            self.names.clear();
            self.merging.clear();
            self.merging.try_reserve(self.candidates.len())?;
        }
        Ok(())
    }

    /// A copy that has the names of its sprites as they are now, and so stays true whatever becomes of the scene.
    pub fn detached(&self, scene: &Scene) -> Result<Self> {
        let mut copy = Self { is_oriented: self.is_oriented, is_by_body: self.is_by_body, ..Self::default() };
        copy.names.try_reserve_exact(2 * self.candidates.len())?;
        copy.merging.try_reserve_exact(if self.is_by_body { self.candidates.len() } else { 0 })?;
        for &sprites in &self.candidates {
            copy.candidates.try_push([0, 1].map(|side| NAMED | (copy.names.len() + side) as u32))?;
            copy.names.extend(sprites.map(|sprite| self.name(scene, sprite)));
        }
        Ok(copy)
    }

    /// Drops the candidates that missed. It trades buffers with the outcome.
    pub fn keep_hits(&mut self, threshold: &Threshold, outcome: &mut Outcome) {
        let (candidates, shared, mut len) = (&mut self.candidates[..], &mut outcome.shared[..], 0);
        for test in 0..shared.len() {
            let pixels = shared[test];
            (candidates[len], shared[len]) = (candidates[test], pixels);
            len += usize::from(pixels >= threshold.least(test));
        }
        self.candidates.truncate(len);
        self.pixels.clear();
        if threshold.counts {
            std::mem::swap(&mut self.pixels, &mut outcome.shared);
            self.pixels.truncate(len);
        }
    }

    /// Follows [`Self::keep_hits`]. Adds hits that were not the job's.
    pub fn add_hits(&mut self, hits: impl ExactSizeIterator<Item = [u32; 2]>, pixels: &[u32]) -> Result<()> {
        self.candidates.try_reserve(hits.len())?;
        self.pixels.try_reserve(pixels.len())?;
        self.candidates.extend(hits);
        self.pixels.extend(pixels);
        self.merging.clear();
        Ok(self.merging.try_reserve(if self.is_by_body { self.candidates.len() } else { 0 })?)
    }

    /// Once it has all its hits. Returns how many pairs they make.
    pub fn merge_bodies(&mut self, scene: &Scene) -> u64 {
        if self.is_by_body {
            self.merge(scene);
        }
        self.candidates.len() as u64
    }

    /// Leaves one hit for each two bodies, with the sum of their pixels. If it came both ways round, the older is `a`.
    fn merge(&mut self, scene: &Scene) {
        let mut merging = std::mem::take(&mut self.merging);
        merging.clear();
        merging.extend(self.candidates.iter().enumerate().map(|(index, &hit)| {
            let [a, b] = hit.map(|sprite| self.slot(sprite));
            ([a.min(b), a.max(b)], hit, self.pixels.get(index).copied().unwrap_or(0))
        }));
        merging.sort_unstable_by_key(|&(slots, ..)| slots);
        self.candidates.clear();
        for run in merging.chunk_by(|a, b| a.0 == b.0) {
            if let Some(pixels) = self.pixels.get_mut(self.candidates.len()) {
                *pixels = run.iter().fold(0, |sum, &(.., pixels)| pixels.saturating_add(sum));
            }
            let oldest = run.iter().map(|&(_, hit, _)| hit).min_by_key(|&[a, _]| self.name(scene, a).order);
            self.candidates.extend(oldest);
        }
        self.merging = merging;
    }

    /// Replaces `pairs` by the hits.
    pub fn write(&mut self, scene: &Scene, workers: &mut Workers, pairs: &mut Vec<Pair>) -> Result<()> {
        self.sort(scene, workers)?;
        self.write_as(scene, workers, pairs, |names, pixels| Pair::new(names, pixels.into()))
    }

    /// Replaces `list` by the hits.
    pub fn write_list(&mut self, scene: &Scene, workers: &mut Workers, list: &mut PairList) -> Result<()> {
        self.sort(scene, workers)?;
        if is_pile(self.candidates.len(), scene.sprites.len()) {
            return self.numbered(scene).map(|numbered| *list = numbered);
        }
        let mut pairs = if let PairList::Named(pairs) = std::mem::take(list) { pairs } else { Vec::new() };
        self.write_as(scene, workers, &mut pairs, |names, _| names).map(|()| *list = PairList::Named(pairs))
    }

    /// The sorted hits, with the name in each slot and then its own names.
    fn numbered(&self, scene: &Scene) -> Result<PairList> {
        let (mut names, mut pairs, slots) = (Vec::new(), Vec::new(), scene.sprites.extent() as u32);
        names.try_reserve_exact(slots as usize + self.names.len())?;
        names.extend((0..slots).map(|slot| scene.sprites.get(slot).map_or(Name::default(), |_| scene.name(slot))));
        names.extend(&self.names);
        let number = |sprite: u32| if sprite & NAMED == 0 { sprite } else { slots + (sprite ^ NAMED) };
        pairs.try_reserve_exact(self.candidates.len())?;
        pairs.extend(self.sorter.ranks().iter().map(|rank| self.candidates[rank.index as usize].map(number)));
        Ok(PairList::Numbered { names, pairs })
    }

    /// Replaces `items` by `make(names, pixels)` of each of the sorted hits.
    #[inline(always)]
    fn write_as<T: Copy + Default + Send>(
        &self,
        scene: &Scene,
        workers: &mut Workers,
        items: &mut Vec<T>,
        make: impl Fn([Name; 2], u32) -> T + Sync,
    ) -> Result<()> {
        // Twice over, here and in `sort`, so that the usual report, which has only slots, pays nothing for names.
        if self.names.is_empty() {
            return self.list(scene, workers, items, |slot| scene.name(slot), make);
        }
        self.list(scene, workers, items, |sprite| self.name(scene, sprite), make)
    }

    /// Finds the order of results.
    fn sort(&mut self, scene: &Scene, workers: &mut Workers) -> Result<()> {
        let Self { candidates, is_oriented, sorter, names, .. } = self;
        if names.is_empty() {
            return sort(scene, workers, sorter, candidates, *is_oriented, |slot| (scene.order(slot), None), |_| 0);
        }
        let rank = |sprite: u32| match names.get((sprite ^ NAMED) as usize) {
            Some(name) => (name.order, name.sprite.tile().map(|(_, cell)| [cell.y, cell.x])),
            None => (scene.order(sprite), None),
        };
        let rows = names.iter().filter_map(|name| Some(name.sprite.tile()?.1.y));
        let (top, bottom) = rows.fold((i32::MAX, i32::MIN), |(top, bottom), row| (top.min(row), bottom.max(row)));
        let scale = (scene.inserted.min(1 << 32) << 24) / (u64::from(bottom.abs_diff(top)) + 1);
        sort(scene, workers, sorter, candidates, *is_oriented, rank, |row| (u64::from(row.abs_diff(top)) * scale) >> 24)
    }

    #[inline(always)]
    fn list<T: Copy + Default + Send>(
        &self,
        scene: &Scene,
        workers: &mut Workers,
        items: &mut Vec<T>,
        name: impl Fn(u32) -> Name + Sync,
        make: impl Fn([Name; 2], u32) -> T + Sync,
    ) -> Result<()> {
        let (hits, ranks) = (&self.candidates[..], self.sorter.ranks());
        let (nth, piece) = (|index: usize| ranks[index.min(ranks.len() - 1)].index, workers.piece_len(hits.len()));
        items.try_resize(hits.len(), T::default())?;
        workers.for_each(items.chunks_mut(piece).enumerate(), |(before, items)| {
            for (index, item) in (before * piece..).zip(items) {
                prefetch(hits, nth(index + 2 * AHEAD));
                hits[nth(index + AHEAD) as usize].into_iter().for_each(|sprite| scene.prefetch_name(sprite));
                let (hit, [a, b]) = (nth(index) as usize, hits[nth(index) as usize]);
                *item = make([name(a), name(b)], self.pixels.get(hit).copied().unwrap_or(0));
            }
        })
    }

    #[inline(always)]
    fn name(&self, scene: &Scene, sprite: u32) -> Name {
        if sprite & NAMED == 0 { scene.name(sprite) } else { self.names[(sprite ^ NAMED) as usize] }
    }
}

/// Puts `a` first in each hit, and ranks the hits. `rank` gives a sprite's order and, for a tile, its row and column.
/// The tiles of a map have one order, so their rows come next, which `scaled` takes to the range of orders.
#[inline(always)]
fn sort(
    scene: &Scene,
    workers: &mut Workers,
    sorter: &mut Sorter,
    hits: &mut [[u32; 2]],
    is_oriented: bool,
    rank: impl Fn(u32) -> (u64, Option<[i32; 2]>) + Sync,
    scaled: impl Fn(i32) -> u64 + Sync,
) -> Result<()> {
    sorter.sort(workers, hits, scene.inserted, |hits, index| {
        hits[(index + AHEAD).min(hits.len() - 1)].into_iter().for_each(|sprite| scene.prefetch_order(sprite));
        let ([a, b], [(of_a, _), (of_b, _)]) = (hits[index], hits[index].map(&rank));
        let stays = is_oriented | (of_a < of_b);
        hits[index] = select_unpredictable(stays, [a, b], [b, a]);
        let [first, second] = select_unpredictable(stays, [of_a, of_b], [of_b, of_a]);
        [first, rank(hits[index][0]).1.map_or(second, |[row, _]| scaled(row))]
    })?;
    sorter.break_ties(|index| hits[index].map(&rank));
    Ok(())
}

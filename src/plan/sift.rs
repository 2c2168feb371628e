//! The CPU's shortcuts: a look at each candidate, in constant time, settles most of them without a test.

use std::hint::select_unpredictable;

use super::{Planner, Report};
use crate::cpu::{Beaded, Verdict, judge_plain};
use crate::error::{Result, TryGrow};
use crate::grid::{Overlap, Tagged};
use crate::handle::Slots;
use crate::job::PlainTest;
use crate::placement::{BATCH, Relations, Stances};
use crate::simd::{hot, ones};
use crate::texture::{Beads, Mask};
use crate::world::{Tag, TextureData, World};

type Textures = [Option<TextureData>];

impl Planner {
    /// Judges the plain candidates now, which costs less than storing them would, and files all that stay open.
    /// Every picture must be a mask.
    pub(super) fn sift(&mut self, overlaps: &[Overlap], textures: &Slots<TextureData>) -> Result<()> {
        let (is_one_enough, values) = (self.report.is_one_enough(), textures.values());
        hot(
            #[inline(always)]
            || {
                for overlaps in overlaps.chunks(64) {
                    let open = if is_one_enough {
                        self.report.settle(
                            overlaps,
                            #[inline(always)]
                            |_, &Overlap { a, b, offset }| {
                                let verdict = if Tag::are_plain(Tag(a.tag), Tag(b.tag)) {
                                    judge_plain(mask(values, a), mask(values, b), offset)
                                } else {
                                    Verdict::default()
                                };
                                ([a.slot, b.slot], verdict)
                            },
                        )?
                    } else {
                        !0 >> (64 - overlaps.len())
                    };
                    for index in ones(open) {
                        self.file(&overlaps[index], textures)?;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn file(&mut self, &Overlap { a, b, offset }: &Overlap, textures: &Slots<TextureData>) -> Result<()> {
        if Tag::are_plain(Tag(a.tag), Tag(b.tag)) {
            let mut picture = |sprite: Tagged| self.pictures.index(Tag(sprite.tag).texture(), textures, &mut self.job);
            let test = PlainTest { a: picture(a)?, b: picture(b)?, offset: offset.map(|pixels| pixels as i16) };
            self.job.plain_tests.try_push(test)?;
            return self.report.plain_candidates.try_push([a.slot, b.slot]);
        }
        let [grain_a, grain_b] = [a, b].map(|sprite| mask(textures.values(), sprite).beads().grain);
        if grain_a.min(grain_b) == Beads::NONE.grain {
            return self.report.candidates.try_push([a.slot, b.slot]);
        }
        self.beaded.try_push(select_unpredictable(grain_a <= grain_b, [a, b], [b, a]))
    }

    /// Judges the candidates whose first sprite has beads, and files those that stay open.
    pub(super) fn sift_beaded(&mut self, world: &World) -> Result<()> {
        let Self { beaded, report, .. } = self;
        if beaded.is_empty() {
            return Ok(());
        }
        let textures = world.textures.values();
        let (mut stances, mut relations) = <([Stances; 2], Relations)>::default();
        hot(
            #[inline(always)]
            || {
                for (batch, candidates) in beaded.chunks(BATCH).enumerate() {
                    for (lane, candidate) in (0..BATCH).zip(candidates) {
                        for (&sprite, stances) in candidate.iter().zip(&mut stances) {
                            let (position, linear) = world.rough_transform(sprite.slot, Tag(sprite.tag));
                            stances.set(lane, position, Tag(sprite.tag).texture_in(textures).shape.pivot, linear);
                        }
                    }
                    relations.set(&stances);
                    let coming = beaded.get((batch + 1) * BATCH..).unwrap_or_default();
                    judge_batch(world, candidates, coming, &relations, report)?;
                }
                Ok(())
            },
        )
    }
}

/// First all the candidates by their beads, with no branch on the verdicts, and then those still open more closely.
#[inline(always)]
fn judge_batch(
    world: &World,
    candidates: &[[Tagged; 2]],
    coming: &[[Tagged; 2]],
    relations: &Relations,
    report: &mut Report,
) -> Result<()> {
    let (textures, is_one_enough) = (world.textures.values(), report.is_one_enough());
    let (mut verdicts, mut doubts, mut unsure) = ([Verdict::default(); BATCH], [0; BATCH], 0);
    for (lane, &candidate) in (0..BATCH).zip(candidates) {
        if let Some([sprite, _]) = coming.get(lane) {
            world.prefetch_transform(sprite.slot, Tag(sprite.tag));
        }
        (verdicts[lane], doubts[lane]) = beaded(textures, candidate, relations, lane).judge();
        unsure |= u64::from(!verdicts[lane].is_hit & (doubts[lane] != 0)) << lane;
    }
    for lane in ones(unsure).map(|lane| lane % BATCH) {
        verdicts[lane] = beaded(textures, candidates[lane], relations, lane).judge_closely(doubts[lane]);
    }
    let open = report.settle(candidates, |lane, &[a, b]| {
        let (verdict, is_enough) = (verdicts[lane % BATCH], is_one_enough & !Tag(a.tag | b.tag).has_least());
        ([a.slot, b.slot], Verdict { is_hit: verdict.is_hit & is_enough, ..verdict })
    })?;
    ones(open).try_for_each(|lane| report.candidates.try_push(candidates[lane].map(|sprite| sprite.slot)))
}

#[inline(always)]
fn beaded<'a>(textures: &'a Textures, [a, b]: [Tagged; 2], relations: &'a Relations, lane: usize) -> Beaded<'a> {
    Beaded { own: mask(textures, a), other: mask(textures, b), relations, lane }
}

#[inline(always)]
fn mask(textures: &Textures, sprite: Tagged) -> &Mask {
    Tag(sprite.tag).texture_in(textures).picture.mask().expect("every picture is a mask")
}

//! Runs some of a job's tests on one thread.

use super::Kernel;
use super::plain::{self, Shifted};
use super::portable::{Reading, read_field};
use crate::job::{Job, Member, PlainTest, StoredMap, Test};
use crate::placement::{Map, Sampler};
use crate::rect::Bounds;
use crate::simd::ones;
use crate::texture::Tile;

const ONLY_MASKS: &str = "a job for the CPU holds only masks";

/// Fills `shared` with the results of the tests from `start` on, among which the plain ones come last.
pub(super) fn run_range(kernel: Kernel, job: &Job, start: usize, shared: &mut [u32]) {
    let tests = job.tests.get(start..).unwrap_or_default();
    let (shared, plain_shared) = shared.split_at_mut(tests.len().min(shared.len()));
    run_tests(kernel, job, tests, shared);
    run_plain(kernel, job, &job.plain_tests[start.saturating_sub(job.tests.len())..], plain_shared);
}

/// In batches: a glance at each test, with no branch on what it sees, and then a walk for those still open.
fn run_tests(kernel: Kernel, job: &Job, tests: &[Test], shared: &mut [u32]) {
    const BATCH: usize = 64;
    let enough = |test: &Test| if job.counts { u32::MAX } else { test.least };
    kernel.run(
        #[inline(always)]
        || {
            for (tests, shared) in tests.chunks(BATCH).zip(shared.chunks_mut(BATCH)) {
                let (mut open, mut spare) = (0u64, Sampler::default());
                for (index, (test, shared)) in tests.iter().zip(shared.iter_mut()).enumerate() {
                    let Some((a, b, area)) = turned_tiles(job, test, &mut spare) else {
                        let body = |member: u32| job.body(member).expect(ONLY_MASKS);
                        *shared = kernel.shared(&body(test.a), &body(test.b), enough(test));
                        continue;
                    };
                    let (a, b) = (glance(a, area), glance(b, area));
                    *shared = u32::from(a.is_covered & b.is_covered);
                    open |= u64::from(!(a.is_clear | b.is_clear) & (*shared < enough(test))) << index;
                }
                for index in ones(open) {
                    let (a, b, area) =
                        turned_tiles(job, &tests[index], &mut spare).expect("only such a test is left open");
                    shared[index] = kernel.shared_by_tiles(a, b, area, enough(&tests[index]));
                }
            }
        },
    );
}

/// What the field says at the middle pixel of an area.
#[inline(always)]
fn glance((tile, sampler): Turned, area: Bounds) -> Reading {
    let (across, down) = (area.width() >> 1, area.height() >> 1);
    let radius = sampler.u.spread(across, down).max(sampler.v.spread(across, down));
    read_field(tile, sampler.texel(area.x0 + across, area.y0 + down), radius)
}

type Turned<'a> = (&'a Tile, &'a Sampler);

/// The commonest kind of test, with the overlap of its boxes: masks of one tile, of which at most one is plain and has
/// its sampler made in `spare`. It is run from where it lies, since copying its members would add a fifth to its time.
#[inline(always)]
fn turned_tiles<'a>(job: &'a Job, test: &Test, spare: &'a mut Sampler) -> Option<(Turned<'a>, Turned<'a>, Bounds)> {
    let (a, b) = (&job.members[test.a as usize], &job.members[test.b as usize]);
    let (a, b) = if let StoredMap::Shift(_) = a.map { (b, a) } else { (a, b) };
    let StoredMap::Affine(sampler_a) = a.map else { return None };
    let sampler_b = match b.map {
        StoredMap::Affine(sampler) => &job.samplers[sampler as usize],
        StoredMap::Shift(corner) => {
            *spare = Map::Shift(corner).sampler();
            spare
        }
    };
    let tile = |member: &Member| job.pictures[member.picture as usize].mask()?.only_tile();
    Some(((tile(a)?, &job.samplers[sampler_a as usize]), (tile(b)?, sampler_b), a.bounds.meet(b.bounds)))
}

fn run_plain(kernel: Kernel, job: &Job, tests: &[PlainTest], shared: &mut [u32]) {
    let enough = if job.counts { u32::MAX } else { job.plain_least };
    kernel.run(
        #[inline(always)]
        || {
            for (test, shared) in tests.iter().zip(shared) {
                let body = |picture: u32, [x, y]: [i16; 2]| {
                    let mask = job.pictures[picture as usize].mask().expect(ONLY_MASKS);
                    let (x, y) = (i32::from(x) - mask.bounds().x0, i32::from(y) - mask.bounds().y0);
                    Shifted { mask, x, y }
                };
                *shared = plain::shared(body(test.a, [0; 2]), body(test.b, test.offset), enough);
            }
        },
    );
}

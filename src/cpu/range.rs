//! Runs some of a job's tests on one thread.

use super::Kernel;
use super::plain::{self, Shifted};
use crate::job::{Job, Member, PlainTest, StoredMap, Test};
use crate::placement::Sampler;
use crate::texture::Tile;

const ONLY_MASKS: &str = "a job for the CPU holds only masks";

/// Fills `shared` with the results of the tests from `start` on, among which the plain ones come last.
pub(super) fn run_range(kernel: Kernel, job: &Job, start: usize, shared: &mut [u32]) {
    let tests = job.tests.get(start..).unwrap_or_default();
    let (shared, plain_shared) = shared.split_at_mut(tests.len().min(shared.len()));
    run_tests(kernel, job, tests, shared);
    run_plain(kernel, job, &job.plain_tests[start.saturating_sub(job.tests.len())..], plain_shared);
}

fn run_tests(kernel: Kernel, job: &Job, tests: &[Test], shared: &mut [u32]) {
    kernel.run(
        #[inline(always)]
        || {
            for (test, shared) in tests.iter().zip(shared) {
                let enough = if job.counts { u32::MAX } else { test.least };
                let (a, b) = (&job.members[test.a as usize], &job.members[test.b as usize]);
                *shared = if let (Some(tile_a), Some(tile_b)) = (turned_tile(job, a), turned_tile(job, b)) {
                    kernel.shared_by_tiles(tile_a, tile_b, a.bounds.meet(b.bounds), enough)
                } else {
                    kernel.shared(&job.body(test.a).expect(ONLY_MASKS), &job.body(test.b).expect(ONLY_MASKS), enough)
                };
            }
        },
    );
}

/// The commonest kind of member, which is tested where it lies: copying it into a body would add a fifth to the time.
#[inline(always)]
fn turned_tile<'a>(job: &'a Job, member: &Member) -> Option<(&'a Tile, &'a Sampler)> {
    let StoredMap::Affine(sampler) = member.map else { return None };
    Some((job.pictures[member.picture as usize].mask()?.only_tile()?, &job.samplers[sampler as usize]))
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

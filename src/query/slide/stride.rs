//! A move as a series of strides.

use glam::{IVec2, Vec2};

use crate::base::{Bounds, Result};
use crate::query::motion::{Path, signs};

/// Strides that are cheaper to take than to skip.
const FEW: u32 = 16;

/// At most a pixel along one axis.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub direction: IVec2,
    pub length: f32,
}

impl Stride {
    pub fn whole(direction: IVec2) -> Self {
        Self { direction, length: 1.0 }
    }

    pub fn after(self, position: Vec2) -> Vec2 {
        position + self.direction.as_vec2() * self.length
    }
}

/// Folds `take` over the strides of a move, which are the steps of a sweep and then the parts of a pixel.
///
/// A stride that leaves the state as it was would do so again, and meet the same surface. So it is not repeated, and
/// once that holds of both axes only the last counts, which decides what was met last.
#[inline]
pub(super) fn fold_strides<S: Copy + PartialEq>(
    by: Vec2,
    mut state: S,
    mut take: impl FnMut(S, Stride) -> Result<S>,
) -> Result<S> {
    let path = Path::of_move(by);
    let (last, mut steps) = (path.last(), path.steps(1..path.last() + 1));
    // Of the strides since the state changed: the direction of the latest, and how often they have changed axis.
    let (mut idle, mut turns) = (None, 0);
    let mut rests = (0..2).filter_map(|axis| {
        let length = (by[axis] - by[axis] as i32 as f32).abs();
        (length > 0.0).then(|| Stride { direction: signs(by) * IVec2::AXES[axis], length })
    });
    // One loop for both, so that `take` is inlined once.
    loop {
        let step = steps.next();
        let Some(stride) = step.map(|step| Stride::whole(step.direction())).or_else(|| rests.next()) else { break };
        let (before, direction) = (state, stride.direction);
        state = take(state, stride)?;
        if state != before {
            (idle, turns) = (None, 0);
        } else if let Some(previous) = idle.replace(direction)
            && let Some(step) = step.filter(|step| last - step.number > FEW)
        {
            turns += u32::from(previous != direction);
            let straight_on = Bounds::point(step.to.x, step.to.y).trailed(-direction * last as i32);
            steps = path.steps(if turns >= 2 { last } else { path.inside(straight_on).end }..last + 1);
        }
    }
    Ok(state)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_strides_changes_neither_the_end_nor_the_order_of_the_last_that_were_blocked() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let by = IVec2::from([0; 2].map(|_| rng.i32(-30..30) * rng.i32(0..9)));
            let (room, gap) = (IVec2::new(rng.i32(0..60), rng.i32(0..60)), rng.i32(2..40));
            // Gives the next position, and keeps the blocked strides in the order in which each was last taken.
            let take = |blocked: &mut Vec<_>, from: IVec2, direction: IVec2| {
                let to = from + direction;
                if to.abs().cmple(room).all() && (direction.x == 0 || to.x % gap != 0 || to.y % 3 == 2) {
                    return to;
                }
                blocked.retain(|&it| it != (from, direction));
                blocked.push((from, direction));
                from
            };
            let (path, mut all, mut some) = (Path::of_move(by.as_vec2()), Vec::new(), Vec::new());
            let end = path.steps(1..path.last() + 1).fold(IVec2::ZERO, |at, step| take(&mut all, at, step.direction()));
            let folded = fold_strides(by.as_vec2(), IVec2::ZERO, |at, it| Ok(take(&mut some, at, it.direction)));
            assert_eq!((folded.unwrap(), some), (end, all), "by {by}");
        }
    }
}

//! The strides of a sprite that has an up direction: how it climbs, follows the ground and slips.

use glam::Vec2;

use super::ground::{Ground, floor_normal, slip};
use super::obstacles::Obstacles;
use super::result::Kind;
use super::ride::rise_to_one_way;
use super::stride::{Stride, fold_strides};
use crate::base::Result;

/// Takes a move, and returns where it ends. `had_floor` is of its last slide.
pub(super) fn walk(obstacles: &mut Obstacles, mut position: Vec2, mut by: Vec2, had_floor: bool) -> Result<Vec2> {
    let (up, desc) = (obstacles.rules.up, obstacles.rules.desc);
    let is_rising = by.dot(up.as_vec2()) > 0.0;
    let floor =
        if desc.constant_speed || desc.snap_distance > 0 { Ground::at(obstacles, position)?.floor() } else { None };
    if let Some(floor) = floor.filter(|_| desc.constant_speed && !is_rising) {
        let cosine = floor_normal(obstacles, &floor)?.dot(up.as_vec2());
        by *= up.abs().as_vec2() + up.perp().abs().as_vec2() * cosine;
    }
    // A `bool` would leave padding in the state, which then goes through memory at each stride.
    (position, _) = fold_strides(
        by,
        (position, u32::from(obstacles.is_supported)),
        #[inline(always)]
        |(from, _), stride| {
            let position = match stride.direction.dot(up) {
                0 => step_across(obstacles, from, stride, by)?,
                _ => step_along(obstacles, from, stride, by)?,
            };
            if obstacles.is_supported {
                let below = obstacles.bump(position, Stride::whole(-up))?;
                obstacles.is_supported = !is_rising && below.is_some_and(|bump| bump.one_way.is_some());
            }
            Ok((position, u32::from(obstacles.is_supported)))
        },
    )?;
    obstacles.last[Kind::Floor as usize] = None;
    if is_rising {
        return Ok(position);
    }
    let snap = if floor.is_some() || had_floor { desc.snap_distance as i32 } else { 0 };
    let below = if snap > 0 { obstacles.landing(position, -up, snap)? } else { None }.unwrap_or(position);
    match Ground::at(obstacles, below)? {
        Ground::Floor(floor) => obstacles.meet(Kind::Floor, floor).map(|()| below),
        _ => Ok(position),
    }
}

/// A stride up or down.
#[inline(always)]
fn step_along(obstacles: &mut Obstacles, from: Vec2, stride: Stride, heading: Vec2) -> Result<Vec2> {
    let is_up = stride.direction == obstacles.rules.up;
    if !is_up
        && stride.length == 1.0
        && let Ground::Floor(floor) = Ground::at(obstacles, from)?
    {
        return obstacles.meet(Kind::Floor, floor).map(|()| from);
    }
    let Some(bump) = obstacles.bump(from, stride)? else { return Ok(stride.after(from)) };
    if is_up && let Some(end) = obstacles.round_corner(from, stride, heading)? {
        return Ok(end);
    }
    let Some(aside) = slip(obstacles, from, bump)? else {
        return obstacles.meet(if is_up { Kind::Ceiling } else { Kind::Floor }, bump).map(|()| from);
    };
    obstacles.meet(Kind::Wall, bump)?;
    Ok(obstacles.reach(aside, stride)?.unwrap_or(aside))
}

/// A stride across the up direction, which from a floor goes up and down with the ground.
#[inline(always)]
fn step_across(obstacles: &mut Obstacles, from: Vec2, stride: Stride, heading: Vec2) -> Result<Vec2> {
    let (up, rise, floor) = (obstacles.rules.up, obstacles.rules.rise, Ground::at(obstacles, from)?.floor());
    let (mut end, is_rising) = (stride.after(from), heading.dot(up.as_vec2()) > 0.0);
    obstacles.is_supported = !is_rising && floor.is_some_and(|floor| floor.one_way.is_some());
    if let Some(bump) = obstacles.bump(from, stride)? {
        let past = if floor.is_some() {
            climb(obstacles, from, stride)?
        } else {
            obstacles.round_corner(from, stride, heading)?
        };
        let Some(past) = past else { return obstacles.meet(Kind::Wall, bump).map(|()| from) };
        end = past;
    }
    let Some(floor) = floor else { return Ok(end) };
    obstacles.meet(Kind::Floor, floor)?;
    // One-way ground is no wall, but is climbed where it rises through feet that were clear of it.
    if obstacles.rules.one_way_floors() != 0 && obstacles.are_feet_clear(from)? {
        end = rise_to_one_way(obstacles, end, rise)?.unwrap_or(end);
    }
    if is_rising {
        return Ok(end);
    }
    Ok(obstacles.landing(end, -up, rise.max(obstacles.rules.desc.snap_distance as i32))?.unwrap_or(end))
}

/// Where a blocked stride from a floor ends, if it can go up to another floor.
fn climb(obstacles: &mut Obstacles, from: Vec2, stride: Stride) -> Result<Option<Vec2>> {
    // Part of a pixel can make a turned sprite cover another row, and so catch on level ground.
    let is_snag = stride.length < 1.0 && obstacles.bump(from, Stride::whole(stride.direction))?.is_none();
    let (up, most) = (obstacles.rules.up, obstacles.rules.rise.max(is_snag.into()));
    let Some((_, end)) = obstacles.way_round(from, stride, up, most, 0)? else { return Ok(None) };
    Ok((!matches!(Ground::at(obstacles, end)?, Ground::Steep)).then_some(end))
}

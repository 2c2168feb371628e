//! Whether a surface is a floor, and which way a floor faces.

use glam::{IVec2, Vec2};

use super::obstacles::{Bump, Obstacles, sides};
use super::stride::Stride;
use crate::base::Result;
use crate::query::motion::unit;

/// Pixels along a surface over which its slope is judged.
const SPAN: f32 = 12.0;

/// What lies a pixel below a position.
pub(super) enum Ground {
    Air,
    Floor(Bump),
    /// A slope that it would slip down.
    Steep,
}

impl Ground {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn at(obstacles: &mut Obstacles, position: Vec2) -> Result<Self> {
        let down = -obstacles.rules.up;
        if let Some((known, below)) = obstacles.known_floor
            && known == position
        {
            return Ok(Self::Floor(Bump::solid(down, below)));
        }
        let Some(bump) = obstacles.bump(position, Stride::whole(down))? else { return Ok(Self::Air) };
        if slip(obstacles, position, bump)?.is_some() {
            return Ok(Self::Steep);
        }
        obstacles.known_floor = bump.one_way.is_none().then_some((position, bump.position));
        Ok(Self::Floor(bump))
    }

    #[inline(always)]
    pub fn floor(self) -> Option<Bump> {
        if let Self::Floor(bump) = self { Some(bump) } else { None }
    }
}

/// The place a pixel aside, if what blocks a stride up or down is too steep to stop it: steep on both sides, and the
/// same way. So a ledge, a peak and the bottom of a crack all hold.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn slip(obstacles: &mut Obstacles, from: Vec2, bump: Bump) -> Result<Option<Vec2>> {
    let [first, second] = sides(bump.direction);
    let rise = steep_rise(obstacles, &bump, first)?;
    if rise == 0 || steep_rise(obstacles, &bump, second)? != -rise {
        return Ok(None);
    }
    obstacles.reach(from, Stride::whole(if rise > 0 { second } else { first }))
}

/// 1 if the surface to one side rises against the bump more steeply than a floor may, -1 if it falls so, and else 0.
///
/// Over any n pixels, a straight slope of m rises by n * m rounded one way or the other. So the first height outside
/// those two decides.
fn steep_rise(obstacles: &mut Obstacles, bump: &Bump, side: IVec2) -> Result<i32> {
    let (rules, back, mut height) = (&obstacles.rules, -bump.direction, 0i32);
    let slope = if bump.direction == rules.up { rules.desc.step_height.max(1) as f32 } else { rules.slope };
    for column in 1..=(SPAN / slope.max(0.5)).max(2.0) as i32 {
        let above = |height: i32| side * column + back * (height + 1);
        let (exact, rises) = (slope * column as f32, obstacles.is_in_surface(bump, above(height))?);
        while obstacles.is_in_surface(bump, above(if rises { height } else { height - 1 }))? == rises {
            height += if rises { 1 } else { -1 };
            if height.abs() as f32 >= exact + 1.0 {
                return Ok(height.signum());
            }
        }
        if height.abs() as f32 <= exact - 1.0 {
            break;
        }
    }
    Ok(0)
}

/// The unit normal of the ground underfoot, without any wall or drop beside it.
pub(super) fn floor_normal(obstacles: &mut Obstacles, bump: &Bump) -> Result<Vec2> {
    let (up, slope) = (obstacles.rules.up, obstacles.rules.slope);
    let halves = obstacles.outline(bump)?.halves(up, (slope + 1.0).ceil() as usize);
    // A traced normal is good to a few degrees.
    let is_floor = |half: &&IVec2| half.perp_dot(up).abs() as f32 <= (1.1 * slope + 0.05) * half.dot(up) as f32;
    let sum =
        Some(halves.iter().filter(is_floor).sum()).filter(|&sum| sum != IVec2::ZERO).unwrap_or(halves[0] + halves[1]);
    Ok(if sum.dot(up) > 0 { unit(sum.into()) } else { up.as_vec2() })
}

/// The unit normal of any other surface.
pub(super) fn wall_normal(obstacles: &mut Obstacles, bump: &Bump) -> Result<Vec2> {
    let normal = obstacles.outline(bump)?.normal();
    Ok(unit(if normal.dot(bump.direction) < 0 { normal } else { -bump.direction }.into()))
}

//! The normal of a surface made of pixels.
//!
//! The outline between free and blocked places is followed both ways from the edge that was met, and the normals of
//! its edges are averaged, the nearer with more weight. It ends at a corner, so a wall is flat down to the floor.

use super::Offset;

/// Edges on either side that count.
const COUNTED: usize = 12;
/// One more edge tells whether the last that counts is past a corner.
const TRACED: usize = COUNTED + 1;
/// Pixels from the blocked place within which [`trace`] looks.
pub(super) const REACH: i32 = TRACED as i32 + 1;

/// The outward normals of an outline's edges, with that of the edge that was met in the middle.
type Outline = [Offset; 2 * TRACED + 1];

fn plus(a: Offset, b: Offset) -> Offset {
    [a[0] + b[0], a[1] + b[1]]
}

fn opposite(a: Offset) -> Offset {
    [-a[0], -a[1]]
}

/// A vector scaled to length 1, or zero.
pub(crate) fn unit(vector: [i64; 2]) -> [f32; 2] {
    let [x, y] = vector.map(|part| part as f64);
    if vector == [0, 0] { [0.0; 2] } else { [x, y].map(|part| (part / (x * x + y * y).sqrt()) as f32) }
}

/// The unit normal where `step` led to the blocked place (0, 0). It never points along the `heading`.
/// With no step it is zero.
pub(crate) fn trace(step: Offset, heading: [f32; 2], is_blocked: impl Fn(Offset) -> bool) -> [f32; 2] {
    let facing = opposite(step);
    let plain = unit(facing.map(i64::from));
    // Less than a pixel's move can change a turned sprite's coverage so that no free place lies behind it.
    if is_blocked(facing) {
        return plain;
    }
    let mut outline: Outline = [facing; _];
    let (before, after) = outline.split_at_mut(TRACED);
    follow(facing, [step[1], -step[0]], before.iter_mut().rev(), &is_blocked);
    follow(facing, [-step[1], step[0]], after[1..].iter_mut(), &is_blocked);
    let is_tip = outline[TRACED - 1] == opposite(outline[TRACED + 1]);
    let mut sum = facing.map(|part| i64::from(part) * TRACED as i64);
    for _side in 0..2 {
        sum = smooth_part(&outline)
            .fold(sum, |sum, (normal, weight)| [0, 1].map(|i| sum[i] + i64::from(normal[i]) * weight));
        outline.reverse();
    }
    let opposes = sum[0] as f64 * f64::from(heading[0]) + sum[1] as f64 * f64::from(heading[1]) < 0.0;
    if opposes && !is_tip { unit(sum) } else { plain }
}

/// Writes the normals of the edges that follow one of place (0, 0). Blocked places that touch at a corner are joined.
fn follow<'a>(
    mut normal: Offset,
    mut tangent: Offset,
    edges: impl Iterator<Item = &'a mut Offset>,
    is_blocked: &dyn Fn(Offset) -> bool,
) {
    let mut place = [0, 0];
    for edge in edges {
        let (ahead, above) = (plus(place, tangent), plus(plus(place, tangent), normal));
        if is_blocked(above) {
            (place, normal, tangent) = (above, opposite(tangent), normal);
        } else if is_blocked(ahead) {
            place = ahead;
        } else {
            (normal, tangent) = (tangent, opposite(normal));
        }
        *edge = normal;
    }
}

/// The edges after the middle one that belong to the same surface, with their weights.
fn smooth_part(outline: &Outline) -> impl Iterator<Item = (Offset, i64)> {
    let goes_on = |&i: &usize| {
        let [earlier, last, edge, next] = [outline[i - 2], outline[i - 1], outline[i], outline[i + 1]];
        // On a slope or a curve, one of the two runs of edges that meet at a turn is a single edge.
        let is_corner = earlier == last && last != edge && edge == next;
        !is_corner && next != opposite(last) && edge != opposite(outline[TRACED])
    };
    (TRACED + 1..=TRACED + COUNTED).take_while(goes_on).map(|i| (outline[i], (2 * TRACED - i) as i64))
}

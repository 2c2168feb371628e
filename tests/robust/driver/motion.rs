//! Sweeps, pushes and slides. The model checks where they end, and tests/motion checks their paths.

use hitmask::Move;
use hitmask::ffi::*;

use super::Driver;
use super::arguments::{call, init};
use super::model::Actor;

pub fn assert_normal([x, y]: [f32; 2]) {
    assert!((x, y) == (0.0, 0.0) || (x.hypot(y) - 1.0).abs() < 1e-5, "the normal is ({x}, {y})");
}

impl Driver<'_> {
    /// The least and the most pixels that a sprite shares with some others.
    fn overlap(&self, actor: Actor, others: &[Actor]) -> [u64; 2] {
        let placed = self.world.placed(&actor);
        let each = others.iter().map(|other| placed.shared(&self.world.placed(other)));
        each.fold([0; 2], |sum, shared| [sum[0] + shared[0], sum[1] + shared[1]])
    }

    /// A move, which must end inside the limits.
    fn move_of(&mut self, actor: &Actor) -> Move {
        let ([x, y], [dx, dy]) = (actor.place.position(), [(); 2].map(|()| self.tape.coordinate()));
        self.check_actor(&actor.at(x + dx, y + dy));
        self.may_refuse_if(actor.drawn.is_some() || !(x + dx + y + dy).is_finite(), HM_ERROR_LIMIT);
        Move { dx, dy }
    }

    /// `tests(reach)` is the positions that may be tested, if the sprites are that many pixels across.
    fn afford_motion(&self, actor: &Actor, others: &[Actor], tests: impl Fn(u64) -> u64) -> Option<()> {
        let spans: Vec<_> = others.iter().map(|other| self.world.placed(other).span).collect();
        let own = self.world.placed(actor).span;
        let area: u64 = spans.iter().map(|span| span.area().min(own.area()) + 256).sum();
        let reach = spans.iter().chain([&own]).flat_map(|span| span.sides()).max().unwrap_or(0);
        self.afford(tests(reach).saturating_mul(area + 256) / 64)
    }

    fn push_distance(&mut self) -> (u32, u64) {
        let given = self.tape.count(20);
        self.refuse_if(given > 1024, HM_ERROR_LIMIT);
        (given, if given == 0 { 64 } else { given.min(1024).into() })
    }
}

fn length(by: Move) -> u64 {
    (by.dx.abs() + by.dy.abs()).min(1e9) as u64 + 1
}

pub unsafe fn sweep(it: &mut Driver) -> Option<()> {
    let actor = it.sprite();
    let (by, (filter, others), out) = (it.move_of(&actor), it.filter(Some(&actor), None), it.output(1));
    it.afford_motion(&actor, &others, |reach| length(by).min(4 * reach) + 60)?;
    if it.tape.one_in(2) {
        call!(it, hm_sprites_sweep(it.handles(&[actor]), it.array(&[by]), 1, filter, out));
    } else {
        call!(it, hm_sprite_sweep(actor.handle, by.dx, by.dy, filter, out));
    }
    let (hit, [x, y]) = (*out, actor.place.position());
    it.agree(hit.started_inside == 1, it.overlap(actor.at(hit.x, hit.y), &others));
    it.agree(hit.started_inside == 1, it.overlap(actor, &others));
    let is_free = hit.sprite.0 == 0 && [hit.x, hit.y, hit.fraction] == [x + by.dx, y + by.dy, 1.0];
    assert!(is_free || others.iter().any(|other| other.handle == hit.sprite), "{hit:?}");
    assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?}");
    assert_normal([hit.normal_x, hit.normal_y]);
    Some(())
}

pub unsafe fn push_out(it: &mut Driver) -> Option<()> {
    let (actor, (given, distance)) = (it.sprite(), it.push_distance());
    let ((filter, others), out) = (it.filter(Some(&actor), None), it.filled());
    it.afford_motion(&actor, &others, |reach| (2 * distance.min(reach)).pow(2))?;
    call!(it, hm_sprite_push_out(actor.handle, given, filter, out));
    let HmPushOut { found, dx, dy, x, y, .. } = *out;
    assert!((dx * dx + dy * dy) as u64 <= distance * distance);
    it.agree((found, dx, dy) != (1, 0, 0), it.overlap(actor, &others));
    if found == 1 {
        it.agree(false, it.overlap(actor.at(x, y), &others));
    }
    Some(())
}

pub unsafe fn slide(it: &mut Driver) -> Option<()> {
    let (actor, (push_distance, distance)) = (it.sprite(), it.push_distance());
    let (by, (filter, mut others), out) = (it.move_of(&actor), it.filter(Some(&actor), None), it.filled());
    let up = it.tape.pick(&[[0.0, -1.0], [0.0; 2], [1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0; 2]]);
    let [up_x, up_y] = if it.tape.one_in(4) { up.map(|part| part * it.tape.coordinate()) } else { up };
    let (flags, step_height, one_way_layers) = (it.reserved(), it.tape.count(5), it.tape.layers());
    it.need_finite(&[up_x, up_y]);
    let parts = [up_x, up_y].iter().filter(|&&part| part != 0.0).count();
    it.invalid_if(flags != 0 || parts == 2 || (parts == 0 && one_way_layers != 0));
    it.refuse_if(step_height > 256 || by.dx.abs().max(by.dy.abs()) > 16_384.0, HM_ERROR_LIMIT);
    // Being pushed, or climbing, can take it past the edge of the world.
    let [x, y] = actor.place.position();
    let farthest = it.world.placed(&actor).span.0.iter().map(|it| it.start().abs().max(it.end().abs())).max();
    it.may_refuse_if(farthest > Some(1 << 23) || x.abs().max(y.abs()) > 8e6, HM_ERROR_LIMIT);
    let steps = length(by).min(32_768) * 8 * u64::from(step_height.clamp(1, 256));
    it.afford_motion(&actor, &others, |reach| steps + (2 * distance.min(reach)).pow(2))?;
    let desc = it.growing(init!(HmSlideDesc { flags, up_x, up_y, step_height, push_distance, one_way_layers }));
    call!(it, hm_sprite_move_and_slide(actor.handle, by.dx, by.dy, desc, filter, out));
    let slide: HmSlide = *out;
    for surface in [slide.floor, slide.wall, slide.ceiling] {
        assert!(surface.sprite.0 == 0 || others.iter().any(|other| other.handle == surface.sprite));
        assert_normal([surface.normal_x, surface.normal_y]);
    }
    others.retain(|other| other.layers & one_way_layers == 0);
    it.agree(slide.pushed + slide.crushed == 1, it.overlap(actor, &others));
    it.agree(slide.crushed == 1, it.overlap(actor.at(slide.x, slide.y), &others));
    *it.world.actor(actor.handle) = actor.at(slide.x, slide.y);
    Some(())
}

//! Pairs that begin and end.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use hitmask::ErrorKind::{GlLost, InvalidHandle, InvalidState, Limit, NotReady};
use hitmask::{Context, ContextDesc, Event, Pose, Query, Sprite, SpriteDesc, Texture};

use crate::common::{Art, all_pairs, counting, random_pose};
use crate::scene::{Shape, assert_refused, on_both_back_ends, put};

pub fn events(context: &mut Context) -> Vec<Event> {
    let mut events = vec![Event::default()];
    context.collide_events(&mut events).unwrap();
    events
}

fn brief(events: &[Event]) -> Vec<(Sprite, Sprite, bool)> {
    events.iter().map(|event| (event.a, event.b, event.is_begin())).collect()
}

/// Makes a few random changes of every kind. A new sprite's user data is above that of all earlier ones.
pub fn stir(context: &mut Context, rng: &mut Rng, frame: u64) {
    let (mut sprites, mut textures) = (Vec::new(), Vec::<Texture>::new());
    for step in 0..12 {
        context.sprites(&mut sprites).unwrap();
        context.textures(&mut textures).unwrap();
        if textures.len() < 3 || rng.u32(..30) == 0 {
            textures.push(Art::random(rng, 65).texture(context));
        }
        let (texture, pose) = (textures[rng.usize(..textures.len())], random_pose(rng, 40));
        if sprites.len() < 10 + rng.usize(..20) {
            context.insert(&SpriteDesc::new(texture).pose(pose).user_data(frame * 12 + step)).unwrap();
            continue;
        }
        let sprite = sprites[rng.usize(..sprites.len())];
        match rng.u32(..9) {
            0 | 1 => context.remove(sprite),
            2 => context.set_enabled(sprite, rng.bool()),
            3 => context.set_layers(sprite, rng.u32(..4), rng.u32(..3)),
            4 => context.set_min_pixels(sprite, rng.u32(..40)),
            5 => context.set_texture(sprite, texture),
            6 => Shape::random(rng, [0.0; 2], 40.0).paint(context, sprite, rng.bool()).map(drop),
            _ => context.set_pose(sprite, pose),
        }
        .unwrap();
    }
}

/// Events by comparing sets of pairs, which are keyed by their user data.
#[derive(Default)]
struct Model(BTreeMap<(u64, u64), (Sprite, Sprite)>);

impl Model {
    fn advance(&mut self, context: &mut Context) -> Vec<Event> {
        let mut pairs = Vec::new();
        context.collide_all(&Query::default(), &mut pairs).unwrap();
        let now = pairs.iter().map(|pair| ((pair.user_a, pair.user_b), (pair.a, pair.b))).collect();
        let (before, mut events) = (std::mem::replace(&mut self.0, now), Vec::new());
        for (these, others, began) in [(&self.0, &before, 1), (&before, &self.0, 0)] {
            for (&(user_a, user_b), &(a, b)) in these.iter().filter(|(key, _)| !others.contains_key(key)) {
                events.push(Event { a, b, user_a, user_b, began, reserved: 0 });
            }
        }
        events.sort_by_key(|event| (event.user_a, event.user_b));
        events
    }
}

#[test]
fn events_are_the_difference_between_sets_of_pairs() {
    on_both_back_ends(|context| {
        let (mut rng, mut model, mut sprites, mut count) = (Rng::with_seed(1), Model::default(), Vec::new(), 0);
        for frame in 0..300 {
            stir(context, &mut rng, frame);
            let expected = model.advance(context);
            assert_eq!(events(context), expected, "frame {frame}");
            context.sprites(&mut sprites).unwrap();
            for &sprite in &sprites {
                let is_touching = model.0.values().any(|&(a, b)| a == sprite || b == sprite);
                assert_eq!(context.is_touching(sprite).unwrap(), is_touching);
            }
            count += expected.len();
        }
        assert!(count > 1000, "only {count} events");
    });
}

#[test]
fn submitted_events_are_those_of_the_moment_of_submission() {
    on_both_back_ends(|context| {
        let (mut rng, mut model, mut queue, mut got) =
            (Rng::with_seed(2), Model::default(), VecDeque::new(), Vec::new());
        for frame in 0..100 {
            stir(context, &mut rng, frame);
            while queue.len() > rng.usize(..4) {
                let (ticket, expected) = queue.pop_front().unwrap();
                context.collect_events(ticket, &mut got).unwrap();
                assert_eq!(got, expected, "frame {frame}");
            }
            let expected = model.advance(context);
            if queue.is_empty() && rng.bool() {
                assert_eq!(events(context), expected);
            } else {
                queue.push_back((context.submit_events().unwrap(), expected));
            }
        }
    });
}

#[test]
fn a_pair_in_four_cells_begins_once() {
    on_both_back_ends(|context| {
        let [a, b] = [0; 2].map(|_| Art::solid(4, 4).put(context, Pose::at(14.0, 14.0)));
        assert_eq!(all_pairs(context, counting()), [(0, 0, 16)]);
        assert!(!context.is_touching(a).unwrap());
        assert_eq!(brief(&events(context)), [(a, b, true)]);
        assert_eq!(events(context), []);
        assert!(context.is_touching(a).unwrap());
    });
}

#[test]
fn removing_a_sprite_ends_its_pairs_even_when_its_slot_is_used_again() {
    on_both_back_ends(|context| {
        let [a, b, c] = [("##", 0.0), ("##", 1.0), ("#", 1.0)].map(|(art, x)| put(context, art, x, 0.0));
        context.set_user_data(b, 22).unwrap();
        assert_eq!(brief(&events(context)), [(a, b, true), (a, c, true), (b, c, true)]);
        context.remove(b).unwrap();
        context.set_user_data(c, 33).unwrap();
        let heir = put(context, "#", 50.0, 0.0);
        assert!(!context.is_touching(heir).unwrap());
        assert_eq!(all_pairs(context, counting()), [(0, 33, 1)]);
        let ends = events(context);
        assert_eq!(brief(&ends), [(a, b, false), (b, c, false)]);
        assert_eq!((ends[0].user_b, ends[1].user_a, ends[1].user_b), (22, 22, 33));
        assert_refused(context.is_touching(b), InvalidHandle, "stale");
    });
}

#[test]
fn tickets_for_events_go_in_order_and_to_their_own_call() {
    on_both_back_ends(|context| {
        let [a, b] = [0; 2].map(|_| put(context, "#", 0.0, 0.0));
        let snapshot = context.take_snapshot().unwrap();
        let (first, for_pairs) = (context.submit_events().unwrap(), context.submit_all(&counting()).unwrap());
        context.remove(a).unwrap();
        let (second, mut got) = (context.submit_events().unwrap(), Vec::new());
        assert_refused(context.collect_events(second, &mut got), InvalidState, "oldest");
        assert_refused(context.collect_events(for_pairs, &mut got), InvalidHandle, "for pairs");
        assert_refused(context.collect(first, &mut Vec::new()), InvalidHandle, "for events");
        assert_refused(context.collide_events(&mut got), InvalidState, "in flight");
        assert_refused(context.take_snapshot(), InvalidState, "in flight");
        assert_refused(context.restore_snapshot(snapshot), InvalidState, "in flight");
        for (ticket, began) in [(first, true), (second, false)] {
            context.collect_events(ticket, &mut got).unwrap();
            assert_eq!((brief(&got), context.is_touching(b).unwrap()), (vec![(a, b, began)], began));
            assert_refused(context.collect_events(ticket, &mut got), InvalidHandle, "stale");
        }
        context.restore_snapshot(snapshot).unwrap();
        context.collect(for_pairs, &mut Vec::new()).unwrap();
    });
}

#[test]
fn a_refused_query_leaves_the_history() {
    let context = &mut Context::new(&ContextDesc::default().max_candidates(2)).unwrap();
    let [a, b] = [0; 2].map(|_| put(context, "#", 0.0, 0.0));
    events(context);
    let c = put(context, "#", 0.0, 0.0);
    assert_refused(context.collide_events(&mut Vec::new()), Limit, "max_candidates");
    assert_refused(context.submit_events(), Limit, "max_candidates");
    context.remove(a).unwrap();
    assert_eq!(brief(&events(context)), [(a, b, false), (b, c, true)]);
}

#[test]
#[allow(unsafe_code, reason = "attaching takes a promise")]
fn a_ticket_that_is_not_ready_stays_and_one_that_failed_leaves_the_history() {
    let (context, mut got) = (&mut Context::default(), Vec::new());
    let [a, b] = [0; 2].map(|_| put(context, "#", 0.0, 0.0));
    // SAFETY: the loader gives null, and no event runs.
    unsafe { context.attach_gl_render_thread(|_| std::ptr::null()) }.unwrap();
    let ticket = context.submit_events().unwrap();
    for _ in 0..2 {
        assert_eq!(context.collect_events(ticket, &mut got).unwrap_err().kind(), NotReady);
    }
    context.abandon_gl();
    assert_eq!(context.collect_events(ticket, &mut got).unwrap_err().kind(), GlLost);
    assert_eq!(brief(&events(context)), [(a, b, true)]);
}

//! Snapshots.

use fastrand::Rng;
use hitmask::ErrorKind::InvalidHandle;
use hitmask::{Context, Event, Pair, Snapshot, Sprite, SpriteInfo, Texture, TextureInfo};

use crate::common::counting;
use crate::events::{events, stir};
use crate::scene::{assert_refused, on_both_back_ends, put, read, text, texture_of};

/// All that can be read of a context without changing it.
#[derive(PartialEq)]
pub struct State {
    sprites: Vec<(Sprite, SpriteInfo, bool)>,
    textures: Vec<(Texture, TextureInfo, Vec<u8>)>,
    pairs: Vec<Pair>,
}

pub fn state(context: &mut Context) -> State {
    let (mut sprites, mut textures, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
    context.sprites(&mut sprites).unwrap();
    context.textures(&mut textures).unwrap();
    context.collide_all(&counting(), &mut pairs).unwrap();
    let sprite = |&it: &Sprite| (it, context.sprite_info(it).unwrap(), context.is_touching(it).unwrap());
    let texture = |&it: &Texture| (it, context.texture_info(it).unwrap(), read(context, it).alpha);
    State { sprites: sprites.iter().map(sprite).collect(), textures: textures.iter().map(texture).collect(), pairs }
}

fn play(context: &mut Context, frame: u64) -> (Vec<Event>, State) {
    stir(context, &mut Rng::with_seed(frame), frame);
    (events(context), state(context))
}

#[test]
fn replaying_from_any_snapshot_gives_the_same_handles_and_answers() {
    on_both_back_ends(|context| {
        let record = |frame: u64| (context.take_snapshot().unwrap(), play(context, frame));
        let (record, mut rng) = ((0..40).map(record).collect::<Vec<_>>(), Rng::with_seed(1));
        for _ in 0..30 {
            let start = rng.usize(1..record.len() - 3);
            context.restore_snapshot(record[start].0).unwrap();
            assert!(state(context) == record[start - 1].1.1, "restored to frame {start}");
            for (frame, (_, expected)) in record.iter().enumerate().skip(start).take(3) {
                assert!(play(context, frame as u64) == *expected, "frame {frame}");
            }
            play(context, 1000 + rng.u64(..1000));
        }
    });
}

#[test]
fn a_removed_sprite_comes_back_with_its_texture_and_its_terrain() {
    let context = &mut Context::default();
    let sprite = put(context, "###", 0.0, 0.0);
    let texture = texture_of(context, sprite);
    let serials =
        |context: &Context| (context.sprite_serial(sprite).unwrap(), context.texture_serial(texture).unwrap());
    let (before, snapshot) = (serials(context), context.take_snapshot().unwrap());
    context.erase_rect(sprite, 1.0, 0.0, 1.0, 1.0).unwrap();
    context.remove(sprite).unwrap();
    context.remove_texture(texture).unwrap();
    context.restore_snapshot(snapshot).unwrap();
    context.remove_snapshot(snapshot).unwrap();
    assert_eq!((serials(context), text(context, texture)), (before, "###".into()));
}

#[test]
fn serials_tell_apart_the_owners_of_a_handle_that_is_issued_again() {
    let context = &mut Context::default();
    let empty = context.take_snapshot().unwrap();
    let sprite = put(context, "#", 0.0, 0.0);
    let texture = texture_of(context, sprite);
    let serials =
        |context: &Context| [context.sprite_serial(sprite).unwrap(), context.texture_serial(texture).unwrap()];
    let (first, with_first) = (serials(context), context.take_snapshot().unwrap());
    context.restore_snapshot(empty).unwrap();
    assert_refused(context.sprite_info(sprite), InvalidHandle, "restore");
    assert_refused(context.texture_info(texture), InvalidHandle, "restore");
    assert_eq!(put(context, "##", 0.0, 0.0), sprite);
    assert_eq!((first, serials(context)), ([0, 0], [1, 1]));
    context.restore_snapshot(with_first).unwrap();
    assert_eq!(serials(context), first);
}

#[test]
fn lists_are_in_order_of_age_whatever_the_slots() {
    let (context, mut sprites, mut textures) = (&mut Context::default(), Vec::new(), Vec::new());
    let [gone, old] = [0; 2].map(|_| put(context, "#", 0.0, 0.0));
    let texture = texture_of(context, gone);
    context.remove(gone).unwrap();
    context.remove_texture(texture).unwrap();
    context.set_enabled(old, false).unwrap();
    let new = put(context, "#", 0.0, 0.0);
    context.sprites(&mut sprites).unwrap();
    context.textures(&mut textures).unwrap();
    assert_eq!((sprites, textures), (vec![old, new], [old, new].map(|it| texture_of(context, it)).into()));
}

#[test]
fn stale_foreign_and_swapped_snapshots_are_refused() {
    let (mut context, mut other) = (Context::default(), Context::default());
    let (sprite, snapshot) = (put(&mut context, "#", 0.0, 0.0), context.take_snapshot().unwrap());
    assert_refused(context.restore_snapshot(other.take_snapshot().unwrap()), InvalidHandle, "not of this context");
    assert_refused(context.restore_snapshot(Snapshot(sprite.0)), InvalidHandle, "is a sprite");
    assert_refused(context.remove(Sprite(snapshot.0)), InvalidHandle, "is a snapshot");
    assert_refused(context.restore_snapshot(Snapshot(0)), InvalidHandle, "not a handle");
    context.remove_snapshot(snapshot).unwrap();
    context.take_snapshot().unwrap();
    assert_refused(context.restore_snapshot(snapshot), InvalidHandle, "stale");
    assert_refused(context.remove_snapshot(snapshot), InvalidHandle, "stale");
}

#[test]
fn unique_handles_stay_void_after_a_restore() {
    let mut context = Context::new(&hitmask::ContextDesc::default().unique_handles(true)).unwrap();
    let (empty, mut void) = (context.take_snapshot().unwrap(), Vec::new());
    for _ in 0..3 {
        let texture = context.texture_from_rect(2, 2, &Default::default()).unwrap();
        let sprite = context.insert(&hitmask::SpriteDesc::new(texture)).unwrap();
        for &(sprite, texture) in &void {
            assert_eq!(context.sprite_info(sprite).unwrap_err().kind(), InvalidHandle);
            assert_eq!(context.texture_info(texture).unwrap_err().kind(), InvalidHandle);
        }
        let full = context.take_snapshot().unwrap();
        context.restore_snapshot(empty).unwrap();
        context.restore_snapshot(full).unwrap();
        assert_eq!(context.sprite_info(sprite).unwrap().layers, 1);
        context.restore_snapshot(empty).unwrap();
        void.push((sprite, texture));
    }
}

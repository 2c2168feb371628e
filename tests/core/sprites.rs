//! Changing sprites, reading them back, and what is refused.

use hitmask::{Backend, Context, ErrorKind, Matrix, Pose, Rect, Result, Sprite, SpriteDesc, Texture};

use crate::common::{Art, all_pairs, counting, listed};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{:?}: {error}", error.kind());
}

#[test]
fn what_was_set_reads_back() {
    let mut context = Context::default();
    let [first, second] = [Art::parse("..../.##."), Art::solid(3, 3)].map(|art| art.texture(&mut context));
    let desc = SpriteDesc::new(first).at(5.0, 7.0).user_data(9).layers(6).ignores(3).min_pixels(4).enabled(false);
    let sprite = context.insert(&desc).unwrap();
    let info = context.sprite_info(sprite).unwrap();
    assert_eq!((info.texture, info.pose, info.bounds), (first, Some(Pose::at(5.0, 7.0)), Rect::new(6, 8, 2, 1)));
    assert_eq!((info.user_data, info.layers, info.ignores, info.min_pixels, info.enabled), (9, 6, 3, 4, false));

    let matrix = Matrix { a: 2.0, b: 0.0, c: 0.0, d: -1.0, x: 0.0, y: 0.0 };
    context.set_texture(sprite, second).unwrap();
    context.set_matrix(sprite, matrix).unwrap();
    context.set_position(sprite, 1.0, 0.0).unwrap();
    context.set_layers(sprite, 0, 1).unwrap();
    context.set_user_data(sprite, u64::MAX).unwrap();
    context.set_enabled(sprite, true).unwrap();
    let info = context.sprite_info(sprite).unwrap();
    assert_eq!((info.pose, info.matrix, info.bounds), (None, Matrix { x: 1.0, ..matrix }, Rect::new(1, -3, 6, 3)));
    assert_eq!((info.texture, info.user_data, info.layers, info.enabled), (second, u64::MAX, 0, true));
    assert_eq!((context.info().sprites, context.info().textures), (1, 2));
}

#[test]
fn a_texture_in_use_stays() {
    let mut context = Context::default();
    let [first, second] = [0; 2].map(|_| Art::solid(2, 2).texture(&mut context));
    let sprite = context.insert(&SpriteDesc::new(first)).unwrap();
    assert_refused(context.remove_texture(first), ErrorKind::InUse, "1 sprite");
    context.set_texture(sprite, second).unwrap();
    context.remove_texture(first).unwrap();
    assert_refused(context.set_texture(sprite, first), ErrorKind::InvalidHandle, "stale");
    context.remove(sprite).unwrap();
    context.remove_texture(second).unwrap();
}

#[test]
fn wrong_handles_are_told_apart() {
    let (mut context, mut other) = (Context::default(), Context::default());
    let texture = Art::solid(2, 2).texture(&mut context);
    let gone = context.insert(&SpriteDesc::new(texture)).unwrap();
    context.remove(gone).unwrap();
    assert_refused(context.remove(gone), ErrorKind::InvalidHandle, "stale");
    let heir = context.insert(&SpriteDesc::new(texture)).unwrap();
    let foreign = Art::solid(2, 2).put(&mut other, Pose::default());
    for (sprite, words) in [
        (gone, "stale"),
        (foreign, "not of this context"),
        (Sprite(texture.0), "is a texture"),
        (Sprite(0), "not a handle"),
    ] {
        assert_refused(context.remove(sprite), ErrorKind::InvalidHandle, words);
    }
    assert_refused(context.insert(&SpriteDesc::new(Texture(heir.0))), ErrorKind::InvalidHandle, "is a sprite");
}

#[test]
fn a_call_on_many_changes_all_or_none() {
    let mut context = Context::default();
    let [square, long] = [Art::solid(10, 10), Art::solid(16_384, 1)].map(|art| art.texture(&mut context));
    let (desc, mut sprites) = (SpriteDesc::new(square), [Sprite(0); 2]);
    let poses = [Pose::default(), Pose::at(5.0, 5.0).scale(100.0, 1.0)];
    context.insert_many(&desc, &poses, Some(&[7, 8]), &mut sprites).unwrap();
    let ([a, b], away) = (sprites, Pose::at(900.0, 0.0));
    for (pose, kind, words) in [
        (Pose::at(f32::NAN, 0.0), ErrorKind::InvalidArgument, "finite"),
        (away.angle(f32::INFINITY), ErrorKind::InvalidArgument, "finite"),
        (away.scale(0.0, f32::NAN), ErrorKind::InvalidArgument, "finite"),
        (Pose::at(0.0, -2e7), ErrorKind::Limit, "16777216"),
        (Pose::at(16_777_208.0, 0.0), ErrorKind::Limit, "16777216"),
        (away.scale(110_000.0, 1.0), ErrorKind::Limit, "1048576"),
        (away.scale(3_400.0, 3_400.0), ErrorKind::Limit, "1073741824"),
    ] {
        assert_refused(context.set_poses(&sprites, &[away, pose]), kind, words);
        assert_refused(context.set_matrices(&sprites, &[away.into(), pose.into()]), kind, "element 1");
        assert_refused(context.insert_many(&desc, &[away, pose], None, &mut [Sprite(0); 2]), kind, words);
    }
    assert_refused(context.set_poses(&sprites, &[away]), ErrorKind::InvalidArgument, "2 sprites but 1 poses");
    assert_refused(context.set_textures(&sprites, &[long, long]), ErrorKind::Limit, "element 1");
    assert_refused(context.remove_many(&[a, Sprite(1)]), ErrorKind::InvalidHandle, "element 1");
    assert_refused(context.remove_many(&[a, b, a]), ErrorKind::InvalidArgument, "twice");
    assert_eq!((all_pairs(&mut context, counting()), context.info().sprites), (vec![(7, 8, 25)], 2));
}

#[test]
fn a_submitted_query_is_a_snapshot() {
    let mut context = Context::default();
    let [a, b, c] = [0.0, 1.0, 9.0].map(|x| Art::solid(3, 3).put(&mut context, Pose::at(x, 0.0)));
    let tickets = [context.submit_all(&counting()).unwrap(), context.submit_sprite(b, &counting()).unwrap()];
    context.remove(a).unwrap();
    context.set_position(c, 1.0, 0.0).unwrap();
    let mut pairs = Vec::new();
    for (ticket, expected) in tickets.into_iter().zip([(a, b), (b, a)]) {
        assert!(context.poll(ticket).unwrap());
        context.collect(ticket, &mut pairs).unwrap();
        assert_eq!((listed(&pairs), (pairs[0].a, pairs[0].b)), (vec![(0, 0, 6)], expected));
        assert_refused(context.collect(ticket, &mut pairs), ErrorKind::InvalidHandle, "stale");
    }
    let stats = context.stats();
    assert_eq!((stats.backend, stats.candidates, stats.pairs, stats.gl_queries), (Backend::Cpu, 1, 1, 0));
}

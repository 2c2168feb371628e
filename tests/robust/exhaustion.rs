//! Running out of memory at any point of a call is an error that changes nothing.

use hitmask::{
    Context, ErrorKind, Filter, Pose, Query, Ray, Result, Sheet, SlideDesc, Sprite, SpriteDesc, TextureDesc,
};

use crate::caps::{MIB, assert_usable, with_room};
use crate::common::{Art, all_pairs, counting};

/// All that a host could see.
fn state(context: &Context) -> String {
    let (mut sprites, mut textures) = (Vec::new(), Vec::new());
    context.sprites(&mut sprites).and(context.textures(&mut textures)).unwrap();
    let sprites: Vec<_> =
        sprites.into_iter().map(|it| (it, context.sprite_info(it), context.is_touching(it))).collect();
    let textures: Vec<_> = textures.into_iter().map(|it| (it, context.texture_info(it))).collect();
    format!("{sprites:?} {textures:?}")
}

/// Gives a call a little more memory each time, from none, until it succeeds.
#[track_caller]
pub fn starve<T>(context: &mut Context, mut call: impl FnMut(&mut Context) -> Result<T>) -> T {
    let (before, mut room) = (state(context), 0);
    loop {
        match with_room(room, || call(context)) {
            Ok(_) if room == 0 => panic!("the call needs no memory"),
            Ok(value) => return value,
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory, "with {room} bytes: {error}"),
        }
        assert!(state(context) == before, "with {room} bytes");
        room += 8 + room / 8;
    }
}

/// Sprites that all collide, turned and not, in a context that has answered no query.
fn heap(count: usize) -> (Context, Vec<Sprite>) {
    let (mut context, mut sprites) = (Context::default(), vec![Sprite(0); count]);
    let desc = SpriteDesc::new(Art { pivot: [4.0; 2], ..Art::solid(8, 8) }.texture(&mut context));
    let poses: Vec<_> = (0..count).map(|nth| Pose::default().angle((nth % 2) as f32)).collect();
    starve(&mut context, |context| context.insert_many(&desc, &poses, None, &mut sprites));
    (context, sprites)
}

#[test]
fn making_and_editing_textures() {
    let (context, desc) = (&mut Context::default(), TextureDesc::default());
    let art = Art::solid(300, 20);
    let texture = starve(context, |it| it.texture_from_pixels(art.pixels(), &desc));
    starve(context, |it| it.texture_from_circle(4.0, &desc));
    let (sprite, _) = (context.insert(&SpriteDesc::new(texture)).unwrap(), starve(context, Context::take_snapshot));
    assert_eq!(starve(context, |it| it.erase_rect(sprite, 250.0, 0.0, 10.0, 10.0)).width, 10);
    assert_eq!(context.collide_pair(sprite, sprite), Ok(5900));
    let mut frames = Vec::new();
    starve(context, |it| it.textures_from_sheet(texture, &Sheet::new(2, 2), &desc, &mut frames));
    assert_eq!(frames.len(), 1500);
}

#[test]
fn every_kind_of_answer() {
    type Ask<'a> = &'a dyn Fn(&mut Context, &[Sprite]) -> Result<usize>;
    let (filter, each) = (Filter::default(), 40 * 39 / 2);
    let queries: [(usize, Ask); 8] = [
        (each, &|it, _| counted(|out| it.collide_all(&counting(), out))),
        (each, &|it, _| counted(|out| it.collide_events(out))),
        (39, &|it, all| counted(|out| it.collide_sprite(all[0], &counting(), out))),
        (39, &|it, all| counted(|out| it.probe(all[0], Pose::default(), &filter, out))),
        (40, &|it, _| counted(|out| it.collide_circle(0.0, 0.0, 3.0, &filter, out))),
        (40, &|it, _| counted(|out| it.ray_cast_all(Ray::new(-20.0, 0.0, 0.0, 0.0), &filter, out))),
        (64, &|it, all| it.collide_pair(all[0], all[2]).map(|pixels| pixels as usize)),
        (1, &|it, all| Ok(it.move_and_slide(all[0], 1.0, 0.0, &SlideDesc::default(), &filter)?.was_pushed.into())),
    ];
    for (count, query) in queries {
        let (mut context, sprites) = heap(40);
        assert_eq!(starve(&mut context, |it| query(it, &sprites)), count);
    }
}

fn counted<T>(fill: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Result<usize> {
    let mut items = Vec::new();
    fill(&mut items).map(|()| items.len())
}

#[test]
fn a_ticket_outlasts_a_collection_that_had_no_room() {
    let (mut context, _) = heap(40);
    let pairs = starve(&mut context, |it| it.submit_all(&Query::default()));
    let events = starve(&mut context, Context::submit_events);
    assert_eq!(starve(&mut context, |it| counted(|out| it.collect(pairs, out))), 780);
    assert_eq!(starve(&mut context, |it| counted(|out| it.collect_events(events, out))), 780);
    assert!(context.poll(pairs).is_err() && context.poll(events).is_err());
}

#[test]
fn a_restore() {
    let (mut context, sprites) = heap(40);
    let (pairs, snapshot) = (all_pairs(&mut context, counting()), starve(&mut context, Context::take_snapshot));
    context.remove_many(&sprites[5..]).unwrap();
    starve(&mut context, |it| it.restore_snapshot(snapshot));
    assert_eq!(all_pairs(&mut context, counting()), pairs);
}

#[test]
fn the_largest_texture_and_a_large_answer() {
    let (mut context, _) = heap(3000);
    let texture = with_room(8 * MIB, || context.texture_from_rect(16_384, 16_384, &TextureDesc::default()).map(drop));
    let answer = with_room(8 * MIB, || context.collide_all(&counting(), &mut Vec::new()));
    assert_eq!([texture, answer].map(|result| result.unwrap_err().kind()), [ErrorKind::OutOfMemory; 2]);
    assert_usable(&mut context);
}

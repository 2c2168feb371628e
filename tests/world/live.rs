//! Sprites whose pictures only the GPU has. Nothing here reads one, so no GL is attached.

use hitmask::ErrorKind::NeedsGl;
use hitmask::{Context, DrawnDesc, Filter, GlTexture, Rect, Region, Sheet, SpriteDesc, TextureDesc, ViewDesc};

use crate::common::Art;
use crate::scene::{assert_refused, put, texture_of};

const SQUARE: Rect = Rect::new(0, 0, 2, 2);

#[test]
fn whatever_needs_a_mask_refuses_a_live_texture() {
    let (context, desc, any) = (&mut Context::default(), TextureDesc::default(), Filter::default());
    let texture = context.texture_from_gl_live(&GlTexture::new(1, SQUARE), &desc).unwrap();
    let (live, plain) = (context.insert(&SpriteDesc::new(texture)).unwrap(), put(context, "#", 0.0, 0.0));
    let results = [
        context.erase_circle(live, 0.0, 0.0, 1.0).map(drop),
        context.erase_sprite(live, plain).map(drop),
        context.fill_sprite(plain, live).map(drop),
        context.replace_texels(texture, 0, 0, Art::solid(1, 1).pixels()).map(drop),
        context.clone_texture(texture).map(drop),
        context.read_texels(texture, None, &mut [0; 4]),
        context.texture_from_region(texture, &Region::new(SQUARE), &desc).map(drop),
        context.textures_from_sheet(texture, &Sheet::new(1, 1), &desc, &mut Vec::new()),
        context.collide_point(100.0, 100.0, &any, &mut Vec::new()),
        context.draw(&ViewDesc::new(SQUARE), &any, &mut [0; 16]),
        context.collide_events(&mut Vec::new()),
    ];
    results.into_iter().for_each(|result| assert_refused(result, NeedsGl, "live or drawn"));
    let mut hits = Vec::new();
    context.collide_point(0.0, 0.0, &any.skip_live(true), &mut hits).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.sprite).collect::<Vec<_>>(), [plain]);
}

#[test]
fn a_drawn_sprite_is_rolled_back_and_its_own_texture_stays_hidden() {
    let (context, mut textures) = (&mut Context::default(), Vec::new());
    let (drawn, plain) = (context.insert_drawn(&DrawnDesc::new(SQUARE), |_| {}).unwrap(), put(context, "#", 0.0, 0.0));
    let snapshot = context.take_snapshot().unwrap();
    context.set_bounds(drawn, Rect::new(5, 5, 9, 9)).unwrap();
    context.remove(drawn).unwrap();
    context.collide_events(&mut Vec::new()).unwrap();
    context.restore_snapshot(snapshot).unwrap();
    assert_eq!(context.sprite_info(drawn).unwrap().bounds, SQUARE);
    assert_refused(context.collide_events(&mut Vec::new()), NeedsGl, "live or drawn");
    context.textures(&mut textures).unwrap();
    assert_eq!(textures, [texture_of(context, plain)]);
}

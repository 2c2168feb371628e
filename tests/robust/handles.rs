//! A handle that the host never got is an error.

use hitmask::{Context, DrawnDesc, ErrorKind, Rect, Region, Sheet, SpriteDesc, TextureDesc};

use crate::common::Art;

#[test]
fn a_void_texture_does_not_come_back_as_a_drawn_sprites_own() {
    let (mut context, art, desc) = (Context::default(), Art::solid(1, 1), TextureDesc::default());
    let (snapshot, void, rect) = (context.take_snapshot().unwrap(), art.texture(&mut context), Rect::new(0, 0, 1, 1));
    context.restore_snapshot(snapshot).unwrap();
    context.insert_drawn(&DrawnDesc::new(rect), |_| {}).unwrap();
    let errors = [
        context.texture_info(void).err(),
        context.texture_serial(void).err(),
        context.remove_texture(void).err(),
        context.clone_texture(void).err(),
        context.read_texels(void, None, &mut [0]).err(),
        context.replace_texels(void, 0, 0, art.pixels()).err(),
        context.texture_from_region(void, &Region::new(rect), &desc).err(),
        context.textures_from_sheet(void, &Sheet::new(1, 1), &desc, &mut Vec::new()).err(),
        context.insert(&SpriteDesc::new(void)).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|it| it.kind())), [Some(ErrorKind::InvalidHandle); 9]);
}

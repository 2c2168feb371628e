//! The C shells: that each argument reaches its place, and that a failure zeroes the outputs.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "each pointer is null or to a local of its type")]

use std::ptr::{null, null_mut};

use hitmask::ffi::*;
use hitmask::{Rect, Snapshot, Sprite, Texture, Ticket};

struct Ctx(*mut HmContext);

impl Drop for Ctx {
    fn drop(&mut self) {
        unsafe { hm_context_destroy(self.0) };
    }
}

#[track_caller]
fn one<T: Default>(call: impl FnOnce(*mut T) -> HmStatus) -> T {
    let mut out = T::default();
    assert_eq!(call(&mut out), HM_OK);
    out
}

#[track_caller]
fn many<T: Clone>(call: impl FnOnce(*mut *const T, *mut usize) -> HmStatus) -> Vec<T> {
    let mut items = null();
    let count = one(|count| call(&mut items, count));
    if count == 0 { Vec::new() } else { unsafe { std::slice::from_raw_parts(items, count) }.to_vec() }
}

impl Ctx {
    fn new() -> Self {
        Self(one(|out| unsafe { hm_context_create(null(), out) }))
    }

    fn block(&self, width: u32, height: u32, x: f32, y: f32) -> (Texture, Sprite) {
        let texture = one(|out| unsafe { hm_texture_from_rect(self.0, width, height, null(), out) });
        let desc = HmSpriteDesc { struct_size: size_of::<HmSpriteDesc>() as u32, texture, x, y, ..Default::default() };
        (texture, one(|out| unsafe { hm_sprite_insert(self.0, &desc, out) }))
    }

    fn texels<const N: usize>(&self, texture: Texture, region: *const Rect) -> [u8; N] {
        let mut alpha = [7; N];
        assert_eq!(unsafe { hm_texture_read(self.0, texture, region, alpha.as_mut_ptr(), N) }, HM_OK);
        alpha.map(|alpha| alpha / 255)
    }
}

#[test]
fn shapes_events_and_snapshots_work_from_c() {
    let ctx = Ctx::new();
    let ((_, a), (_, b)) = (ctx.block(4, 2, 10.0, 0.0), ctx.block(1, 1, 13.0, 1.0));
    unsafe {
        assert_eq!(many(|hits, count| hm_collide_point(ctx.0, 13.0, 1.0, null(), hits, count)).len(), 2);
        assert_eq!(many(|hits, count| hm_collide_rect(ctx.0, 0.0, 0.0, 20.0, 1.0, null(), hits, count)).len(), 1);
        assert_eq!(many(|hits, count| hm_collide_circle(ctx.0, 8.0, 0.0, 3.0, null(), hits, count))[0].sprite, a);
        let (mut hits, mut count) = (std::ptr::dangling(), 9);
        assert_eq!(hm_collide_circle(ctx.0, 0.0, 0.0, -1.0, null(), &mut hits, &mut count), HM_ERROR_INVALID_ARGUMENT);
        assert_eq!((hits, count), (null(), 0));

        assert_eq!(many(|events, count| hm_collide_events(ctx.0, events, count))[0].began, 1);
        let snapshot: Snapshot = one(|out| hm_snapshot_take(ctx.0, out));
        assert_eq!(hm_sprite_remove(ctx.0, b), HM_OK);
        let ticket: Ticket = one(|out| hm_collide_events_submit(ctx.0, out));
        let ended = many(|events, count| hm_collide_events_collect(ctx.0, ticket, events, count))[0];
        assert_eq!((ended.b, ended.began, one(|out| hm_sprite_is_touching(ctx.0, a, out))), (b, 0, 0));
        assert_eq!([hm_snapshot_restore(ctx.0, snapshot), hm_snapshot_remove(ctx.0, snapshot)], [HM_OK; 2]);
        assert_eq!(one(|out| hm_sprite_is_touching(ctx.0, a, out)), 1);
        assert_eq!(many(|sprites, count| hm_context_get_sprites(ctx.0, sprites, count)), [a, b]);
        let textures = many(|textures, count| hm_context_get_textures(ctx.0, textures, count));
        assert_eq!(one(|out| hm_sprite_get_serial(ctx.0, b, out)), 1);
        assert_eq!(one(|out| hm_texture_get_serial(ctx.0, textures[1], out)), 1);
    }
}

#[test]
fn edits_work_from_c() {
    let ctx = Ctx::new();
    let ((texture, ground), (_, brush)) = (ctx.block(9, 9, 10.0, 0.0), ctx.block(2, 1, 11.0, 3.0));
    unsafe {
        let clone = one(|out| hm_texture_clone(ctx.0, texture, out));
        for edit in [hm_sprite_erase_circle, hm_sprite_fill_circle] {
            assert_eq!(one(|out| edit(ctx.0, ground, 14.0, 3.0, 2.0, out)), Rect::new(2, 1, 4, 4));
        }
        for edit in [hm_sprite_erase_rect, hm_sprite_fill_rect] {
            assert_eq!(one(|out| edit(ctx.0, ground, 11.0, 2.0, 3.0, 4.0, out)), Rect::new(1, 2, 3, 4));
        }
        for edit in [hm_sprite_erase_sprite, hm_sprite_fill_sprite] {
            assert_eq!(one(|out| edit(ctx.0, ground, brush, out)), Rect::new(1, 3, 2, 1));
            assert_eq!(edit(ctx.0, ground, brush, null_mut()), HM_ERROR_INVALID_ARGUMENT);
        }
        let pixels = HmPixels { data: c"".as_ptr().cast(), width: 1, height: 1, stride: 0, format: HM_FORMAT_A8 };
        assert_eq!(one(|out| hm_texture_replace(ctx.0, clone, 3, 5, &pixels, out)), Rect::new(3, 5, 1, 1));
        assert_eq!(ctx.texels(clone, &Rect::new(2, 5, 3, 1)), [1, 0, 1]);
        assert_eq!(ctx.texels(texture, null()), [1; 81]);
    }
}

#[test]
fn sheets_and_drawing_work_from_c() {
    let ctx = Ctx::new();
    unsafe {
        let disc = one(|out| hm_texture_from_circle(ctx.0, 2.0, null(), out));
        let mut region = HmRegion { struct_size: 40, rect: Rect::new(0, 0, 1, 2), ..Default::default() };
        (region.offset_x, region.untrimmed_height) = (1, 2);
        for (turn, texels) in [(HM_TURN_CLOCKWISE, [0, 0, 1, 0, 0, 0]), (HM_TURN_COUNTERCLOCKWISE, [0, 1, 0, 0, 0, 0])]
        {
            let frame = one(|out| hm_texture_from_region(ctx.0, disc, &HmRegion { turn, ..region }, null(), out));
            assert_eq!(ctx.texels(frame, null()), texels);
        }
        let (bad, mut out) = (HmRegion { turn: 3, ..region }, disc);
        assert_eq!(
            (hm_texture_from_region(ctx.0, disc, &bad, null(), &mut out), out.0),
            (HM_ERROR_INVALID_ARGUMENT, 0)
        );
        let sheet = HmSheet { struct_size: 32, frame_width: 3, frame_height: 1, ..Default::default() };
        let sheet = HmSheet { margin_x: 1, spacing_y: 2, ..sheet };
        let frames = many(|frames, count| hm_textures_from_sheet(ctx.0, disc, &sheet, null(), frames, count));
        assert_eq!(frames.iter().map(|&frame| ctx.texels(frame, null())).collect::<Vec<_>>(), [[1, 1, 0]; 2]);

        ctx.block(1, 1, 1.0, 0.0);
        let desc =
            HmViewDesc { struct_size: 32, flags: HM_VIEW_BOXES, area: Rect::new(0, 0, 2, 1), width: 0, height: 2 };
        let mut rgba = [7; 16];
        assert_eq!(hm_context_draw(ctx.0, &desc, null(), rgba.as_mut_ptr(), 16), HM_OK);
        assert_eq!(rgba[8..], [0, 0, 0, 0, 48, 208, 80, 255]);
        assert_eq!(hm_context_draw(ctx.0, &desc, null(), rgba.as_mut_ptr(), 15), HM_ERROR_INVALID_ARGUMENT);
        assert_eq!(rgba[..15], [0; 15]);
        assert_eq!(hm_context_draw_png(ctx.0, &desc, null(), null()), HM_ERROR_INVALID_ARGUMENT);
    }
}

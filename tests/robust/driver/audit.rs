//! The context as a whole: its snapshots, its back end, and whether it holds what the model does.

use std::ptr::null;

use hitmask::ffi::*;
use hitmask::{Snapshot, Sprite, Texture};

use super::Driver;
use super::arguments::{call, copied, init};
use super::model::{Art, Place, World};

const MOST_SNAPSHOTS: usize = 4;

#[track_caller]
fn ok(status: HmStatus) {
    assert_eq!(status, HM_OK);
}

/// After every step, so that a failed call is seen to change nothing.
pub unsafe fn compare(&Driver { ctx, ref world, is_attached, .. }: &Driver) {
    let (mut sprites, mut textures, mut count, mut info) =
        (null::<Sprite>(), null::<Texture>(), 0, init!(HmContextInfo {}));
    ok(hm_context_get_info(ctx, &mut info));
    assert_eq!((info.sprites as usize, info.textures as usize), (world.sprites.len(), world.textures.len()));
    assert_eq!(info.backend, if is_attached { HM_BACKEND_GL_HEADLESS } else { HM_BACKEND_CPU });
    ok(hm_context_get_sprites(ctx, &mut sprites, &mut count));
    assert!(copied(sprites, count).into_iter().eq(world.sprites.iter().map(|actor| actor.handle)));
    ok(hm_context_get_textures(ctx, &mut textures, &mut count));
    assert!(copied(textures, count).into_iter().eq(world.textures.iter().map(|art| art.handle)));
    for actor in &world.sprites {
        let (mut info, mut serial, mut touching) = (init!(HmSpriteInfo {}), 0, 0);
        ok(hm_sprite_get_info(ctx, actor.handle, &mut info));
        ok(hm_sprite_get_serial(ctx, actor.handle, &mut serial));
        ok(hm_sprite_is_touching(ctx, actor.handle, &mut touching));
        assert_eq!(
            (serial, info.texture, info.user_data, info.layers, info.ignores, info.min_pixels, info.enabled == 1),
            (
                actor.serial,
                actor.texture,
                actor.user_data,
                actor.layers,
                actor.ignores,
                actor.min_pixels,
                actor.is_enabled
            )
        );
        match actor.place {
            Place::Pose(pose) => assert_eq!((info.has_pose, info.pose), (1, pose)),
            Place::Matrix(matrix) => assert_eq!((info.has_pose, info.matrix), (0, matrix)),
        }
        assert!(actor.drawn.is_none_or(|bounds| bounds == info.bounds));
        assert_eq!(touching == 1, world.touches.as_flattened().iter().any(|it| it.serial == serial));
    }
    for art in &world.textures {
        let mut info = init!(HmTextureInfo {});
        ok(hm_texture_get_info(ctx, art.handle, &mut info));
        let users = world.sprites.iter().filter(|actor| actor.texture == art.handle).count() as u32;
        assert_eq!(
            ([info.width, info.height], [info.pivot_x, info.pivot_y], info.alpha_threshold, info.sprites, info.is_live),
            (art.size, art.pivot, art.threshold, users, art.is_live().into())
        );
    }
}

pub unsafe fn texels(it: &Driver, art: &Art) -> Vec<bool> {
    let mut alpha = vec![0; art.solid.len()];
    ok(hm_texture_read(it.ctx, art.handle, null(), alpha.as_mut_ptr(), alpha.len()));
    alpha.into_iter().map(|alpha| alpha == 255).collect()
}

pub unsafe fn compare_texels(it: &Driver) {
    for art in it.world.textures.iter().filter(|art| !art.is_live()) {
        assert!(texels(it, art) == *art.solid, "texture {:?} differs", art.handle);
    }
}

pub unsafe fn snapshot(it: &mut Driver) -> Option<()> {
    let choice = it.tape.below(4);
    it.refuse_if(choice < 3 && it.oldest_events().is_some(), HM_ERROR_INVALID_STATE);
    if choice == 0 && it.snapshots.len() < MOST_SNAPSHOTS {
        let out = it.output::<Snapshot>(1);
        call!(it, hm_snapshot_take(out));
        it.issue((*out).0);
        it.snapshots.push(((*out).0, it.world.clone()));
        return Some(());
    }
    let handle = it.handle(&it.snapshots.iter().map(|&(handle, _)| handle).collect::<Vec<_>>());
    if choice == 3 {
        call!(it, hm_snapshot_remove(Snapshot(handle)));
        it.snapshots.retain(|&(held, _)| held != handle);
    } else {
        call!(it, hm_snapshot_restore(Snapshot(handle)));
        let (_, saved) = it.snapshots.iter().find(|&&(held, _)| held == handle).expect("it exists");
        it.world = World { inserted: it.world.inserted, ..saved.clone() };
        compare_texels(it);
    }
    Some(())
}

pub unsafe fn switch_gl(it: &mut Driver) -> Option<()> {
    match it.tape.below(8) {
        0 => {
            it.refuse_if(it.is_bracketed, HM_ERROR_INVALID_STATE);
            call!(it, hm_gl_begin());
            it.is_bracketed = true;
        }
        1 | 2 => {
            it.refuse_if(!it.is_bracketed, HM_ERROR_INVALID_STATE);
            call!(it, hm_gl_end());
            it.is_bracketed = false;
        }
        3 if !it.is_attached || it.tickets.is_empty() => {
            call!(it, hm_gl_abandon());
            (it.is_attached, it.is_bracketed) = (false, false);
        }
        4 => {
            call!(it, hm_gl_detach());
            (it.is_attached, it.is_bracketed) = (false, false);
        }
        _ if it.may_use_gl => {
            it.refuse_if(it.is_attached || it.is_bracketed, HM_ERROR_INVALID_STATE);
            call!(it, hm_gl_attach_headless());
            it.is_attached = true;
        }
        _ => {
            let out = it.filled::<HmGlInfo>();
            call!(it, hm_gl_get_info(out));
            assert_eq!((*out).state, HM_GL_STATE_DETACHED);
        }
    }
    Some(())
}

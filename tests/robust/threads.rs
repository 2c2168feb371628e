//! Calls of the C ABI from several threads.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::thread;

use hitmask::ffi::*;
use hitmask::{Sprite, Texture};

#[derive(Clone, Copy)]
struct Shared(*mut HmContext);

unsafe impl Send for Shared {}

impl Shared {
    fn new() -> Self {
        let mut ctx = null_mut();
        assert_eq!(unsafe { hm_context_create(null(), &mut ctx) }, HM_OK);
        Self(ctx)
    }

    fn get(self) -> *mut HmContext {
        self.0
    }

    fn make_texture(self) -> (HmStatus, Texture) {
        let mut texture = Texture(7);
        (unsafe { hm_texture_from_rect(self.0, 4, 4, null(), &mut texture) }, texture)
    }
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(hm_last_error()) }.to_str().unwrap().into()
}

#[test]
fn a_second_thread_is_refused_while_the_first_is_inside_a_call() {
    type Seen = (Shared, Vec<(HmStatus, Texture, HmStatus, HmStatus)>);

    /// Holds `hm_gl_attach` open while another thread tries this context, and one of its own.
    unsafe extern "C" fn loader(_: *const c_char, user: *mut c_void) -> *const c_void {
        let (shared, seen) = &mut *user.cast::<Seen>();
        let shared = *shared;
        let intruder = thread::spawn(move || {
            let ((status, texture), own) = (shared.make_texture(), Shared::new());
            (status, texture, hm_context_destroy(shared.get()), own.make_texture().0 | hm_context_destroy(own.get()))
        });
        seen.push(intruder.join().unwrap());
        null()
    }

    let (shared, struct_size) = (Shared::new(), size_of::<HmGlDesc>() as u32);
    let mut seen: Seen = (shared, Vec::new());
    let desc = HmGlDesc { struct_size, flags: 0, loader: Some(loader), user: (&raw mut seen).cast() };
    assert_eq!(unsafe { hm_gl_attach(shared.get(), &desc) }, HM_ERROR_GL_DRIVER);
    assert_eq!(seen.1[0], (HM_ERROR_BUSY, Texture(0), HM_ERROR_BUSY, HM_OK));
    assert_eq!([shared.make_texture().0, unsafe { hm_context_destroy(shared.get()) }], [HM_OK; 2]);
}

#[test]
fn racing_calls_each_happen_whole_or_not_at_all() {
    let shared = Shared::new();
    let desc = HmSpriteDesc { struct_size: 48, texture: shared.make_texture().1, ..HmSpriteDesc::default() };
    let insert = move |_: &u32| match unsafe { hm_sprite_insert(shared.get(), &desc, &mut Sprite(0)) } {
        HM_ERROR_BUSY => false,
        status => (assert_eq!(status, HM_OK), true).1,
    };
    let racers = [(); 4].map(|()| thread::spawn(move || (0..20_000).filter(insert).count()));
    let (inserted, mut count) = (racers.map(|racer| racer.join().unwrap()).iter().sum(), 0);
    assert_eq!(unsafe { hm_context_get_sprites(shared.get(), &mut null(), &mut count) }, HM_OK);
    assert_eq!((count, unsafe { hm_context_destroy(shared.get()) }), (inserted, HM_OK));
}

#[test]
fn each_thread_has_its_own_message_which_only_a_failure_replaces() {
    let shared = Shared::new();
    assert_eq!(unsafe { hm_sprite_remove(shared.get(), Sprite(0xABC)) }, HM_ERROR_INVALID_HANDLE);
    let other = thread::spawn(move || {
        let before = last_error();
        unsafe { hm_texture_remove(shared.get(), Texture(0xDEF)) };
        (before, last_error().contains("0xdef"))
    });
    assert_eq!(other.join().unwrap(), (String::new(), true));
    assert_eq!(unsafe { hm_context_destroy(shared.get()) }, HM_OK);
    assert!(last_error().contains("0xabc"));
}

#[test]
fn a_long_message_is_cut_between_characters() {
    let shared = Shared::new();
    for lead in ["", "a", "aa"] {
        let path = std::ffi::CString::new(format!("{lead}{}", "字".repeat(1000))).unwrap();
        assert_ne!(unsafe { hm_texture_from_file(shared.get(), path.as_ptr(), null(), &mut Texture(0)) }, HM_OK);
        assert!((1..1024).contains(&last_error().len()));
    }
    assert_eq!(unsafe { hm_context_destroy(shared.get()) }, HM_OK);
}

//! Finding GL's functions, which Godot does not pass on to extensions.
#![allow(unsafe_code, reason = "it loads the system's GL library")]

use std::ffi::{CStr, c_char, c_void};

use libloading::Library;

/// A library, its function for the current context, and its function for looking up others.
type Api = (&'static str, &'static CStr, Option<&'static CStr>);

const APIS: &[Api] = if cfg!(windows) {
    &[("opengl32.dll", c"wglGetCurrentContext", Some(c"wglGetProcAddress"))]
} else if cfg!(target_os = "macos") {
    &[("/System/Library/Frameworks/OpenGL.framework/OpenGL", c"CGLGetCurrentContext", None)]
} else {
    &[
        ("libGL.so.1", c"glXGetCurrentContext", Some(c"glXGetProcAddressARB")),
        ("libEGL.so.1", c"eglGetCurrentContext", Some(c"eglGetProcAddress")),
    ]
};

type CurrentContext = unsafe extern "system" fn() -> *const c_void;
type LookUp = unsafe extern "system" fn(*const c_char) -> *const c_void;

pub struct GlLibrary {
    library: Library,
    look_up: Option<LookUp>,
}

impl GlLibrary {
    /// The one through which a context is current on this thread.
    pub fn with_current_context() -> Option<Self> {
        APIS.iter().find_map(|&(path, current, look_up)| {
            // SAFETY: these are the system's GL libraries, and the types are those of their specifications.
            unsafe {
                let library = Library::new(path).ok()?;
                let context = library.get::<CurrentContext>(current.to_bytes_with_nul()).ok()?();
                let look_up = look_up.and_then(|name| library.get(name.to_bytes_with_nul()).ok().map(|found| *found));
                (!context.is_null()).then_some(Self { library, look_up })
            }
        })
    }

    /// Null if there is no such function.
    pub fn find(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in a nul, and the address is only passed on.
        unsafe {
            // WGL looks up only what is newer than OpenGL 1.1, and exports the rest.
            let exported = self.library.get::<*const c_void>(name.to_bytes_with_nul()).ok().map(|found| *found);
            exported.or_else(|| self.look_up.map(|look_up| look_up(name.as_ptr()))).unwrap_or_default()
        }
    }
}

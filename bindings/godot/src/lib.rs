//! hitmask as a Godot 4 extension.
//!
//! `classes` are what scripts see, `space` keeps the library in step with the scene, and `drawn` works out what Godot
//! draws for a node. The doc comments in `classes` are also the editor's class help.

mod classes;
mod drawn;
mod export;
mod problem;
mod settings;
mod space;
mod watch;

#[allow(unsafe_code, reason = "the entry point that Godot calls")]
mod entry {
    use godot::prelude::*;

    struct Extension;

    // SAFETY: the engine is the only caller, and one thread at a time uses a node, as Godot itself requires.
    #[gdextension(entry_symbol = hitmask_godot_init)]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::settings::declare();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::space::shut_down();
            }
        }
    }
}

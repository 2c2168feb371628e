//! Tells whoever exports for the web that the addon cannot run there. Godot only warns that a library is missing, and
//! the exported game then fails at each script that names one of our classes.

use godot::classes::{EditorPlugin, IEditorExportPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::problem::Problem;

/// The editor makes one as it loads the extension.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct HitmaskEditorPlugin {
    export: Option<Gd<HitmaskExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for HitmaskEditorPlugin {
    fn enter_tree(&mut self) {
        let export = HitmaskExportPlugin::new_gd();
        self.base_mut().add_export_plugin(&export);
        self.export = Some(export);
    }

    fn exit_tree(&mut self) {
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct HitmaskExportPlugin;

#[godot_api]
impl IEditorExportPlugin for HitmaskExportPlugin {
    fn get_name(&self) -> GString {
        "Hitmask".into()
    }

    fn export_file(&mut self, path: GString, _: GString, features: PackedStringArray) {
        if features.contains("web") && path.ends_with("/hitmask.gdextension") {
            let cause = "the addon has no web build, because godot-rust needs a nightly compiler for one, so scripts \
                         and scenes that use it will not load; if this export needs none, exclude the addon's folder \
                         in the preset's Resources tab";
            Problem(cause.into()).log("exporting for the web");
        }
    }

    // godot-rust requires these, and Godot calls them only for a plugin that customises.

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

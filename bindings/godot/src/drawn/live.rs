//! Masks that are whatever a viewport last rendered.

use godot::classes::{Engine, RenderingServer, Viewport, ViewportTexture};
use godot::prelude::*;
use hitmask::Backend;

use super::masks::Plain;
use super::{Mask, Masks, Picture};
use crate::problem::{Problem, Result, ensure};
use crate::settings::BACKEND;

impl Masks {
    pub(super) fn live(&mut self, picture: &Picture, threshold: u8) -> Result<Mask> {
        ensure!(
            self.context.info().backend != Backend::Cpu,
            "it shows a ViewportTexture, which only OpenGL can test; use the Compatibility renderer and set {BACKEND} \
             to OpenGL, or show an ImageTexture made from the viewport's get_image()"
        );
        let lost = || Problem("the viewport of its ViewportTexture is not in the tree; add it".into());
        let viewport =
            picture.texture.clone().try_cast().ok().and_then(|texture| self.viewport(&texture)).ok_or_else(lost)?;
        let (region, whole) = (picture.region, picture.whole());
        ensure!(whole.encloses(region), "the region is {region}; it must lie in the viewport, which is {whole}");
        // The texture's own RID is a proxy with no GL name. The viewport's gets a new one with each new size.
        let server = RenderingServer::singleton();
        let name = server.texture_get_native_handle(server.viewport_get_texture(viewport.get_viewport_rid())) as u32;
        self.plain(Plain::Live { name, region, threshold })
    }

    /// A texture made in the editor has the path of its viewport. One from `get_texture()` has to be searched for.
    fn viewport(&mut self, texture: &Gd<ViewportTexture>) -> Option<Gd<Viewport>> {
        if let Some(scene) = texture.get_local_scene() {
            return scene.try_get_node_as(&texture.get_viewport_path_in_scene());
        }
        self.viewports.retain(|viewport| viewport.is_instance_valid());
        let is_owner = |viewport: &Gd<Viewport>| viewport.get_texture().as_ref() == Some(texture);
        if !self.viewports.iter().any(is_owner) {
            let root = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?.get_root()?;
            let all = root.find_children_ex("*").type_("Viewport").owned(false).done();
            self.viewports.extend(all.iter_shared().filter_map(|node| node.try_cast().ok()).find(is_owner));
        }
        self.viewports.iter().find(|viewport| is_owner(viewport)).cloned()
    }
}

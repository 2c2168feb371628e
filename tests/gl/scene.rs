//! Scenes with known answers, and a host's way of drawing.

use std::sync::Arc;

use glow::HasContext;
use hitmask::{Context, DrawInfo, Error, ErrorKind, GlTexture, Rect, TextureDesc};

use crate::common::{Art, all_pairs, counting, crowd};
use crate::host::{Host, loader};

pub type Listed = Vec<(u64, u64, u64)>;

/// Fills a context with a small crowd, and returns what the CPU finds in it.
pub fn small_crowd(context: &mut Context) -> Listed {
    let mut judge = Context::default();
    crowd(&mut judge, 7, 24, 150);
    crowd(context, 7, 24, 150);
    let pairs = all_pairs(&mut judge, counting());
    assert!(pairs.len() > 10);
    pairs
}

pub fn ask(context: &mut Context) -> Result<Listed, Error> {
    let mut pairs = Vec::new();
    context.collide_all(&counting(), &mut pairs).map(|()| crate::common::listed(&pairs))
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{error:?}");
}

/// The art as a GL texture of the host's, and the options that give it the art's pivot.
pub fn upload(host: &Host, art: &Art) -> (GlTexture, TextureDesc) {
    let rgba: Vec<_> = art.alpha.iter().map(|&alpha| [9, 99, 199, alpha]).collect();
    let name = host.upload(None, art.width, art.height, &rgba);
    (
        GlTexture::new(name, Rect::new(0, 0, art.width, art.height)),
        TextureDesc::default().pivot(art.pivot[0], art.pivot[1]),
    )
}

/// Draws rectangles of the world, as an engine would draw its meshes.
#[derive(Clone)]
pub struct Painter {
    pub gl: Arc<glow::Context>,
    program: glow::Program,
    vertex_array: glow::VertexArray,
}

impl Painter {
    pub fn new(host: &Host) -> Self {
        let vertex = "uniform mat4 matrix; uniform vec4 rect;
            void main() {
                gl_Position = matrix * vec4(rect.xy + rect.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1), 7, 1);
            }";
        let fragment = "uniform float alpha; out vec4 color; void main() { color = vec4(0, 0, 0, alpha); }";
        let (gl, vertex_array) =
            unsafe { (glow::Context::from_loader_function_cstr(loader), host.create_vertex_array()) };
        // A name becomes an object when it is first bound.
        [vertex_array.clone().ok(), None].into_iter().for_each(|bound| unsafe { host.bind_vertex_array(bound) });
        Self { gl: Arc::new(gl), program: host.program(vertex, fragment, &[]), vertex_array: vertex_array.unwrap() }
    }

    pub fn fill(&self, info: &DrawInfo, rect: Rect, alpha: f32) {
        let (gl, Rect { x, y, width, height }) = (&self.gl, rect);
        unsafe {
            let at = |name| gl.get_uniform_location(self.program, name);
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.uniform_matrix_4_f32_slice(at("matrix").as_ref(), false, &info.world_to_clip);
            gl.uniform_4_f32(at("rect").as_ref(), x as f32, y as f32, width as f32, height as f32);
            gl.uniform_1_f32(at("alpha").as_ref(), alpha);
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    /// A callback that draws one solid rectangle.
    pub fn of(&self, rect: Rect) -> impl Fn(&DrawInfo) + Send + Sync + 'static {
        let painter = self.clone();
        move |info| painter.fill(info, rect, 1.0)
    }
}

//! Making a context, and asking about it as a whole.

use std::ffi::CStr;

use crate::backend::{Backend, Runner};
use crate::cpu::{Cpu, Kernel};
use crate::error::Result;
use crate::handle::{Kind, Origin, Slots};
use crate::limits;
use crate::plan::{Planner, Stats, Submission};
use crate::query::{EventQueue, Placed};
use crate::texture::Stencil;
use crate::world::World;

/// The options of a context. Zero and false are the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextDesc {
    /// The side of the grid's cells in pixels, rounded up to a power of two. 0 chooses it from the sprites.
    pub cell_size: u32,
    /// Threads that test pixels on the CPU, the caller's among them. 0 and 1 start none.
    pub threads: u32,
    /// A query with more box overlaps than this is refused. 0 is 2^24.
    pub max_candidates: u32,
    /// One sprite's interest in the other is enough for a pair, as in Godot.
    pub one_sided: bool,
    /// Use the portable kernel even where there is a faster one. The answers are the same.
    pub portable: bool,
    /// Never issue a handle twice, so that those which a restore makes void stay errors. A replay then gives others.
    pub unique_handles: bool,
}

impl ContextDesc {
    /// Sets the side of a cell.
    pub fn cell_size(self, cell_size: u32) -> Self {
        Self { cell_size, ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads, ..self }
    }

    /// Sets the limit on box overlaps.
    pub fn max_candidates(self, max_candidates: u32) -> Self {
        Self { max_candidates, ..self }
    }

    /// Sets whether one sprite's interest is enough.
    pub fn one_sided(self, one_sided: bool) -> Self {
        Self { one_sided, ..self }
    }

    /// Sets whether to use the portable kernel.
    pub fn portable(self, portable: bool) -> Self {
        Self { portable, ..self }
    }

    /// Sets whether handles stay unique across restores.
    pub fn unique_handles(self, unique_handles: bool) -> Self {
        Self { unique_handles, ..self }
    }
}

/// A context as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextInfo {
    /// Sprites in it, disabled ones too.
    pub sprites: u32,
    /// Textures in it.
    pub textures: u32,
    /// The side of the finest cells in the last query, in pixels.
    pub cell_size: u32,
    /// What its next query for pairs will run on.
    pub backend: Backend,
    /// The CPU's instruction set: "portable", "avx2" or "neon".
    pub kernel: &'static CStr,
}

/// A world of textures and sprites. Contexts share nothing.
///
/// A call that fails leaves the sprites and textures as they were.
pub struct Context {
    pub(crate) world: World,
    pub(crate) runner: Runner,
    pub(crate) planner: Planner,
    pub(crate) submissions: Slots<Submission>,
    pub(crate) stats: Stats,
    pub(crate) events: EventQueue,
    pub(super) snapshots: Slots<World>,
    pub(super) stencil: Stencil,
    /// Room for the sprites around a ray's end or a moving sprite.
    pub(crate) nearby: Vec<Placed>,
}

impl Context {
    /// An empty context that tests pixels on the CPU.
    #[cold]
    pub fn new(desc: &ContextDesc) -> Result<Self> {
        let (origin, kernel) = (Origin::new(), if desc.portable { Kernel::Portable } else { Kernel::fastest() });
        let max_candidates = if desc.max_candidates == 0 { limits::CANDIDATES } else { desc.max_candidates };
        let mut world = World::new(origin, desc.cell_size, desc.one_sided);
        if desc.unique_handles {
            world.sprites.keep_handles_unique();
            world.textures.keep_handles_unique();
        }
        Ok(Self {
            world,
            runner: Runner::new(Cpu::new(kernel, desc.threads)?),
            planner: Planner::new(max_candidates),
            submissions: Slots::new(Kind::Ticket, origin),
            stats: Stats::default(),
            events: EventQueue::default(),
            snapshots: Slots::new(Kind::Snapshot, origin),
            stencil: Stencil::default(),
            nearby: Vec::new(),
        })
    }

    /// What it holds and what it runs on.
    pub fn info(&self) -> ContextInfo {
        ContextInfo {
            sprites: self.world.sprites.len() as u32,
            textures: self.world.own_textures() as u32,
            cell_size: self.world.grid.cell_size(),
            backend: self.runner.backend(),
            kernel: self.runner.cpu.kernel.name(),
        }
    }

    /// The work done by the last query for pairs that ran or was collected.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new(&ContextDesc::default()).expect("the default options start no thread")
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Context").field(&self.info()).finish()
    }
}

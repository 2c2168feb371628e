//! Making a context, and asking about it as a whole.

use crate::backend::{Cpu, Runner};
use crate::base::{BitSet, Origin, Result};
use crate::mask::Selection;
use crate::narrow::Kernel;
use crate::pairs::{Events, PairFinder, Stats, Tickets};
use crate::query::{ContextInfo, Scratch, SlideScratch, info};
use crate::scene::saving::Checksum;
use crate::scene::{Scene, Snapshots};

/// The options of a context. Zero and false are the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextDesc {
    /// The side of the grid's cells in pixels, rounded up to a power of two. 0 chooses it from the sprites.
    pub cell_size: u32,
    /// Threads that place sprites and find pairs on the CPU, the caller's among them. 0 and 1 start none.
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

/// All that asking questions of a scene changes. A context has one, and so has each of its readers.
pub(crate) struct Workspace {
    pub scratch: Scratch,
    pub pairs: PairFinder,
}

impl Workspace {
    /// One that tests pixels on the calling thread.
    pub fn for_reader(scene: &Scene) -> Self {
        Self::new(Cpu::single(scene.kernel))
    }

    fn new(cpu: Cpu) -> Self {
        Self { scratch: Scratch::default(), pairs: PairFinder::new(Runner::new(cpu)) }
    }
}

/// A world of textures and sprites. Contexts share nothing.
///
/// A call that fails leaves the sprites and textures as they were. To ask questions through `&Context`, from any
/// number of threads, make a [reader](Self::reader).
pub struct Context {
    pub(crate) scene: Scene,
    pub(crate) work: Workspace,
    pub(super) tickets: Tickets,
    pub(super) events: Events,
    pub(super) snapshots: Snapshots,
    pub(super) checksum: Checksum,
    pub(super) selection: Selection,
    /// Room to find a sprite that is given twice. It is empty between calls.
    pub(super) given: BitSet,
    pub(super) slide: SlideScratch,
    desc: ContextDesc,
}

impl Context {
    /// An empty context that tests pixels on the CPU.
    #[cold]
    pub fn new(desc: &ContextDesc) -> Result<Self> {
        let (origin, kernel) = (Origin::new(), if desc.portable { Kernel::Portable } else { Kernel::fastest() });
        let mut scene = Scene::new(origin, desc.cell_size, desc.one_sided, kernel);
        if desc.max_candidates != 0 {
            scene.max_candidates = desc.max_candidates;
        }
        scene.has_unique_handles = desc.unique_handles;
        Self::around(scene, desc)
    }

    /// A context with the same options, sprites, textures and history of events, under the same handles. It tests
    /// pixels on the CPU, and has no snapshots and no tickets. The two share their masks until either edits one.
    ///
    /// [`Clone`] does the same, and panics where this fails.
    pub fn try_clone(&self) -> Result<Self> {
        Self::around(self.scene.try_clone(self.desc.cell_size)?, &self.desc)
    }

    fn around(scene: Scene, desc: &ContextDesc) -> Result<Self> {
        // Of its own, so that a copy refuses the original's snapshots and tickets.
        let (origin, kernel) = (Origin::new(), scene.kernel);
        Ok(Self {
            scene,
            work: Workspace::new(Cpu::new(kernel, desc.threads)?),
            tickets: Tickets::new(origin),
            events: Events::default(),
            snapshots: Snapshots::new(origin),
            checksum: Checksum::default(),
            selection: Selection::default(),
            given: BitSet::default(),
            slide: SlideScratch::default(),
            desc: *desc,
        })
    }

    /// What it holds and what it runs on.
    pub fn info(&self) -> ContextInfo {
        info::context_info(&self.scene, self.work.pairs.runner.backend())
    }

    /// The work done by the last query for pairs that ran or was collected.
    pub fn stats(&self) -> Stats {
        self.work.pairs.stats
    }

    /// Panics if the context has broken one of its own invariants. It is slow, and is for the library's tests.
    #[doc(hidden)]
    pub fn validate(&self) {
        self.scene.validate();
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new(&ContextDesc::default()).expect("the default options start no thread")
    }
}

impl Clone for Context {
    fn clone(&self) -> Self {
        self.try_clone().expect("there are memory and threads for a copy")
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Context").field(&self.info()).finish()
    }
}

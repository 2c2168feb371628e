//! The host's GL context on the host's render thread, where all GL work happens inside an event.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use super::mailbox::{Mailbox, Order};
use super::receipt::lock;
use super::worker::Worker;
use crate::cpu::Kernel;
use crate::error::Error;
use crate::gl::{Device, GlInfo, GlState, Loader, check_outside_callback, inside_callback};
use crate::panic;

pub(crate) type SentLoader = Loader<Box<dyn FnMut(&CStr) -> *const c_void + Send>>;

/// By token. A token is never used twice, so an event that comes late finds nothing.
static DESKS: Mutex<BTreeMap<usize, Weak<Desk>>> = Mutex::new(BTreeMap::new());

/// What an event on the render thread does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlEvent {
    /// Starts the submitted queries, and takes the results that GL has ready, without waiting.
    Run,
    /// The same, but waits for every result.
    Finish,
}

/// Names one attachment to the render thread. It is a number, so it is harmless once that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlToken(pub(crate) usize);

impl GlToken {
    /// Does whatever GL work is waiting: attaching, queries and detaching. Call it on the render thread.
    pub fn run(self, event: GlEvent) {
        let desk = lock(&DESKS).get(&self.0).and_then(Weak::upgrade);
        if let (Some(desk), Ok(())) = (desk, check_outside_callback()) {
            inside_callback(|| desk.serve(event));
        }
    }
}

enum Stage {
    Waiting(SentLoader, Kernel),
    Working(Box<Worker>),
    Failed(Error),
    Gone,
}

/// What the two threads share.
struct Desk {
    mailbox: Mailbox,
    /// Locked for the whole of an event.
    stage: Mutex<Stage>,
}

/// The game thread's end. Dropping it abandons the device.
pub(super) struct RenderThread {
    pub token: GlToken,
    desk: Arc<Desk>,
}

impl RenderThread {
    #[cold]
    pub fn new(loader: SentLoader, kernel: Kernel) -> Self {
        static TOKENS: AtomicUsize = AtomicUsize::new(1);
        let token = GlToken(TOKENS.fetch_add(1, Ordering::Relaxed));
        let desk = Arc::new(Desk { mailbox: Mailbox::new(), stage: Mutex::new(Stage::Waiting(loader, kernel)) });
        lock(&DESKS).insert(token.0, Arc::downgrade(&desk));
        Self { token, desk }
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.desk.mailbox
    }

    /// Asks the next event to finish the jobs and delete the objects. `None` if the device never had any.
    #[cold]
    pub fn close(self) -> Option<Self> {
        self.mailbox().close();
        let has_failed = self.desk.stage.try_lock().is_ok_and(|stage| matches!(*stage, Stage::Failed(_)));
        (!has_failed).then_some(self)
    }
}

impl Drop for RenderThread {
    /// Waits for an event that is running, so that the host may free its callbacks' data next.
    fn drop(&mut self) {
        let mut desks = lock(&DESKS);
        desks.remove(&self.token.0);
        if desks.is_empty() {
            // An emptied map keeps a node, which would be lost if the library were unloaded.
            *desks = BTreeMap::new();
        }
        drop(desks);
        *lock(&self.desk.stage) = Stage::Gone;
        self.mailbox().waiting().for_each(drop);
    }
}

impl Desk {
    fn serve(&self, event: GlEvent) {
        let mut stage = lock(&self.stage);
        // Read first: every order of a closed mailbox is then among those waiting.
        let is_closed = self.mailbox.is_closed();
        *stage = match std::mem::replace(&mut *stage, Stage::Gone) {
            Stage::Waiting(loader, kernel) => match panic::catch(|| Device::attach(loader, kernel)) {
                Ok(device) => Stage::Working(Box::new(Worker::new(device))),
                Err(error) => Stage::Failed(error),
            },
            other => other,
        };
        let is_over = match &mut *stage {
            Stage::Working(worker) => self.work(worker, event, is_closed),
            Stage::Failed(error) => {
                let mut info = GlInfo::default();
                info.fail(error.clone());
                self.mailbox.report(&info);
                self.mailbox.waiting().for_each(|order| order.promise.keep(Err(error.clone())));
                is_closed
            }
            Stage::Waiting(..) | Stage::Gone => false,
        };
        if is_over {
            *stage = Stage::Gone;
            self.mailbox.report(&GlInfo::of(GlState::Detached));
        }
    }

    /// Returns whether the worker is closed. If the context is not current, the jobs in flight wait for another event.
    fn work(&self, worker: &mut Worker, event: GlEvent, is_closed: bool) -> bool {
        for Order { job, promise, .. } in self.mailbox.waiting() {
            match panic::catch(|| worker.start(&job)) {
                Ok(started) => worker.follow(started, promise),
                Err(error) => promise.keep(Err(error)),
            }
        }
        let gathered =
            panic::catch(|| if is_closed { worker.close() } else { worker.gather(event == GlEvent::Finish, || false) });
        self.mailbox.report(worker.device.info());
        is_closed && gathered.is_ok()
    }
}

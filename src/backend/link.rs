//! Attaching GL to a runner, and letting go of it.

use std::ffi::{CStr, c_void};

use super::headless::Headless;
use super::render_thread::{GlToken, RenderThread, SentLoader};
use super::runner::{Link, Runner};
use super::worker::Worker;
use crate::error::{Result, ensure, error};
use crate::gl::{Device, GlInfo, GlState, Loader};

impl Runner {
    #[cold]
    pub fn attach<F: FnMut(&CStr) -> *const c_void>(&mut self, loader: Loader<F>) -> Result<()> {
        self.check_detached()?;
        self.link = Some(Link::Host(Box::new(Worker::new(Device::attach(loader, self.cpu.kernel)?))));
        Ok(())
    }

    #[cold]
    pub fn attach_headless(&mut self) -> Result<()> {
        self.check_detached()?;
        self.link = Some(Link::Headless(Headless::new(self.cpu.kernel)?));
        Ok(())
    }

    #[cold]
    pub fn attach_render_thread(&mut self, loader: SentLoader) -> Result<GlToken> {
        self.check_detached()?;
        let thread = RenderThread::new(loader, self.cpu.kernel);
        let token = thread.token;
        self.link = Some(Link::RenderThread(thread));
        Ok(token)
    }

    /// Finishes the jobs in flight and deletes the GL objects, or leaves both to the render thread's next event.
    #[cold]
    pub fn detach(&mut self) -> Result<()> {
        self.leaving.retain(|thread| thread.mailbox().info().state != GlState::Detached);
        self.leaving.try_reserve(1)?;
        if let Some(Link::Host(worker)) = &mut self.link {
            worker.close()?;
        }
        match self.link.take() {
            Some(Link::Headless(headless)) => headless.mailbox.close(),
            Some(Link::RenderThread(thread)) => self.leaving.extend(thread.close()),
            Some(Link::Host(_)) | None => {}
        }
        self.is_bracketed = false;
        Ok(())
    }

    /// Fails the jobs in flight, and forgets the GL objects.
    #[cold]
    pub fn abandon(&mut self) {
        (self.link, self.is_bracketed) = (None, false);
        self.leaving.clear();
    }

    pub fn begin(&mut self) -> Result<()> {
        ensure!(!self.is_bracketed, InvalidState, "a GL bracket has begun already; end it first");
        if let Some(Link::Host(worker)) = &mut self.link {
            worker.device.begin()?;
        }
        self.is_bracketed = true;
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        ensure!(self.is_bracketed, InvalidState, "no GL bracket has begun; begin one first");
        if let Some(Link::Host(worker)) = &mut self.link {
            worker.device.end()?;
        }
        self.is_bracketed = false;
        Ok(())
    }

    #[cold]
    pub fn gl_info(&self) -> GlInfo {
        match &self.link {
            Some(Link::Host(worker)) => worker.device.info().clone(),
            Some(Link::Headless(headless)) => headless.mailbox.info(),
            Some(Link::RenderThread(thread)) => thread.mailbox().info(),
            None if self.leaving.iter().all(|thread| thread.mailbox().info().state == GlState::Detached) => {
                GlInfo::default()
            }
            None => GlInfo::of(GlState::Detaching),
        }
    }

    /// The device on the host's context, for a capture.
    pub fn host_device(&mut self) -> Result<&mut Device> {
        match &mut self.link {
            Some(Link::Host(worker)) => Ok(&mut worker.device),
            Some(Link::RenderThread(_)) => Err(error!(
                InvalidState,
                "a capture would wait for GL, which runs on the render thread; use a live texture, or pixels in memory"
            )),
            _ => Err(error!(NeedsGl, "a capture reads the host's GL context; attach that first")),
        }
    }

    fn check_detached(&self) -> Result<()> {
        ensure!(self.link.is_none(), InvalidState, "a GL context is attached already; detach or abandon it first");
        ensure!(!self.is_bracketed, InvalidState, "a GL bracket has begun; end it first");
        Ok(())
    }
}

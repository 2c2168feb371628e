//! Attaching GL to a runner, and letting go of it.

use std::ffi::{CStr, c_void};

use super::headless::Headless;
use super::host::HostDevice;
use super::render_thread::{GlToken, RenderThread, SentLoader};
use super::runner::{Gl, Runner};
use crate::backend::gl::{Device, GlInfo, GlState, Loader, check_platform};
use crate::base::{Result, ensure, error};

impl Runner {
    #[cold]
    pub fn attach<F: FnMut(&CStr) -> *const c_void>(&mut self, loader: Loader<F>) -> Result<()> {
        self.check_attachable()?;
        self.gl = Some(Gl::Host(Box::new(HostDevice::new(Device::attach(loader, self.cpu.kernel)?))));
        Ok(())
    }

    #[cold]
    pub fn attach_headless(&mut self) -> Result<()> {
        self.check_attachable()?;
        self.gl = Some(Gl::Headless(Headless::new(self.cpu.kernel)?));
        Ok(())
    }

    #[cold]
    pub fn attach_render_thread(&mut self, loader: SentLoader) -> Result<GlToken> {
        self.check_attachable()?;
        let thread = RenderThread::new(loader, self.cpu.kernel);
        let token = thread.token;
        self.gl = Some(Gl::RenderThread(thread));
        Ok(token)
    }

    /// Finishes the jobs in flight and deletes the GL objects, or leaves both to the render thread's next event.
    #[cold]
    pub fn detach(&mut self) -> Result<()> {
        self.detaching.retain(|thread| !thread.is_detached());
        self.detaching.try_reserve(1)?;
        if let Some(Gl::Host(host)) = &mut self.gl {
            host.close()?;
        }
        match self.gl.take() {
            Some(Gl::Headless(headless)) => headless.queue.close(),
            Some(Gl::RenderThread(thread)) => self.detaching.extend(thread.close()),
            Some(Gl::Host(_)) | None => {}
        }
        self.is_bracketed = false;
        Ok(())
    }

    /// Fails the jobs in flight, and forgets the GL objects.
    #[cold]
    pub fn abandon(&mut self) {
        (self.gl, self.is_bracketed) = (None, false);
        self.detaching.clear();
    }

    pub fn begin(&mut self) -> Result<()> {
        ensure!(!self.is_bracketed, InvalidState, "a GL bracket has begun already; end it first");
        if let Some(Gl::Host(host)) = &mut self.gl {
            host.device.begin()?;
        }
        self.is_bracketed = true;
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        ensure!(self.is_bracketed, InvalidState, "no GL bracket has begun; begin one first");
        if let Some(Gl::Host(host)) = &mut self.gl {
            host.device.end()?;
        }
        self.is_bracketed = false;
        Ok(())
    }

    #[cold]
    pub fn gl_info(&self) -> GlInfo {
        match &self.gl {
            Some(Gl::Host(host)) => host.device.info().clone(),
            Some(Gl::Headless(headless)) => headless.queue.info(),
            Some(Gl::RenderThread(thread)) => thread.queue().info(),
            None if self.detaching.iter().all(RenderThread::is_detached) => GlInfo::default(),
            None => GlInfo::of(GlState::Detaching),
        }
    }

    /// The device on the host's context, for a capture.
    pub fn host_device(&mut self) -> Result<&mut Device> {
        match &mut self.gl {
            Some(Gl::Host(host)) => Ok(&mut host.device),
            Some(Gl::RenderThread(_)) => Err(error!(
                InvalidState,
                "a capture would wait for GL, which runs on the render thread; use a live texture, or pixels in memory"
            )),
            _ => Err(error!(NeedsGl, "a capture reads the host's GL context; attach that first")),
        }
    }

    #[inline]
    fn check_attachable(&self) -> Result<()> {
        check_platform()?;
        ensure!(self.gl.is_none(), InvalidState, "a GL context is attached already; detach or abandon it first");
        ensure!(!self.is_bracketed, InvalidState, "a GL bracket has begun; end it first");
        Ok(())
    }
}

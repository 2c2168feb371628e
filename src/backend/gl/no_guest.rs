//! Stands in for the device where there is no GL to load. None can be made.

use std::convert::Infallible;

use super::info::GlInfo;
use super::loader::Loader;
use crate::backend::job::{Job, Outcome};
use crate::base::{Bounds, Result};
use crate::mask::{GpuPicture, Mask};
use crate::narrow::Kernel;

pub(crate) struct Device(Infallible);

pub(crate) struct Pending;

impl Device {
    pub fn attach<F>(_: Loader<F>, _: Kernel) -> Result<Self> {
        unreachable!("the platform is checked first")
    }

    pub fn info(&self) -> &GlInfo {
        match self.0 {}
    }

    pub fn run(&mut self, _: &Job, _: &mut Outcome) -> Result<()> {
        match self.0 {}
    }

    pub fn start(&mut self, _: &Job, _: &mut Outcome) -> Result<Pending> {
        match self.0 {}
    }

    pub fn is_ready(&mut self, _: &Pending) -> Result<bool> {
        match self.0 {}
    }

    pub fn finish(&mut self, _: &mut Pending, _: &mut Outcome) -> Result<Result<()>> {
        match self.0 {}
    }

    pub fn capture(&mut self, _: &GpuPicture, _: Bounds) -> Result<Mask> {
        match self.0 {}
    }

    pub fn begin(&mut self) -> Result<()> {
        match self.0 {}
    }

    pub fn end(&mut self) -> Result<()> {
        match self.0 {}
    }

    pub fn delete(&mut self) -> Result<()> {
        match self.0 {}
    }
}

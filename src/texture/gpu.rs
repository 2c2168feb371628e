//! Pictures that exist only on the host's GL context.

/// A picture that is read when a query runs.
pub(crate) struct GpuPicture {
    pub width: u32,
    pub height: u32,
}

//! Where the GL back end cannot run at all.

use crate::base::{Result, ensure};

/// Goes before every way to attach.
#[inline]
pub(crate) fn check_platform() -> Result<()> {
    ensure!(
        !cfg!(target_arch = "wasm32"),
        Unsupported,
        "a WebAssembly build has no GL back end, as WebGL 2 cannot wait for a query or map a buffer; stay on the CPU"
    );
    Ok(())
}

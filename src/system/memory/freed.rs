//! Makes the system's allocator give freed memory back, once a job is large beside its budget.
//!
//! glibc learns the size of the blocks that a program frees, and then keeps such blocks for reuse,
//! in a pool for each thread. That is quick, but the account cannot see those pools, and together
//! they can hold more than the whole budget.

/// From now on, large blocks go back to the system when they are freed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "std has no way to tune the system's allocator")]
pub fn stop_keeping() {
    use std::ffi::c_int;
    use std::sync::Once;

    // SAFETY: these are glibc's own signatures. Both functions accept any numbers, take the
    // allocator's locks themselves, and leave every block that is in use as it is.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        safe fn malloc_trim(kept_bytes: usize) -> c_int;
    }
    const M_TRIM_THRESHOLD: c_int = -1;
    const M_MMAP_THRESHOLD: c_int = -3;
    /// This is what both thresholds start at. Setting them stops glibc from raising them.
    const LARGE_BYTES: c_int = 128 << 10;

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        mallopt(M_TRIM_THRESHOLD, LARGE_BYTES);
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
        malloc_trim(0);
    });
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn stop_keeping() {}

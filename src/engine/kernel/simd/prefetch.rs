//! Asks for memory ahead of its use.

/// Starts to bring the line at this address into the cache. Unlike a load it holds nothing up,
/// which makes HashLife a third quicker. Other CPUs have no such call in stable Rust.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch(address: *const u8) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

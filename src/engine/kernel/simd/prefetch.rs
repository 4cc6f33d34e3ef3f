//! Asks for memory ahead of its use.

/// Starts to bring the line at this address into the cache. Unlike a load it holds nothing up,
/// which makes HashLife a third quicker. On other CPUs it does nothing.
#[inline(always)]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
pub fn prefetch(address: *const u8) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    // SAFETY: every 64-bit Arm CPU has this hint, which neither reads nor faults either.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address.addr(), options(nomem, nostack, preserves_flags));
    }
}

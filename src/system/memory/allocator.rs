//! The global allocator: the system's, with a count of the bytes in use and a ceiling on them.
//!
//! Each thread adds up its own small changes and posts them to the shared total now and then, so
//! that threads do not fight over one counter. The total is thus right to within `BATCH` a thread.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::TryReserveError;
use std::ptr;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use super::freed;
use crate::system::shutdown;

const BATCH: i64 = 32 << 10;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

static IN_USE: AtomicI64 = AtomicI64::new(0);
static CEILING: AtomicU64 = AtomicU64::new(u64::MAX);

thread_local! {
    static UNPOSTED: Unposted = const { Unposted(Cell::new(0)) };
    /// While this is set, the caller can handle a failed allocation, and allocations fail past this
    /// total.
    static FALLIBLE_LIMIT: Cell<Option<u64>> = const { Cell::new(None) };
    static LAST_REFUSAL: Cell<Refusal> = const { Cell::new(Refusal { bytes: 0, is_from_system: false }) };
}

#[derive(Clone, Copy)]
pub struct Refusal {
    pub bytes: u64,
    /// The account had room, and the system had none.
    pub is_from_system: bool,
}

pub fn set_ceiling(bytes: u64) {
    CEILING.store(bytes, Relaxed);
}

pub fn ceiling() -> u64 {
    CEILING.load(Relaxed)
}

pub fn in_use() -> u64 {
    IN_USE.load(Relaxed).try_into().unwrap_or(0)
}

/// Lets the allocations in `allocate` fail, which they do if they would bring the total past `limit`.
#[inline]
pub fn fallibly(
    limit: u64,
    allocate: impl FnOnce() -> Result<(), TryReserveError>,
) -> Result<(), Refusal> {
    FALLIBLE_LIMIT.set(Some(limit));
    let outcome = allocate();
    FALLIBLE_LIMIT.set(None);
    outcome.map_err(|_| LAST_REFUSAL.get())
}

/// A thread's changes since it last posted them. They are posted when it ends.
struct Unposted(Cell<i64>);

impl Drop for Unposted {
    fn drop(&mut self) {
        IN_USE.fetch_add(self.0.get(), Relaxed);
    }
}

/// Counts a change, and says whether it was posted to the total.
#[inline]
fn count(change: i64) -> bool {
    let due = UNPOSTED.try_with(|Unposted(sum)| {
        sum.set(sum.get() + change);
        if sum.get().abs() < BATCH { 0 } else { sum.take() }
    });
    let due = due.unwrap_or(change);
    if due != 0 {
        IN_USE.fetch_add(due, Relaxed);
    }
    due != 0
}

/// What a block really takes, with the header and the rounding that the system's allocator adds.
#[inline]
fn footprint(size: usize) -> i64 {
    (size.clamp(24, 1 << 62) + 8).next_multiple_of(16) as i64
}

/// Runs `allocate` if the account has room for `change` more bytes.
#[inline]
fn charge(change: i64, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if count(change) && change > 0 {
        if in_use() > FALLIBLE_LIMIT.get().unwrap_or_else(ceiling) {
            return refuse(change, Refusal { bytes: size as u64, is_from_system: false });
        } else if in_use() > ceiling() / 16 {
            freed::stop_keeping();
        }
    }
    match allocate() {
        block if block.is_null() => {
            refuse(change, Refusal { bytes: size as u64, is_from_system: true })
        }
        block => block,
    }
}

#[cold]
fn refuse(change: i64, refusal: Refusal) -> *mut u8 {
    count(-change);
    if FALLIBLE_LIMIT.get().is_some() {
        LAST_REFUSAL.set(refusal);
        return ptr::null_mut();
    }
    // Tidying up may allocate a little.
    FALLIBLE_LIMIT.set(Some(u64::MAX));
    shutdown::out_of_memory()
}

/// Its methods are never inlined, since a copy at every allocation would enlarge the program by a
/// fifth.
struct CountingAllocator;

// SAFETY: every block comes from `System` and goes back to it with its own layout. A refusal is a
// null pointer or the end of the process, and nothing here unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps to the contract of `alloc`, which is the same for `System`.
        charge(footprint(layout.size()), layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        charge(footprint(layout.size()), layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let change = footprint(size) - footprint(layout.size());
        // SAFETY: as for `alloc`, and the block came from `System`.
        charge(change, size, || unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-footprint(layout.size()));
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

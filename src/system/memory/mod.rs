//! The one account of memory that the whole process draws on.
//!
//! The allocator counts every byte, so what a part drops is given back without being told. There
//! are two limits above the budget:
//!
//! - Whatever grows with the input is allocated through `reserve`, `filled` or `attempt`. These
//!   fail with `OutOfMemory` at the budget plus `ALLOWANCE`, and the caller can free a cache, try
//!   another engine, or report one input and go on to the next.
//! - Any other allocation cannot fail in Rust without an abort. If one would pass the limit by a
//!   further `RESERVE`, or the system refuses it, the process stops with a message and status 2.

mod allocator;
mod error;
mod freed;

use std::cell::Cell;
use std::collections::TryReserveError;
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use self::error::{Bytes, OutOfMemory};

/// The budget, unless the user or the machine sets another.
pub const DEFAULT_BUDGET: u64 = 4 << 30;

/// Buffers and bookkeeping may take this much beside the budget, so that a small budget is all for cells.
/// The peak is promised to be within 16 MB of the budget. The rest of that goes to the C library, and
/// to the program's own code, which `.ci/run` holds to 10 MB.
const ALLOWANCE: u64 = 4 << 20;

/// The system's allocator keeps some of the small blocks that are freed, and more in a larger job.
/// So an eighth of the budget, up to this much, comes off the allowance.
const KEPT_WHEN_FREED: u64 = 2 << 20;

/// This much is kept back for allocations that cannot fail.
const RESERVE: u64 = 4 << 20;

/// The address space that is left for the stack. A stack that cannot grow ends the process.
const STACK_BYTES: u64 = 1 << 20;

static BUDGET: AtomicU64 = AtomicU64::new(DEFAULT_BUDGET);

thread_local! {
    static LOWER_BUDGET: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Starts holding the process to this budget, and to what is left of its address space if that is
/// limited.
pub fn set_budget(budget: u64, address_space: Option<u64>) {
    BUDGET.store(budget, Relaxed);
    let most = address_space.map_or(u64::MAX, |bytes| bytes.saturating_sub(STACK_BYTES));
    let allowance = ALLOWANCE - KEPT_WHEN_FREED.min(budget / 8);
    allocator::set_ceiling(budget.saturating_add(allowance + RESERVE).min(most.max(2 * RESERVE)));
}

/// The most that any one thing may take, such as a grid or an engine.
pub fn budget() -> u64 {
    LOWER_BUDGET.get().unwrap_or_else(|| BUDGET.load(Relaxed))
}

/// Does `work` under a lower budget. For this thread, the account is full that much earlier.
pub fn with_budget<T>(budget: u64, work: impl FnOnce() -> T) -> T {
    let outer = LOWER_BUDGET.replace(Some(budget));
    let result = work();
    LOWER_BUDGET.set(outer);
    result
}

/// The total at which this thread's fallible allocations are refused.
fn limit() -> u64 {
    let lowered_by = BUDGET.load(Relaxed).saturating_sub(budget());
    (allocator::ceiling() - RESERVE).saturating_sub(lowered_by)
}

/// How many more bytes can be had now.
pub fn room() -> u64 {
    limit().saturating_sub(allocator::in_use()).min(budget())
}

/// Refuses `what`, which takes so many bytes in all, if even an empty account could not hold it.
pub fn check(bytes: u128, what: impl Display) -> Result<(), OutOfMemory> {
    match bytes <= budget().into() {
        true => Ok(()),
        false => Err(OutOfMemory::over_budget(what, bytes, budget())),
    }
}

/// Draws on the account through a collection's own `try_reserve`, which is all that `allocate` may call.
#[inline]
pub fn attempt(
    what: impl Display,
    allocate: impl FnOnce() -> Result<(), TryReserveError>,
) -> Result<(), OutOfMemory> {
    allocator::fallibly(limit(), allocate).map_err(|refusal| {
        // Only the address space can bring the ceiling below the budget.
        match refusal.is_from_system || allocator::ceiling() < budget() {
            true => OutOfMemory::refused(what, refusal.bytes),
            false => OutOfMemory::account_full(what, budget()),
        }
    })
}

/// Makes room for `items` to hold exactly `total` in all.
pub fn reserve<T>(items: &mut Vec<T>, total: u128, what: impl Display) -> Result<(), OutOfMemory> {
    check(total.saturating_mul(size_of::<T>() as u128), &what)?;
    let more = usize::try_from(total).unwrap_or(usize::MAX).saturating_sub(items.len());
    attempt(what, || items.try_reserve_exact(more))
}

/// Makes room for `more` items, and for some to come, so that a run of calls takes linear time.
#[inline]
pub fn grow<T>(items: &mut Vec<T>, more: usize, what: impl Display) -> Result<(), OutOfMemory> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    // Doubling would waste up to half of the budget.
    let spare = if items.len() < 1 << 16 { items.len().max(4) } else { items.len() / 4 };
    attempt(what, || items.try_reserve_exact(more.max(spare)))
}

/// A vector of `count` copies of `value`.
pub fn filled<T: Clone>(value: T, count: u128, what: impl Display) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    reserve(&mut items, count, what)?;
    items.resize(count as usize, value);
    Ok(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The test runs itself again, because the allocation ends the process.
    #[test]
    fn an_allocation_that_cannot_fail_ends_the_process_with_a_message() {
        const IS_CHILD: &str = "LIFE_TEST_IS_CHILD";
        if std::env::var_os(IS_CHILD).is_some() {
            set_budget(1 << 20, None);
            std::hint::black_box(vec![1u8; 64 << 20]);
            return;
        }
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("an_allocation_that_cannot_fail")
            .env(IS_CHILD, "1")
            .output()
            .unwrap();
        assert_eq!((child.status.code(), &*child.stderr), (Some(2), &b"life: out of memory\n"[..]));
    }

    #[test]
    fn a_refusal_names_the_need_and_the_limit() {
        with_budget(1 << 20, || {
            assert!(check(1 << 20, "a grid").is_ok());
            let refusal = check((1 << 20) + 1, "a grid").unwrap_err().to_string();
            assert_eq!(refusal, "a grid needs 1.1M of memory and the budget allows it 1M");
        });
        assert_eq!(budget(), DEFAULT_BUDGET);
    }

    #[test]
    fn an_allocation_the_system_refuses_is_a_message() {
        let refusal = with_budget(u64::MAX, || filled(0u64, 1 << 59, "a grid")).unwrap_err();
        assert!(refusal.to_string().contains("4E of memory, which the system refused"));
    }
}

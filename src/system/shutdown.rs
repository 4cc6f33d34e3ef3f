//! Tidying up when the process must end at once, on a signal, a panic or a lack of memory.
//!
//! No destructor runs then, so what must be undone is registered here beforehand.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, panic, process, thread};

/// The unfinished files and folders, which are to be removed.
pub type Drafts = BTreeSet<PathBuf>;

static DRAFTS: Mutex<Drafts> = Mutex::new(Drafts::new());
static RESTORE_TERMINAL: OnceLock<fn()> = OnceLock::new();
static OUT_OF_MEMORY: OnceLock<(String, i32)> = OnceLock::new();

/// Does `work` on the list of unfinished files. A signal cannot end the process meanwhile.
pub fn with_drafts<T>(work: impl FnOnce(&mut Drafts) -> T) -> T {
    work(&mut DRAFTS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// `restore` may be called from inside any allocation, so it must not wait for a lock that is held across one.
#[cfg_attr(not(feature = "extras"), allow(dead_code, reason = "there is no viewer"))]
pub fn on_exit(restore_terminal: fn()) {
    RESTORE_TERMINAL.get_or_init(|| restore_terminal);
}

/// Sets the message and the exit status for when an allocation fails and its caller cannot recover.
pub fn on_out_of_memory(message: String, status: i32) {
    OUT_OF_MEMORY.get_or_init(|| (message, status));
}

pub(super) fn tidy_up(drafts: &Drafts) {
    RESTORE_TERMINAL.get().inspect(|restore| restore());
    drafts.iter().for_each(|path| remove_draft(path));
}

/// Ignores errors, because a draft that has been renamed over its target no longer exists.
pub(super) fn remove_draft(path: &Path) {
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

/// Makes a panic on any thread end the whole process tidily, so that no thread need watch another
/// for one. The release build has no unwinding, which would only lengthen its compilation.
pub fn exit_on_panic() {
    /// Rust's usual status after a panic.
    const STATUS: i32 = 101;
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        tidy_up_at_once();
        report(panic);
        process::exit(STATUS)
    }));
}

/// Ends the process with a message, where Rust would abort it.
pub(super) fn out_of_memory() -> ! {
    tidy_up_at_once();
    let (message, status) =
        OUT_OF_MEMORY.get().map_or(("life: out of memory\n", 2), |(text, status)| (text, *status));
    let _ = io::stderr().write_all(message.as_bytes());
    process::exit(status)
}

/// Returns only to the first thread that calls it, which must then end the process.
fn tidy_up_at_once() {
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    thread_local!(static IS_FIRST: Cell<bool> = const { Cell::new(false) });
    // The first thread comes back here if it runs out of memory while it reports a panic.
    if IS_FIRST.get() {
        return;
    }
    while HAS_BEGUN.swap(true, SeqCst) {
        thread::park();
    }
    IS_FIRST.set(true);
    // This very thread may hold the lock, so it is not waited for.
    tidy_up(DRAFTS.try_lock().as_deref().unwrap_or(&Drafts::new()));
}

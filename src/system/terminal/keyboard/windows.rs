//! The modes of the console while the line editor has it. Windows keeps keys that are typed ahead
//! in any mode, and has no jobs to signal.

use std::fs::File;
use std::io;

use rustyline::DefaultEditor;

pub(super) fn borrow(_: File) -> Option<()> {
    Some(())
}

pub(super) fn bind_suspend_key(_: &mut DefaultEditor) {}

pub(super) fn has_line() -> bool {
    false
}

pub(super) fn read_line() -> io::Result<Option<String>> {
    Ok(None)
}

pub(super) fn lend<T>(edit: impl FnOnce() -> T) -> T {
    edit()
}

pub(super) fn interrupt_job() -> bool {
    false
}

pub(super) fn give_back(is_editing: bool) {
    if is_editing {
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

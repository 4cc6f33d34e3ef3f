//! Stands in for `interrupt` where signals are not caught. An interrupted run may leave its draft.

use std::path::PathBuf;

pub fn with_drafts<T>(work: impl FnOnce(&mut Vec<PathBuf>) -> T) -> T {
    work(&mut Vec::new())
}

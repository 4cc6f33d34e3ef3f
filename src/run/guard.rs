//! The files that the command reads, which no output may replace or grow unawares.
//!
//! A command declares them with `protect` before it opens an output, and every `Output` asks here
//! before it is opened. Files are known by their identity, so no link or spelling gets past. There
//! is one list for the process, as there is one set of files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};

use super::standard_stream::STANDARD_STREAM;
use crate::format::rule_ending;
use crate::system::file_id::FileId;

/// What a file is read for. If it has several roles, the one listed last here applies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Pasted,
    /// Only such a file may be replaced, and only by its own results.
    Input,
    Rule,
    Golden,
}

struct Protected {
    files: BTreeMap<FileId, (Role, PathBuf)>,
    /// The names that led to no file, which an output must not turn into inputs.
    missing: BTreeSet<PathBuf>,
}

fn protected() -> MutexGuard<'static, Protected> {
    static PROTECTED: Mutex<Protected> =
        Mutex::new(Protected { files: BTreeMap::new(), missing: BTreeSet::new() });
    PROTECTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Declares that the command reads this file. Fails if standard output goes to it.
pub fn protect(path: &Path, role: Role) -> Result<()> {
    static STANDARD_OUTPUT: LazyLock<Option<FileId>> = LazyLock::new(FileId::of_stdout);
    let mut protected = protected();
    let Some(file) = file_read_as(path) else {
        if path != STANDARD_STREAM && !path.exists() {
            protected.missing.insert(path.into());
        }
        return Ok(());
    };
    protected.missing.remove(path);
    let name = if path == STANDARD_STREAM { Path::new("standard input") } else { path };
    ensure!(
        STANDARD_OUTPUT.as_ref() != Some(&file),
        "{}: {role} is also standard output; send the output to another file{}",
        name.display(),
        if role == Role::Input { ", or replace this one with -o" } else { "" },
    );
    let role = protected.role_of(&file).map_or(role, |earlier| earlier.max(role));
    protected.files.insert(file, (role, path.into()));
    Ok(())
}

/// Declares the file that the value of `--rule` names, if it is a path.
pub fn protect_rule(text: &str) -> Result<()> {
    // A suffix such as `:T30,20` may follow the path.
    let before_suffix = text.rsplit_once(':').map(|(path, _)| path);
    let mut paths = [text].into_iter().chain(before_suffix).map(Path::new);
    let path = paths.find(|path| path.is_file() && is_named_as_a_rule(path));
    path.map_or(Ok(()), |path| protect(path, Role::Rule))
}

/// The file behind the name of an input.
pub fn file_read_as(path: &Path) -> Option<FileId> {
    if path == STANDARD_STREAM { FileId::of_stdin() } else { FileId::of_path(path) }
}

pub fn was_missing(path: &Path) -> bool {
    protected().missing.contains(path)
}

/// The input that writing to `path` would replace, if any. Any other file that is read is refused.
pub fn input_replaced_by(path: &Path) -> Result<Option<FileId>> {
    let Some(file) = FileId::of_path(path) else { return Ok(None) };
    let role = protected().role_of(&file);
    // Any pattern may name a rule file, so those are not known beforehand.
    match role.max(is_named_as_a_rule(path).then_some(Role::Rule)) {
        None => Ok(None),
        Some(Role::Input) => Ok(Some(file)),
        Some(role) => {
            bail!("{}: {role} is never replaced; give the output another name", path.display())
        }
    }
}

/// Refuses a stream, such as `/dev/fd/3`, that is open on a file that is read.
pub fn check_stream(stream: &File, name: &str) -> Result<()> {
    match FileId::of_stream(stream).and_then(|file| protected().role_of(&file)) {
        Some(role) => bail!("{name}: this would add to {role}; send the output to another file"),
        None => Ok(()),
    }
}

fn is_named_as_a_rule(path: &Path) -> bool {
    let is_rule = |path: &Path| rule_ending(path).is_some();
    is_rule(path) || path.canonicalize().is_ok_and(|real| is_rule(&real))
}

impl Protected {
    fn role_of(&self, file: &FileId) -> Option<Role> {
        let (role, path) = self.files.get(file)?;
        // Once a file has been replaced, as by a save at a prompt, another may get its identity.
        (file_read_as(path).as_ref() == Some(file)).then_some(*role)
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Pasted => "a pasted file",
            Self::Input => "an input",
            Self::Rule => "a rule file",
            Self::Golden => "a golden file",
        })
    }
}

//! The user's own patterns, in the folders that `LIFE_PATTERNS` lists and the folders inside those.

use std::collections::BTreeSet;
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};

use super::spelling::is_same_name;
use crate::format::{Document, ReadOptions, Reader};

/// Collections also hold scripts, rules and notes, so only these endings count, with or without `.gz`.
const ENDINGS: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "txt"];
/// A larger file is read only when it is asked for by its stem.
const SMALL_BYTES: u64 = 64 << 10;

pub struct PatternFile {
    pub path: PathBuf,
    pub stem: String,
}

/// The files are in the order of the folders, and then of their names.
pub fn all() -> &'static [PatternFile] {
    static ALL: LazyLock<Vec<PatternFile>> = LazyLock::new(|| {
        let mut files = Vec::new();
        let mut visited = BTreeSet::new();
        for folder in env::split_paths(&env::var_os("LIFE_PATTERNS").unwrap_or_default()) {
            add_folder(&folder, &mut files, &mut visited);
        }
        files
    });
    &ALL
}

/// The file with this stem, or else the one that gives its pattern this name.
pub fn find(name: &str) -> Option<&'static PatternFile> {
    let is_named = |file: &&PatternFile| {
        file.is_small() && file.document().is_ok_and(|it| is_same_name(file.name(&it), name))
    };
    (all().iter().find(|file| file.stem == name))
        .or_else(|| all().iter().find(|file| is_same_name(&file.stem, name)))
        .or_else(|| all().iter().find(is_named))
}

/// As with `PATH`, a folder that cannot be read is passed over. A link may lead back to one that is
/// `visited`.
fn add_folder(folder: &Path, files: &mut Vec<PatternFile>, visited: &mut BTreeSet<PathBuf>) {
    if !folder.canonicalize().is_ok_and(|real| visited.insert(real)) {
        return;
    }
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for name in BTreeSet::from_iter(entries.map(|entry| entry.file_name())) {
        let path = folder.join(&name);
        let name = name.to_string_lossy();
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() {
            add_folder(&path, files, visited);
        } else if let Some((stem, ending)) = name.trim_end_matches(".gz").rsplit_once('.')
            && ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
            && path.is_file()
        {
            files.push(PatternFile { stem: stem.into(), path });
        }
    }
}

impl PatternFile {
    pub fn is_small(&self) -> bool {
        self.path.metadata().is_ok_and(|found| found.len() <= SMALL_BYTES)
    }

    pub fn document(&self) -> Result<Document> {
        self.read(ReadOptions::default())
    }

    /// Reads the first pattern in the file.
    pub fn read(&self, options: ReadOptions) -> Result<Document> {
        let read = || {
            let file = File::open(&self.path).context("cannot read")?;
            let mut reader = Reader::new(Box::new(file), options).of_file(&self.path);
            let document = reader.next().context("it holds no pattern")??;
            anyhow::Ok(Document { in_stream: false, ..document })
        };
        read().with_context(|| self.path.display().to_string())
    }

    /// The name that its pattern gives, unless that is only the name of a file, as on LifeWiki.
    pub fn name<'a>(&'a self, document: &'a Document) -> &'a str {
        let is_file_name = |name: &&str| ENDINGS.iter().any(|it| name.ends_with(&format!(".{it}")));
        document.credits.name().filter(|name| !is_file_name(name)).unwrap_or(&self.stem)
    }
}

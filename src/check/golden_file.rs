//! Finds the golden files, and reads each one's grids as the results come.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::golden::Golden;
use crate::format::{ReadOptions, Reader};
use crate::pattern::{Crop, Pattern};
use crate::run::{InputPlan, Origin, Runner, check_not_strict, open};
use crate::world::Rect;

/// The files that these paths name. A folder stands for all the files below it but the hidden ones.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        add_files(path, &mut files, &mut BTreeSet::new())?;
        ensure!(files.len() > before, "{}: this folder holds no file to check", path.display());
    }
    Ok(files)
}

/// `visited` has the folders so far, since a link may lead back to one.
fn add_files(path: &Path, files: &mut Vec<PathBuf>, visited: &mut BTreeSet<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let unreadable = || format!("{}: cannot read", path.display());
    if !visited.insert(path.canonicalize().with_context(unreadable)?) {
        return Ok(());
    }
    let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(unreadable)?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    entries.iter().try_for_each(|entry| add_files(&entry.path(), files, visited))
}

pub struct GoldenFile {
    reader: Reader<'static>,
    is_strict: bool,
    crop: Crop,
    /// The grid that was last read.
    grid: Option<Golden>,
}

impl GoldenFile {
    /// The file is only looked at, so no format, space or rule of the input's is imposed on it.
    pub fn open(path: &Path, input: &InputPlan, crop: Crop) -> Result<Self> {
        let options =
            ReadOptions { from: None, rule_overridden: true, size: None, ..input.options };
        let reader = Reader::new(open(path)?, options);
        Ok(Self { reader, is_strict: input.is_strict, crop, grid: None })
    }

    /// Whether the file has just one grid. This is false until that grid has been read.
    pub fn holds_one_grid(&self) -> bool {
        self.grid.as_ref().is_some_and(|golden| !golden.document.in_stream)
    }

    /// Moves past a grid, and says whether there was one.
    pub fn skip(&mut self) -> Result<bool> {
        Ok(self.reader.next().transpose()?.is_some())
    }

    /// Reads the next grid, in the way that gives it the result's size. `start` is the input's box.
    pub fn read_grid(
        &mut self,
        result: &Pattern,
        start: Option<Rect>,
        origin: &Origin,
        runner: &mut Runner,
    ) -> Result<()> {
        let shown = self.crop.rect_in(result).unwrap_or_else(|| result.frame());
        let in_place =
            start.filter(|_| !result.space.is_finite() && self.crop.rect_in(result).is_none());
        self.reader.expect([shown.size, in_place.unwrap_or(shown).size], result.rule.states());
        self.grid = None;
        let Some(mut document) = self.reader.next().transpose()? else { return Ok(()) };
        document.drop_hidden_marks()?;
        for note in document.notes.drain(..) {
            check_not_strict(self.is_strict, &note)?;
            runner.reporter()?.note(&format_args!("{origin}: {note}"));
        }
        let corner = start.unwrap_or_default().corner;
        self.grid = Some(Golden { document, crop: self.crop, corner });
        Ok(())
    }

    pub fn grid(&self) -> Option<&Golden> {
        self.grid.as_ref()
    }
}

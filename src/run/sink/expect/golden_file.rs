//! A golden file, read in the way that gives its grids the result's size.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::analysis::{Fit, Golden};
use crate::format::{Format, ReadOptions, Reader, other_options};
use crate::run::input::{Documents, Input, documents};
use crate::run::origin::{Origin, open};
use crate::run::reporter::check_not_strict;
use crate::run::runner::Runner;
use crate::world::{Crop, Pattern};

/// A file up to this size is held in memory, so that even a pipe can be read again.
const MOST_HELD_BYTES: u64 = 1 << 20;

/// The files that these paths name. A folder stands for its files, by name, but not the hidden ones.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.with_context(|| format!("{}: cannot read", path.display()))?;
        entries.retain(|entry| {
            !entry.file_name().as_encoded_bytes().starts_with(b".") && !entry.path().is_dir()
        });
        ensure!(!entries.is_empty(), "{}: this folder holds no file to check", path.display());
        entries.sort_by_key(|entry| entry.file_name());
        files.extend(entries.iter().map(|entry| entry.path()));
    }
    Ok(files)
}

enum Content {
    Held(Arc<[u8]>),
    File(PathBuf),
    /// It is too long to hold, and cannot be opened again.
    Gone,
}

pub struct GoldenFile {
    content: Content,
    options: ReadOptions,
    is_strict: bool,
    crop: Crop,
    documents: Documents,
    /// The grid that the next frame is held to. An error waits in case another reading works.
    next: Option<Result<Golden>>,
    /// Nothing has been compared yet, so the reading may still change.
    is_at_start: bool,
}

impl GoldenFile {
    /// The file is only looked at, so no format, space or rule of the input's is imposed on it.
    pub fn open(path: &Path, input: &Input, crop: Crop) -> Result<Self> {
        let options =
            ReadOptions { from: None, rule_overridden: true, has_size: true, ..input.options };
        let (mut source, mut start) = (open(path)?, Vec::new());
        source.by_ref().take(MOST_HELD_BYTES).read_to_end(&mut start).context("cannot read")?;
        let start = Arc::<[u8]>::from(start);
        let content = match (start.len() as u64) < MOST_HELD_BYTES {
            true => Content::Held(start.clone()),
            false if path.is_file() && !Origin::file(path).is_standard_input() => {
                Content::File(path.into())
            }
            false => Content::Gone,
        };
        let whole = || {
            Box::new(Reader::new(Box::new(Cursor::new(start).chain(source)), options)) as Documents
        };
        let documents = content.read(options).unwrap_or_else(whole);
        let mut file = Self {
            content,
            options,
            is_strict: input.is_strict,
            crop,
            documents,
            next: None,
            is_at_start: true,
        };
        file.move_on();
        // A file that no reading suits is refused now, before the pattern is run.
        let with_states =
            || file.content.read(ReadOptions { states: Some(10), ..options })?.next()?.ok();
        let with_numbers =
            || file.content.read(ReadOptions { states: Some(256), ..options })?.next()?.ok();
        let may_have_states =
            || options.states.is_none() && with_states().or_else(with_numbers).is_some();
        if matches!(file.next, Some(Err(_)))
            && file.other_readings().next().is_none()
            && !may_have_states()
        {
            file.next.take().transpose()?;
        }
        Ok(file)
    }

    /// The first grid and the rest, for each other way in which the file can be read.
    fn other_readings(&self) -> impl Iterator<Item = (Golden, Documents, &'static str)> {
        let is_text =
            |golden: &Golden| matches!(golden.document.format, Format::Text | Format::Json);
        let as_read = self.next.as_ref().and_then(|next| next.as_ref().ok());
        // Even an empty file is a list of coordinates, so only a grid is tried as one.
        let is_worth_trying =
            move |options: &ReadOptions| as_read.map_or(options.from.is_none(), is_text);
        other_options(self.options).filter(move |(options, _)| is_worth_trying(options)).filter_map(
            |(options, how)| {
                let mut documents = self.content.read(options)?;
                Some((
                    Golden { document: documents.next()?.ok()?, crop: self.crop },
                    documents,
                    how,
                ))
            },
        )
    }

    pub fn move_on(&mut self) {
        self.next = None;
        self.next = self
            .documents
            .next()
            .map(|document| Ok(Golden { document: document?, crop: self.crop }));
    }

    pub fn has_more(&mut self) -> Result<bool> {
        self.next.take_if(|next| next.is_err()).transpose()?;
        Ok(self.next.is_some())
    }

    pub fn holds_one_grid(&self) -> bool {
        matches!(&self.next, Some(Ok(golden)) if !golden.document.in_stream)
    }

    /// The grid for this result, with the notes on how it was read.
    pub fn grid_for(
        &mut self,
        result: &Pattern,
        origin: &Origin,
        runner: &mut Runner,
    ) -> Result<Option<&Golden>> {
        // Only the result tells that digits are states, if its rule came from its own file.
        let states = Some(result.rule.states()).filter(|&states| states > 2);
        if self.is_at_start && states.is_some() && self.options.states != states {
            self.options.states = states;
            if let Some(documents) = self.content.read(self.options) {
                self.documents = documents;
                self.move_on();
            }
        }
        let mut fit = match &mut self.next {
            Some(Ok(golden)) => golden.fit(result)?,
            _ => Fit::None,
        };
        let (is_at_start, mut ways) = (std::mem::take(&mut self.is_at_start), Vec::new());
        if is_at_start && fit == Fit::None {
            let mut fitting = None;
            for (mut golden, documents, how) in self.other_readings() {
                fit = golden.fit(result)?;
                if fit != Fit::None {
                    ways.push(how);
                    fitting = Some((golden, documents));
                    break;
                }
            }
            if let Some((golden, documents)) = fitting {
                (self.next, self.documents) = (Some(Ok(golden)), documents);
            }
        }
        self.has_more()?;
        let Some(Ok(golden)) = &mut self.next else { return Ok(None) };
        if let (Fit::Reread(how), true) = (fit, is_at_start) {
            ways.push(how);
        }
        let reading = (!ways.is_empty())
            .then(|| format!("read {}, to have the result's size", ways.join(", and ")));
        for note in golden.document.notes.drain(..).chain(reading) {
            check_not_strict(self.is_strict, &note)?;
            runner.reporter()?.note(&format_args!("{origin}: {note}"));
        }
        Ok(Some(golden))
    }
}

impl Content {
    fn read(&self, options: ReadOptions) -> Option<Documents> {
        match self {
            Self::Held(bytes) => {
                Some(Box::new(Reader::new(Box::new(Cursor::new(bytes.clone())), options)))
            }
            Self::File(path) => Some(documents(path, options)),
            Self::Gone => None,
        }
    }
}

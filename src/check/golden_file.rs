//! Reads the grids of a golden file or of a program's output, as the results come.
//!
//! The file is read like any input for as long as that gives grids of the result's size. Once it
//! does not, its text is searched for such grids.

use std::io::{Cursor, Read};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::golden::Golden;
use crate::format::printout::{self, Found, Key, Printout};
use crate::format::{Document, Format, ReadOptions, Reader};
use crate::pattern::{Crop, Pattern};
use crate::system::memory;
use crate::world::{Rect, Size};

pub struct GoldenFile {
    reader: Reader<'static>,
    options: ReadOptions,
    /// This holds the whole file until it has been searched, unless it is too long for that.
    bytes: Option<Arc<[u8]>>,
    /// Once the search has found more than the reader, the grids come from here.
    found: Option<Found>,
    grids_given: usize,
    /// The reader has skipped some words, which might have been another grid.
    has_prose: bool,
}

/// What the reader has made of the text, when a search begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    TidyGrid,
    Doubtful,
    Ended,
}

/// What is known of the grid that is to be read.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub start: &'a Pattern,
    /// The box of the input's rows.
    pub frame: Option<Rect>,
    pub result: &'a Pattern,
    pub crop: Crop,
}

impl Wanted<'_> {
    fn shown(self) -> Rect {
        self.crop.rect_in(self.result).unwrap_or_else(|| self.result.frame())
    }

    /// On the plane, a grid may have the size of the live cells or that of the input.
    fn sizes(self) -> [Size; 2] {
        let is_whole_plane =
            !self.result.space.is_finite() && self.crop.rect_in(self.result).is_none();
        [self.shown().size, self.frame.filter(|_| is_whole_plane).unwrap_or(self.shown()).size]
    }

    /// The golden grid that a search has found, in the meaning that `key` has or now gives it.
    pub fn found(
        self,
        found: &Found,
        at: usize,
        key: &mut Key,
        options: ReadOptions,
    ) -> Result<Golden> {
        let grid = &found.grids[at];
        let window = self.frame.filter(|frame| frame.size == grid.size()).unwrap_or(self.shown());
        let views = [self.start, self.result].map(|pattern| pattern.cells.view(window));
        key.learn(found, grid, options, views);
        Ok(self.golden(key.document(found, grid)?))
    }

    pub fn golden(self, document: Document) -> Golden {
        Golden { document, crop: self.crop, corner: self.frame.unwrap_or_default().corner }
    }
}

impl GoldenFile {
    /// The file is only looked at, so no space or rule of the input's is imposed on it.
    pub fn open(mut source: Box<dyn Read + Send>, options: ReadOptions) -> Result<Self> {
        let options = ReadOptions { rule_overridden: true, size: None, ..options };
        // A search takes some tens of times the memory of its text.
        let most = (printout::MOST_BYTES as u64).min(memory::room() / 64);
        let mut opening = Vec::new();
        source.by_ref().take(most + 1).read_to_end(&mut opening).context("cannot read")?;
        let opening = Arc::<[u8]>::from(opening);
        let is_whole = opening.len() as u64 <= most;
        let held = Cursor::new(Arc::clone(&opening));
        let source: Box<dyn Read + Send> =
            if is_whole { Box::new(held) } else { Box::new(held.chain(source)) };
        Ok(Self {
            reader: Reader::new(source, options),
            options,
            bytes: is_whole.then_some(opening),
            found: None,
            grids_given: 0,
            has_prose: false,
        })
    }

    /// Reads all the grids that are left, and gives the last.
    pub fn last_grid(&mut self, wanted: Wanted, key: &mut Key) -> Result<Option<Golden>> {
        let mut last = None;
        // An unusual pair of symbols is to get its meaning from the last grid.
        let before = key.clone();
        let mut key_of_next = before.clone();
        while let Some(grid) = self.next_grid(wanted, &mut key_of_next)? {
            last = Some(grid);
            *key = std::mem::replace(&mut key_of_next, before.clone());
        }
        Ok(last)
    }

    pub fn next_grid(&mut self, wanted: Wanted, key: &mut Key) -> Result<Option<Golden>> {
        if key.is_unusual() {
            self.search(wanted, Reading::Doubtful)?;
        }
        let read = match self.found {
            None => self.read(wanted)?,
            Some(_) => None,
        };
        let golden = match &self.found {
            Some(found) if self.grids_given < found.grids.len() => {
                let mut golden = wanted.found(found, self.grids_given, key, self.options)?;
                let line = found.grids[self.grids_given].lines[0];
                let is_last = self.grids_given + 1 == found.grids.len();
                let note = format!(
                    "line {line}: the file was searched for grids of the result's size, and the last starts here"
                );
                golden.document.notes.extend(is_last.then_some(note));
                Some(golden)
            }
            Some(_) => None,
            None => read.map(|document| wanted.golden(document)),
        };
        self.grids_given += usize::from(golden.is_some());
        Ok(golden)
    }

    /// Reads the next grid as an input is read. If that goes amiss, the file is searched.
    fn read(&mut self, wanted: Wanted) -> Result<Option<Document>> {
        self.reader.expect(wanted.sizes(), wanted.result.rule.states());
        let read = self.reader.next().transpose();
        let is_amiss = match &read {
            Ok(Some(document)) => match document.format {
                Format::Coordinates => document.annotations.has_prose,
                format => {
                    let size = document.frame.unwrap_or_default().size;
                    format.is_grid() && !wanted.sizes().contains(&size)
                }
            },
            Ok(None) => self.has_prose,
            Err(_) => true,
        };
        let reading = match &read {
            Ok(Some(it)) if it.notes.is_empty() && !it.annotations.has_prose => Reading::TidyGrid,
            Ok(None) => Reading::Ended,
            _ => Reading::Doubtful,
        };
        if is_amiss && self.search(wanted, reading)? {
            return Ok(None);
        }
        let Some(mut document) = read? else { return Ok(None) };
        self.has_prose |= document.annotations.has_prose || !document.notes.is_empty();
        document.drop_hidden_marks()?;
        Ok(Some(document))
    }

    /// Says whether the search takes over from the reader. A block of the wrong size is left to the
    /// reader, whose message is better, unless the reader has come to its end without seeing it.
    fn search(&mut self, wanted: Wanted, reading: Reading) -> Result<bool> {
        let is_at_end = reading == Reading::Ended;
        let bytes = self.bytes.take().filter(|_| wanted.result.rule.states() == 2);
        let Some(printout) = bytes.and_then(|bytes| Printout::new(&bytes)) else {
            return Ok(false);
        };
        let [shown, in_place] = wanted.sizes();
        let swapped = Size::new(shown.height, shown.width);
        let mut sizes = vec![in_place, shown, swapped];
        sizes.dedup();
        for size in sizes {
            let Some(found) = printout.grids(size)? else { continue };
            let takes_over = match found.grids.get(self.grids_given) {
                Some(next) => next.has_the_size || is_at_end,
                None => {
                    found.grids.len() == self.grids_given && found.last().has_the_size && !is_at_end
                }
            };
            let is_convincing = reading != Reading::TidyGrid
                || found.is_plain_to_see() && !printout.has_rows_beside(&found);
            self.found = (takes_over && is_convincing).then_some(found);
            break;
        }
        Ok(self.found.is_some())
    }
}

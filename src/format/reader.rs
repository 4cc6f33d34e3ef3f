//! Reads the patterns of one input, one after another, in whatever formats they have.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::declarations::check_state;
use super::detect::{binary_format, detect};
use super::input::Input;
use super::lif::{life105, life106};
use super::npy::ArrayReader;
use super::picture::PictureReader;
use super::{Document, Format, ReadOptions, apgcode, macrocell, mcell, netpbm, peel, rle, text};
use crate::world::Size;

/// An iterator that yields each pattern as soon as its end is known, and nothing after an error.
pub struct Reader<'a> {
    input: Input<'a>,
    options: ReadOptions,
    text: text::TextReader,
    arrays: ArrayReader,
    pictures: PictureReader,
    /// Rule files are sought in this folder first.
    folder: Option<PathBuf>,
    started: bool,
    finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>, options: ReadOptions) -> Self {
        Self {
            input: Input::new(input),
            options,
            text: Default::default(),
            arrays: Default::default(),
            pictures: Default::default(),
            folder: None,
            started: false,
            finished: false,
        }
    }

    /// Says which file the input is, so that a rule file beside it can be found.
    pub fn of_file(self, path: &Path) -> Self {
        Self { folder: path.parent().map(PathBuf::from), ..self }
    }

    /// Says which sizes the next grid should have, and how many states, as is known of a golden file.
    pub fn expect(&mut self, sizes: [Size; 2], states: u16) {
        self.options.wanted_sizes = Some(sizes);
        self.options.states = self.options.states.or(Some(states).filter(|&states| states > 2));
    }

    /// Each format's reader stops at the first line of the next pattern, or at the end.
    fn read(&mut self) -> Result<Document> {
        self.finished = true;
        let input = &mut self.input;
        let options = self.options;
        let format = if self.text.goes_on() {
            Format::Text
        } else if self.arrays.goes_on() {
            Format::Npy
        } else if self.pictures.goes_on() {
            Format::Picture
        } else if let Some(format) = binary_format(input)?.filter(|_| options.from.is_none()) {
            format
        } else {
            if !input.is_binary() {
                peel::if_wrapped(input, options)?;
            }
            options.from.map_or_else(|| detect(input, options), Ok)?
        };
        let mut document = match format {
            Format::Text
            | Format::Cells
            | Format::Csv
            | Format::Json
            | Format::Coordinates
            | Format::SizedList
            | Format::EmptyList => self.text.read(input, options)?,
            Format::Rle => rle::read(input, options)?,
            Format::Life105 => life105::read(input, options)?,
            Format::Life106 => life106::read(input, options)?,
            Format::Apgcode => apgcode::read(input, options)?,
            Format::Macrocell => macrocell::read(input, options)?,
            Format::Pbm | Format::Pgm => netpbm::read(input, options, &mut self.pictures)?,
            Format::Npy => self.arrays.read(input, options)?,
            Format::Picture => self.pictures.read(input, options)?,
            Format::MCell => mcell::read(input, options)?,
        };
        if let Some(wanted) = document.wanted_rule.take() {
            let rule = wanted.find(self.folder.as_deref())?;
            document.rule = Some(rule);
            document.highest_state.map_or(Ok(()), |highest| check_state(rule.states(), highest))?;
        }
        if document.format == Format::Apgcode {
            // The rest must be codes too, so that a bad line is refused as a bad code.
            self.options.from = Some(Format::Apgcode);
        }
        if self.input.wrappers().is_some() {
            document.annotations.lose("colours, quoting or fence");
        }
        self.input.mark_data();
        let has_more_frames = self.arrays.goes_on() || self.pictures.goes_on();
        self.finished = !has_more_frames && self.input.peek_bytes(1)?.is_empty();
        document.in_stream |= self.started || !self.finished;
        self.started = true;
        Ok(document)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.finished).then(|| self.read())
    }
}

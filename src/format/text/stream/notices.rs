//! Takes the lines of a grid that hold no cells, and keeps what they say.

use anyhow::Result;

use crate::format::declarations::parse_generation;
use crate::format::input::Input;
use crate::format::line_kind::{CommentKind, without_indent_or_quote};
use crate::format::lines::take_pieces;
use crate::format::text::classify::{Class, Classifier, PrintedHeading, names_y_first};
use crate::format::text::plan::{HeadRole, Opening};
use crate::format::{Declarations, Document, Format, Heading, ReadOptions};
use crate::world::{Cells, Place};

pub const DRAWING: &str = "drawing around the cells";

/// Comments, titles, headings and words below the rows.
#[derive(Default)]
pub struct Notices {
    pub opening: Opening,
    pub declared: Declarations,
    has_text: bool,
    heading: Option<Heading>,
    /// The heading that another program printed, with its place unless it is a comment.
    printed: Option<(PrintedHeading, Option<Place>)>,
    title: Option<Place>,
    words_below: Option<Place>,
}

impl Notices {
    /// Takes the empty lines and comments that a grid opens with, so that its sample reaches rows.
    pub fn take_opening(&mut self, input: &mut Input, options: ReadOptions) -> Result<()> {
        while let Some((line, place)) = input.peek_next()? {
            if line.text.is_empty() {
                self.opening.empty_lines += 1;
                self.opening.is_first_line_empty |= place.line == 1;
                self.take_blank_line(input, options.blank_lines.is_none())?;
                continue;
            }
            let is_comment = match CommentKind::of(line.text) {
                Some(CommentKind::Generation(_) | CommentKind::Name | CommentKind::Exclamation) => {
                    true
                }
                Some(CommentKind::Slashes) | None if matches!(line.text, [b'#' | b'/', ..]) => {
                    matches!(Classifier::new(options).classify(line, place).class, Class::Comment)
                }
                _ => false,
            };
            if !is_comment {
                break;
            }
            self.take_comment(input)?;
        }
        Ok(())
    }

    pub fn take_head(&mut self, input: &mut Input, roles: &[HeadRole]) -> Result<()> {
        for &role in roles {
            input.peek_bytes(1)?;
            let place = input.place();
            match role {
                HeadRole::Comment => self.take_comment(input)?,
                HeadRole::Heading { heading, is_comment: true } => {
                    self.add_printed_heading(heading, None);
                    self.take_comment(input)?
                }
                HeadRole::Heading { heading, is_comment: false } => {
                    self.add_printed_heading(heading, Some(place));
                    self.keep_line(input)?
                }
                HeadRole::Title => {
                    self.title.get_or_insert(place);
                    self.keep_line(input)?
                }
                HeadRole::Blank => self.take_blank_line(input, true)?,
                HeadRole::Other => self.keep_line(input)?,
                HeadRole::Drawing => self.take_drawing(input)?,
            }
        }
        Ok(())
    }

    /// Records a heading. If a grid has two, one of them is treated as a title.
    fn add_printed_heading(&mut self, heading: PrintedHeading, place: Option<Place>) {
        let mut other = Some((heading, place));
        if self.printed.is_none_or(|(first, _)| heading.rank < first.rank) {
            std::mem::swap(&mut self.printed, &mut other);
        }
        self.title = self.title.or(other.and_then(|(_, place)| place));
    }

    pub fn has_heading(&self) -> bool {
        self.printed.is_some()
    }

    pub fn has_rows(&self) -> bool {
        self.declared.annotations.has_cells()
    }

    #[inline]
    pub fn mark_row(&mut self) {
        self.declared.annotations.mark_cells();
    }

    pub fn take_comment(&mut self, input: &mut Input) -> Result<()> {
        let Some((line, place)) = input.peek_next()? else { return Ok(()) };
        if line.is_cut {
            return Err(place.error("found a comment over 1 MiB long; break it into lines"));
        }
        let text = without_indent_or_quote(line.text);
        let is_first = !std::mem::replace(&mut self.has_text, true) && !self.has_rows();
        self.opening.is_exclamation |= is_first && text.starts_with(b"!");
        if let Some(CommentKind::Generation(rest)) = CommentKind::of(line.text)
            && self.add_heading(&String::from_utf8_lossy(rest), place)?
        {
            self.opening.has_heading = true;
            let length = line.text.len();
            input.consume(length, false);
            return Ok(());
        }
        self.opening.names_y_first |= !self.has_rows() && names_y_first(text);
        match text {
            [b'!', text @ ..] | [b'/', b'/', text @ ..] => {
                self.declared.credits.add_labelled(text, place)?
            }
            _ => self.declared.credits.add_tagged(&text[1..], place)?,
        }
        self.declared.annotations.take_comment(input)
    }

    /// Parses the text after `!generation`. Returns false if the line is only a comment.
    fn add_heading(&mut self, rest: &str, place: Place) -> Result<bool> {
        let (number, label) = rest.split_once(',').unwrap_or((rest, ""));
        let number = number.trim();
        let label = label.strip_prefix(' ').unwrap_or(label);
        let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        if is_heading {
            self.declared.generation = parse_generation(number, place)?;
            // A spreadsheet pads the heading with separators, to the width of the rows.
            let has_label = !label.trim_matches([',', ' ']).is_empty();
            self.heading = Some(Heading { label: has_label.then(|| label.to_owned()) });
        }
        Ok(is_heading)
    }

    /// A blank line that is a row is not kept, since it will be written as one.
    pub fn take_blank_line(&mut self, input: &mut Input, is_kept: bool) -> Result<()> {
        take_pieces(input, |_, _| Ok(()))?;
        if is_kept {
            self.declared.annotations.add_blank_line();
        }
        Ok(())
    }

    pub fn take_drawing(&mut self, input: &mut Input) -> Result<()> {
        self.has_text = true;
        self.declared.annotations.lose(DRAWING);
        take_pieces(input, |_, _| Ok(()))
    }

    pub fn take_words_below(&mut self, input: &mut Input) -> Result<()> {
        self.words_below.get_or_insert(input.place());
        self.keep_line(input)
    }

    fn keep_line(&mut self, input: &mut Input) -> Result<()> {
        self.has_text = true;
        self.declared.annotations.take_prose(input, |_| ())
    }

    /// `is_frame` says that the grid is one of several in a printout.
    pub fn into_document(
        mut self,
        format: Format,
        cells: Cells,
        mut notes: Vec<(Place, String)>,
        is_frame: bool,
    ) -> Document {
        match self.printed {
            Some((printed, _)) if is_frame && self.heading.is_none() => {
                self.declared.generation = printed.generation;
                self.heading = Some(Heading::default());
                self.declared.annotations.lose("headings");
            }
            Some((_, place)) => {
                self.title = self.title.into_iter().chain(place).min_by_key(|it| it.line)
            }
            None => {}
        }
        let as_a_title = "skipped as a title; start it with '!' to make it a comment";
        notes.extend(self.title.map(|place| (place, as_a_title.into())));
        notes.extend(
            self.words_below.map(|place| (place, "skipped, as it lies below the grid".into())),
        );
        notes.sort_by_key(|(place, _)| place.line);
        notes.into_iter().for_each(|(place, note)| self.declared.note(place, note));
        Document {
            heading: self.heading,
            opens_with_comment: self.opening.is_exclamation && !self.opening.has_heading,
            ..self.declared.into_document(format, cells)
        }
    }
}

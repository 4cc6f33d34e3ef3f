//! Reads one input whole, and finds its games, whether they are records, diagrams or lists of points.

use std::io::Read;
use std::iter;

use anyhow::{Context, Result, ensure};

use super::{Options, ReadError, Record, read_text};
use crate::format::Decoder;
use crate::go::servers::ServerFormat;
use crate::go::sgf::{self, Collection};
use crate::system::memory;
use crate::world::Place;

/// An input is held whole, so an endless one must be cut off. This is some 500,000 games.
const LONGEST_INPUT: usize = 1 << 30;

/// All of an input, as the `Decoder` gives it: inflated, never in UTF-16, and with LF line ends.
/// If the input is an HTML page that carries a record, only the record is kept.
pub struct RecordSource(Vec<u8>);

impl RecordSource {
    pub fn read(input: impl Read + Send) -> Result<Self> {
        let mut decoder = Decoder::new(Box::new(input));
        let mut bytes = Vec::new();
        let mut buffer = [0; 8 << 10];
        while let count @ 1.. = decoder.read(&mut buffer)? {
            ensure!(
                bytes.len() + count <= LONGEST_INPUT,
                "more than 1G of input; split it into several files"
            );
            ensure!(
                count < buffer.len() || buffer.iter().any(|&byte| byte != 0),
                "a long run of NUL bytes; expected a game as text"
            );
            memory::grow(&mut bytes, count, "the input")?;
            bytes.extend(&buffer[..count]);
        }
        sgf::in_page::extract(&mut bytes)?;
        bytes.shrink_to_fit();
        Ok(Self(bytes))
    }

    /// Whether it is SGF, or a server's record that is read as SGF.
    pub fn is_sgf(&self) -> bool {
        self.is_server_record()
            || !read_text::opens_with_board(&self.0) && sgf::holds_a_game(&self.0)
    }

    /// Whether it is GIB, NGF or UGF. These hold more than is read, and are never written.
    pub fn is_server_record(&self) -> bool {
        ServerFormat::of(&self.0).is_some()
    }

    /// Whether it is one game of SGF and nothing else, so that writing that game loses nothing.
    pub fn is_one_whole_record(&self) -> bool {
        Collection::new(&self.0).is_one_whole_game()
    }

    /// Gives the first game, and says whether another follows.
    pub fn first_game(&self, options: &Options) -> Result<(Record, bool)> {
        let mut games = self.games(options);
        let first = games.next().context("there is no game")?.map_err(ReadError::into_inner)?;
        Ok((first, games.next().is_some()))
    }

    /// Each game in turn, played to its end. There is always at least one item.
    pub fn games<'a>(
        &'a self,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a> {
        if let Some(format) = ServerFormat::of(&self.0) {
            return Box::new(iter::once_with(move || {
                let (tree, notes) = format.parse(&self.0)?;
                Record::replay(tree, notes, options)
            }));
        } else if !self.is_sgf() && sgf::in_page::is_page(&self.0) {
            let fault = "this page carries no record; give the SGF file that it was made from";
            return Box::new(iter::once(Err(Place::line(1).error(fault).into())));
        } else if !self.is_sgf() {
            return Box::new(read_text::games(&self.0, options));
        }
        Box::new(Collection::new(&self.0).map(|parsed| {
            let (tree, notes) = parsed?;
            Record::replay(tree, notes, options)
        }))
    }
}

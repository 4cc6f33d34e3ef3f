//! The games of one input, whichever way they are written.

use std::io::{self, Read};

use anyhow::Result;

use super::{Options, Record, plain};
use crate::format::Decoder;
use crate::go::sgf::{self, Collection};

/// An input is held whole, so an endless one must be cut off. This is some 500,000 games.
const LONGEST_INPUT: usize = 1 << 30;

/// All of an input, with its line ends and any byte order mark undone.
pub struct Source(Vec<u8>);

impl Source {
    pub fn read(input: impl Read + Send) -> io::Result<Self> {
        let mut decoder = Decoder::new(Box::new(input));
        let (mut bytes, mut room) = (Vec::new(), [0; 8 << 10]);
        loop {
            let count = decoder.read(&mut room)?;
            if bytes.len() + count > LONGEST_INPUT {
                return Err(io::Error::other("more than 1G of input; split it into several files"));
            }
            bytes.try_reserve(count)?;
            bytes.extend(&room[..count]);
            if count == 0 {
                bytes.shrink_to_fit();
                return Ok(Self(bytes));
            } else if count == room.len() && room.iter().all(|&byte| byte == 0) {
                return Err(io::Error::other("a long run of NUL bytes; expected a game as text"));
            }
        }
    }

    /// Whether it is one game of SGF and nothing else, so that writing that game loses nothing.
    pub fn is_one_whole_record(&self) -> bool {
        Collection::new(&self.0).is_one_whole_game()
    }

    /// Each game in turn, played to its end. There is always at least one item.
    pub fn games<'a>(
        &'a self,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Result<Record>> + 'a> {
        if !plain::opens_with_board(&self.0) && sgf::holds_a_game(&self.0) {
            let replay = |(tree, notes)| Record::replay(tree, notes, options);
            Box::new(Collection::new(&self.0).map(move |parsed| parsed.and_then(replay)))
        } else {
            Box::new(plain::games(&self.0, options))
        }
    }
}

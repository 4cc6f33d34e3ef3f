//! Reads the record formats of three servers into SGF trees: Tygem's GIB, WBaduk's NGF and
//! Pandanet's UGF. None has a specification, so each reader goes by what real files hold.

mod builder;
mod gib;
mod ngf;
mod ugf;

use anyhow::Result;

use super::sgf::GameTree;

#[derive(Clone, Copy)]
pub enum ServerFormat {
    Gib,
    Ngf,
    Ugf,
}

impl ServerFormat {
    /// Tells the format from the first lines of a file.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let mut lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        match lines.find(|line| !line.is_empty() && !line.starts_with(b"#"))? {
            br"\HS" => Some(Self::Gib),
            b"[Header]" => Some(Self::Ugf),
            _ => ngf::is_ngf(bytes).then_some(Self::Ngf),
        }
    }

    /// Gives the file's one game, with notes on what was doubtful in it.
    pub fn parse(self, bytes: &[u8]) -> Result<(GameTree, Vec<String>)> {
        match self {
            Self::Gib => gib::parse(bytes),
            Self::Ngf => ngf::parse(bytes),
            Self::Ugf => ugf::parse(bytes),
        }
    }
}

//! A rule that a file defines, and WireWorld, which is built in.

mod sections;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub use self::sections::{Home, name_in, read};
pub use self::words::RuleLine;

use std::fmt;
use std::sync::LazyLock;

use super::diagram::{Diagram, MOORE, StateSet, Transition};
use super::family::Interner;

/// Red, green and blue.
pub type Rgb = [u8; 3];

#[derive(PartialEq, Eq, Hash)]
pub struct RuleFile {
    pub name: String,
    pub diagram: Diagram,
    /// There is one for each state, if the file gives it.
    pub colours: Vec<Option<Rgb>>,
    /// The file's text, unless it is installed where its name will find it. It is written after RLE.
    pub text: Option<String>,
}

impl RuleFile {
    /// Keeps it for ever, so that a `Rule` can refer to it.
    pub fn keep(self) -> &'static Self {
        static ALL: Interner<RuleFile> = Interner::new();
        ALL.keep(self)
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Brian Silverman's rule, in the colours that are usual for it.
pub static WIREWORLD: LazyLock<RuleFile> = LazyLock::new(|| {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let only = |state| StateSet::from_iter([state]);
    let of = |state, output, around: &dyn Fn(usize) -> StateSet| Transition {
        inputs: [only(state)].into_iter().chain((0..8).map(around)).collect(),
        output,
    };
    let anything = |_| StateSet::from_iter(0..4);
    let sparks = (0..256u32).filter(|heads| matches!(heads.count_ones(), 1 | 2)).map(|heads| {
        let no_head = StateSet::from_iter([0, TAIL, WIRE]);
        of(WIRE, HEAD, &|cell| if heads >> cell & 1 == 1 { only(HEAD) } else { no_head })
    });
    let all = Vec::from_iter(sparks.chain([of(HEAD, TAIL, &anything), of(TAIL, WIRE, &anything)]));
    RuleFile {
        name: "WireWorld".into(),
        diagram: Diagram::of_table(4, MOORE, &all).expect("so small a table always fits"),
        colours: [[48; 3], [0, 128, 255], [255; 3], [255, 128, 0]].map(Some).into(),
        text: None,
    }
});

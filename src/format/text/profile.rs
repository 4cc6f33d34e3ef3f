//! Measures one line by itself, before the rest of the grid is taken into account.

use super::map::{Alphabet, CellCharacters, Item, Meaning, Vocabulary, same_letter};
use super::spelling::Spelling;

/// The numbers of a line that may give a size: two, or one that has no leading zero.
pub fn size_numbers(text: &[u8]) -> Option<Vec<u64>> {
    match text.trim_ascii() {
        digits @ ([b'1'..=b'9', ..] | b"0")
            if digits.len() < 10 && digits.iter().all(u8::is_ascii_digit) =>
        {
            Some(vec![str::from_utf8(digits).ok()?.parse().ok()?])
        }
        _ => two_numbers(text).map(|(first, second)| vec![first, second]),
    }
}

/// The numbers of a line such as `4 6`, `4x6` or `4,6`.
fn two_numbers(text: &[u8]) -> Option<(u64, u64)> {
    if text.len() > 64 {
        return None;
    }
    let text = str::from_utf8(text).ok()?.trim().trim_end_matches([',', ';']);
    let (first, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    let rest = rest.trim_start();
    let second = rest.strip_prefix(['x', 'X', '×', ',', ';']).unwrap_or(rest).trim_start();
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Whether a line with stray characters reads as words, and not as a row with typos.
pub fn is_title(text: &[u8], characters: CellCharacters, as_wide_as_rows: bool) -> bool {
    let text = String::from_utf8_lossy(text);
    let is_own =
        |it| [characters.alive, characters.dead].iter().flatten().any(|&own| same_letter(own, it));
    let marks = || text.chars().filter(|&it| !it.is_whitespace() && !",;\"".contains(it));
    let own = marks().filter(|&it| is_own(it)).count();
    let mut letters = marks().filter(|&it| it.is_alphabetic() && !is_own(it));
    let varied = letters.next().is_some_and(|first| letters.any(|it| !same_letter(first, it)));
    let has_word = text.split(|it: char| !it.is_alphabetic()).any(|run| run.chars().count() > 1);
    varied
        && (has_word || own == 0)
        && marks().count() - own >= own + usize::from(as_wide_as_rows)
        && !marks().any(char::is_control)
}

/// The least and the most of some counts.
#[derive(Clone, Copy)]
pub struct Spread(usize, usize);

impl Default for Spread {
    fn default() -> Self {
        Self(usize::MAX, 0)
    }
}

impl Spread {
    pub fn of(count: usize) -> Self {
        Self(count, count)
    }

    pub fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn is_even(self) -> bool {
        self.0 >= self.1
    }
}

/// The measurements of a line taken as a row.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    /// The length in characters, with each word as one.
    pub length: usize,
    /// The length without trailing blanks.
    pub reach: usize,
    pub cells: usize,
    pub strays: usize,
    pub characters: CellCharacters,
    /// It has a second character for one state.
    pub is_mixed: bool,
    /// The first comma or semicolon, or a tab between cells.
    pub delimiter: Option<char>,
    pub delimiters: usize,
    /// It is not just one delimiter after each cell.
    pub is_unterminated: bool,
    pub has_tab: bool,
    pub has_quote: bool,
    /// A blank follows a delimiter.
    pub padded: bool,
    pub cells_touch: bool,
    pub cell_follows_blank: bool,
    /// The distance to the first cell, and from each cell to the next.
    pub indent: Spread,
    pub gaps: Spread,
}

/// A profile in the making.
struct Measurer {
    profile: Profile,
    previous: Meaning,
    last_cell: usize,
    tab_after_cell: bool,
}

impl Measurer {
    fn new() -> Self {
        Self {
            profile: Profile::default(),
            previous: Meaning::Stray,
            last_cell: 0,
            tab_after_cell: false,
        }
    }

    #[inline(always)]
    fn add(&mut self, meaning: Meaning, character: char) {
        let (profile, previous) = (&mut self.profile, self.previous);
        match meaning {
            Meaning::Alive | Meaning::Dead => {
                let distance = Spread::of(profile.length - self.last_cell);
                match profile.cells {
                    0 => profile.indent = distance,
                    _ => profile.gaps = profile.gaps.join(distance),
                }
                (profile.cells, self.last_cell) = (profile.cells + 1, profile.length);
                profile.cells_touch |= matches!(previous, Meaning::Alive | Meaning::Dead);
                profile.cell_follows_blank |= previous == Meaning::Blank;
                if self.tab_after_cell {
                    profile.delimiter.get_or_insert('\t');
                }
            }
            Meaning::Delimiter => {
                profile.delimiters += 1;
                profile.is_unterminated |= profile.delimiters != profile.cells;
                if character == '\t' {
                    (profile.has_tab, self.tab_after_cell) = (true, profile.cells > 0);
                } else {
                    profile.delimiter.get_or_insert(character);
                }
            }
            Meaning::Blank => profile.padded |= previous == Meaning::Delimiter,
            Meaning::Quote => profile.has_quote = true,
            Meaning::Selector => return,
            Meaning::Stray => profile.strays += 1,
        }
        profile.length += 1;
        if meaning != Meaning::Blank && character != '\t' {
            profile.reach = profile.length;
        }
        self.previous = meaning;
    }

    /// Takes a run of cells that are all spelled alike, and says how many bytes that was. After the
    /// second of them, each changes only the counts.
    fn add_run(&mut self, spelling: Option<Spelling>, text: &[u8]) -> usize {
        let (Some(spelling), mut cells) = (spelling, 0) else { return 0 };
        let taken = spelling.take(text, |_, count| cells += count);
        let gap = &text[taken.saturating_sub(spelling.gap)..taken];
        for _ in 0..cells.min(2) {
            self.add(Meaning::Alive, ' ');
            gap.iter().for_each(|&byte| {
                self.add(
                    if byte == b' ' { Meaning::Blank } else { Meaning::Delimiter },
                    byte.into(),
                )
            });
        }
        let (more, profile) = (cells.saturating_sub(2), &mut self.profile);
        profile.cells += more;
        profile.delimiters += more * gap.iter().filter(|&&byte| byte != b' ').count();
        for length in [&mut profile.length, &mut profile.reach, &mut self.last_cell] {
            *length += more * (1 + gap.len());
        }
        taken
    }

    fn finish(mut self) -> Profile {
        self.profile.is_unterminated |= self.profile.delimiters != self.profile.cells;
        self.profile
    }
}

impl Profile {
    /// `known` has the characters of earlier rows. Most rows are made of those, which saves time.
    pub fn of(text: &[u8], alphabet: Alphabet, known: CellCharacters) -> Self {
        if known.covers(text) {
            let (cells, indent) = (text.len(), Spread::of(0));
            let gaps = if cells > 1 { Spread::of(1) } else { Spread::default() };
            let (cells_touch, is_unterminated) = (cells > 1, true);
            return Self {
                length: cells,
                reach: cells,
                cells,
                cells_touch,
                is_unterminated,
                indent,
                gaps,
                ..Self::default()
            };
        }
        let (mut measurer, mut characters) = (Measurer::new(), known);
        let taken = measurer.add_run(known.spelling_at(text, has_one_delimiter_at_most), text);
        for character in String::from_utf8_lossy(&text[taken..]).chars() {
            if characters.has(character) {
                measurer.add(Meaning::Alive, character);
                continue;
            }
            let meaning = alphabet.meaning(character);
            if let Meaning::Alive | Meaning::Dead = meaning {
                let first = if meaning == Meaning::Alive {
                    &mut characters.alive
                } else {
                    &mut characters.dead
                };
                measurer.profile.is_mixed |=
                    !same_letter(*first.get_or_insert(character), character);
            }
            measurer.add(meaning, character);
        }
        Self { characters, ..measurer.finish() }
    }

    /// The vocabulary learns the line's words, unless some are strays.
    pub fn of_words(mut text: &[u8], vocabulary: &mut Vocabulary) -> Self {
        /// A line with more strays than this is no row, and saying why takes time.
        const MOST_STRAYS: usize = 16;
        let (mut measurer, before) = (Measurer::new(), *vocabulary);
        let allows =
            |gap: &[u8]| has_one_delimiter_at_most(gap) && (!gap.is_empty() || before.may_touch());
        text = &text[measurer.add_run(before.spelling_at(text, allows), text)..];
        while !text.is_empty() && measurer.profile.strays < MOST_STRAYS {
            let (item, length) = vocabulary.item_at(text);
            match item {
                Ok(Item::Cell(_)) => measurer.add(Meaning::Alive, ' '),
                Ok(Item::Blank) => measurer.add(Meaning::Blank, ' '),
                Ok(Item::Quote) => measurer.add(Meaning::Quote, ' '),
                Ok(Item::Delimiter(delimiter)) => measurer.add(Meaning::Delimiter, delimiter),
                Err(_) => measurer.add(Meaning::Stray, ' '),
            }
            text = &text[length..];
        }
        if measurer.profile.strays > 0 {
            *vocabulary = before;
        }
        measurer.finish()
    }

    /// Takes in another row: the greater of each count, and the first of each character.
    pub fn absorb(&mut self, row: Self) {
        self.length = self.length.max(row.length);
        self.reach = self.reach.max(row.reach);
        self.cells = self.cells.max(row.cells);
        self.delimiters = self.delimiters.max(row.delimiters);
        self.characters.alive = self.characters.alive.or(row.characters.alive);
        self.characters.dead = self.characters.dead.or(row.characters.dead);
        self.delimiter = self.delimiter.or(row.delimiter);
        self.is_unterminated |= row.is_unterminated;
        self.has_tab |= row.has_tab;
        self.has_quote |= row.has_quote;
        self.padded |= row.padded && row.cell_follows_blank;
        self.cells_touch |= row.cells_touch;
        self.cell_follows_blank |= row.cell_follows_blank;
        (self.indent, self.gaps) = (self.indent.join(row.indent), self.gaps.join(row.gaps));
    }
}

fn has_one_delimiter_at_most(gap: &[u8]) -> bool {
    gap.iter().filter(|&&byte| byte != b' ').count() < 2
}

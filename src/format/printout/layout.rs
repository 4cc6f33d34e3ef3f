//! The ways in which programs print a row, and the cells that a line has under each.

/// The symbol of a cell that shows nothing.
pub const BLANK: &str = " ";

const BARS: &str = "|│┃║";
/// A prompt is looked for in this many bytes of a line.
const LONGEST_PROMPT: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    cut: Cut,
    /// Each row opens with its number.
    pub has_labels: bool,
    /// Each row opens and ends with one character of a border.
    has_sides: bool,
    /// Blank or drawn lines may lie between the rows.
    pub has_gaps: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    /// Each character but the separators is a cell.
    Characters,
    /// What stands between separators is a cell.
    Words,
    /// Each cell is so many characters wide, and may be blank. A stripped row has lost the blanks
    /// at its end.
    Columns { pitch: usize, is_stripped: bool },
}

/// A line that has cells of at most two symbols.
pub struct Row<'a> {
    /// The two are the same if the row has only one.
    pub symbols: [&'a str; 2],
    /// This says of each cell whether it has the second symbol.
    pub cells: Vec<bool>,
    pub label: Option<u64>,
    pub side: Option<char>,
    /// It shares its line with a prompt, so it can only be a grid's first row.
    pub follows_prompt: bool,
}

impl Layout {
    /// Lists the plainest first.
    pub fn all() -> Vec<Self> {
        let columns = |is_stripped| (1..=4).map(move |pitch| Cut::Columns { pitch, is_stripped });
        let mut all = Vec::new();
        for has_gaps in [false, true] {
            for (has_labels, has_sides) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                let may_be_stripped = !has_gaps && !has_sides;
                let cuts = [Cut::Characters, Cut::Words].into_iter().chain(columns(false));
                let cuts = cuts.chain(columns(true).filter(|_| may_be_stripped));
                all.extend(cuts.map(|cut| Self { cut, has_labels, has_sides, has_gaps }));
            }
        }
        // To these every empty line is a row, so they serve only if nothing else does.
        all.sort_by_key(|layout| layout.is_stripped());
        all
    }

    pub fn is_stripped(self) -> bool {
        matches!(self.cut, Cut::Columns { is_stripped: true, .. })
    }

    /// Cuts a line into cells. The row need not have the wanted `width`, unless it follows a prompt.
    pub fn row(self, line: &str, width: usize) -> Option<Row<'_>> {
        let whole = self.whole_row(line, width);
        if whole.as_ref().is_some_and(|row| row.cells.len() == width) {
            return whole;
        }
        let rows = after_prompts(line).filter_map(|rest| self.whole_row(rest, width));
        let mut rows = rows.filter(|row| row.cells.len() == width && !row.is_blank());
        rows.next().map(|row| Row { follows_prompt: true, ..row }).or(whole)
    }

    fn whole_row(self, mut text: &str, width: usize) -> Option<Row<'_>> {
        let mut label = None;
        let mut side = None;
        if self.has_labels {
            let (number, rest) = split_label(text)?;
            label = Some(number);
            text = rest;
        }
        if self.has_sides {
            let first = text.trim_start().chars().next()?;
            side = Some(first);
            text = text.trim().strip_prefix(first)?.strip_suffix(first)?;
        }
        let row = match self.cut {
            Cut::Characters => Row::of(pieces(text, 1).filter(|it| !it.starts_with(is_separator))),
            Cut::Words => Row::of(text.split(is_separator).filter(|word| !word.is_empty())),
            Cut::Columns { pitch, is_stripped } => {
                if self.has_labels || self.has_sides {
                    text = without_padding(text, pitch * width);
                }
                let missing = width.saturating_sub(text.chars().count().div_ceil(pitch));
                let blanks = std::iter::repeat_n(BLANK, if is_stripped { missing } else { 0 });
                Row::of(pieces(text, pitch).map(symbol_in).chain(blanks))
            }
        };
        Some(Row { label, side, ..row? })
    }
}

impl<'a> Row<'a> {
    fn of(mut symbols: impl Iterator<Item = &'a str>) -> Option<Self> {
        let first = symbols.next()?;
        let mut second = None;
        let mut cells = vec![false];
        for symbol in symbols {
            if symbol != first && *second.get_or_insert(symbol) != symbol {
                return None;
            }
            cells.push(symbol != first);
        }
        let symbols = [first, second.unwrap_or(first)];
        Some(Self { symbols, cells, label: None, side: None, follows_prompt: false })
    }

    pub fn has_two_symbols(&self) -> bool {
        self.symbols[0] != self.symbols[1]
    }

    pub fn is_blank(&self) -> bool {
        self.symbols == [BLANK; 2]
    }

    /// Whether it could as well be a line between two grids, or the top of a border.
    pub fn may_be_a_line(&self) -> bool {
        !self.has_two_symbols() && self.symbols[0].chars().all(|it| " -=_*#~+─━═█".contains(it))
    }
}

/// Whether a line is blank, or is drawn between the rows of a table.
pub fn is_gap(line: &str) -> bool {
    line.chars().all(|it| it.is_whitespace() || "+-=|".contains(it) || ('─'..='╿').contains(&it))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;[](){}\"'".contains(character) || BARS.contains(character)
}

/// Cuts the text into pieces of so many characters. The last may be shorter.
fn pieces(mut text: &str, length: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = text.char_indices().nth(length).map_or(text.len(), |(at, _)| at);
        let (piece, rest) = text.split_at(end);
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

/// Strips what is drawn around a cell, as in `[X]` or `| `. A cell that is drawn as `[]` stays.
fn symbol_in(piece: &str) -> &str {
    match piece.trim_matches(is_separator) {
        "" if piece.contains(char::is_whitespace) => BLANK,
        "" => piece,
        symbol => symbol,
    }
}

/// Drops a blank that sets the cells off from a label or a border.
fn without_padding(text: &str, length: usize) -> &str {
    let unpadded = match text.chars().count().checked_sub(length) {
        Some(1) => text.strip_prefix(' '),
        Some(2) => text.strip_prefix(' ').and_then(|rest| rest.strip_suffix(' ')),
        _ => None,
    };
    unpadded.unwrap_or(text)
}

/// Splits off a row's number, as in `3 `, `[3]` or `Row 3:`. A bar after it goes too, unless it is
/// one side of a border.
fn split_label(line: &str) -> Option<(u64, &str)> {
    let text = line.trim_start();
    let text = ["Row", "row", "["].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let text = text.trim_start();
    let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    let rest = rest.strip_prefix([']', ')']).unwrap_or(rest);
    let rest = rest.trim_start().strip_prefix(':').unwrap_or(rest);
    let is_bar = |it| BARS.contains(it);
    let after_bar = rest.trim_start().strip_prefix(is_bar);
    let rest = after_bar.filter(|rest| !rest.trim_end().ends_with(is_bar)).unwrap_or(rest);
    Some((digits.parse().ok()?, rest))
}

/// Each end of the line that could follow a prompt which has no line end.
fn after_prompts(line: &str) -> impl Iterator<Item = &str> {
    let starts = (1..line.len().min(LONGEST_PROMPT)).filter(|&at| line.is_char_boundary(at));
    let is_prompt = |text: &str| {
        let words = text.strip_suffix(' ').unwrap_or(text);
        let has_word = text.as_bytes().windows(3).any(|letters| {
            letters.iter().all(u8::is_ascii_alphabetic)
                && letters[0] != letters[1]
                && letters[1] != letters[2]
                && letters[0] != letters[2]
        });
        let ends_in_word = words.len() < text.len()
            && words.rsplit(' ').next().is_some_and(|word| {
                word.len() > 2 && word.ends_with(|it: char| it.is_lowercase() || it == '.')
            });
        words.ends_with('>') || has_word && (words.ends_with([':', '?', '=', ')']) || ends_in_word)
    };
    let may_end_prompt = |&at: &usize| line[..at].ends_with([' ', '>', ':', '?', '=', ')']);
    let ends = starts.filter(may_end_prompt).filter(move |&at| is_prompt(&line[..at]));
    ends.map(|at| &line[at..])
}

//! Decides whether lines of numbers are a list of the live cells, and not rows.

use anyhow::Result;

use super::head::{Head, HeadRole, is_above_any_body};
use super::{BlankLine, Body, Known, Plan, question};
use crate::format::text::classify::{Class, ClassifiedLine, Numbers, Ruler};
use crate::format::text::sample::Sample;
use crate::format::text::symbols::Key;
use crate::format::text::token::Cut;
use crate::format::{BlankLines, Format, Symbol};
use crate::world::{Place, Size};

const AS_A_LIST: (&str, &str) = ("it lists the live cells", "use --from coordinates");
const AS_ROWS: (&str, &str) = ("each line is a row", "use --from text");

#[derive(Clone, Copy, Default)]
pub struct ListPlan {
    pub is_y_first: bool,
    /// The list starts with a size and a count, and its lines may break anywhere.
    pub is_sized: bool,
}

/// The consecutive lines of numbers that may turn out to be a list.
struct Candidate<'a> {
    sample: &'a Sample,
    known: &'a Known<'a>,
    /// How many lines lie above them.
    start: usize,
    lines: Vec<(&'a ClassifiedLine, Numbers)>,
    /// Some other line may hold cells.
    has_other_rows: bool,
}

/// Returns `None` if the grid is not a list.
pub fn plan(sample: &Sample, known: &Known) -> Result<Option<Plan>> {
    let is_list = known.options.from == Some(Format::Coordinates)
        || known.previous.is_some_and(|plan| plan.rows().is_none());
    if !is_list
        && (known.options.from.is_some() && !known.opening.has_heading || known.previous.is_some())
    {
        return Ok(None);
    }
    let candidate = Candidate::of(sample, known);
    if !is_list && candidate.is_drawn_in_named_symbols() {
        return Ok(None);
    } else if candidate.is_sized()? {
        return Ok(Some(candidate.into_plan(0, true)));
    } else if !is_list && (known.options.from.is_some() || !candidate.is_list()?) {
        return Ok(None);
    }
    let place = candidate.place();
    let is_empty = sample.brackets.as_ref().is_some_and(|brackets| brackets.blocks.is_empty());
    let numbers_above = candidate.lines_above_pairs(is_list)?;
    let is_count = candidate.has_count_alone();
    let mut plan = candidate.into_plan(numbers_above, false);
    let skipped = plan.head.first_number().filter(|_| !is_count);
    plan.notes.extend(
        skipped.map(|place| (place, "the numbers above the coordinates were skipped".into())),
    );
    if !is_list && !is_empty {
        let note = "read as the coordinates of live cells; say so with --from coordinates";
        plan.notes.push((place, note.into()));
    }
    Ok(Some(plan))
}

impl<'a> Candidate<'a> {
    fn of(sample: &'a Sample, known: &'a Known) -> Self {
        let start = sample.lines.iter().take_while(|line| is_above_any_body(line)).count();
        let mut candidate = Self { sample, known, start, lines: Vec::new(), has_other_rows: false };
        for line in &sample.lines[start..] {
            match line.class {
                Class::Numbers(numbers) => candidate.lines.push((line, numbers)),
                Class::Ruler(Ruler { columns, first_number: Some(first), .. }) => {
                    let values = [first, first + 1, first + 2];
                    candidate
                        .lines
                        .push((line, Numbers { values, count: columns, is_inset: false }));
                }
                // Below a size, these are rows of live cells or of dead ones.
                Class::Row | Class::Blank if candidate.may_be_sized_row(line) => {
                    candidate.has_other_rows = true;
                    break;
                }
                _ if is_above_any_body(line) || sample.brackets.is_some() => {}
                // A pair with a typo is refused later, as a part of the list.
                Class::Prose(_) => {}
                _ => {
                    candidate.has_other_rows = true;
                    break;
                }
            }
        }
        candidate
    }

    fn may_be_sized_row(&self, line: &ClassifiedLine) -> bool {
        let numbers = Vec::from_iter(self.lines.iter().flat_map(|(_, it)| it.first()).take(4));
        let is_drawn =
            line.cuts.within(self.sample.table.cells()).is_some_and(|row| row.symbols.len() == 1);
        let is_blank_row =
            line.reach == 0 && line.length > 0 && numbers.contains(&&line.length.into());
        numbers.len() <= 3 && (is_drawn || is_blank_row) && self.sample.brackets.is_none()
    }

    fn place(&self) -> Place {
        self.lines.first().map_or(self.sample.end, |(line, _)| line.place)
    }

    /// Whether the digits are the user's own symbols, as `22 2` is under `--alive 2`.
    fn is_drawn_in_named_symbols(&self) -> bool {
        let table = &self.sample.table;
        let is_unusual = |symbol: &Symbol| {
            symbol.is_blank() || symbol.as_char().is_some_and(|it| ('2'..='9').contains(&it))
        };
        let is_row = |line: &ClassifiedLine| {
            line.cuts.by(Cut::Characters).is_some_and(|row| table.cells().covers(row.symbols))
        };
        table.alphabet.named.iter().flatten().any(is_unusual)
            && self.sample.brackets.is_none()
            && self.lines.iter().all(|(line, _)| is_row(line))
    }

    /// The width of a line that could be a row of numbers.
    fn width_as_a_row(&self, line: &ClassifiedLine) -> Option<u32> {
        let row = line.cuts.by(Cut::Words)?;
        self.sample.table.cells().covers(row.symbols).then_some(row.span())
    }

    /// Whether these lines could be the rows of a grid of numbers, all equally long.
    fn are_rows(&self, lines: &[(&ClassifiedLine, Numbers)]) -> bool {
        let width = lines.first().and_then(|(line, _)| self.width_as_a_row(line));
        width.is_some() && lines.iter().all(|(line, _)| self.width_as_a_row(line) == width)
    }

    /// Whether the numbers are a size, a count and that many pairs.
    fn is_sized(&self) -> Result<bool> {
        let mut opening = self.lines.iter().flat_map(|(_, numbers)| numbers.first()).copied();
        let (Some(width @ 1..), Some(height @ 1..), Some(count @ 0..)) =
            (opening.next(), opening.next(), opening.next())
        else {
            return Ok(false);
        };
        let total: usize = self.lines.iter().map(|(_, numbers)| numbers.count).sum();
        let all_pairs = self.lines.iter().all(|(_, numbers)| numbers.count == 2);
        if self.sample.brackets.is_some()
            || self.has_other_rows
            || self.known.options.size.is_some()
            || self.are_rows(&self.lines)
            || all_pairs
            || self.has_count_alone()
        {
            return Ok(false);
        }
        // The lines that hold the first three numbers, and those below them.
        let mut taken = 0;
        let above = self.lines.iter().take_while(|(_, numbers)| {
            let is_needed = taken < 3;
            taken += if is_needed { numbers.count } else { 0 };
            is_needed
        });
        let below = &self.lines[above.count()..];
        let has_only_pairs_below = taken == 3
            && (self.lines[0].1.count > 1 || self.lines[1].1.count == 1)
            && below.iter().all(|(_, it)| it.count == 2);
        let wanted = 3 + 2 * i128::from(count);
        let is_counted = match self.sample.is_whole {
            true => wanted == total as i128,
            false => wanted > total as i128,
        };
        if !self.are_rows(below) {
            // A wrong count is refused later, with its place.
            return Ok(is_counted || has_only_pairs_below && !below.is_empty());
        }
        let size = [i64::from(self.width_as_a_row(below[0].0).unwrap_or(0)), below.len() as i64];
        let is_sized_grid = size == [width, height] || size == [height, width];
        let pairs = Vec::from_iter(below.iter().filter_map(|(_, numbers)| numbers.pair()));
        match (is_counted && has_only_pairs_below && are_distinct(&pairs), self.known.options.from)
        {
            (true, None) if is_sized_grid && !self.known.opening.has_heading => {
                Err(question(self.place(), [AS_A_LIST, AS_ROWS]))
            }
            (is_sized, _) => Ok(is_sized),
        }
    }

    /// Whether a lone number stands above exactly that many pairs.
    fn has_count_alone(&self) -> bool {
        let [(_, first), pairs @ ..] = &self.lines[..] else { return false };
        first.first() == [pairs.len() as i64] && pairs.iter().all(|(_, it)| it.count == 2)
    }

    /// Whether the numbers are coordinate pairs rather than a grid two cells wide.
    fn is_list(&self) -> Result<bool> {
        let cells = self.sample.table.cells();
        let (pairs, is_grid, has_tuples) = match &self.sample.brackets {
            Some(brackets) if brackets.has_other_rows => return Ok(false),
            Some(brackets) if brackets.blocks.is_empty() => return Ok(brackets.is_empty),
            Some(brackets) => {
                let is_cell = |number: &i64| self.sample.table.alphabet.state(&number.to_string());
                let is_grid = brackets.pairs.as_flattened().iter().all(|it| is_cell(it).is_some());
                (
                    brackets.pairs.clone(),
                    is_grid && cells.covers(brackets.symbols),
                    brackets.has_tuples,
                )
            }
            None => {
                let listed = &self.lines[self.lone_numbers()..];
                let pairs = Vec::from_iter(listed.iter().map_while(|(_, numbers)| numbers.pair()));
                let Some((first, rest)) = listed[..pairs.len()].split_first() else {
                    return Ok(false);
                };
                let is_odd =
                    |(line, _): &&(&ClassifiedLine, Numbers)| self.width_as_a_row(line).is_none();
                // The first pair may be the size of the rows below it, however those are written.
                let is_size = pairs.len() < listed.len()
                    || self.has_other_rows
                    || self.are_rows(rest)
                        && (!self.sample.is_whole || is_size_of(pairs[0], rest.len()));
                let is_grid = !rest.iter().any(|it| is_odd(&it)) && (is_size || !is_odd(&first));
                if is_grid
                    && (is_odd(&first) || pairs.len() < self.lines.len() || self.has_other_rows)
                {
                    return Ok(false);
                }
                (pairs, is_grid, false)
            }
        };
        let is_block =
            pairs.len() == 4 && pairs.as_flattened().iter().all(|it| (0..2).contains(it));
        let is_named = self.sample.lines.iter().any(|line| matches!(line.class, Class::Axes));
        if !is_grid || is_named {
            Ok(true)
        } else if (is_block || has_tuples)
            && are_distinct(&pairs)
            && !self.known.opening.has_heading
        {
            Err(question(self.place(), [AS_A_LIST, AS_ROWS]))
        } else {
            Ok(has_two_live_numbers(&pairs, self.sample.table.alphabet.states))
        }
    }

    /// Counts the lines at the top that come before the first pair of the list. A pair that stands
    /// above a lone number is counted among them.
    fn lone_numbers(&self) -> usize {
        let top = &self.lines[..self.lines.len().saturating_sub(1).min(3)];
        top.iter().rposition(|(_, numbers)| numbers.count != 2).map_or(0, |last| last + 1)
    }

    /// How many of the lines of numbers are a size or a count. Those are skipped only under `--size`.
    fn lines_above_pairs(&self, is_said_to_be_list: bool) -> Result<usize> {
        let options = self.known.options;
        let sizes = || options.known_sizes();
        let above = match self.sample.brackets {
            Some(_) => self.lines.len(),
            None => self.lone_numbers(),
        };
        // If some cell lies beyond the count, the count cannot also be the grid's side.
        let is_beyond = |(_, pair): &(&ClassifiedLine, Numbers)| {
            pair.first().iter().any(|it| !(0..self.lines.len() as i64 - 1).contains(it))
        };
        let has_lone_number = self.lines[..above].iter().any(|(_, numbers)| numbers.count == 1);
        if self.has_count_alone() && self.lines[1..].iter().any(is_beyond) {
            return Ok(1);
        } else if above > 0 && (has_lone_number || sizes().next().is_some()) {
            return sizes().next().map(|_| above).ok_or_else(|| {
                self.place().error("found a lone number above a list of coordinates; if it is a size or a count, give the grid's size with --size WxH")
            });
        }
        let mut pairs = self.lines.iter().filter_map(|(_, numbers)| numbers.pair());
        let Some([width, height]) = pairs.next() else { return Ok(0) };
        let brackets =
            self.sample.brackets.iter().flat_map(|brackets| brackets.pairs.iter().copied());
        let mut others = pairs.chain(brackets).peekable();
        let has_others = others.peek().is_some();
        if !has_others || !others.all(|[x, y]| (0..width).contains(&x) && (0..height).contains(&y))
        {
            return Ok(0);
        }
        let size = Size::new(width as u64, height as u64);
        if options.from == Some(Format::Coordinates) && options.wanted_sizes.is_none() {
            Ok(0)
        } else if sizes().any(|known| known == size) {
            Ok(1)
        } else if is_said_to_be_list || options.wanted_sizes.is_some() {
            Ok(0)
        } else {
            let as_a_size = format!("use --size {size}");
            let as_a_cell = ("it is a live cell", "use --from coordinates");
            Err(question(
                self.place(),
                [("the first line is the grid's size", &as_a_size), as_a_cell],
            ))
        }
    }

    /// Builds the plan. The first `numbers_above` lines of numbers are not part of the list.
    fn into_plan(self, numbers_above: usize, is_sized: bool) -> Plan {
        let last_above = numbers_above.checked_sub(1).map(|last| self.lines[last].0.place.line);
        let count = match last_above {
            _ if self.sample.brackets.is_some() => self.sample.lines.len(),
            Some(last) => {
                self.sample.lines.iter().take_while(|line| line.place.line <= last).count()
            }
            None => self.start,
        };
        let lines = &self.sample.lines[..count];
        let mut head = Head::of(lines);
        if self.sample.lines.len() == count && self.sample.brackets.is_none() {
            // An empty list ends at its blank lines, so they are not consumed with the head.
            let kept = head.roles.iter().rposition(|role| !matches!(role, HeadRole::Blank));
            head.roles.truncate(kept.map_or(0, |last| last + 1));
        }
        let previous = self.known.previous.and_then(|plan| match plan.body {
            Body::List(list) => Some(list),
            Body::Rows(_) => None,
        });
        let is_y_first = self.known.opening.names_y_first
            || lines.iter().any(|line| line.names_y_first)
            || previous.is_some_and(|list| list.is_y_first);
        let is_split = self.known.options.blank_lines == Some(BlankLines::Split);
        Plan {
            head,
            body: Body::List(ListPlan { is_y_first, is_sized }),
            is_in_brackets: self.sample.brackets.is_some(),
            key: Key::new(self.sample.table.alphabet),
            blank_line: if is_split { BlankLine::GridEnd } else { BlankLine::Nothing },
            notes: Vec::new(),
        }
    }
}

fn is_size_of(pair: [i64; 2], rows: usize) -> bool {
    pair == [2, rows as i64] || pair == [rows as i64, 2]
}

fn are_distinct(pairs: &[[i64; 2]]) -> bool {
    let mut sorted = pairs.to_vec();
    sorted.sort_unstable();
    sorted.array_windows().all(|[one, next]| one != next)
}

/// Whether both 1 and 255 occur, which no grid of two states has.
fn has_two_live_numbers(pairs: &[[i64; 2]], states: u16) -> bool {
    states == 2 && [1, 255].iter().all(|live| pairs.as_flattened().contains(live))
}

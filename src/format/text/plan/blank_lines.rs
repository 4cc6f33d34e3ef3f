//! Decides what the blank lines among a grid's rows mean, from the blocks of rows between them.

use anyhow::Result;

use super::head::Head;
use super::rows::{Measured, RowPlan, SampleLines};
use super::{Known, question};
use crate::format::BlankLines;
use crate::format::text::classify::Class;
use crate::format::text::symbols::Key;
use crate::format::text::token::Cut;
use crate::world::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlankLine {
    /// A row of dead cells, even above the first row or below the last.
    Row,
    RowIfBetween,
    Nothing,
    GridEnd,
    /// The sample does not settle it, so a blank line between two rows is an error that asks the
    /// user.
    Unknown,
}

impl BlankLine {
    pub fn ask(place: Place) -> anyhow::Error {
        let as_an_end = ("the blank line ends a grid", "use --blank-lines split");
        question(
            place,
            [as_an_end, ("it does not", "use --blank-lines skip or --blank-lines rows")],
        )
    }
}

/// Rows that follow one another with no blank line between.
#[derive(Clone, Copy, Default)]
struct RowBlock {
    height: u64,
    width: u64,
    /// The number of blank lines above the block.
    gap: u64,
    is_ragged: bool,
    /// Some row ends in a dead cell, which shows that the block's width is deliberate.
    has_trailing_dead_cell: bool,
}

pub struct RowBlocks {
    blocks: Vec<RowBlock>,
    /// The number of blank lines below the last block.
    last_gap: u64,
    spells_dead_cells: bool,
    is_in_brackets: bool,
}

impl RowBlocks {
    pub fn of_heights(heights: &[usize]) -> Self {
        let block = |&height: &usize| RowBlock { height: height as u64, ..RowBlock::default() };
        Self {
            blocks: heights.iter().map(block).collect(),
            last_gap: 0,
            spells_dead_cells: true,
            is_in_brackets: true,
        }
    }

    pub fn of_lines(lines: &SampleLines, body: &[Measured], rows: &RowPlan, key: &Key) -> Self {
        let dead = key.symbols[0].filter(|dead| !dead.is_blank());
        // A program that prints `1` or `true` for every cell would have printed dead ones too.
        let is_printed = rows.cut == Cut::Words || key.has_digits();
        let is_solid = |it: &Measured| it.row.has_gaps() && it.row.span() == it.row.cells;
        let spells_dead_cells =
            dead.is_some() || is_printed && !key.has_dead_blanks() && body.iter().all(is_solid);
        let mut blocks: Vec<RowBlock> = Vec::new();
        let mut gap = 0;
        let mut body = body.iter().peekable();
        for line in lines.rest {
            let measured = body.next_if(|next| next.line.place == line.place);
            let (width, ends_in_dead_cell) = match (measured, line.class) {
                (Some(it), _) if it.row.cells > 0 || rows.is_row_of_separators() => {
                    (rows.width_of(it), dead.is_some() && lines.symbol(it.row.ends[1]) == dead)
                }
                (_, Class::Blank) if rows.blanks.is_row(line.length as usize) => {
                    (rows.width, false)
                }
                (Some(_), _) | (_, Class::Blank) => {
                    gap += 1;
                    continue;
                }
                _ => continue,
            };
            if gap > 0 || blocks.is_empty() {
                blocks.push(RowBlock {
                    gap: std::mem::take(&mut gap),
                    width,
                    ..RowBlock::default()
                });
            }
            let block = blocks.last_mut().expect("a block has begun");
            block.height += 1;
            block.is_ragged |= block.width != width;
            block.width = block.width.max(width);
            block.has_trailing_dead_cell |= ends_in_dead_cell;
        }
        Self { blocks, last_gap: gap, spells_dead_cells, is_in_brackets: false }
    }

    /// `is_whole` says that the last block was seen to its end.
    pub fn meaning(
        &self,
        is_whole: bool,
        head: &Head,
        known: &Known,
        place: Place,
    ) -> Result<BlankLine> {
        match (known.options.blank_lines, known.previous.map(|plan| plan.blank_line)) {
            (Some(BlankLines::Rows), _) if self.is_in_brackets => return Ok(BlankLine::Nothing),
            (Some(BlankLines::Rows), _) => return Ok(BlankLine::Row),
            (Some(BlankLines::Skip), _) => return Ok(BlankLine::Nothing),
            (Some(BlankLines::Split), _) | (_, Some(BlankLine::GridEnd)) => {
                return Ok(BlankLine::GridEnd);
            }
            _ => {}
        }
        let Some(first) = self.blocks.first() else { return Ok(BlankLine::RowIfBetween) };
        let is_custom = known.opening.is_exclamation && !self.is_in_brackets;
        if is_custom || !self.spells_dead_cells || self.blocks.iter().any(|block| block.is_ragged) {
            return Ok(BlankLine::RowIfBetween);
        } else if self.blocks.iter().any(|block| block.width != first.width) {
            let is_a_grid = |block: &RowBlock| block.height > 1 && block.has_trailing_dead_cell;
            return match self.blocks.iter().all(is_a_grid) {
                true => Err(BlankLine::ask(place)),
                false => Ok(BlankLine::RowIfBetween),
            };
        }
        let is_sized = |meaning| head.size.is_exactly(first.width, self.height(meaning, known));
        if is_whole && head.size.is_stated() && !self.is_in_brackets {
            let meanings = [BlankLine::Nothing, BlankLine::RowIfBetween, BlankLine::GridEnd];
            if let Some(meaning) = meanings.into_iter().find(|&it| is_sized(it)) {
                return Ok(meaning);
            }
        }
        let whole_blocks = &self.blocks[..self.blocks.len() - usize::from(!is_whole)];
        let are_equal = whole_blocks.iter().all(|block| block.height == first.height);
        Ok(match whole_blocks.len() {
            _ if first.height == 1 || !are_equal => BlankLine::Nothing,
            0 | 1 => BlankLine::Unknown,
            _ => BlankLine::GridEnd,
        })
    }

    /// Returns the height of the first grid, if blank lines have this meaning.
    pub fn height(&self, meaning: BlankLine, known: &Known) -> Option<u64> {
        let rows: u64 = self.blocks.iter().map(|block| block.height).sum();
        let gaps: u64 = self.blocks.iter().map(|block| block.gap).sum();
        let first = self.blocks.first().copied().unwrap_or_default();
        Some(match meaning {
            BlankLine::Row => known.opening.empty_lines as u64 + gaps + rows + self.last_gap,
            BlankLine::RowIfBetween => gaps - first.gap + rows,
            BlankLine::Nothing | BlankLine::Unknown => rows,
            BlankLine::GridEnd => first.height,
        })
    }

    pub fn first_width(&self) -> Option<u64> {
        self.blocks.first().map(|block| block.width)
    }
}

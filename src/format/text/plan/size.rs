//! Collects the size that the lines above a grid state, and checks it against the rows.

use anyhow::Result;

use super::question;
use crate::format::ReadOptions;
use crate::format::text::classify::Sides;
use crate::world::{Place, Size};

#[derive(Default)]
pub struct StatedSize {
    /// Numbers with no names. Two of them are the sides, in either order.
    pub numbers: Vec<(u64, Place)>,
    named: Option<(Sides, Place)>,
}

impl StatedSize {
    pub fn add_numbers(&mut self, numbers: &[i64], place: Place) {
        self.numbers.extend(numbers.iter().map(|number| (number.unsigned_abs(), place)));
    }

    pub fn add_sides(&mut self, sides: Sides, place: Place) {
        let (known, _) = self.named.get_or_insert((sides, place));
        known.width = sides.width.or(known.width);
        known.height = sides.height.or(known.height);
    }

    pub fn is_stated(&self) -> bool {
        self.named.is_some() || !self.numbers.is_empty()
    }

    /// Whether exactly this size is stated. If the height is unknown, only the width is compared.
    pub fn is_exactly(&self, width: u64, height: Option<u64>) -> bool {
        if let Some((sides, _)) = self.named {
            let is = |stated: [Option<u64>; 2]| {
                stated[0].is_none_or(|it| it == width)
                    && stated[1].zip(height).is_none_or(|(stated, height)| stated == height)
            };
            return is([sides.width, sides.height])
                || sides.may_be_swapped && is([sides.height, sides.width]);
        }
        match height {
            Some(height) => self.spare(Size::new(width, height)).is_some(),
            None => self.numbers.iter().any(|&(number, _)| number == width),
        }
    }

    /// The numbers that are left when both sides are taken away, if both are among them.
    fn spare(&self, size: Size) -> Option<Vec<(u64, Place)>> {
        let mut left = self.numbers.clone();
        let mut take = |side| {
            let at = left.iter().position(|&(number, _)| number == side);
            at.map(|at| left.remove(at)).is_some()
        };
        // One number can give both sides of a square, unless it is one of a pair on a line.
        let is_pair = matches!(self.numbers[..], [(_, first), (_, second)] if first == second);
        let is_square = size.width == size.height && !is_pair;
        (take(size.width) && (take(size.height) || is_square)).then_some(left)
    }

    /// Returns the grid's size, given the size of its rows. Adds a note for whatever is skipped or
    /// filled in.
    pub fn fit(
        &self,
        rows: Size,
        options: ReadOptions,
        notes: &mut Vec<(Place, String)>,
    ) -> Result<Size> {
        let skipped = |&(number, place): &(u64, Place)| {
            (place, format!("{number} is no side of the grid, and was skipped"))
        };
        let (stated, place, spare) = match (self.named, &self.numbers[..]) {
            (None, []) => return Ok(rows),
            (None, _) if let Some(spare) = self.spare(rows) => {
                notes.extend(spare.first().map(skipped));
                return Ok(rows);
            }
            (None, &[(side, place)]) => return Err(mismatch(place, &side.to_string(), rows)),
            (None, [(first, place), (second, _), spare @ ..]) => {
                (Size::new(*first, *second), *place, spare)
            }
            (Some((Sides { width, height, .. }, place)), spare) => {
                let size = Size::new(width.unwrap_or(rows.width), height.unwrap_or(rows.height));
                (size, place, spare)
            }
        };
        notes.extend(spare.first().map(skipped));
        let size = self.oriented(stated, rows, options, place)?;
        if size != rows {
            notes.push((
                place,
                format!("the rows are {rows}, so the rest of the {size} grid is dead"),
            ));
        }
        Ok(size)
    }

    /// The stated sides in the order in which the rows fit them.
    fn oriented(
        &self,
        stated: Size,
        rows: Size,
        options: ReadOptions,
        place: Place,
    ) -> Result<Size> {
        let may_be_swapped = self.named.is_none_or(|(sides, _)| sides.may_be_swapped);
        let swapped = if may_be_swapped { Size::new(stated.height, stated.width) } else { stated };
        let holds_rows = |size: Size| size.width >= rows.width && size.height >= rows.height;
        let mut known = options.known_sizes();
        match [stated, swapped].map(holds_rows) {
            [false, false] => {
                Err(mismatch(place, &format!("{} by {}", stated.width, stated.height), rows))
            }
            [true, false] => Ok(stated),
            [false, true] => Ok(swapped),
            _ if stated == swapped || self.named.is_some() => Ok(stated),
            _ => known.find(|size| [stated, swapped].contains(size)).ok_or_else(|| {
                let [one, other] = [stated, swapped].map(|size| format!("use --size {size}"));
                question(place, [("the width comes first", &one), ("the height does", &other)])
            }),
        }
    }
}

fn mismatch(place: Place, stated: &str, rows: Size) -> anyhow::Error {
    place.error(format_args!(
        "the size line says {stated} but the grid is {rows}; correct the rows or remove that line"
    ))
}

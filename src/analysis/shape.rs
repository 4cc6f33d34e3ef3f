//! A few live cells as a list: the quickest form for the small things that ash is made of.

use anyhow::Result;

use super::links::Links;
use crate::world::{Point, Rect, Rule, View};

/// In reading order, with no cell twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Point>);

fn reading_order(cell: &Point) -> (i64, i64) {
    (cell.y, cell.x)
}

impl FromIterator<Point> for Shape {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(reading_order);
        cells.dedup();
        Self(cells)
    }
}

impl Shape {
    /// The view's live cells, counted from its corner.
    pub fn of(view: View) -> Result<Self> {
        let mut cells = Vec::new();
        view.for_each_live_cell(|x, y| {
            cells.push(Point::new(x as i64, y as i64));
            anyhow::Ok(())
        })?;
        Ok(Self(cells))
    }

    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    pub fn population(&self) -> usize {
        self.0.len()
    }

    pub fn position(&self, cell: Point) -> Option<usize> {
        self.0.binary_search_by_key(&reading_order(&cell), reading_order).ok()
    }

    pub fn moved(&self, by: Point) -> impl Iterator<Item = Point> {
        self.0.iter().map(move |&cell| cell + by)
    }

    pub fn frame(&self) -> Option<Rect> {
        Rect::around(self.0.iter().copied())
    }

    /// How far it lies from `other`, if they are the same but for that.
    pub fn shift_from(&self, other: &Self) -> Option<Point> {
        let by = *self.0.first()? - *other.0.first()?;
        (self.0.len() == other.0.len() && other.moved(by).eq(self.0.iter().copied())).then_some(by)
    }

    /// The next generation on the plane.
    pub fn next(&self, rule: Rule) -> Self {
        // Each place on or beside a live cell, with the three cells of its row around it.
        let mut triples: Vec<((i64, i64), usize)> = Vec::with_capacity(3 * self.0.len() + 1);
        for cell in &self.0 {
            let overlap = triples
                .iter()
                .rev()
                .take_while(|(place, _)| *place >= (cell.y, cell.x - 1))
                .count();
            let first = triples.len() - overlap;
            for n in 0..3 {
                match triples.get_mut(first + n) {
                    Some((_, bits)) => *bits |= 1 << n,
                    None => triples.push(((cell.y, cell.x - 1 + n as i64), 1 << n)),
                }
            }
        }
        // Three readers of that list, a row apart, give each place its whole neighbourhood.
        let (mut next, mut readers, end) =
            (Vec::with_capacity(self.0.len()), [0; 3], triples.len());
        triples.push(((i64::MAX - 1, 0), 0));
        while readers[2] < end {
            let head = |row: usize| {
                let ((y, x), bits) = triples[readers[row]];
                ((y + row as i64 - 1, x), bits << (3 * row))
            };
            let heads = [head(0), head(1), head(2)];
            let (place, mut neighbourhood) = (heads[0].0.min(heads[1].0).min(heads[2].0), 0);
            for (reader, (at, bits)) in readers.iter_mut().zip(heads) {
                *reader += usize::from(at == place);
                neighbourhood |= if at == place { bits } else { 0 };
            }
            next.extend(rule.next(neighbourhood).then_some(Point::new(place.1, place.0)));
        }
        Self(next)
    }

    /// The places in the list of the cells within `reach` of a point, along both axes.
    pub fn near(&self, point: Point, reach: i64) -> impl Iterator<Item = usize> {
        (point.y - reach..=point.y + reach).flat_map(move |y| {
            let first = self.0.partition_point(|cell| reading_order(cell) < (y, point.x - reach));
            (first..self.0.len())
                .take_while(move |&n| reading_order(&self.0[n]) <= (y, point.x + reach))
        })
    }

    /// Its parts, where cells that share a neighbour belong together.
    pub fn clusters(&self) -> Vec<Self> {
        let mut links = Links::new(self.0.len());
        // The first cell within reach in each row so far. It only moves on, so none is searched for.
        let mut firsts = [0; 3];
        for (n, cell) in self.0.iter().enumerate() {
            for (first, y) in firsts.iter_mut().zip(cell.y - 2..) {
                while reading_order(&self.0[*first]) < (y, cell.x - 2) {
                    *first += 1;
                }
                (*first..n)
                    .take_while(|&other| reading_order(&self.0[other]) <= (y, cell.x + 2))
                    .for_each(|other| links.join(n, other));
            }
        }
        let (parts, count) = links.parts();
        let mut clusters = vec![Self::default(); count];
        self.0.iter().zip(parts).for_each(|(&cell, part)| clusters[part].0.push(cell));
        clusters
    }
}

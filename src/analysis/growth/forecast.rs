//! The proof that a pattern of any size grows for ever, in parts that move and streams that lengthen.
//!
//! A *part* is a set of cells that moves by some shift in each period. A *stream* joins two parts:
//! its cells belong to both, and after n periods there is a copy of each wherever n steps of either
//! shift can take it. A gun and its first glider are two parts, as are a puffer and the start of its
//! trail. That makes a forecast F(n) of the pattern after n periods, and two facts prove it:
//!
//! 1. For some N, running the pattern shows that F(N) and F(N + 1) are right.
//! 2. From N on, parts and streams that have no shift in common stay far apart.
//!
//! By the second, all that can reach a cell within a period has a shift in common, and so is in F(n)
//! just what it was in F(n - 1), moved by that shift. If F(n - 1) led to F(n), then F(n) must lead to
//! F(n + 1). How the forecast was guessed plays no part in this.
//!
//! A forecast without streams proves in the same way that a pattern has settled.

use std::collections::BTreeMap;

use super::endless::EndlessStream;
use crate::analysis::cycles::period_guess::PeriodGuess;
use crate::analysis::objects::hull::REACH;
use crate::analysis::work::{ProofFailure, collect, if_proved, push};
use crate::engine::{CellList, EngineChoice, Monitor, Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::{Cells, Point, Rect, Stop};

/// The cells' period may be one of these multiples of the population's. Each divides the largest.
pub const MULTIPLES: [u64; 8] = [1, 2, 3, 4, 6, 8, 12, 24];
const MOST_PARTS: usize = 64;
/// Neither the run for the guess nor the further run for the proof may gain more cells than this.
const MOST_GAINED: u64 = 1 << 20;

pub struct Part {
    pub shift: Point,
    pub cells: CellList,
}

pub struct Stream {
    /// The indices of its two parts, in order.
    pub ends: [usize; 2],
    pub cells: CellList,
}

/// Predicts the pattern after any number of periods. Its parts are in the reading order of their
/// shifts.
pub struct Forecast {
    pub period: u64,
    pub parts: Vec<Part>,
    pub streams: Vec<Stream>,
}

/// The cells as they are after so many periods.
#[derive(Clone, Copy)]
struct Later<'a> {
    periods: i64,
    cells: &'a Cells,
}

impl Forecast {
    /// Proves a forecast of the pattern, which has these `cells` and has already run for `age`.
    pub fn prove(
        pattern: &Pattern,
        cells: &CellList,
        age: u64,
        PeriodGuess { period, gain }: PeriodGuess,
        settings: Settings,
    ) -> Result<Self, ProofFailure> {
        // The guess looks about five times the pattern's age ahead, so that the parts have moved much
        // further than they are long.
        let guessed_periods =
            (5 * age / period + 1).next_multiple_of(MULTIPLES[MULTIPLES.len() - 1]);
        if guessed_periods.saturating_mul(gain) > MOST_GAINED {
            return Err(ProofFailure::Unproved);
        }
        let hashing = Settings { choice: EngineChoice::Hash, ..settings };
        let mut run = Simulation::of(pattern, hashing)?;
        let mut done = 0;
        for reached in
            [guessed_periods / 8, guessed_periods / 4, guessed_periods / 2, guessed_periods]
        {
            run.advance((reached - done) * period)?;
            done = reached;
            if run.summary().population != cells.len() as u128 + u128::from(reached * gain) {
                return Err(ProofFailure::Unproved);
            }
        }
        let far = run.pattern()?;
        let mut near = Simulation::of(pattern, settings)?;
        let mut done = 0;
        for multiple in MULTIPLES.into_iter().take_while(|multiple| multiple * period <= age) {
            near.advance((multiple - done) * period)?;
            done = multiple;
            let next = CellList::of(near.pattern()?.cells.view(Rect::PLANE))?;
            let later = Later { periods: (guessed_periods / multiple) as i64, cells: &far.cells };
            let guess = Self::guess(cells, &next, later, multiple * period, settings.monitor);
            let Some(forecast) =
                if_proved(guess)?.filter(|forecast| forecast.streams.is_empty() == (gain == 0))
            else {
                continue;
            };
            // Slow parts take longer to get clear of each other.
            let Some(clear) = forecast.clear_from()? else { continue };
            let periods = clear.max(later.periods);
            let more = (periods - later.periods) as u64 * forecast.period;
            if more <= 16 * guessed_periods * period
                && more / period * gain <= MOST_GAINED
                && forecast.matches(later)?
            {
                let mut last = Simulation::of(far, hashing)?;
                let mut holds_after = |generations, periods| {
                    last.advance(generations)?;
                    forecast.matches(Later { periods, cells: &last.pattern()?.cells })
                };
                if (more == 0 || holds_after(more, periods)?)
                    && holds_after(forecast.period, periods + 1)?
                {
                    return Ok(forecast);
                }
            }
        }
        Err(ProofFailure::Unproved)
    }

    /// Gives each cell every shift that takes it to a live cell `later`.
    fn guess(
        cells: &CellList,
        next: &CellList,
        later: Later,
        period: u64,
        monitor: &Monitor,
    ) -> Result<Self, ProofFailure> {
        let mut shifts = shifts(cells, next, later, period as i64, monitor)?;
        shifts.sort_unstable_by_key(|shift| (shift.y, shift.x));
        let mut parts = vec![Vec::new(); shifts.len()];
        let mut shared = BTreeMap::<[usize; 2], Vec<Point>>::new();
        for &cell in cells.iter() {
            monitor.check()?;
            let mut last = None;
            for (index, &shift) in shifts.iter().enumerate() {
                if next.position(cell + shift).is_some()
                    && later.cells.is_alive(cell + shift * later.periods)
                {
                    push(&mut parts[index], cell)?;
                    if let Some(last) = last.replace(index) {
                        push(shared.entry([last, index]).or_default(), cell)?;
                    }
                }
            }
        }
        let mut forecast = Self { period, parts: Vec::new(), streams: Vec::new() };
        for (ends, shared) in shared {
            let [first, last] = ends.map(|end| shifts[end]);
            // Two parts may share a cell by chance, so its copies are looked for too. Mostly they
            // are those of the next cell along the stream.
            let mut whole = Vec::<Point>::new();
            for &cell in shared.iter().rev() {
                let ahead = cell + last - first;
                let order = |other: &Point| (ahead.y, ahead.x).cmp(&(other.y, other.x));
                if whole.binary_search_by(order).is_ok()
                    || copies(cell, [first, last], later.periods).all(|at| later.cells.is_alive(at))
                {
                    push(&mut whole, cell)?;
                }
            }
            if !whole.is_empty() {
                forecast.streams.push(Stream { ends, cells: CellList::collect(whole)? });
            }
        }
        for (shift, cells) in shifts.into_iter().zip(parts) {
            forecast.parts.push(Part { shift, cells: CellList::collect(cells)? });
        }
        Ok(forecast)
    }

    /// The shifts of the two parts that a stream joins.
    pub fn shifts_of(&self, ends: [usize; 2]) -> [Point; 2] {
        ends.map(|end| self.parts[end].shift)
    }

    pub(super) fn endless<'a>(&self, stream: &'a Stream) -> EndlessStream<'a> {
        let [first, last] = self.shifts_of(stream.ends);
        EndlessStream { cells: &stream.cells, step: last - first }
    }

    /// Whether the forecast for so many periods is exactly these cells.
    fn matches(&self, Later { periods, cells }: Later) -> Result<bool, Stop> {
        let moved = self.parts.iter().flat_map(|part| part.cells.moved(part.shift * periods));
        let mut expected = collect(moved)?;
        for Stream { ends, cells } in &self.streams {
            let [first, last] = self.shifts_of(*ends);
            // The copies of any other cell are in the first part, or are copies of one of these.
            for &cell in cells.iter().filter(|&&cell| cells.position(cell + last - first).is_none())
            {
                copies(cell, [first, last], periods).try_for_each(|at| push(&mut expected, at))?;
            }
        }
        let expected = CellList::collect(expected)?;
        Ok(expected.len() as u128 == cells.summary().population
            && expected.iter().all(|&cell| cells.is_alive(cell)))
    }

    /// Finds the number of periods after which parts and streams with no shift in common stay far
    /// apart. Returns `None` if that never happens, or takes too long.
    fn clear_from(&self) -> Result<Option<i64>, Stop> {
        let is_stream = |ends| self.streams.iter().any(|stream| stream.ends == ends);
        // In a triangle of streams each two have a shift in common, and yet the three have none.
        let in_triangle = |&Stream { ends: [first, last], .. }: &Stream| {
            (first..last).any(|middle| is_stream([first, middle]) && is_stream([middle, last]))
        };
        // Pieces this far apart cannot both reach one cell within a period, even after each has
        // moved by two shifts.
        let fastest =
            self.parts.iter().map(|part| part.shift.x.abs().max(part.shift.y.abs())).max();
        let margin = i128::from(2 * (self.period as i64 + 2 * fastest.unwrap_or(0)));

        // Two pieces are apart if a line runs between them, along an axis or a stream.
        let lines = self.streams.iter().map(|stream| self.endless(stream).step);
        let lines = collect([Point::new(1, 0), Point::new(0, 1)].into_iter().chain(lines))?;
        let parts = self.parts.iter().enumerate().map(|(n, part)| ([n, n], &part.cells));
        let streams = self.streams.iter().map(|stream| (stream.ends, &stream.cells));
        let mut pieces = Vec::new();
        for (ends, cells) in parts.chain(streams) {
            let shifts = self.shifts_of(ends);
            let spans = lines
                .iter()
                .map(|&line| Extent { cells: span(cells, line), shifts: span(&shifts, line) });
            push(&mut pieces, (ends, collect(spans)?))?;
        }
        let mut clear = 0;
        for (n, (ends, spans)) in pieces.iter().enumerate() {
            for (_, others) in
                pieces[..n].iter().filter(|(other, _)| !ends.iter().any(|end| other.contains(end)))
            {
                let views = spans.iter().zip(others).zip(&lines);
                let times = views.flat_map(|((&one, &other), &line)| {
                    let distance = margin * i128::from(line.x.abs() + line.y.abs());
                    [
                        one.periods_until_clear(other, distance),
                        other.periods_until_clear(one, distance),
                    ]
                });
                clear = clear.max(times.flatten().min().unwrap_or(i128::MAX));
            }
        }
        Ok(i32::try_from(clear)
            .ok()
            .filter(|_| !self.streams.iter().any(in_triangle))
            .map(i64::from))
    }
}

/// How far some points lie to one side of a line through the origin, times that line's length.
#[derive(Clone, Copy)]
struct Offsets {
    least: i128,
    most: i128,
}

/// Where a part or a stream lies across one line, and how far its ends cross it in a period.
#[derive(Clone, Copy)]
struct Extent {
    cells: Offsets,
    shifts: Offsets,
}

impl Extent {
    /// The number of periods after which this stays more than `distance` beyond the other, if it
    /// ever does.
    fn periods_until_clear(self, other: Self, distance: i128) -> Option<i128> {
        let gain = self.shifts.least - other.shifts.most;
        let shortfall = distance - (self.cells.least - other.cells.most);
        match gain {
            0.. if shortfall < 0 => Some(0),
            1.. => Some(shortfall / gain + 1),
            _ => None,
        }
    }
}

fn span(points: &[Point], line: Point) -> Offsets {
    let side = |point: &Point| {
        i128::from(point.x) * i128::from(line.y) - i128::from(point.y) * i128::from(line.x)
    };
    let least = points.iter().map(side).min();
    let most = points.iter().map(side).max();
    Offsets { least: least.unwrap_or(0), most: most.unwrap_or(0) }
}

/// Where a cell of a stream is after so many periods.
fn copies(cell: Point, [first, last]: [Point; 2], periods: i64) -> impl Iterator<Item = Point> {
    (0..=periods).map(move |nth| cell + first * (periods - nth) + last * nth)
}

/// Finds shifts that between them take `cells` to all of `next`, a period later, and on to `later`.
fn shifts(
    cells: &CellList,
    next: &CellList,
    later: Later,
    period: i64,
    monitor: &Monitor,
) -> Result<Vec<Point>, ProofFailure> {
    let explains = |shift: Point, cell: Point| {
        later.cells.is_alive(cell + shift * (later.periods - 1))
            && cells.position(cell - shift).is_some()
    };
    let mut shifts = Vec::new();
    for &cell in next.iter() {
        monitor.check()?;
        if shifts.iter().any(|&shift| explains(shift, cell)) {
            continue;
        }
        // One cell alone would be explained by chance.
        let around = collect(next.near(cell, 2 * REACH).map(|n| next[n]))?;
        let mut found = cells.near(cell, period).map(|n| cell - cells[n]).filter(|&shift| {
            explains(shift, cell) && around.iter().all(|&other| explains(shift, other))
        });
        // Within a stream, the shifts between those of its two ends may fit as well.
        shifts.push(
            found.next().filter(|_| shifts.len() < MOST_PARTS).ok_or(ProofFailure::Unproved)?,
        );
        shifts.extend(found.last());
    }
    // A shift between those of a stream's ends would cut it in two, so any shift that no cell needs
    // is dropped, the rarest first.
    let bits = |&cell: &Point| {
        let fitting = shifts.iter().enumerate().filter(|&(_, &shift)| explains(shift, cell));
        fitting.map(|(n, _)| 1_u128 << n).sum()
    };
    let sets: Vec<u128> = collect(next.iter().map(bits))?;
    let mut order = Vec::from_iter(0..shifts.len());
    let mut kept = u128::MAX;
    order.sort_by_cached_key(|n| sets.iter().filter(|&set| set >> n & 1 == 1).count());
    for n in order {
        if sets.iter().all(|set| set & kept != 1 << n) {
            kept ^= 1 << n;
        }
    }
    Ok((0..shifts.len()).filter(|n| kept >> n & 1 == 1).map(|n| shifts[n]).collect())
}

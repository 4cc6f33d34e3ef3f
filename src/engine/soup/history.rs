//! Finds the generation at which a soup settled, by undoing its rounds from the last.
//!
//! The ash and the objects that were taken out say what every earlier generation would be if they
//! had always been there. The soup settled just after the last generation that is otherwise.

use super::area::Area;
use super::bitmap::{Bitmap, keep_only};
use super::cycle::Object;
use super::window::{ROUND, Stepper, Windows};
use crate::engine::kernel::{Job, Square, Vector};
use crate::system::memory;
use crate::world::{Point, Stop};

const WHAT: &str = "the soup's history";

#[derive(Default)]
pub struct History {
    is_kept: bool,
    events: Vec<Event>,
    /// There is one for each `Event::Changed`, with the cells that changed.
    squares: Vec<Square>,
}

pub enum Event {
    PutBack(Object),
    RoundBegan,
    /// The cells lie in this area, and in a square with this corner.
    Changed(Area, (usize, usize)),
    TakenOut(Object),
}

impl History {
    pub fn restart(&mut self, is_kept: bool) {
        self.is_kept = is_kept;
        self.events.clear();
        self.squares.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, event: impl FnOnce() -> Event) -> Result<(), Stop> {
        if self.is_kept {
            memory::grow(&mut self.events, 1, WHAT)?;
            self.events.push(event());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add_changes(
        &mut self,
        area: Area,
        corner: (usize, usize),
        cells: &Square,
    ) -> Result<(), Stop> {
        if self.is_kept {
            memory::grow(&mut self.squares, 1, WHAT)?;
            self.squares.push(*cells);
        }
        self.add(|| Event::Changed(area, corner))
    }
}

/// The job of finding the lifespan.
pub struct Rewind<'a> {
    pub ash: &'a Bitmap,
    /// This starts empty, and has the cells in which the soup differs from its ash.
    pub difference: &'a mut Bitmap,
    pub history: &'a mut History,
    pub windows: &'a mut Windows,
    pub stepper: &'a Stepper,
}

impl Job for Rewind<'_> {
    /// This is `None` if an object was put back and then taken out as a part of another.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Option<u64> {
        let Self { ash, difference, history: History { events, squares, .. }, windows, stepper } =
            self;
        let mut round = events.iter().filter(|event| matches!(event, Event::RoundBegan)).count();
        // These are the objects that were taken out later, and are in the bitmap by now.
        let mut objects: Vec<Object> = Vec::new();
        while let Some(event) = events.pop() {
            match event {
                Event::TakenOut(object) => {
                    object.toggle(difference);
                    objects.push(object);
                }
                Event::PutBack(object) => {
                    object.toggle(difference);
                    objects
                        .swap_remove(objects.iter().position(|it| it.cells() == object.cells())?);
                }
                Event::Changed(area, (x, y)) => {
                    let mut square = squares.pop()?;
                    for (down, &mut cells) in V::over(proof, &mut square.0).iter_mut().enumerate() {
                        difference.toggle_vector(proof, x, y + down, cells);
                    }
                    windows.add(area);
                }
                Event::RoundBegan => {
                    round -= 1;
                    for object in &mut objects {
                        object.advance(-(ROUND as i32));
                        windows.add(Area::of(object.box_for_a_round()));
                    }
                    // Any other cell is as it will be a round later, which is known to be right.
                    let mut last = None;
                    while let Some(area) = windows.changed.pop() {
                        let bitmaps = [ash, &*difference];
                        last =
                            last.max(last_difference::<V>(proof, area, bitmaps, &objects, stepper));
                    }
                    if let Some(generation) = last {
                        return Some((ROUND * round + generation + 1) as u64);
                    }
                }
            }
        }
        Some(0)
    }
}

/// Runs the cells around an area through a round, and finds the last generation in which they are
/// not the ash and the objects side by side.
#[inline(always)]
fn last_difference<V: Vector>(
    proof: V::Proof,
    area: Area,
    [ash, difference]: [&Bitmap; 2],
    objects: &[Object],
    stepper: &Stepper,
) -> Option<usize> {
    let (x, y) = (area.left - 2 * ROUND, area.top - 2 * ROUND);
    let mut alone = Square::EMPTY;
    let mut actual = Square::EMPTY;
    ash.read::<V>(proof, x, y, &mut alone);
    difference.read::<V>(proof, x, y, &mut actual);
    actual.0.iter_mut().zip(&alone.0).for_each(|(row, ash)| *row ^= ash);
    let inside = Area::new(ROUND, ROUND, area.width() + 2 * ROUND, area.height() + 2 * ROUND);
    let mut last = None;
    for generation in 0..ROUND {
        let mut expected = alone;
        let mut wrong = Square::EMPTY;
        for mut object in objects.iter().cloned() {
            object.advance(generation as i32);
            let (live, rows) = object.cells();
            let Point { x: left, y: top } = live.corner - Point::new(x as i64, y as i64);
            for (y, &row) in (top..).zip(rows).filter(|(y, _)| (0..64).contains(y)) {
                let shift = left.unsigned_abs().min(64) as u32;
                let row =
                    if left < 0 { row.unbounded_shr(shift) } else { row.unbounded_shl(shift) };
                let word = Square::word_of(y as usize, V::LANES);
                wrong.0[word] |= expected.0[word] & row;
                expected.0[word] |= row;
            }
        }
        for ((wrong, expected), actual) in wrong.0.iter_mut().zip(&expected.0).zip(&actual.0) {
            *wrong |= expected ^ actual;
        }
        if keep_only::<V>(proof, &mut wrong, inside) {
            last = Some(generation);
        }
        stepper.advance::<V>(proof, &mut alone, 1);
        stepper.advance::<V>(proof, &mut actual, 1);
    }
    last
}

//! Takes spaceships and slow oscillators out of a soup for as long as nothing is near them.
//!
//! Before each round, an object is put back if a live cell could come to share a neighbour with it
//! during that round, or if another such object could. So the soup is always exactly the cells of
//! the bitmap together with these objects.

use std::rc::Rc;

use super::BORDER;
use super::area::Area;
use super::bitmap::{Bitmap, SIDE};
use super::cycle::{Bounds, Cycle, FindCycle, NEAR, Object};
use super::history::{Event, History};
use super::window::{ROUND, Stepper, Windows};
use crate::engine::kernel::Vector;
use crate::world::{QuickMap, Rect, Stop, remember};

/// A cell that is further off than this cannot disturb an object within a round. What it causes
/// spreads by at most one cell in each generation before the last.
const MARGIN: usize = ROUND - 1 + NEAR as usize;
/// An object is taken out if it has this much room, so that it need not go back at once.
const ROOM: usize = MARGIN + 2;
/// The usual searches look at cells in a box no larger than this, and a thorough one in a larger box.
const SMALL: usize = 8;
const LARGE: usize = 32;
/// The table starts afresh when it has so many shapes, so that memory stays flat.
const MOST_SHAPES: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// This looks where a small area is changing.
    Quick,
    /// This also looks at the top and the bottom of each larger area.
    Wide,
    /// This also accepts larger objects.
    Thorough,
}

#[derive(Default)]
pub struct Isolated {
    pub objects: Vec<Object>,
    /// Some two of them are not yet known to stay apart for ever.
    may_meet: bool,
    /// What `FindCycle` has said of each shape. Forgetting it changes no outcome.
    shapes: QuickMap<Vec<u64>, Option<Rc<Cycle>>>,
}

impl Isolated {
    pub fn clear(&mut self) {
        self.objects.clear();
        self.may_meet = false;
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.objects.iter_mut().for_each(|object| object.advance(ROUND as i32));
    }

    /// Whether none can ever meet another, or the cells in `used`, if those change no more. It is
    /// asked after `put_back_the_threatened`, which has found the oscillators clear in all phases.
    pub fn are_clear_for_ever(&self, used: Area) -> bool {
        // An oscillator among those cells may reach further in its other phases.
        let ash = Bounds::still(used.grown(ROUND));
        let mut ships = self.objects.iter().filter(|object| object.is_moving());
        !self.may_meet && ships.all(|ship| ship.bounds().has_parted_from(ash))
    }

    /// Gives `false` if an object has to go back and lies outside the bitmap.
    #[inline(always)]
    pub fn put_back_the_threatened<V: Vector>(
        &mut self,
        proof: V::Proof,
        cells: &mut Bitmap,
        used: Area,
        windows: &mut Windows,
        history: &mut History,
    ) -> Result<bool, Stop> {
        let mut threatened = if self.may_meet { self.take_those_that_meet() } else { Vec::new() };
        let mut at = 0;
        while let Some(object) = self.objects.get(at) {
            match used.part_near(object.box_for_a_round(), MARGIN) {
                Some(near) if cells.has_any_in::<V>(proof, near) => {
                    threatened.push(self.objects.swap_remove(at));
                }
                _ => at += 1,
            }
        }
        for object in threatened {
            let inside = Area::new(BORDER, BORDER, SIDE - 2 * BORDER, SIDE - 2 * BORDER).rect();
            if inside.hull(object.cells().0) != inside {
                return Ok(false);
            }
            windows.add(object.toggle(cells));
            history.add(|| Event::PutBack(object))?;
        }
        Ok(true)
    }

    fn take_those_that_meet(&mut self) -> Vec<Object> {
        let mut meeting = Vec::new();
        self.may_meet = false;
        for (later, one) in self.objects.iter().enumerate() {
            for (earlier, other) in self.objects[..later].iter().enumerate() {
                if !one.bounds().has_parted_from(other.bounds()) {
                    self.may_meet = true;
                    if are_near(one.box_for_a_round(), other.box_for_a_round()) {
                        meeting.extend([earlier, later]);
                    }
                }
            }
        }
        meeting.sort_unstable();
        meeting.dedup();
        meeting.into_iter().rev().map(|at| self.objects.swap_remove(at)).collect()
    }

    /// Looks for objects among the cells that have changed, and says whether it took any out.
    #[inline(always)]
    pub fn take_out<V: Vector>(
        &mut self,
        proof: V::Proof,
        cells: &mut Bitmap,
        windows: &mut Windows,
        history: &mut History,
        stepper: &Stepper,
        search: Search,
    ) -> Result<bool, Stop> {
        let before = self.objects.len();
        let longest_side = if search == Search::Thorough { LARGE } else { SMALL };
        for index in 0..windows.changed.len() {
            let area = windows.changed[index];
            let seeds = match search {
                _ if area.longest_side() <= SMALL => [Some(area), None],
                Search::Quick => continue,
                Search::Wide | Search::Thorough => {
                    let upwards = (area.top..area.bottom).rev();
                    [cells.first_in(area, area.top..area.bottom), cells.first_in(area, upwards)]
                }
            };
            for seed in seeds.into_iter().flatten() {
                if let Some(lone) = lone_cells::<V>(proof, cells, seed, longest_side)
                    && let Some(object) = self.object_in(cells, lone, stepper)?
                {
                    windows.add(object.toggle(cells));
                    history.add(|| Event::TakenOut(object.clone()))?;
                    self.may_meet |= !self.objects.is_empty();
                    self.objects.push(object);
                }
            }
        }
        Ok(self.objects.len() > before)
    }

    fn object_in(
        &mut self,
        cells: &Bitmap,
        area: Area,
        stepper: &Stepper,
    ) -> Result<Option<Object>, Stop> {
        let rows = &mut [0; LARGE][..area.height()];
        (area.top..).zip(&mut *rows).for_each(|(y, row)| *row = cells.row_in(area, y));
        let known = match self.shapes.get(&*rows) {
            Some(known) => known,
            None => {
                self.learn(rows, stepper)?;
                &self.shapes[&*rows]
            }
        };
        Ok(known.clone().map(|cycle| Object::new(cycle, area.rect().corner)))
    }

    fn learn(&mut self, rows: &[u64], stepper: &Stepper) -> Result<(), Stop> {
        if self.shapes.len() >= MOST_SHAPES {
            self.shapes.clear();
        }
        let cycle = stepper.cpu.run(FindCycle { rows, stepper });
        Ok(remember(&mut self.shapes, rows.to_vec(), cycle.map(Rc::new))?)
    }
}

/// Finds the box of the live cells around a seed, if there is room all round it.
#[inline(always)]
fn lone_cells<V: Vector>(
    proof: V::Proof,
    cells: &Bitmap,
    mut area: Area,
    longest_side: usize,
) -> Option<Area> {
    loop {
        let live = cells.live_box_in::<V>(proof, area.grown(ROOM))?;
        if live.longest_side() > longest_side {
            return None;
        } else if live == area {
            return Some(live);
        }
        area = live;
    }
}

fn are_near(one: Rect, other: Rect) -> bool {
    let gaps = [one.corner - other.last(), other.corner - one.last()];
    gaps.iter().all(|gap| gap.x <= NEAR && gap.y <= NEAR)
}

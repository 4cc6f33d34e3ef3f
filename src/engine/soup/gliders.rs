//! Takes out of a soup the gliders that can never meet anything again.
//!
//! A cell's *progress* along a diagonal is `±x ± y`. Under Conway's rule, no pattern's greatest
//! progress grows by more than one in two generations, and a glider's grows at just that rate. So
//! nothing catches up with a glider that leads all the other cells by a few steps.

use super::area::Area;
use super::bitmap::Bitmap;
use super::window::Windows;

/// These are the phases of a glider that flies down and right. The low bit is the left column.
const PHASES: [[u64; 3]; 4] =
    [[0b010, 0b100, 0b111], [0b101, 0b110, 0b010], [0b100, 0b101, 0b110], [0b001, 0b110, 0b011]];
/// Cells that are 5 steps apart share no neighbour. The rest may gain 2 on the back corner of a
/// glider's box before that moves.
const LEAD: isize = 7;
/// Two gliders that fly side by side never meet if a border of dead cells this wide lies around the
/// box of one.
const MARGIN: usize = 4;
/// The most gliders that are taken out together.
const LARGEST_GROUP: usize = 6;
/// In a round, one glider changes an area with sides no longer than this.
const LONE_GLIDER: usize = 5;

#[derive(Clone, Copy)]
struct Direction {
    is_right: bool,
    is_down: bool,
}

const HEADINGS: [Direction; 4] = [
    Direction { is_right: true, is_down: true },
    Direction { is_right: true, is_down: false },
    Direction { is_right: false, is_down: true },
    Direction { is_right: false, is_down: false },
];

impl Direction {
    fn progress(self, x: usize, y: usize) -> isize {
        let signed = |n: usize, is_forward| if is_forward { n as isize } else { -(n as isize) };
        signed(x, self.is_right) + signed(y, self.is_down)
    }

    /// The progress of the area's front corner.
    fn front(self, area: Area) -> isize {
        let x = if self.is_right { area.right - 1 } else { area.left };
        self.progress(x, if self.is_down { area.bottom - 1 } else { area.top })
    }

    /// Finds a live cell with the greatest progress, and gives that with its column and row.
    fn leader(self, cells: &Bitmap, used: Area) -> Option<(isize, usize, usize)> {
        let columns = used.left / 64..used.right.div_ceil(64);
        let mut leader: Option<(isize, usize, usize)> = None;
        for step in 0..columns.len() {
            let column = if self.is_right { columns.end - 1 - step } else { columns.start + step };
            let front =
                (64 * column + 63 * usize::from(self.is_right)).clamp(used.left, used.right);
            for step in 0..used.height() {
                let y = if self.is_down { used.bottom - 1 - step } else { used.top + step };
                if leader.is_some_and(|(best, ..)| self.progress(front, y) <= best) {
                    break;
                } else if let word @ 1.. = cells.aligned(column, y) {
                    let bit = if self.is_right { word.ilog2() } else { word.trailing_zeros() };
                    let x = 64 * column + bit as usize;
                    leader = leader.max(Some((self.progress(x, y), x, y)));
                }
            }
        }
        leader
    }

    /// Finds a glider with this heading and a clear margin, whose box has this cell.
    fn glider_at(self, cells: &Bitmap, x: usize, y: usize) -> Option<Glider> {
        let mut corners = (0..9).map(|n| (x - n % 3, y - n / 3));
        corners.find_map(|(left, top)| {
            let row = |y| cells.word(left - MARGIN, y) & ((1 << (3 + 2 * MARGIN)) - 1);
            let rows = [row(top), row(top + 1), row(top + 2)];
            let is_phase = |phase: &[u64; 3]| {
                (0..3).all(|n| {
                    let cells = phase[if self.is_down { n } else { 2 - n }];
                    let cells = if self.is_right { cells } else { cells.reverse_bits() >> 61 };
                    cells << MARGIN == rows[n]
                })
            };
            let is_clear = |by| row(top - by) | row(top + 2 + by) == 0;
            (PHASES.iter().any(is_phase) && (1..=MARGIN).all(is_clear))
                .then(|| Glider { area: Area::new(left, top, 3, 3), rows })
        })
    }
}

struct Glider {
    area: Area,
    /// The glider's three rows, which start `MARGIN` columns before its area.
    rows: [u64; 3],
}

impl Glider {
    /// Removes the glider from the bitmap, or puts it back.
    fn toggle(&self, cells: &mut Bitmap) {
        for (y, row) in (self.area.top..).zip(self.rows) {
            cells.toggle(self.area.left - MARGIN, y, row);
        }
    }
}

#[derive(Default)]
pub struct Gliders {
    /// The number of gliders that have been taken out.
    pub count: usize,
    /// For each heading, this is the greatest progress when it was last searched. There is no
    /// point in searching again until something moves out there.
    fronts: [Option<isize>; 4],
}

impl Gliders {
    /// Takes out gliders that have escaped. Unless `is_wide`, it searches only for lone ones.
    pub fn take_out(
        &mut self,
        cells: &mut Bitmap,
        used: Area,
        windows: &mut Windows,
        is_wide: bool,
    ) {
        for (index, heading) in HEADINGS.into_iter().enumerate() {
            let may_lead = |area: &Area| {
                (is_wide || area.longest_side() <= LONE_GLIDER)
                    && Some(heading.front(*area)) >= self.fronts[index]
            };
            if windows.changed.iter().any(may_lead) {
                self.fronts[index] = self.take_out_along(heading, cells, used, windows);
            }
        }
    }

    /// Gives the greatest progress of what remains.
    fn take_out_along(
        &mut self,
        heading: Direction,
        cells: &mut Bitmap,
        used: Area,
        windows: &mut Windows,
    ) -> Option<isize> {
        let mut group = Vec::new();
        let mut back = isize::MAX;
        let mut leader = heading.leader(cells, used);
        let mut remaining = leader;
        while group.len() < LARGEST_GROUP
            && let Some((_, x, y)) = leader
            && let Some(glider) = heading.glider_at(cells, x, y)
        {
            glider.toggle(cells);
            // The back corner of a 3x3 box is 4 steps behind the front one.
            back = back.min(heading.front(glider.area) - 4);
            group.push(glider);
            leader = heading.leader(cells, used);
            if leader.is_none_or(|(front, ..)| back - front >= LEAD) {
                self.count += group.len();
                group.drain(..).for_each(|glider| windows.add(glider.area));
                back = isize::MAX;
                remaining = leader;
            }
        }
        group.iter().for_each(|glider| glider.toggle(cells));
        remaining.map(|(front, ..)| front)
    }
}

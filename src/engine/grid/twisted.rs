//! Runs grids whose edges are glued with a shift or a twist, which `dense` cannot do by itself.
//!
//! The dense engine runs the grid with a ring of one cell around it. Before each generation, every
//! cell of the ring is made a copy of the cell that is seen there. That limits a pass to one
//! generation. The ring's sides cost the most, as no two of their cells share a word, so they are
//! left out where `dense` can glue them.

use super::dense;
use super::dense::{BandPlan, Dense, Glue, Seam, Seams};
use crate::engine::effort::Effort;
use crate::engine::interface::{Cost, CycleSchedule, Engine, Registration, Snapshot, Task};
use crate::system::memory;
use crate::world::{
    Cells, Edges, Grid, Point, Rect, Size, Stop, Summary, Topology, Tree, bits_at, or_bits_at,
};

/// A generation is slow here, so frequent checks for a cycle add little.
const SCHEDULE: CycleSchedule = CycleSchedule { interval: 12, first_snapshot: 120 };

pub static ENTRY: Registration = Registration {
    name: "dense",
    supports: |space, rule| {
        space.is_finite() && rule.is_plain() && !(dense::ENTRY.supports)(space, rule)
    },
    grid_bytes: Some(Dense::bytes_for),
    works_in_place: false,
    cost: Cost::Fixed(Dense::quote),
    start: |task, cells| {
        let (size, _) = task.grid();
        Ok(Box::new(Twisted::new(task, cells.as_grid(size)?, BandPlan::of(size, task.settings))?))
    },
};

struct Twisted {
    /// The inner engine. Between calls its ring is empty, so it holds the grid's cells and no
    /// others.
    dense: Dense,
    seams: Seams,
    /// The width of the ring's sides, which is 1 or 0.
    side: usize,
    /// The grid in its ring, on the way in or out.
    ringed: Grid,
    size: Size,
}

impl Twisted {
    fn new(task: &Task, grid: &Grid, plan: BandPlan) -> Result<Self, Stop> {
        let (size, topology) = task.grid();
        let side = usize::from(!Glue::plain(topology).sides);
        let outer = Size::new(size.width + 2 * side as u64, size.height + 2);
        let plan = BandPlan { halo: 1, ..plan };
        let ring_cells = outer.cells() - size.cells();
        let bytes = Grid::bytes_for(size)
            + Grid::bytes_for(outer)
            + plan.bytes(outer, task.cpu.lanes())
            + ring_cells * Seams::BYTES;
        memory::check(bytes, format_args!("running a {size} {}", topology.name()))?;

        let mut ringed = Grid::new(outer)?;
        for y in 0..grid.height() {
            for (index, &word) in grid.row(y).iter().enumerate() {
                or_bits_at(ringed.row_mut(y + 1), 64 * index + side, word);
            }
        }
        let mut dense = Dense::new(task, &[&ringed], plan)?;
        // Each cell of the ring takes about one unit of effort.
        dense.cost += 2 * (size.width + size.height);
        dense.schedule = SCHEDULE;
        dense.extra_bytes = Grid::bytes_for(outer);

        let width = size.width as i64;
        let height = size.height as i64;
        let left = side as i64;
        let ends =
            [-1, height].into_iter().flat_map(|y| (-left..width + left).map(move |x| (x, y)));
        let sides = (0..height * left).flat_map(|y| [(-1, y), (width, y)]);
        let in_ring = |cell: Point| Point::new(cell.x + left, cell.y + 1);
        let mirrors_rows = matches!(
            topology,
            Topology::Klein { twisted: Edges::TopAndBottom, .. } | Topology::CrossSurface
        );
        let seams = ends.chain(sides).filter_map(|(x, y)| {
            Some(Seam {
                target: in_ring(Point::new(x, y)),
                source: in_ring(topology.cell_at(size, Point::new(x, y))?),
                is_mirrored: mirrors_rows && !(0..height).contains(&y),
            })
        });
        Ok(Self { seams: Seams::new(&dense, ring_cells, seams)?, dense, side, ringed, size })
    }
}

impl Engine for Twisted {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let generations = effort.spend_on(most, self.dense.cost, 1);
        for _ in 0..generations {
            self.seams.close(&mut self.dense);
            self.dense.run(1);
        }
        self.seams.clear(&mut self.dense);
        Ok(generations)
    }

    fn describe(&self) -> String {
        format!("{}, edges glued cell by cell", self.dense.describe())
    }

    fn summary(&self, cells: &Cells) -> Summary {
        let summary = self.dense.summary(cells);
        let inside = |Rect { corner, size }| {
            Rect::new(Point::new(corner.x - self.side as i64, corner.y - 1), size)
        };
        Summary { live_box: summary.live_box.map(inside), ..summary }
    }

    /// The ring is empty, so no bit past a row's last column is set.
    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        self.dense.make_room_for_grid();
        let grid = cells.as_grid(self.size)?;
        self.dense.copy_to(0, &mut self.ringed)?;
        for y in 0..grid.height() {
            for (index, word) in grid.row_mut(y).iter_mut().enumerate() {
                *word = bits_at(self.ringed.row(y + 1), 64 * index + self.side);
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(&mut self.dense)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::testing::{check_one, rng, twisted_soups};

    #[test]
    fn every_space_matches_the_reference_in_any_number_of_bands() {
        let mut rng = rng(2);
        for bands in (2..7).cycle().take(20) {
            let (width, height) = (rng.random_range(1..200), rng.random_range(bands..70));
            let plan = BandPlan::exactly(bands as usize, 1, 1);
            for start in twisted_soups(&mut rng, width, height) {
                check_one(&start, &[1, 4], |task, grid| Twisted::new(task, grid, plan).unwrap());
            }
        }
    }
}

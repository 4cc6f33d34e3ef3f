//! Grids whose edges are glued with a shift or a twist, which the bands cannot do themselves.
//!
//! The dense engine runs the grid with a ring of one cell around it. Before each
//! generation, every cell of the ring is made a copy of the cell that is seen
//! there. That limits a pass to one generation. The ring's sides cost the most, as
//! no two of their cells share a word, so they are left out where the bands can glue them.

use std::fmt::{self, Display};

use anyhow::Result;

use super::dense::{Dense, Glue, Plan, Seam, Seams};
use super::kernel::Cpu;
use crate::system::memory;
use crate::world::{Edges, Grid, Point, Rect, Rule, Size, Summary, Topology, bits_at, or_bits_at};

pub struct Twisted {
    dense: Dense,
    seams: Seams,
    /// The width of the ring's sides: 1 or 0.
    side: usize,
    /// The grid in its ring, on the way in or out.
    ringed: Grid,
}

impl Twisted {
    /// Not for dead edges.
    pub fn new(grid: &Grid, topology: Topology, rule: Rule, plan: Plan, cpu: Cpu) -> Result<Self> {
        let size = grid.size();
        let side = usize::from(!Glue::plain(topology).sides);
        let outer = Size::new(size.width + 2 * side as u64, size.height + 2);
        let plan = Plan { halo: 1, ..plan };
        let ring_cells = outer.cells() - size.cells();
        let bytes = Grid::bytes_for(size)
            + Grid::bytes_for(outer)
            + plan.bytes(outer, cpu.lanes())
            + ring_cells * Seams::BYTES;
        memory::check(bytes, format_args!("running a {size} {}", topology.name()))?;

        let mut ringed = Grid::new(outer)?;
        for y in 0..grid.height() {
            for (index, &word) in grid.row(y).iter().enumerate() {
                or_bits_at(ringed.row_mut(y + 1), 64 * index + side, word);
            }
        }
        let dense = Dense::new(&ringed, topology, rule, plan, cpu)?;

        let (width, height, left) = (size.width as i64, size.height as i64, side as i64);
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
        Ok(Self { seams: Seams::new(&dense, ring_cells, seams)?, dense, side, ringed })
    }

    pub fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.seams.close(&mut self.dense);
            self.dense.advance(1);
        }
        // An empty ring adds nothing to the summary.
        self.seams.clear(&mut self.dense);
    }

    /// Between runs they hold the grid's cells and no others.
    pub fn bands(&mut self) -> &mut Dense {
        &mut self.dense
    }

    pub fn summary(&self) -> Summary {
        let summary = self.dense.summary();
        let inside = |Rect { corner, size }| {
            Rect::new(Point::new(corner.x - self.side as i64, corner.y - 1), size)
        };
        Summary { live_box: summary.live_box.map(inside), ..summary }
    }

    /// The ring is empty, so no bit past a row's last column is set.
    pub fn copy_to(&mut self, grid: &mut Grid) -> Result<()> {
        self.dense.copy_to(&mut self.ringed)?;
        for y in 0..grid.height() {
            for (index, word) in grid.row_mut(y).iter_mut().enumerate() {
                *word = bits_at(self.ringed.row(y + 1), 64 * index + self.side);
            }
        }
        Ok(())
    }
}

impl Display for Twisted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, edges glued cell by cell", self.dense)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::engine::reference::Universe;
    use crate::world::{Density, RuleString, soup};

    /// Runs a soup in every space of about this size, under Conway's rule or a random one.
    fn check(rng: &mut Xoshiro256PlusPlus, width: u64, height: u64, bands: usize) {
        let shift = rng.random_range(-300..300);
        for suffix in [
            format!("T{width}{shift:+},{height}"),
            format!("T{width},{height}{shift:+}"),
            format!("K{width}*,{height}"),
            format!("K{width},{height}*"),
            format!("K{width}*+1,{height}"),
            format!("K{width},{height}*+1"),
            format!("C{width},{height}"),
            format!("S{height}"),
        ] {
            let mut digits = || (0..9).filter(|_| rng.random()).map(|n| n.to_string()).collect();
            let [birth, survival]: [String; 2] = [digits(), digits()];
            let table: String =
                (0..86).map(|_| rng.sample(rand::distr::Alphanumeric) as char).collect();
            let rules = ["Life".into(), format!("B{birth}/S{survival}"), format!("MAP{table}")];
            let text = format!("{}:{suffix}", rules[rng.random_range(0..3)]);
            let RuleString { rule, grid, .. } = text.parse().unwrap();
            let (size, topology) = grid.unwrap();
            let start = soup(size, rng.random(), Density::new(0.4).unwrap()).unwrap();

            let plan = Plan { bands, halo: 1, threads: 1 };
            let load = |cpu| Twisted::new(&start, topology, rule, plan, cpu).unwrap();
            let mut engines: Vec<_> = Cpu::all().into_iter().map(load).collect();
            let mut universe = Universe::new(&start, topology, rule).unwrap();
            let (mut expected, mut found) = (start.clone(), start.clone());
            for generations in [0, 1, 4] {
                (0..generations).for_each(|_| universe.step());
                universe.copy_to(&mut expected);
                for twisted in &mut engines {
                    twisted.advance(generations);
                    twisted.copy_to(&mut found).unwrap();
                    assert_eq!(found, expected, "{text}, {twisted}, from {start:?}");
                    assert_eq!(
                        twisted.summary(),
                        expected.view().summary(),
                        "{text}, from {start:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn every_space_matches_the_reference_on_tiny_grids_and_across_word_boundaries() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for width in [1, 2, 3, 4, 62, 63, 64, 65, 126, 128] {
            for height in [1, 2, 3, 6, 7, 16] {
                check(&mut rng, width, height, 1);
            }
        }
    }

    #[test]
    fn every_space_matches_the_reference_in_any_number_of_bands() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        for bands in (2..7).cycle().take(20) {
            let (width, height) = (rng.random_range(1..200), rng.random_range(bands..70));
            check(&mut rng, width, height, bands as usize);
        }
    }
}

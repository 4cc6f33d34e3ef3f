//! An engine provides two things: a `Registration`, which is its entry in the registry, and the
//! `Engine` that this entry starts.

use super::effort::Effort;
use super::kernel::{Circuit, Cpu};
use super::settings::{EngineChoice, Settings};
use crate::rule::Rule;
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Cells, Grid, Size, Space, Stop, Summary, Topology, Tree};

/// One way to advance cells.
///
/// Each call is lent the pattern's `cells`. An engine either advances those in place, or works on
/// a copy of its own, and then they are out of date until it is asked to `export`.
pub trait Engine {
    /// Runs up to `generations`, stops when the effort is spent, and says how many it ran. It runs
    /// at least one, unless its cost is `Unknown`. After an error, it has run none.
    fn advance(
        &mut self,
        cells: &mut Cells,
        generations: u64,
        effort: &mut Effort,
    ) -> Result<u64, Stop>;

    /// Gives its name and how it is set up, for `-v`.
    fn describe(&self) -> String;

    fn summary(&self, cells: &Cells) -> Summary {
        cells.summary()
    }

    /// Brings the cells up to date. If it makes them a tree, it should reuse the given one's store.
    fn export(&mut self, _cells: &mut Cells, _reusable: Option<Tree>) -> Result<(), Stop> {
        Ok(())
    }

    /// Estimates how busy the cells are now. Each `seed` may sample other places. The chooser can
    /// replace an engine by a cheaper one only if the engine implements this.
    fn activity(&self, _seed: u64) -> Option<Activity> {
        None
    }

    /// Gives the means to detect a cycle. Without it, the chooser skips no cycles of a finite grid.
    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        None
    }
}

/// One remembered generation, which shows when the cells come back.
pub trait Snapshot {
    fn schedule(&self) -> CycleSchedule;

    /// Remembers the present cells, and says whether there was room. To make room it may free
    /// `outdated`, which is the pattern's own copy.
    fn take(&mut self, outdated: &mut Cells) -> bool;

    /// Whether every cell is as it was remembered. An engine may forget the cells to make room for
    /// an export, and then nothing matches until they are taken again.
    fn matches(&self) -> bool;
}

/// When to look for a cycle, in generations, so that looking is about a fiftieth of the work.
#[derive(Clone, Copy)]
pub struct CycleSchedule {
    /// The time between comparisons. The common periods should be among its factors.
    pub interval: u64,
    pub first_snapshot: u64,
}

pub type Start = fn(&Task, &mut Cells) -> Result<Box<dyn Engine>, Stop>;

/// All that is known of an engine before it starts.
pub struct Registration {
    /// Several engines may answer to one name, and then their quotes decide.
    pub name: &'static str,
    pub supports: fn(Space, Rule) -> bool,
    /// Gives the memory needed for a grid, if the engine holds every cell of it.
    pub grid_bytes: Option<fn(Size, Settings) -> u128>,
    /// Whether the engine advances the pattern's own cells. One that works on a copy must implement
    /// `summary` and `export`.
    pub works_in_place: bool,
    pub cost: Cost,
    /// Starts the engine. This may turn a grid into a tree or back, but it leaves the same cells
    /// alive, even if it fails.
    pub start: Start,
}

impl Registration {
    pub fn is_allowed_by(&self, choice: EngineChoice) -> bool {
        match choice {
            EngineChoice::Auto => !matches!(self.cost, Cost::OnlyByName),
            _ => self.name == choice.name(),
        }
    }

    pub fn quote(&self, task: &Task, activity: Activity) -> Option<Quote> {
        match self.cost {
            Cost::Fixed(quote) => Some(quote(task)),
            Cost::ByActivity(quote) => Some(quote(task, activity)),
            Cost::OnlyByName | Cost::Unknown => None,
        }
    }

    /// Refuses, before anything is allocated, a grid that this engine could not hold.
    pub fn check_room(&self, space: Space, settings: Settings) -> Result<(), OutOfMemory> {
        let Space::Finite(size, _) = space else { return Ok(()) };
        let Some(bytes) = self.grid_bytes else { return Ok(()) };
        let grid = Grid::bytes_for(size);
        memory::check(grid, format_args!("a {size} grid"))?;
        memory::check(grid + bytes(size, settings), format_args!("running a {size} grid"))
    }
}

/// How `auto` finds out what an engine would cost.
#[derive(Clone, Copy)]
pub enum Cost {
    /// `auto` never takes it.
    OnlyByName,
    /// It costs the same whatever the cells do.
    Fixed(fn(&Task) -> Quote),
    ByActivity(fn(&Task, Activity) -> Quote),
    /// Only a trial run shows the cost. If the engine works in place, the tree's store keeps its
    /// cached results from one trial to the next.
    Unknown,
}

/// What an engine expects to cost, in units of `Effort`.
#[derive(Clone, Copy, Debug)]
pub struct Quote {
    /// The cost of handing the cells over.
    pub setup: f64,
    pub per_generation: f64,
    /// If this quote is the lowest, `-v` gives this reason, such as "the grid is busy".
    pub reason: &'static str,
}

/// How many squares of 64x64 cells are thought to hold live cells, and how many need running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub live: f64,
    pub awake: f64,
    /// How many squares of 16x16 need running. Only `sparse` reads this, so it may be an
    /// overestimate where `sparse` cannot run.
    pub leaves: f64,
    /// How many squares of 64x64 the live cells' box covers. Only `padded` reads this.
    pub area: f64,
    /// The effort that it took to find this out.
    pub effort: u64,
}

impl Activity {
    pub const fn all_awake(squares: f64) -> Self {
        Self { live: squares, awake: squares, leaves: 16.0 * squares, area: squares, effort: 0 }
    }
}

/// The space, rule and settings of a run. They stay the same for a whole simulation.
#[derive(Clone)]
pub struct Task {
    pub space: Space,
    pub rule: Rule,
    pub settings: Settings,
    pub cpu: Cpu,
    pub circuit: Circuit,
    /// Whether the first generation is odd, which matters to a background that flashes.
    pub is_odd_generation: bool,
}

impl Task {
    pub fn new(space: Space, rule: Rule, settings: Settings) -> Self {
        Self::on(Cpu::detect(settings.simd), space, rule, settings)
    }

    pub fn on(cpu: Cpu, space: Space, rule: Rule, settings: Settings) -> Self {
        Self {
            space,
            rule,
            settings,
            cpu,
            circuit: Circuit::new(rule, cpu),
            is_odd_generation: false,
        }
    }

    /// Only an engine that supports nothing but finite grids may call this.
    pub fn grid(&self) -> (Size, Topology) {
        let Space::Finite(size, topology) = self.space else { panic!("the plane is no grid") };
        (size, topology)
    }
}

//! Which space a pattern lies in, and where in it.
//!
//! A flag takes precedence over the input's own declaration. With neither, rows of cells become a
//! grid with dead edges, and the pattern formats lie on the plane.

use anyhow::{Context, Result, bail, ensure};

use super::Pattern;
use crate::rule::Rule;
use crate::world::{Cells, Orientation, Point, Rect, Size, Space, Topology, Tube};

/// A space without its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceKind {
    Plane,
    Tube(Tube),
    Finite(Topology),
}

impl SpaceKind {
    /// What `--wrap`, `--bounded` and `--infinite` ask for.
    pub fn of_flags(wraps: bool, is_bounded: bool, is_infinite: bool) -> Option<Self> {
        match (wraps, is_bounded, is_infinite) {
            (true, ..) => Some(Self::Finite(Topology::Torus)),
            (_, true, _) => Some(Self::Finite(Topology::Bounded)),
            (.., true) => Some(Self::Plane),
            _ => None,
        }
    }
}

/// The space, size and position that the user asks for.
#[derive(Clone, Copy)]
pub struct Placement {
    pub kind: Option<SpaceKind>,
    pub size: Option<Size>,
    pub corner: Option<Point>,
}

/// What an input says of its cells' surroundings.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub declared: Option<Space>,
    /// This is the box of its rows, or else of its header's size.
    pub frame: Option<Rect>,
    /// Whether it draws a whole grid, dead cells and all.
    pub is_grid: bool,
}

/// All that the user asks to be done to an input before it runs, in the order of these fields.
#[derive(Clone)]
pub struct Arrangement {
    pub turns: Vec<Orientation>,
    pub pad: Option<u64>,
    pub placement: Placement,
    pub shift: Option<Point>,
}

impl Arrangement {
    /// Generation 0 of these cells.
    pub fn apply(&self, mut cells: Cells, mut input: Surroundings, rule: Rule) -> Result<Pattern> {
        let is_reshaped = !self.turns.is_empty() || self.pad.is_some();
        if is_reshaped {
            // Until it is placed, the input lies in its own space.
            let kind = self.placement.kind.filter(|&kind| kind == SpaceKind::Plane);
            let (own, space) = Placement { kind, size: None, corner: None }.place(cells, input)?;
            let mut pattern = Pattern { cells: own, space, rule, generation: 0 };
            pattern =
                self.turns.iter().try_fold(pattern, |pattern, &turn| pattern.oriented(turn))?;
            pattern = self.pad.into_iter().try_fold(pattern, Pattern::padded)?;
            let is_grid = pattern.space.is_finite();
            let declared = input.declared.filter(|_| is_grid).map(|_| pattern.space);
            input = Surroundings { declared, frame: Some(pattern.frame()), is_grid };
            cells = pattern.cells;
        }
        let (cells, space) = self.placement.place(cells, input)?;
        if let Space::Finite(_, topology) = space {
            ensure!(
                !is_reshaped || topology.suits_any_size(),
                "a {} cannot be flipped, turned or padded, as its edges would no longer meet as they do; add --wrap or --bounded",
                topology.name(),
            );
        }
        let pattern = Pattern { cells, space, rule, generation: 0 };
        Ok(self.shift.into_iter().try_fold(pattern, Pattern::shifted)?)
    }
}

impl Placement {
    /// Adds the space that the suffix of a rule names, which must agree with the flags.
    pub fn with_suffix(self, suffix: Option<Space>) -> Result<Self> {
        let (kind, size) = match suffix {
            None => (self.kind, self.size),
            Some(Space::Plane) => (Some(SpaceKind::Plane), None),
            Some(Space::Tube(tube)) => (Some(SpaceKind::Tube(tube)), None),
            Some(Space::Finite(size, topology)) => (Some(SpaceKind::Finite(topology)), Some(size)),
        };
        let against_edges =
            self.kind.filter(|&asked| Some(asked) != kind).map(|asked| match asked {
                SpaceKind::Finite(Topology::Torus) => "--wrap",
                SpaceKind::Finite(_) => "--bounded",
                SpaceKind::Plane | SpaceKind::Tube(_) => "--infinite",
            });
        let against_size = self.size.filter(|&asked| Some(asked) != size).map(|_| "--size");
        if let Some(flag) = against_edges.or(against_size) {
            bail!("{flag} contradicts the suffix of --rule; give only one of them");
        }
        ensure!(
            self.corner.is_none() || size.is_some(),
            "--at places the input in a larger grid; give that grid's size with --size WxH",
        );
        Ok(Self { kind, size, ..self })
    }

    /// The space, and the cells in its coordinates. No live cell is ever dropped.
    fn place(self, cells: Cells, input: Surroundings) -> Result<(Cells, Space)> {
        let declared = match input.declared {
            Some(Space::Finite(size, topology)) => Some((size, topology)),
            Some(Space::Plane | Space::Tube(_)) | None => None,
        };
        let topology = match (self.kind, declared) {
            (Some(SpaceKind::Tube(tube)), _) => return self.in_tube(tube, cells, input),
            (None, None) if let (Some(Space::Tube(tube)), None) = (input.declared, self.size) => {
                return self.in_tube(tube, cells, input);
            }
            (Some(SpaceKind::Finite(topology)), _) => topology,
            (None, Some((size, topology))) => self.resized(size, topology)?,
            (None, None) if input.is_grid || self.size.is_some() => Topology::Bounded,
            (None, None) | (Some(SpaceKind::Plane), _) => {
                // A file that declares a grid has its own origin in the middle of it.
                let back =
                    declared.map_or(Point::ORIGIN, |(size, _)| Size::default().centring(size));
                return Ok((cells.translated(back)?, Space::Plane));
            }
        };
        if let Some((size, _)) = declared
            && self.size.is_none_or(|asked| asked == size)
            && self.corner.is_none()
        {
            let cells =
                (cells.placed(size, Point::ORIGIN)).context("in the grid that its rule names")?;
            return Ok((cells, Space::Finite(size, topology)));
        }
        let frame = self.frame(&cells, input);
        let size = self.size.unwrap_or(frame.size);
        let corner = self.corner.unwrap_or(size.centring(frame.size));
        let by = Point::new(
            corner.x.saturating_sub(frame.corner.x),
            corner.y.saturating_sub(frame.corner.y),
        );
        Ok((cells.placed(size, by)?, Space::Finite(size, topology)))
    }

    /// Cells that were not made for this tube are centred across it.
    fn in_tube(self, tube: Tube, cells: Cells, input: Surroundings) -> Result<(Cells, Space)> {
        if input.declared == Some(Space::Tube(tube)) {
            return Ok((cells, Space::Tube(tube)));
        }
        let frame = self.frame(&cells, input);
        let section = tube.section(frame);
        let by = section.corner + section.size.centring(frame.size) - frame.corner;
        Ok((cells.translated(by)?, Space::Tube(tube)))
    }

    /// The box that is put in the grid, or without `--size` becomes it.
    fn frame(self, cells: &Cells, input: Surroundings) -> Rect {
        let live_box = || cells.summary().live_box;
        match input.frame {
            Some(frame) if input.is_grid || self.size.is_some() => frame,
            // Some published headers understate the size.
            Some(frame) => live_box().map_or(frame, |live| live.hull(frame)),
            None => live_box().unwrap_or(Rect::new(Point::ORIGIN, Size::new(1, 1))),
        }
    }

    /// The declared edges, unless they mean nothing at the size that was asked for.
    fn resized(self, size: Size, topology: Topology) -> Result<Topology> {
        ensure!(
            topology.suits_any_size() || self.size.is_none_or(|asked| asked == size),
            "--size cannot stretch a {size} {}; add --wrap or --bounded, or give the new grid \
             after the rule, as in --rule B3/S23:K40*,20",
            topology.name(),
        );
        Ok(topology)
    }
}

//! The space after a rule's colon: `P30,20`, `T30+5,20`, `T0,20`, `K30*,20`, `C30,20`, `S30`.

use anyhow::{Context, Result, bail, ensure};

use crate::world::{Edges, Size, Space, Topology, Tube};

/// Golly's limit, which also lets a shift fit 32 bits.
pub const LONGEST_SIDE: u64 = 2_000_000_000;

/// A width or a height, with any shift or twist of the edges that have that length.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (length, twisted) = length.strip_suffix('*').map_or((length, false), |l| (l, true));
        let length = length.parse().ok().filter(|&length| length <= LONGEST_SIDE);
        let shift = if shift.is_empty() { Some(0) } else { shift.parse().ok() };
        let (length, shift) = length.zip(shift).with_context(|| {
            format!("a side of its grid is no number up to {LONGEST_SIDE}; write it like :T30,20")
        })?;
        Ok(Self { length, twisted, shift })
    }
}

/// Reads a suffix in lower case and without blanks.
pub fn parse(text: &str) -> Result<Space> {
    if matches!(text, "" | "p" | "t") {
        return Ok(Space::Plane);
    }
    let Some((kind @ ("p" | "t" | "k" | "c" | "s"), sides)) = text.split_at_checked(1) else {
        bail!("its grid is of no known kind; after the colon write P, T, K, C or S, as in :T30,20");
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, ""));
    let width = Side::parse(width)?;
    let height = match height {
        "" => Side { length: width.length, twisted: false, shift: 0 },
        height => Side::parse(height)?,
    };
    let size = Size::new(width.length, height.length);
    if size.cells() == 0 {
        ensure!(matches!(kind, "p" | "t"), "its grid has a side of 0; each must be at least 1");
        let edges = if width.length == 0 { Edges::TopAndBottom } else { Edges::LeftAndRight };
        let side = width.length + height.length;
        let is_plain = [width, height].iter().all(|side| !side.twisted && side.shift == 0);
        ensure!(side == 0 || is_plain, "a tube takes no shift or twist; write it like :T0,68");
        return Ok(if side == 0 {
            Space::Plane
        } else {
            Space::Tube(Tube { edges, side, wraps: kind == "t" })
        });
    }
    Ok(Space::Finite(size, topology(kind, width, height)?))
}

fn topology(kind: &str, width: Side, height: Side) -> Result<Topology> {
    let twists = u8::from(width.twisted) + u8::from(height.twisted);
    ensure!(
        twists <= u8::from(kind == "k"),
        "only one side of a Klein bottle takes a *, as in :K30*,20"
    );
    let (edges, side, other) = if width.twisted || (kind == "t" && width.shift != 0) {
        (Edges::TopAndBottom, width, height)
    } else {
        (Edges::LeftAndRight, height, width)
    };
    ensure!(
        other.shift == 0 && (side.shift == 0 || matches!(kind, "t" | "k")),
        "only one side of a torus or the twisted side of a Klein bottle shifts, as in :T30+5,20 or :K30*+1,20"
    );
    let shift = (side.shift % side.length as i64) as i32;
    Ok(match kind {
        "p" => Topology::Bounded,
        "t" if shift == 0 => Topology::Torus,
        "t" => Topology::ShiftedTorus { edges, shift },
        "k" => Topology::Klein { twisted: edges, shifted: shift != 0 && side.length % 2 == 0 },
        "c" => Topology::CrossSurface,
        _ => {
            ensure!(width.length == height.length, "a sphere is square; write it like :S30");
            Topology::Sphere
        }
    })
}

/// The plane has no suffix.
pub fn spell(space: Space) -> Option<String> {
    match space {
        Space::Plane => None,
        Space::Tube(tube) => {
            let size = tube.section(Default::default()).size;
            Some(spell_grid(size, if tube.wraps { Topology::Torus } else { Topology::Bounded }))
        }
        Space::Finite(size, topology) => Some(spell_grid(size, topology)),
    }
}

fn spell_grid(Size { width, height }: Size, topology: Topology) -> String {
    let sides = |kind: char, edges: Edges, mark: &str| match edges {
        Edges::TopAndBottom => format!("{kind}{width}{mark},{height}"),
        Edges::LeftAndRight => format!("{kind}{width},{height}{mark}"),
    };
    match topology {
        Topology::Bounded => format!("P{width},{height}"),
        Topology::Torus => format!("T{width},{height}"),
        Topology::ShiftedTorus { edges, shift } => sides('T', edges, &format!("{shift:+}")),
        Topology::Klein { twisted, shifted } => {
            sides('K', twisted, if shifted { "*+1" } else { "*" })
        }
        Topology::CrossSurface => format!("C{width},{height}"),
        Topology::Sphere => format!("S{width}"),
    }
}

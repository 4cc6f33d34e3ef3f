//! Chooses the parts of an endless space that get a grid each, so that the distance between groups
//! of cells costs nothing.

use crate::engine::interface::Task;
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Edges, Point, Rect, Size, Space, Stop, View};

/// With a narrower margin, making the grids would cost more than running them. A few cells get the
/// narrowest, because a margin is then most of their grid.
const LEAST_MARGIN: u64 = 12;
const USUAL_MARGIN: u64 = 32;
/// Cells within a box of this side are never parted.
const LARGEST_GROUP: u64 = 256;

/// The dead cells that are kept on both sides of live ones that span `side`.
pub fn margin_for(side: u64, rule: Rule) -> u64 {
    side.clamp(LEAST_MARGIN, USUAL_MARGIN).max(side / 16).max(2 * rule.reach())
}

pub fn window_around(live: Rect, task: &Task) -> Rect {
    let Size { width, height } = live.size;
    let [across, down] = [width, height].map(|side| margin_for(side, task.rule));
    let corner = live.corner - Point::new(across as i64, down as i64);
    let mut window = Rect::new(corner, Size::new(width + 2 * across, height + 2 * down));
    if let Space::Tube(tube) = task.space {
        window = tube.section(window);
    }
    // On a grid of triangles, x + y must stay odd or even.
    let slip = (window.corner.x ^ window.corner.y) & 1;
    let (start, length) = match task.space {
        Space::Tube(tube) if tube.edges == Edges::LeftAndRight => {
            (&mut window.corner.y, &mut window.size.height)
        }
        _ => (&mut window.corner.x, &mut window.size.width),
    };
    *start -= slip;
    *length += slip as u64;
    window
}

/// The box of some live cells, and their window with a rim as wide as the rule's reach.
#[derive(Clone, Copy)]
struct Group {
    live: Rect,
    claimed: Rect,
}

/// Covers the live cells with windows. No cell of one is a neighbour of any cell of another.
pub fn windows_for(view: View, task: &Task) -> Result<Vec<Rect>, Stop> {
    Ok(groups_in(view, task)?.iter().map(|group| window_around(group.live, task)).collect())
}

/// Halves the live cells' box until it is small, and then joins the groups that come too near.
fn groups_in(view: View, task: &Task) -> Result<Vec<Group>, Stop> {
    let Some(live) = view.summary().live_box else { return Ok(Vec::new()) };
    if live.size.width.max(live.size.height) <= LARGEST_GROUP {
        return Ok(vec![Group::of(live, task)]);
    }
    task.settings.monitor.check()?;
    let [first, second] = halves(live).map(|half| view.within(half));
    let mut groups = groups_in(first, task)?;
    let others = groups_in(second, task)?;
    memory::grow(&mut groups, others.len(), "the groups of cells")?;
    let reached = groups.iter().map(|group| group.claimed).reduce(Rect::hull);
    let is_near = |group: &Group| reached.is_some_and(|it| it.overlap(group.claimed).is_some());
    groups.extend(others.iter().filter(|group| !is_near(group)));
    for mut group in others.into_iter().filter(is_near) {
        while let Some(at) =
            groups.iter().position(|it| it.claimed.overlap(group.claimed).is_some())
        {
            group = Group::of(groups.swap_remove(at).live.hull(group.live), task);
        }
        groups.push(group);
    }
    Ok(groups)
}

fn halves(Rect { corner, size: Size { width, height } }: Rect) -> [Rect; 2] {
    let (first, second, start) = match width > height {
        true => ((width / 2, height), (width - width / 2, height), (width / 2, 0)),
        false => ((width, height / 2), (width, height - height / 2), (0, height / 2)),
    };
    let half = |corner, (width, height)| Rect::new(corner, Size::new(width, height));
    [half(corner, first), half(corner.offset(start.0, start.1), second)]
}

impl Group {
    fn of(live: Rect, task: &Task) -> Self {
        Self { live, claimed: window_around(live, task).grown(task.rule.reach()) }
    }
}

//! One bit for each cell, as a packed grid or as a quadtree, and turning one into the other.

use super::{
    Combination, Grid, Orientation, Point, Rect, Size, Stop, Summary, Tree, View, low_bits,
};

/// A layer in either form can lie on the plane or in a finite grid, so nothing is expanded until an
/// engine needs it.
pub enum Layer {
    /// Its corner is the origin.
    Grid(Grid),
    Tree(Tree),
}

impl Layer {
    pub fn view(&self, window: Rect) -> View<'_> {
        match self {
            Self::Grid(grid) => grid.view().within(window),
            Self::Tree(tree) => View::of_tree(tree, window),
        }
    }

    pub fn summary(&self) -> Summary {
        self.view(Rect::PLANE).summary()
    }

    pub fn bytes(&self) -> u128 {
        match self {
            Self::Grid(grid) => Grid::bytes_for(grid.size()),
            Self::Tree(tree) => tree.store().bytes() as u128,
        }
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        match self {
            Self::Grid(grid) => grid.try_clone().map(Self::Grid),
            Self::Tree(tree) => tree.try_clone().map(Self::Tree),
        }
    }

    /// Turns these cells into a tree, if they are not one.
    pub fn as_tree(&mut self) -> Result<&mut Tree, Stop> {
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::Grid(grid) => {
                *self = Self::Tree(grid.view().copy_to_tree()?);
                self.as_tree()
            }
        }
    }

    /// Turns these cells, which all lie in a grid of this size, into that grid.
    pub fn as_grid(&mut self, size: Size) -> Result<&mut Grid, Stop> {
        if !matches!(self, Self::Grid(grid) if grid.size() == size) {
            *self = Self::Grid(self.view(Rect::new(Point::ORIGIN, size)).to_grid()?);
        }
        let Self::Grid(grid) = self else { unreachable!("just made one") };
        Ok(grid)
    }

    pub fn translated(mut self, by: Point) -> Result<Self, Stop> {
        if by != Point::ORIGIN {
            self.as_tree()?.translate(by)?;
        }
        Ok(self)
    }

    /// Turns the cells so that the rectangle `from` goes to one whose corner is `to`.
    pub fn oriented(self, orientation: Orientation, from: Rect, to: Point) -> Result<Self, Stop> {
        let grid = match self {
            Self::Tree(tree) => return tree.oriented(orientation, from, to).map(Self::Tree),
            Self::Grid(grid) => grid,
        };
        let far = (grid.size().width.into(), grid.size().height.into());
        let [one, other] = [(0, 0), far].map(|corner| orientation.corner(corner, from, to));
        let coordinate = |at: i128| at.try_into().map_err(|_| Stop::OutOfRange);
        let corner = Point::new(coordinate(one.0.min(other.0))?, coordinate(one.1.min(other.1))?);
        Self::Grid(grid.oriented(orientation)?).translated(corner)
    }

    /// These cells moved by `by`, which must leave every live one inside a grid of this size.
    pub fn placed(self, size: Size, by: Point) -> Result<Self, Stop> {
        if matches!(&self, Self::Grid(grid) if grid.size() == size && by == Point::ORIGIN) {
            return Ok(self);
        }
        let window = Rect::new(Point::new(by.x.saturating_neg(), by.y.saturating_neg()), size);
        match (self.summary().live_box, self) {
            (Some(live), _) if window.overlap(live) != Some(live) => {
                Err(Stop::refused(format_args!(
                    "the live cells span {} from {}, which does not fit in {size}; use a larger --size or move them with --at",
                    live.size,
                    Point::new(
                        by.x.saturating_add(live.corner.x),
                        by.y.saturating_add(live.corner.y)
                    ),
                )))
            }
            // A grid that is not much larger than what it holds is quicker made than a tree.
            (_, Self::Grid(grid)) if size.cells() / 64 <= grid.size().cells().max(1 << 12) => {
                grid.view().within(window).to_grid().map(Self::Grid)
            }
            (_, cells) => cells.translated(by),
        }
    }

    /// The cells inside a window, moved so that its corner is the origin.
    pub fn cropped(&self, window: Rect) -> Result<Self, Stop> {
        let part = Self::Tree(self.view(window).to_tree(window.corner)?);
        part.translated(Point::ORIGIN - window.corner)
    }

    /// The grid, if these cells are one that holds the whole rectangle.
    fn grid_around(&mut self, rect: Rect) -> Option<&mut Grid> {
        match self {
            Self::Grid(grid) if grid.view().window().overlap(rect) == Some(rect) => Some(grid),
            _ => None,
        }
    }

    /// Combines these cells with those of a view whose corner goes to `to`.
    pub fn combine(&mut self, view: View, to: Point, how: Combination) -> Result<(), Stop> {
        if let Some(grid) = self.grid_around(Rect::new(to, view.size())) {
            return view.for_each_live_row(|y, pieces| {
                let row = grid.row_mut(to.y as usize + y as usize);
                pieces
                    .iter()
                    .for_each(|&(x, bits)| how.apply_at(row, to.x as usize + x as usize, bits));
                Ok(())
            });
        }
        let mut other = view.copy_to_tree()?;
        other.translate(Point::ORIGIN - view.window().corner)?;
        other.translate(to)?;
        self.as_tree()?.combine(other, how)
    }

    pub fn clear(&mut self, rect: Rect) -> Result<(), Stop> {
        let Some(grid) = self.grid_around(rect) else { return self.as_tree()?.fill(rect, false) };
        let Point { x: left, y: top } = rect.corner;
        let width = rect.size.width as usize;
        for y in top..=rect.last().y {
            for x in (0..width).step_by(64) {
                Combination::Remove.apply_at(
                    grid.row_mut(y as usize),
                    left as usize + x,
                    low_bits(width - x),
                );
            }
        }
        Ok(())
    }

    pub fn is_alive(&self, at: Point) -> bool {
        let mut word = [0];
        self.view(Rect::new(at, Size::new(1, 1))).read_row(0, &mut word);
        word != [0]
    }

    /// Whether the same cells are alive, whatever the form.
    pub fn is_same_as(&self, other: &Self) -> Result<bool, Stop> {
        if let (Self::Grid(one), Self::Grid(other)) = (self, other)
            && one.size() == other.size()
        {
            return Ok(one == other);
        }
        let summary = self.summary();
        match summary.live_box {
            _ if summary != other.summary() => Ok(false),
            Some(live) => self.view(live).holds_no_more_than(other.view(live)),
            None => Ok(true),
        }
    }

    pub fn set(&mut self, at: Point, alive: bool) -> Result<(), Stop> {
        match self {
            _ if !at.is_in_range() => return Err(Stop::OutOfRange),
            Self::Grid(grid) if grid.view().window().contains(at) => {
                grid.set(at.x as usize, at.y as usize, alive)
            }
            _ => self.as_tree()?.set(at, alive)?,
        }
        Ok(())
    }
}

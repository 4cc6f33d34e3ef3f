//! The cells of a pattern, each in a state from 0 to 255. State 0 is dead, and the rest are alive.
//!
//! States are kept as layers of one bit a cell. The first says which cells are alive, and is all
//! that two states need. The others hold the binary digits of each live cell's state less one. So
//! whatever only asks where the live cells are, such as a population or a box, reads one layer.

use std::{fmt, iter};

use super::{
    Combination, Grid, Layer, Orientation, Point, Rect, Size, Stop, Summary, Tree, TreeBuilder,
    View,
};

pub struct Cells {
    live: Layer,
    /// The lowest digit comes first. A digit is set only where a cell is alive.
    digits: Vec<Layer>,
}

impl From<Layer> for Cells {
    fn from(live: Layer) -> Self {
        Self { live, digits: Vec::new() }
    }
}

impl From<Grid> for Cells {
    fn from(grid: Grid) -> Self {
        Layer::Grid(grid).into()
    }
}

impl From<Tree> for Cells {
    fn from(tree: Tree) -> Self {
        Layer::Tree(tree).into()
    }
}

impl Default for Cells {
    fn default() -> Self {
        Tree::empty().into()
    }
}

impl Cells {
    /// The cells in which just these are alive. They may come in any order.
    pub fn of_points(mut points: impl Iterator<Item = Point>) -> Result<Self, Stop> {
        let mut builder = TreeBuilder::new();
        points.try_for_each(|point| builder.add(point, 1))?;
        Ok(builder.finish()?.into())
    }

    /// Which cells are alive.
    pub fn live(&self) -> &Layer {
        &self.live
    }

    pub fn into_live(self) -> Layer {
        self.live
    }

    /// The first layer has the live cells, and the rest are the digits.
    pub fn of_layers(layers: impl IntoIterator<Item = Layer>) -> Self {
        let mut layers = layers.into_iter();
        Self { live: layers.next().expect("a layer of live cells"), digits: layers.collect() }
    }

    /// How many layers of digits so many states need.
    pub fn digits_for(states: u16) -> usize {
        (states - 1).next_power_of_two().ilog2() as usize
    }

    pub fn digits(&self) -> &[Layer] {
        &self.digits
    }

    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        iter::once(&self.live).chain(&self.digits)
    }

    /// Does the same to every layer.
    pub fn map(self, change: impl Fn(Layer) -> Result<Layer, Stop>) -> Result<Self, Stop> {
        let live = change(self.live)?;
        Ok(Self { live, digits: self.digits.into_iter().map(change).collect::<Result<_, _>>()? })
    }

    /// Like `map`, but these cells are kept.
    fn derive(&self, copy: impl Fn(&Layer) -> Result<Layer, Stop>) -> Result<Self, Stop> {
        let live = copy(&self.live)?;
        Ok(Self { live, digits: self.digits.iter().map(copy).collect::<Result<_, _>>()? })
    }

    /// The live cells inside a window.
    pub fn view(&self, window: Rect) -> View<'_> {
        self.live.view(window)
    }

    pub fn summary(&self) -> Summary {
        self.live.summary()
    }

    pub fn bytes(&self) -> u128 {
        self.layers().map(Layer::bytes).sum()
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        self.derive(Layer::try_clone)
    }

    /// Whether the live cells are held as a packed grid, and not as a tree.
    pub fn is_grid(&self) -> bool {
        matches!(self.live, Layer::Grid(_))
    }

    /// Turns the live cells into a tree, if they are not one.
    pub fn as_tree(&mut self) -> Result<&mut Tree, Stop> {
        self.live.as_tree()
    }

    /// Turns the live cells, which all lie in a grid of this size, into that grid.
    pub fn as_grid(&mut self, size: Size) -> Result<&mut Grid, Stop> {
        self.live.as_grid(size)
    }

    /// Like `as_grid`, for just this many layers. Any that are missing are added empty.
    pub fn as_grids(&mut self, size: Size, layers: usize) -> Result<Vec<&mut Grid>, Stop> {
        self.digits.resize_with(layers - 1, || Layer::Tree(Tree::empty()));
        iter::once(&mut self.live)
            .chain(&mut self.digits)
            .map(|layer| layer.as_grid(size))
            .collect()
    }

    pub fn translated(self, by: Point) -> Result<Self, Stop> {
        self.map(|layer| layer.translated(by))
    }

    /// Turns the cells so that the rectangle `from` goes to one whose corner is `to`.
    pub fn oriented(self, orientation: Orientation, from: Rect, to: Point) -> Result<Self, Stop> {
        self.map(|layer| layer.oriented(orientation, from, to))
    }

    /// These cells moved by `by`, which must leave every live one inside a grid of this size.
    pub fn placed(self, size: Size, by: Point) -> Result<Self, Stop> {
        self.map(|layer| layer.placed(size, by))
    }

    /// The cells inside a window, moved so that its corner is the origin.
    pub fn cropped(&self, window: Rect) -> Result<Self, Stop> {
        self.derive(|layer| layer.cropped(window))
    }

    /// The cells inside a window as packed grids, whose origin is its corner.
    pub fn to_grids(&self, window: Rect) -> Result<Self, Stop> {
        self.derive(|layer| layer.view(window).to_grid().map(Layer::Grid))
    }

    /// Pastes a part of other cells with its corner at `to`. A cell that it leaves alive takes the
    /// pasted state.
    pub fn paste(
        &mut self,
        other: &Self,
        part: Rect,
        to: Point,
        how: Combination,
    ) -> Result<(), Stop> {
        let view = other.view(part);
        let target = Rect::new(to, part.size);
        let depth = self.digits.len().max(other.digits.len());
        self.digits.resize_with(depth, || Layer::Tree(Tree::empty()));
        self.digits
            .iter_mut()
            .try_for_each(|digit| digit.combine(view, to, Combination::Remove))?;
        for (ours, theirs) in self.digits.iter_mut().zip(&other.digits) {
            let mut pasted = theirs.cropped(part)?;
            if how == Combination::Xor {
                pasted.combine(self.live.view(target), Point::ORIGIN, Combination::Remove)?;
            }
            ours.combine(pasted.view(Rect::new(Point::ORIGIN, part.size)), to, Combination::Or)?;
        }
        self.live.combine(view, to, how)
    }

    /// Kills every cell in a rectangle.
    pub fn clear(&mut self, rect: Rect) -> Result<(), Stop> {
        iter::once(&mut self.live).chain(&mut self.digits).try_for_each(|layer| layer.clear(rect))
    }

    /// Whether every cell is in the same state, whatever the form.
    pub fn is_same_as(&self, other: &Self) -> Result<bool, Stop> {
        let mut ours = self.layers();
        let mut theirs = other.layers();
        loop {
            let is_same = match (ours.next(), theirs.next()) {
                (Some(one), Some(other)) => one.is_same_as(other)?,
                (Some(only), None) | (None, Some(only)) => only.summary().population == 0,
                (None, None) => return Ok(true),
            };
            if !is_same {
                return Ok(false);
            }
        }
    }

    pub fn is_alive(&self, at: Point) -> bool {
        self.live.is_alive(at)
    }

    pub fn state(&self, at: Point) -> u8 {
        let digits = self.digits.iter().rev().map(|digit| u8::from(digit.is_alive(at)));
        u8::from(self.is_alive(at)) + digits.fold(0, |number, digit| 2 * number + digit)
    }

    pub fn set(&mut self, at: Point, state: u8) -> Result<(), Stop> {
        let number = u32::from(state.saturating_sub(1));
        while number >> self.digits.len() != 0 {
            self.digits.push(Layer::Tree(Tree::empty()));
        }
        self.live.set(at, state != 0)?;
        let mut digits = self.digits.iter_mut().enumerate();
        digits.try_for_each(|(place, digit)| digit.set(at, number >> place & 1 == 1))
    }

    /// Kills a live cell, or puts a dead one in state 1.
    pub fn toggle(&mut self, at: Point) -> Result<(), Stop> {
        self.set(at, u8::from(self.state(at) == 0))
    }
}

#[cfg(test)]
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_as(other).unwrap()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Rect { corner, size }) = self.summary().live_box else {
            return f.write_str("no live cells");
        };
        let shown = Rect::new(corner, Size::new(size.width.min(160), size.height.min(80)));
        write!(
            f,
            "{size} at {corner}, from there {:?}",
            self.view(shown).to_grid().map_err(|_| fmt::Error)?
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_is_kept_through_moving_cropping_and_copying() {
        let mut cells = Cells::from(Grid::new(Size::new(256, 1)).unwrap());
        (0..=255).for_each(|state| cells.set(Point::new(state.into(), 0), state).unwrap());
        assert_eq!(cells.summary().population, 255);
        let moved = cells.try_clone().unwrap().placed(Size::new(300, 9), Point::new(7, 3)).unwrap();
        let mut back = moved.cropped("7,3,256x1".parse().unwrap()).unwrap();
        assert!((0..=255).all(|state| back.state(Point::new(state.into(), 0)) == state));
        assert_eq!(back, cells);
        back.set(Point::new(200, 0), 201).unwrap();
        assert_ne!(back, cells);
    }
}

//! Catagolue's soups, each of which apgsearch makes from the SHA-256 of its id.
//!
//! The digest's bits, highest first, fill a square of 16 by 16 in reading order. A symmetry then
//! adds the images of that square about its top-left corner.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::hash::hash_of_bytes;
use crate::format::{Document, Format};
use crate::world::{Grid, Point, Rect};

/// One id, or a range of them as in `k_abc{0..999}`.
#[derive(Clone, Debug)]
pub struct SoupIds {
    front: String,
    /// The numbers have at least so many digits.
    numbers: Option<(RangeInclusive<u64>, usize)>,
    back: String,
}

impl FromStr for SoupIds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const FORM: &str = "expected an id such as k_abc123, or a range such as 'k_abc{0..999}'";
        // Any text makes some soup, so a slip in pasting would silently give another one.
        let text = text.trim();
        ensure!(!text.is_empty(), FORM);
        ensure!(
            !text.contains("://"),
            "give the id alone, which comes after the symmetry in this address"
        );
        let Some((front, rest)) = text.split_once('{') else {
            return Ok(Self { front: text.into(), numbers: None, back: String::new() });
        };
        let (range, back) = rest.split_once('}').filter(|_| !rest.contains('{')).context(FORM)?;
        let (first, last) = range.split_once("..").context(FORM)?;
        let numbers = first.parse().ok().context(FORM)?..=last.parse().ok().context(FORM)?;
        ensure!(!numbers.is_empty(), "a range runs upwards, as in {{{last}..{first}}}");
        // As in a shell, a leading zero asks for numbers of one length.
        let digits =
            if first.len() > 1 && first.starts_with('0') { first.len().min(64) } else { 0 };
        Ok(Self { front: front.into(), numbers: Some((numbers, digits)), back: back.into() })
    }
}

impl SoupIds {
    pub fn is_range(&self) -> bool {
        self.numbers.is_some()
    }

    pub fn all(self) -> impl Iterator<Item = String> {
        let Self { front, numbers, back } = self;
        let (numbers, digits) = numbers.unzip();
        numbers.unwrap_or(0..=0).map(move |number| match digits {
            Some(digits) => format!("{front}{number:0digits$}{back}"),
            None => front.clone(),
        })
    }

    pub fn contains(&self, id: &str) -> bool {
        let middle = id.strip_prefix(&self.front).and_then(|it| it.strip_suffix(&self.back));
        middle.is_some_and(|middle| match &self.numbers {
            Some((numbers, _)) => middle.parse().is_ok_and(|number| numbers.contains(&number)),
            None => middle.is_empty(),
        })
    }
}

/// A turn or a mirror. Its axes go through a cell, or with a 1 between that cell and the one before.
#[derive(Clone, Copy)]
enum Image {
    /// This mirrors left to right.
    Across(i64),
    Down(i64),
    HalfTurn(i64, i64),
    QuarterTurn(i64),
    Diagonal,
}

impl Image {
    fn of(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Across(gap) => Point::new(-x - gap, y),
            Self::Down(gap) => Point::new(x, -y - gap),
            Self::HalfTurn(across, down) => Point::new(-x - across, -y - down),
            Self::QuarterTurn(gap) => Point::new(y, -x - gap),
            Self::Diagonal => Point::new(y, x),
        }
    }
}

#[derive(Clone, Copy)]
pub struct SoupSymmetry {
    name: &'static str,
    /// The bits fill rows of this length.
    width: i64,
    /// Each of these is applied in turn to all the cells so far. `Diagonal` must come first.
    images: &'static [Image],
}

impl SoupSymmetry {
    pub const ALL: [Self; 20] = {
        use Image::{Across, Diagonal, Down, HalfTurn, QuarterTurn};
        [
            Self::square("C1", &[]),
            Self::square("C2_1", &[HalfTurn(0, 0)]),
            Self::square("C2_2", &[HalfTurn(0, 1)]),
            Self::square("C2_4", &[HalfTurn(1, 1)]),
            Self::square("C4_1", &[HalfTurn(0, 0), QuarterTurn(0)]),
            Self::square("C4_4", &[HalfTurn(1, 1), QuarterTurn(1)]),
            Self::square("D2_+1", &[Down(0)]),
            Self::square("D2_+2", &[Down(1)]),
            Self::square("D2_x", &[Diagonal]),
            Self::square("D4_+1", &[Down(0), Across(0)]),
            Self::square("D4_+2", &[Down(0), Across(1)]),
            Self::square("D4_+4", &[Down(1), Across(1)]),
            Self::square("D4_x1", &[Diagonal, HalfTurn(0, 0)]),
            Self::square("D4_x4", &[Diagonal, HalfTurn(1, 1)]),
            Self::square("D8_1", &[Diagonal, HalfTurn(0, 0), QuarterTurn(0)]),
            Self::square("D8_4", &[Diagonal, HalfTurn(1, 1), QuarterTurn(1)]),
            Self { name: "8x32", width: 32, images: &[] },
            Self { name: "4x64", width: 64, images: &[] },
            Self { name: "2x128", width: 128, images: &[] },
            Self { name: "1x256", width: 256, images: &[] },
        ]
    };

    const fn square(name: &'static str, images: &'static [Image]) -> Self {
        Self { name, width: 16, images }
    }

    /// The cells that one bit of the digest stands for, before their images are added.
    fn cells_of(self, bit: i64) -> impl Iterator<Item = Point> {
        let cell = Point::new(bit % self.width, bit / self.width);
        // With a diagonal mirror only one triangle of the square is used. With two, the other
        // triangle fills the next quadrant.
        let is_used = cell.x >= cell.y || !matches!(self.images, [Image::Diagonal, ..]);
        let turned = match self.images {
            &[Image::Diagonal, Image::HalfTurn(gap, _)] if cell.x <= cell.y => {
                Some(Image::QuarterTurn(gap).of(cell))
            }
            _ => None,
        };
        is_used.then_some(cell).into_iter().chain(turned)
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    /// The censuses that are run on graphics cards have G for C and H for D, and the same soups.
    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_ascii_uppercase().replace('G', "C").replace('H', "D");
        let names =
            || format!("for --soup, expected one of: {}", Self::ALL.map(|it| it.name).join(", "));
        Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(&name)).with_context(names)
    }
}

/// The soup lies on the plane, with the corner of its whole square or rectangle at 0,0.
pub fn soup(id: &str, mut symmetry: SoupSymmetry) -> Result<Document> {
    if symmetry.name == "C2_2" && id.starts_with("l_") {
        // One version of apgsearch, whose ids begin so, had the two axes the other way round.
        symmetry.images = &[Image::HalfTurn(1, 0)];
    }
    let digest = hash_of_bytes(id.as_bytes())?.0;
    let with_images = |mut cells: Vec<Point>| {
        for image in symmetry.images {
            let images = Vec::from_iter(cells.iter().map(|&cell| image.of(cell)));
            cells.extend(images);
        }
        cells
    };
    let of_bits = |bits: &mut dyn Iterator<Item = i64>| {
        with_images(bits.flat_map(|bit| symmetry.cells_of(bit)).collect())
    };
    let frame =
        Rect::around(of_bits(&mut [0, symmetry.width - 1, 255].into_iter())).unwrap_or_default();
    let mut grid = Grid::new(frame.size)?;
    for cell in
        of_bits(&mut (0..256).filter(|&bit| digest[bit as usize / 8] << (bit % 8) & 128 != 0))
    {
        let Point { x, y } = cell - frame.corner;
        grid.set(x as usize, y as usize, true);
    }
    let mut document = Document::of_grid(grid.into(), frame.size);
    document.format = Format::Rle;
    Ok(document)
}

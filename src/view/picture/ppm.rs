//! Writes an `Image` as a raw PPM. Such frames may follow one another, which is how `ffmpeg` takes a video.

use std::io::Write;

use super::image::Image;
use crate::pattern::Legend;
use crate::system::memory;
use crate::world::WriteError;

pub fn write(out: &mut dyn Write, image: &Image, legend: &Legend) -> Result<(), WriteError> {
    let size = image.size();
    let mut colours = Vec::new();
    memory::reserve(&mut colours, size.width.into(), "a row")?;
    writeln!(out, "P6\n# {legend}\n{} {}\n255", size.width, size.height)?;
    image.for_each_row_of_pixels(|row, copies| {
        colours.clear();
        colours.extend(row.iter().map(|&index| image.palette[usize::from(index)]));
        Ok((0..copies).try_for_each(|_| out.write_all(colours.as_flattened()))?)
    })
}

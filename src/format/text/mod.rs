//! Text grids: a line for each row, a character for each cell.
//!
//! People type and save them in many ways. `dialect` looks at a grid's first MiB
//! and settles which way this is; `read` then tells rows from the other lines,
//! `row` packs each row as it streams past, and `body` gathers them.

mod body;
mod dialect;
mod profile;
mod read;
mod row;
mod symbol;
#[cfg(test)]
mod tests;
mod write;

pub use read::read;
pub use write::{write, write_text};

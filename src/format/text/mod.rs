//! Grids as people type them and programs print them. They are read in four stages.
//!
//! | Stage | Module | Its job |
//! |---|---|---|
//! | Peel | `format::peel`, `border` | Removes colour codes, fences, quoting and borders. |
//! | Split | `split`, `heading` | Finds where each grid starts and ends, and takes the lines around its rows. |
//! | Cut | `cut` | Cuts rows into symbols: characters, words, items in brackets or coordinates. |
//! | Map | `map` | Tells whether a symbol is alive or dead. |
//!
//! `read` joins the stages. `dialect` settles how rows are to be cut, from a `profile` of each line
//! in a grid's first MiB. The rows then stream past once, so the time is linear in their size. Under a rule
//! of more than two states, `states` does the cutting and the mapping.

mod border;
mod cut;
mod dialect;
mod heading;
mod map;
mod profile;
mod read;
#[cfg(test)]
mod shape_tests;
mod spelling;
mod split;
mod states;
#[cfg(test)]
mod tests;
mod write;
mod write_states;

pub use cut::brackets::opens as opens_brackets;
pub use read::{Stream, read};
pub use write::{write, write_rows};

//! Cuts the rows of a grid into cells.
//!
//! | A row is | Example | Module |
//! |---|---|---|
//! | A line of characters, with or without separators | `.O.`, `0,1,0` | `characters` |
//! | A line of words, numbers or the user's longer symbols | `false true`, `0.0;1.0` | `words` |
//! | The innermost brackets, or a string | `[0, 1, 0]`, `".#."` | `brackets` |
//! | Not there: the live cells are listed | `(2, 1)` | `pairs` |
//!
//! The first two fill a `row`, and `body` gathers their lines.

pub mod body;
pub mod brackets;
mod characters;
pub mod pairs;
mod row;
mod words;

//! `life`: Conway's Game of Life as a Unix filter. `README.md` in this folder maps the code.

mod engine;
mod format;
mod world;

fn main() {}

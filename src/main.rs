//! `life`: Conway's Game of Life as a Unix filter. `README.md` in this folder maps the code.

mod analysis;
mod check;
mod cli;
mod engine;
mod format;
mod go;
mod interactive;
mod pattern;
mod rule;
mod run;
mod search;
mod system;
mod view;
mod world;

fn main() -> std::process::ExitCode {
    cli::main()
}

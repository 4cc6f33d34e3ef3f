//! `life`: Conway's Game of Life as a Unix filter. `README.md` in this folder maps the code.

mod analysis;
mod cli;
mod engine;
mod format;
mod go;
mod interactive;
mod run;
mod system;
mod view;
mod world;

fn main() -> std::process::ExitCode {
    cli::main()
}

//! The program as its users meet it: the real binary, run from a shell. One module a topic.

#![cfg(unix)]

mod annotations;
mod answers;
mod carrying;
mod check_command;
mod checks;
#[cfg(feature = "extras")]
mod editing;
mod endings;
mod errors;
mod examples;
mod fates;
mod files;
mod filter;
mod formats;
mod go_filter;
mod go_keeping;
mod go_page;
mod go_play;
mod go_records;
mod go_results;
mod go_servers;
mod go_sgf;
mod golden;
mod golly;
mod grading;
mod harness;
mod hunting;
mod images;
mod in_place;
mod input;
mod laws;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod machines;
mod marks;
mod memory;
mod merging;
mod output;
mod pairing;
mod patterns;
mod pictures;
mod placing;
mod plane;
mod play;
mod printed;
mod programs;
#[cfg(feature = "extras")]
mod progress;
#[cfg(feature = "extras")]
mod pty;
mod rules;
#[cfg(feature = "extras")]
mod search;
mod spaces;
mod states;
mod sweeps;
mod valgrind;
#[cfg(feature = "extras")]
mod watch;

//! Running `life` and its peers, in the benchmark's scratch folder.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

pub struct Finished {
    /// From start to exit.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

/// A command line, split at blanks. The word `life` is the binary under test, and `~` is a blank
/// within a word.
fn command(line: &str) -> Command {
    let mut words = line.split_whitespace().map(|word| match word {
        "life" => env!("CARGO_BIN_EXE_life").into(),
        other => other.replace('~', " "),
    });
    let mut command = Command::new(words.next().expect("a program"));
    command.args(words).stdin(Stdio::null());
    command
}

fn finish(line: &str) -> (Finished, ExitStatus) {
    let start = Instant::now();
    let output = command(line).output().expect(line);
    let seconds = start.elapsed().as_secs_f64();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (Finished { seconds, stdout, stderr }, output.status)
}

pub fn run(line: &str) -> Finished {
    run_with_status(line, 0)
}

pub fn run_with_status(line: &str, expected: i32) -> Finished {
    let (finished, status) = finish(line);
    assert!(status.code() == Some(expected), "{line}: {status}\n{}", finished.stderr);
    finished
}

/// For a check that may say no. It must not end in an error.
pub fn run_to_any_status(line: &str) -> Finished {
    let (finished, status) = finish(line);
    assert!(matches!(status.code(), Some(0 | 1)), "{line}: {status}\n{}", finished.stderr);
    finished
}

/// Gives `None` if it fails, or has not ended in so many seconds.
pub fn run_within(line: &str, seconds: f64) -> Option<Finished> {
    let (finished, status) = finish(&format!("timeout {seconds:.3} {line}"));
    status.success().then_some(finished)
}

/// Gives the `bgolly` of Golly 5, and the folder that has it beside `Patterns` and `Rules`.
pub fn golly_5() -> Option<(String, PathBuf)> {
    let folder = PathBuf::from(env::var_os("GOLLY_5")?);
    Some((folder.join("bgolly").display().to_string(), folder))
}

/// With its peak memory in kilobytes, which is NaN without GNU time.
pub fn run_weighed(line: &str) -> (Finished, f64) {
    if !is_installed("time") {
        return (run(line), f64::NAN);
    }
    let finished = run(&format!("time -f peak:%M {line}"));
    let kilobytes = number_after("peak:", &finished.stderr);
    (finished, kilobytes)
}

/// The seconds from one line of a program's output to a later one, and all the output.
/// `None` if it has not ended in 15 seconds.
pub fn run_between(line: &str, first: &str, last: &str) -> Option<(f64, String)> {
    let mut child =
        command(&format!("timeout 15 {line}")).stdout(Stdio::piped()).spawn().expect(line);
    let said = BufReader::new(child.stdout.take().expect("a pipe")).lines();
    let said: Vec<_> = said.map(|said| (said.expect(line), Instant::now())).collect();
    match child.wait().expect(line).code() {
        Some(124) => return None,
        status => assert_eq!(status, Some(0), "{line}"),
    }
    let when = |start| said.iter().find(|(said, _)| said.starts_with(start)).expect(start).1;
    let seconds = (when(last) - when(first)).as_secs_f64();
    Some((seconds, said.into_iter().map(|(said, _)| said + "\n").collect()))
}

pub fn has_python_module(name: &str) -> bool {
    let import = Command::new("python3").args(["-c", &format!("import {name}")]).output();
    import.is_ok_and(|output| output.status.success())
}

pub fn is_installed(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file())
}

/// The number that follows the last `label` in a program's output.
pub fn number_after(label: &str, text: &str) -> f64 {
    let word = text.rsplit_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    let number = word.and_then(|word| word.replace([',', '_'], "").parse().ok());
    number.unwrap_or_else(|| panic!("no number after {label:?} in {text:?}"))
}

/// The population in the last row that `--stats` wrote.
pub fn population(stats: &str) -> f64 {
    let field = stats.lines().last().and_then(|row| row.rsplit(',').nth(4));
    field.and_then(|field| field.parse().ok()).expect("a row of --stats")
}

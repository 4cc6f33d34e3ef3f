//! Running `life` and its peers, in the benchmark's scratch folder.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Finished {
    /// From start to exit.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command line, split at blanks. The word `life` is the binary under test.
pub fn run(line: &str) -> Finished {
    try_run(line).unwrap_or_else(|failure| panic!("{line}: {failure}"))
}

pub fn try_run(line: &str) -> Result<Finished, String> {
    let mut words = line.split_whitespace().map(|word| match word {
        "life" => env!("CARGO_BIN_EXE_life"),
        other => other,
    });
    let program = words.next().expect("a program");
    let start = Instant::now();
    let output = Command::new(program).args(words).stdin(Stdio::null()).output().expect(line);
    let seconds = start.elapsed().as_secs_f64();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if !output.status.success() {
        return Err(format!("{}\n{stderr}", output.status));
    }
    Ok(Finished { seconds, stdout, stderr })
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
    let field = stats.lines().last().and_then(|row| row.split(',').nth(2));
    field.and_then(|field| field.parse().ok()).expect("a row of --stats")
}

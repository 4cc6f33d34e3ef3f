//! The command line of the program under test, and one run of it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};

use super::starts::Start;
use crate::system::process::{Captured, Ending, Limits, capture};
use crate::view::printable;

/// A program and its arguments, which may have placeholders.
pub struct CommandLine(Vec<OsString>);

/// The files of one run.
pub struct Files {
    pub start: PathBuf,
    pub out: PathBuf,
}

/// How a run ended, and what came of it.
pub struct Ran {
    pub ending: Ending,
    /// This is the file that the program was to write, or else its standard output.
    pub answer: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Replaces the placeholders for the start's size and generations.
pub fn fill_in_numbers(text: &str, start: &Start) -> String {
    text.replace("{width}", &start.grid.width().to_string())
        .replace("{height}", &start.grid.height().to_string())
        .replace("{gens}", &start.generations.to_string())
}

impl CommandLine {
    /// There must be at least one word.
    pub fn new(words: Vec<OsString>) -> Self {
        Self(words)
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.to_string_lossy().contains(placeholder))
    }

    /// Any other braces stay as they are, since an argument may be a script.
    fn words(&self, start: &Start, files: &Files) -> Vec<OsString> {
        let fill_in = |word: &OsString| {
            let Some(text) = word.to_str() else { return word.clone() };
            let text = fill_in_numbers(text, start);
            let with_out = |part: &str| {
                Vec::from_iter(part.split("{out}").map(OsStr::new)).join(files.out.as_os_str())
            };
            Vec::from_iter(text.split("{file}").map(with_out)).join(files.start.as_os_str())
        };
        self.0.iter().map(fill_in).collect()
    }

    /// The command as it would be typed at a shell, with these files.
    pub fn typed(&self, start: &Start, files: &Files) -> String {
        let words = self.words(start, files);
        Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" ")
    }

    /// Fails only if the program cannot be started.
    pub fn run(
        &self,
        start: &Start,
        input: &[u8],
        files: &Files,
        limits: Limits,
        must_stop: impl Fn() -> bool,
    ) -> Result<Ran> {
        let unwritable = || format!("{}: cannot write the start", files.start.display());
        fs::write(&files.start, input).with_context(unwritable)?;
        let words = self.words(start, files);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(match self.mentions("{file}") {
            true => Stdio::null(),
            false => File::open(&files.start).with_context(unwritable)?.into(),
        });
        let is_flooded = || files.out.metadata().is_ok_and(|out| out.len() > limits.bytes as u64);
        let captured = capture(command, limits, || must_stop() || is_flooded());
        let Captured { ending, stdout, stderr } =
            captured.map_err(|cause| not_started(&words[0], cause))?;
        let ending = if is_flooded() { Ending::Flooded } else { ending };
        let answer =
            if self.mentions("{out}") { contents(&files.out, limits.bytes) } else { stdout };
        let _ = [&files.start, &files.out].map(fs::remove_file);
        Ok(Ran { ending, answer, stderr })
    }
}

/// A file that is missing, or is a pipe that would never end, holds no answer.
fn contents(path: &Path, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    }
    bytes
}

fn not_started(program: &OsStr, cause: std::io::Error) -> anyhow::Error {
    let name = program.display();
    let is_here = Path::new(program).is_file();
    match cause.kind() {
        ErrorKind::NotFound if is_here && Path::new(program).components().count() == 1 => {
            anyhow!("{name}: not found on the PATH; for the file in this folder, write ./{name}")
        }
        ErrorKind::NotFound if is_here => {
            anyhow!("{name}: the interpreter on its first line is not found")
        }
        ErrorKind::NotFound if program.to_string_lossy().contains(' ') => anyhow!(
            "{name}: no such program; no shell is run, so leave out the quotation marks, or put sh -c before them"
        ),
        ErrorKind::NotFound => anyhow!("{name}: no such program; check its name and folder"),
        ErrorKind::PermissionDenied if is_here => {
            anyhow!("{name}: it is not executable; put its interpreter before it, or use chmod +x")
        }
        _ => anyhow::Error::from(cause).context(format!("{name}: cannot start it")),
    }
}

/// Quotes a word for a POSIX shell. Control codes are spelled out for `printf`, so that the text is
/// safe to show.
pub fn shell_word(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    let is_safe = |it: char| it.is_alphanumeric() || "-_./=:,+@%".contains(it);
    if !text.is_empty() && text.chars().all(is_safe) {
        text.into()
    } else if printable(&text) == text && word.to_str().is_some() {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"$({})\"", printf_command(word.as_encoded_bytes()))
    }
}

/// A command that prints exactly these bytes.
pub fn printf_command(bytes: &[u8]) -> String {
    let mut format = String::new();
    for chunk in bytes.utf8_chunks() {
        let escape = |bytes: &[u8], format: &mut String| {
            format.extend(bytes.iter().map(|byte| format!("\\{byte:03o}")));
        };
        for character in chunk.valid().chars() {
            let text = character.to_string();
            match character {
                '\n' => format += r"\n",
                '\t' => format += r"\t",
                '%' => format += "%%",
                '\\' => format += r"\\",
                // A format that opens with a hyphen would be taken for an option.
                '-' if format.is_empty() => escape(b"-", &mut format),
                _ if character == '\'' || printable(&text) != text => {
                    escape(text.as_bytes(), &mut format)
                }
                _ => format.push(character),
            }
        }
        escape(chunk.invalid(), &mut format);
    }
    format!("printf '{format}'")
}

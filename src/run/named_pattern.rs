//! Patterns that are given on the command line: by name, as an apgcode or as RLE.

use anyhow::{Result, anyhow, bail};

use crate::format::apgcode::is_code;
use crate::format::library::folders;
use crate::format::{Document, Format, ReadOptions, Reader, library};
use crate::world::nearest;

pub fn given_pattern(text: &str, options: ReadOptions) -> Result<Document> {
    let is_runs = text.contains('o') && text.chars().all(|it| "0123456789bo ".contains(it));
    let is_name = !text.contains(['$', '!']);
    let (format, text) = match library::find(text).filter(|_| is_name) {
        Some(entry) => return entry.document(),
        None if is_code(text.as_bytes()) => (Format::Apgcode, text.to_owned()),
        None if let Some(file) = is_name.then(|| folders::find(text)).flatten() => {
            return file.read(options);
        }
        None if text.contains('!') => (Format::Rle, text.to_owned()),
        None if is_runs || text.contains('$') => (Format::Rle, format!("{text}!")),
        None => {
            match nearest(text, names()).or_else(|| names().find(|name| has_word(name, text))) {
                Some(name) => bail!("no pattern has this name; did you mean '{name}'?"),
                None => bail!(
                    "no pattern has this name, and it is no apgcode or RLE; 'life patterns' lists the names"
                ),
            }
        }
    };
    let mut reader =
        Reader::new(Box::new(text.as_bytes()), ReadOptions { from: Some(format), ..options });
    reader.next().unwrap_or_else(|| Err(anyhow!("found no pattern")))
}

fn names<'a>() -> impl Iterator<Item = &'a str> {
    let stems = folders::all().iter().map(|file| file.stem.as_str());
    library::all().map(|entry| entry.name).chain(stems)
}

fn has_word(name: &str, word: &str) -> bool {
    name.split_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}

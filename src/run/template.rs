//! The pattern from which each grid's file gets its name, such as `out/{name}-{n:04}.rle`.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::pattern::Generation;
use crate::world::{excerpt, steers_a_terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Generation,
    /// A column that describes the input: its rule, its density or a value that is swept.
    Column(&'static str),
    /// The grids are counted from 1.
    Number,
}

/// What the fields stand for in one grid's name.
pub struct Values<'a> {
    pub name: &'a str,
    pub generation: Generation,
    pub column: &'a dyn Fn(&str) -> String,
    pub number: u64,
}

#[derive(Clone, Debug)]
pub struct Template {
    /// Each field comes with the text before it and its least width.
    fields: Vec<(String, Field, usize)>,
    end: String,
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(mut rest: &str) -> Result<Self> {
        const FIELDS: &str = "use {name}, {generation}, {n} or a swept column such as {rule}, or {{ and }} for braces";
        let mut fields = Vec::new();
        let mut text = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            text += &rest[..at];
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                text += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let inside = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (inside, after) =
                inside.with_context(|| format!("a brace has no partner; {FIELDS}"))?;
            let (name, width) = inside.split_once(':').unwrap_or((inside, "0"));
            let field = match name {
                "name" => Field::Name,
                "generation" => Field::Generation,
                "n" => Field::Number,
                _ if is_column(name) => Field::Column(name.to_owned().leak()),
                _ => bail!("there is no field {{{}}}; {FIELDS}", excerpt(name)),
            };
            let width = width.parse().ok().filter(|&width| width <= 64);
            fields.push((
                std::mem::take(&mut text),
                field,
                width.context("expected a width of up to 64 digits, as in {n:04}")?,
            ));
            rest = after;
        }
        let end = text + rest;
        ensure!(
            !end.ends_with(std::path::is_separator) && (!end.is_empty() || !fields.is_empty()),
            "expected the name of a file, such as out/{{name}}.rle"
        );
        Ok(Self { fields, end })
    }
}

fn is_column(name: &str) -> bool {
    let of_paste = name.strip_prefix("paste").map(|rest| rest.trim_start_matches(char::is_numeric));
    matches!(name, "rule" | "density" | "flip" | "rotate")
        || matches!(of_paste, Some("_x" | "_y" | "_n"))
}

impl Template {
    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        (self.fields.iter()).filter_map(|(_, field, _)| {
            if let Field::Column(name) = field { Some(*name) } else { None }
        })
    }

    pub fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.iter().any(|&(_, own, _)| own == field)
    }

    /// Whether grids whose numbers differ in any of these fields are sure to get different names.
    pub fn tells_apart(&self, fields: &[Field]) -> bool {
        let is_parted = |text: &str| text.contains(|it: char| !it.is_ascii_digit() && it != '.');
        fields.iter().all(|&field| self.has(field))
            && self.fields.iter().skip(1).all(|(text, ..)| is_parted(text))
    }

    /// The name with no field filled in, which has the ending that all the names have.
    pub fn ending(&self) -> PathBuf {
        format!("x{}", self.end).into()
    }

    /// Whether `numbered` gives each of a series a name of its own.
    pub fn tells_series_apart(&self) -> bool {
        self.has(Field::Number) || self.has(Field::Name)
    }

    /// The name for one of a series that has no generation and no columns.
    pub fn numbered(&self, name: &str, number: u64) -> PathBuf {
        self.expand(&Values { name, generation: 0, column: &|_| String::new(), number })
    }

    pub fn expand(&self, values: &Values) -> PathBuf {
        let mut path = String::new();
        for &(ref text, field, width) in &self.fields {
            let value = match field {
                Field::Name => as_file_name(values.name),
                Field::Generation => values.generation.to_string(),
                Field::Column(name) => match (values.column)(name) {
                    value if value.is_empty() => value,
                    value => as_file_name(&value),
                },
                Field::Number => values.number.to_string(),
            };
            path += &match value.parse::<i64>() {
                // The zeros go after the sign.
                Ok(number @ ..0) if field != Field::Name => format!("{text}{number:0width$}"),
                _ => format!("{text}{value:0>width$}"),
            };
        }
        (path + &self.end).into()
    }
}

/// The text with `_` for whatever could lead to another folder, or is barred from names on some system.
pub fn as_file_name(text: &str) -> String {
    match text.trim_matches('.') {
        "" => "_".repeat(text.len().max(1)),
        _ => text.replace(|it: char| r#"/\:*?"<>|"#.contains(it) || steers_a_terminal(it), "_"),
    }
}

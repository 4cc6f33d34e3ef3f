//! Golly's rule files: finding one by its name, and reading its `@TABLE` or `@TREE` and `@COLORS`.

mod find;
mod sections;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub use self::find::{WantedRule, needs_its_text, rule_choice};

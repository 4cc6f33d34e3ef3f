//! The value of `--theme`, whose choices clap lists in the help and the completions.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::view::Theme;

pub fn parser() -> impl TypedValueParser<Value = &'static Theme> {
    let names = Theme::ALL.iter().map(|theme| PossibleValue::new(theme.name).help(theme.about));
    PossibleValuesParser::new(names).try_map(|name| {
        Theme::ALL
            .iter()
            .find(|theme| theme.name.eq_ignore_ascii_case(&name))
            .ok_or("no such theme")
    })
}

//! Quotes a user's text in a message, and suggests the name that was meant.

use std::borrow::Cow;

/// Whether it is a control character, a line break or a mark that reverses the direction of text.
pub fn steers_a_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As much of `text` as suits a message, marked if there was more.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The name that `typed` is most likely a misspelling of. Only letters and digits are compared.
#[cfg(feature = "extras")]
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| {
        Vec::from_iter(text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).take(64))
    };
    let typed = letters(typed);
    let (edits, name) = names
        .into_iter()
        .map(|name| (strsim::generic_levenshtein(&typed, &letters(name)), name))
        .min_by_key(|&(edits, _)| edits)?;
    // A name is too far off to suggest if more than about two letters in five differ.
    (5 * edits <= 2 * typed.len() + 2).then_some(name)
}

/// A build without the feature `extras` suggests no names.
#[cfg(not(feature = "extras"))]
pub fn nearest<'a>(_: &str, _: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    None
}

/// The start of `text`, quoted for a message.
pub fn quoted(text: &[u8]) -> String {
    let text = text.trim_ascii();
    format!("{:?}", excerpt(&String::from_utf8_lossy(&text[..text.len().min(1 << 10)])))
}

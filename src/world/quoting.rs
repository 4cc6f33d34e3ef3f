//! What every floor needs in order to quote a user's text.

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

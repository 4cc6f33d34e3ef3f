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

/// The name that `typed` is most likely a misspelling of. Only letters and digits are compared.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| {
        Vec::from_iter(text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).take(64))
    };
    let typed = letters(typed);
    let edits_to = |name: &str| {
        // Entry `n` has the edits from the first `n` letters typed to the name so far.
        let mut edits = Vec::from_iter(0..=typed.len());
        for letter in letters(name) {
            let mut diagonal = edits[0];
            edits[0] += 1;
            for (n, &other) in typed.iter().enumerate() {
                let least =
                    (diagonal + usize::from(letter != other)).min(edits[n].min(edits[n + 1]) + 1);
                diagonal = std::mem::replace(&mut edits[n + 1], least);
            }
        }
        edits[typed.len()]
    };
    let (edits, name) =
        names.into_iter().map(|name| (edits_to(name), name)).min_by_key(|it| it.0)?;
    (5 * edits <= 2 * typed.len() + 2).then_some(name)
}

/// The start of `text`, quoted for a message.
pub fn quoted(text: &[u8]) -> String {
    let text = text.trim_ascii();
    format!("{:?}", excerpt(&String::from_utf8_lossy(&text[..text.len().min(1 << 10)])))
}

//! Escapes users' text, so that a file's name cannot control a terminal or run in a spreadsheet.

use std::borrow::Cow;

use crate::world::steers_a_terminal;

/// `text` on one line, with escapes such as `\n` and `\u{1b}` for what would control a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_a_terminal) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if steers_a_terminal(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// Returns `text` as one CSV field, led by `'` if a spreadsheet would take it for a formula. No
/// crate does this or `json_string`, because a build without `extras` must write the same reports.
pub fn csv_field(text: &str) -> String {
    let text = printable(text);
    let is_formula = text != "-" && text.trim_start().starts_with(['=', '+', '@', '-']);
    let lead = if is_formula { "'" } else { "" };
    // In much of the world a spreadsheet splits fields at semicolons.
    if text.contains([',', ';', '"']) {
        format!("\"{lead}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{lead}{text}")
    }
}

/// `text` as a JSON string that reads back as it was, and is safe to show on a terminal.
pub fn json_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if steers_a_terminal(character) => {
                quoted += &format!("\\u{:04x}", u32::from(character))
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// `text` as the content of an element or attribute, in SVG or HTML.
pub fn xml_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            // XML has no way to hold these.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_steers_a_terminal_is_spelled_out() {
        assert_eq!(printable("a\nb\x1b[2J\u{202e}"), r"a\nb\u{1b}[2J\u{202e}");
        assert_eq!(printable(r"C:\café 'one'.txt"), r"C:\café 'one'.txt");
    }

    #[test]
    fn markup_and_what_xml_forbids_become_text() {
        assert_eq!(xml_text("<b>&'\"\0\u{ffff}é"), "&lt;b&gt;&amp;&#39;&quot;\\u{0}\u{fffd}é");
    }

    #[test]
    fn a_field_is_never_a_formula_nor_two_fields() {
        for (text, field) in [
            ("-", "-"),
            ("a-b.txt", "a-b.txt"),
            ("-1", "'-1"),
            ("+1", "'+1"),
            (" @sum", "' @sum"),
            ("\t=1", r"\t=1"),
            ("a;=1", "\"a;=1\""),
            ("=x,\"y\"", "\"'=x,\"\"y\"\"\""),
        ] {
            assert_eq!(csv_field(text), field);
        }
    }
}

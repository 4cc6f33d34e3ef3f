//! Formats an error as one line for the user.

use super::printable;

/// The error and its causes, outermost first, without the system's error numbers.
pub fn explanation(error: &anyhow::Error) -> String {
    let mut line = format!("{error:#}");
    if let Some(start) = line.rfind(" (os error ")
        && let Some(length) = line[start..].find(')')
    {
        line.replace_range(start..=start + length, "");
    }
    printable(&line).into_owned()
}

//! What the person's terminal can show.

use std::env;

use crate::view::Charset;

/// Columns and rows: the terminal's own word, else `COLUMNS` and `LINES`, else 80 by 24.
pub fn terminal_size() -> (usize, usize) {
    #[cfg(all(unix, feature = "extras"))]
    if let Ok(size) = crossterm::terminal::window_size()
        && size.columns > 0
        && size.rows > 0
    {
        return (size.columns.into(), size.rows.into());
    }
    let side = |name| env::var(name).ok()?.parse::<u16>().ok().filter(|&side| side > 0);
    (side("COLUMNS").unwrap_or(80).into(), side("LINES").unwrap_or(24).into())
}

/// Unicode if the locale is in UTF-8.
pub fn terminal_charset() -> Charset {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
    let is_utf8 = locale.to_ascii_lowercase().replace('-', "").contains("utf8");
    if is_utf8 { Charset::Unicode } else { Charset::Ascii }
}

pub fn wants_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

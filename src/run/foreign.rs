//! The endings of well-known formats that `life` does not write, and how other programs make them.

use std::path::Path;

/// How to make a file of a foreign format.
pub enum Recipe {
    /// The output of `--to` with this format is passed to this command.
    From(&'static str, &'static str),
    /// Output in any format is passed to this command.
    Packed(&'static str),
    /// The format has no use for a grid, or no usual program makes it of one.
    Unknown,
}

/// In each command, `FILE` is the file's name and `ENDING` its ending.
const RECIPES: &[(&str, Recipe)] = {
    use Recipe::{From, Packed, Unknown};
    &[
        ("jpg jpeg bmp webp avif heic tif tiff pnm pam", From("png", "| convert - FILE")),
        ("ico", From("png", "| convert - -resize '256x256>' FILE")),
        ("pdf ps eps", From("svg", "| rsvg-convert -f ENDING -o FILE")),
        ("html htm xml", From("svg", "> FILE")),
        ("mp4 mov avi mkv webm apng", From("ppm", "| ffmpeg -i - FILE")),
        ("xls xlsx ods", From("csv", "| ssconvert -I Gnumeric_stf:stf_csvtab fd://0 FILE")),
        ("yaml yml", From("json", "> FILE")),
        (
            "npz",
            From(
                "json",
                "| python3 -c 'import json, numpy, sys; numpy.savez(sys.stdout.buffer, \
                 json.load(sys.stdin))' > FILE",
            ),
        ),
        (
            "pkl pickle",
            From(
                "json",
                "| python3 -c 'import json, pickle, sys; pickle.dump(json.load(sys.stdin), \
                 sys.stdout.buffer)' > FILE",
            ),
        ),
        (
            "mat",
            From(
                "json",
                "| python3 -c 'import json, scipy.io, sys; scipy.io.savemat(sys.argv[1], \
                 dict(grid=json.load(sys.stdin)))' FILE",
            ),
        ),
        (
            "h5 hdf5",
            From(
                "json",
                "| python3 -c 'import h5py, json, sys; h5py.File(sys.argv[1], \"w\")[\"grid\"] = \
                 json.load(sys.stdin)' FILE",
            ),
        ),
        (
            "parquet",
            From(
                "json",
                "| python3 -c 'import pandas, sys; \
                 pandas.read_json(sys.stdin).rename(columns=str).to_parquet(sys.argv[1])' FILE",
            ),
        ),
        (
            "db sqlite",
            From(
                "json",
                "| python3 -c 'import pandas, sqlite3, sys; \
                 pandas.read_json(sys.stdin).to_sql(\"grid\", sqlite3.connect(sys.argv[1]))' FILE",
            ),
        ),
        ("xz", Packed("| xz > FILE")),
        ("bz2", Packed("| bzip2 > FILE")),
        ("zst", Packed("| zstd > FILE")),
        ("zip", Packed("| zip FILE -")),
        ("7z", Packed("| 7zz a -si FILE")),
        ("tar doc docx toml mcl rule sgf", Unknown),
    ]
};

impl Recipe {
    /// This is `None` unless the ending is that of a foreign format.
    pub fn of_ending(ending: &str) -> Option<&'static Self> {
        let found = RECIPES.iter().find(|(endings, _)| endings.split(' ').any(|it| it == ending));
        found.map(|(_, recipe)| recipe)
    }

    /// What to type in place of `-o path`.
    pub fn command(&self, path: &Path, ending: &str) -> Option<String> {
        let command = match self {
            Self::From(format, rest) => format!("--to {format} {rest}"),
            // A name such as `a.rle.xz` also says what is inside.
            Self::Packed(rest) => match path.with_extension("").extension() {
                Some(inner)
                    if ["rle", "mc", "cells", "pbm", "pgm", "ppm", "npy", "csv", "json", "svg"]
                        .iter()
                        .any(|it| inner == *it) =>
                {
                    format!("--to {} {rest}", inner.display())
                }
                _ => (*rest).into(),
            },
            Self::Unknown => return None,
        };
        Some(command.replace("ENDING", ending).replace("FILE", &for_a_shell(path)))
    }
}

fn for_a_shell(path: &Path) -> String {
    let name = path.to_string_lossy();
    match name.chars().all(|it| it.is_alphanumeric() || "._-/".contains(it)) {
        true => name.into_owned(),
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}

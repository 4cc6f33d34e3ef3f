//! The fuzz targets: every parser, with what must hold of whatever it accepts. See `README.md` here.
#![allow(dead_code, unused_imports, reason = "the product's modules come whole")]

#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/go/mod.rs"]
mod go;
#[path = "../../src/pattern/mod.rs"]
mod pattern;
#[path = "../../src/rule/mod.rs"]
mod rule;
#[path = "../../src/view/mod.rs"]
mod view;
#[path = "../../src/world/mod.rs"]
mod world;

// Of the other floors, only the parsers and what they need.
#[path = "../../src/system"]
mod system {
    pub mod file_id;
    pub mod memory;
    pub mod process;
    pub mod shutdown;
}
#[path = "../../src/run"]
mod run {
    mod guard;
    mod ranges;
    mod seeds;
    mod standard_stream;
    pub mod template;
    pub use guard::protect_rule;
    pub use ranges::{Densities, Places};
    pub use seeds::Seeds;
}
#[path = "../../src/cli"]
mod cli {
    pub mod values;
}
#[path = "../../src/interactive"]
mod interactive {
    #[path = "go/request.rs"]
    pub mod go_request;
    pub mod request;
}
#[path = "../../src/go/gtp/reply.rs"]
#[allow(clippy::duplicate_mod, reason = "it is private to `go`")]
mod reply;

mod checks {
    pub mod games;
    pub mod patterns;
    pub mod words;
}

use checks::{games, patterns, words};
use format::Format;

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 29] = [
    ("text", |bytes| patterns::read_as(Format::Text, bytes)),
    ("rle", |bytes| patterns::read_as(Format::Rle, bytes)),
    ("life105", |bytes| patterns::read_as(Format::Life105, bytes)),
    ("life106", |bytes| patterns::read_as(Format::Life106, bytes)),
    ("macrocell", |bytes| patterns::read_as(Format::Macrocell, bytes)),
    ("pbm", |bytes| patterns::read_as(Format::Pbm, bytes)),
    ("pgm", |bytes| patterns::read_as(Format::Pgm, bytes)),
    ("npy", |bytes| patterns::read_as(Format::Npy, bytes)),
    ("picture", |bytes| patterns::read_as(Format::Picture, bytes)),
    ("apgcode", |bytes| patterns::read_as(Format::Apgcode, bytes)),
    ("mcell", |bytes| patterns::read_as(Format::MCell, bytes)),
    ("text_states", patterns::text_of_states),
    ("text_options", patterns::text_with_options),
    ("rule_file", patterns::rule_file),
    ("any_format", patterns::however_saved),
    ("census", words::census),
    ("printout", words::printout),
    ("populations", words::populations),
    ("search_input", words::search_input),
    ("rule", words::rule),
    ("numbers", words::numbers),
    ("prompt", words::prompt),
    ("sgf", games::sgf),
    ("gib", games::gib),
    ("ngf", games::ngf),
    ("ugf", games::ugf),
    ("go_page", games::page),
    ("go_board", games::board),
    ("gtp", games::gtp),
];

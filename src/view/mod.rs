//! What people and their spreadsheets are shown. Draws what it is handed.

mod escape;
mod explanation;
mod fit;
mod stats;

pub use escape::{printable, xml_text};
pub use explanation::explanation;
pub use fit::{cut, wrapped};
pub use stats::StatsTable;

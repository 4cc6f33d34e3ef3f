//! What people and their spreadsheets are shown. Draws what it is handed.

mod chart;
mod escape;
mod explanation;
mod fit;
mod stats;

pub use chart::Chart;
pub use escape::{printable, xml_text};
pub use explanation::explanation;
pub use fit::{cut, wrapped};
pub use stats::StatsTable;

//! What is shown to people: terminal frames, pictures, charts and reports. It steps no cells.

mod age;
mod characters;
mod chart;
mod colours;
mod escape;
mod explanation;
mod fit;
mod picture;
mod report;
mod rulers;
mod theme;

pub use age::Age;
pub use characters::Repertoire;
#[cfg(feature = "extras")]
pub use characters::{Dots, Patch, Zoom};
pub use chart::Chart;
#[cfg(feature = "extras")]
pub use colours::state_colours;
pub use escape::{printable, xml_text};
pub use explanation::explanation;
pub use fit::{cut, wrapped};
pub use picture::{FrameRate, Framing, Layout, Look, Picture, PictureFormat};
pub use report::{Report, ReportFormat, Value};
pub use rulers::draw_with_rulers;
pub use theme::Theme;
#[cfg(feature = "extras")]
pub use theme::{Rgb, blend};

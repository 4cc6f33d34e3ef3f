//! What is shown to people: terminal frames, pictures, charts and reports. It steps no cells.

mod characters;
mod chart;
mod difference;
mod escape;
mod explanation;
mod fit;
mod picture;
mod report;
mod rulers;

pub use characters::Charset;
#[cfg(feature = "extras")]
pub use characters::{Patch, Zoom, draw_patch};
pub use chart::Chart;
pub use difference::DifferencePicture;
pub use escape::{printable, xml_text};
pub use explanation::explanation;
pub use fit::{cut, wrapped};
pub use picture::{FrameRate, Framing, Layout, Picture, PictureFormat};
pub use report::{Report, ReportFormat, Value};
pub use rulers::draw_with_rulers;

//! The shipped games. *Merchants Cove*, *Imperial Settlers* and *Connect Four* belong to their
//! publishers.

mod connect_four;
pub mod innkeeper;
mod pig;
pub mod settlers;

pub use connect_four::ConnectFour;
pub use innkeeper::Innkeeper;
pub use pig::Pig;
pub use settlers::Settlers;

use crate::catalog::Catalog;
use crate::jobs::budget;

/// The experiment that `innsight run` plays when none is named.
pub(crate) const MAIN_QUESTION: &str = "bed-colours";

impl Default for Catalog {
    /// The shipped games, bots and studies.
    fn default() -> Self {
        Self::new(vec![budget::study()])
            .register(innkeeper::registration())
            .register(settlers::registration())
            .with_game::<ConnectFour>()
            .register(pig::registration())
    }
}

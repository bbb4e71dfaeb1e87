//! The shipped games. *Merchants Cove*, *Imperial Settlers* and *Connect Four* belong to their
//! publishers.

mod connect_four;
pub(crate) mod innkeeper;
mod pig;
mod settlers;

pub use connect_four::ConnectFour;
pub use innkeeper::Innkeeper;
pub use pig::Pig;
pub use settlers::Settlers;
pub(crate) use settlers::{MarketPolicy, Steward, Visits, Weights, visits};

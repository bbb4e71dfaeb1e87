//! The shipped games. *Merchants Cove*, *Imperial Settlers* and *Connect Four* belong to their
//! publishers.

mod connect_four;
pub(crate) mod pig;

pub use connect_four::ConnectFour;
pub use innsight_innkeeper::{self as innkeeper, Innkeeper};
pub use innsight_settlers::{self as settlers, Settlers};
pub use pig::Pig;

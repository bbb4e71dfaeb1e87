//! The shipped games. *Merchants Cove*, *Imperial Settlers* and *Connect Four* belong to their
//! publishers.

mod connect_four;
pub(crate) mod innkeeper;
mod pig;

pub use connect_four::ConnectFour;
pub use innkeeper::Innkeeper;
pub use pig::Pig;

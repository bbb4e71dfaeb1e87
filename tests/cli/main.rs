//! The real binary, used as people use it.

mod advice;
mod audit;
mod balance;
mod benchmarks;
#[cfg(unix)]
mod bot_exits;
#[cfg(unix)]
mod browser;
mod cards;
mod constraints;
mod damage;
mod desk;
mod docs;
mod experiments;
#[cfg(unix)]
mod external;
mod figures;
mod files;
mod fitting;
mod fixtures;
mod incidents;
mod pasting;
mod play;
mod playbook;
mod questions;
mod refusals;
#[cfg(unix)]
mod resuming;
mod reviews;
mod rules;
mod rulesets;
mod saving;
mod search;
mod serve;
mod shards;
mod signature;
mod text;
mod tournaments;
mod training;

//! The study that fits a page of rules to play by.

mod figures;
mod fit;
mod study;
mod trial;

pub(super) use self::study::Playbook;

//! Plain models of the games, written from their rules and sharing no logic with the engines.
//! The tests compare the engines with them, and the benchmarks use them as a baseline.

#![allow(dead_code, unreachable_pub, reason = "each test and benchmark uses only a part")]

pub mod chance;
pub mod compare;
pub mod innkeeper;
pub mod pile;
pub mod settlers;
pub mod shuffler;

//! Learns a network by self-play.

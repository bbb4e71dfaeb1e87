//! Helpers for playing an engine and a model side by side.

use std::fmt::Debug;

use serde_json::Value as Json;

/// The moves of one game. If a check fails, it prints them, their case and the last good position.
pub struct Transcript<'a> {
    case: &'a dyn Debug,
    pub played: Vec<String>,
    /// The position in which the last move was played.
    pub position: Json,
}

impl<'a> Transcript<'a> {
    pub fn new(case: &'a dyn Debug) -> Self {
        Self { case, played: Vec::new(), position: Json::Null }
    }
}

impl Drop for Transcript<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{:?}", self.case);
            eprintln!("moves: {}", self.played.join(", "));
            eprintln!("before the last move: {}", self.position);
        }
    }
}

/// The names of `moves` in alphabetical order, and the moves in that order.
pub fn by_name<M: Copy>(
    moves: impl IntoIterator<Item = M>,
    name: impl Fn(M) -> String,
) -> (Vec<String>, Vec<M>) {
    let mut named: Vec<(String, M)> = moves.into_iter().map(|mv| (name(mv), mv)).collect();
    named.sort_by(|a, b| a.0.cmp(&b.0));
    named.into_iter().unzip()
}

/// Like `assert_eq!`, but names the innermost key that differs.
pub fn assert_same(path: &str, engine: &Json, model: &Json) {
    if engine == model {
        return;
    }
    if let (Json::Object(left), Json::Object(right)) = (engine, model) {
        for key in left.keys().chain(right.keys()) {
            assert_same(&format!("{path}.{key}"), &engine[key], &model[key]);
        }
    }
    if let (Json::Array(left), Json::Array(right)) = (engine, model) {
        for (at, (left, right)) in left.iter().zip(right).enumerate() {
            if left.is_object() {
                assert_same(&format!("{path}[{at}]"), left, right);
            }
        }
    }
    panic!("{path} is {engine} in the engine, but {model} in the model");
}

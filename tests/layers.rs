//! Imports run one way, in the order of the table in `docs/architecture.md`, and only `games/`
//! knows a game.

use std::path::Path;

/// The path below `src/` and the code, without tests and comments, of every source file.
fn sources() -> Vec<(String, String)> {
    fn add(root: &Path, path: &Path, files: &mut Vec<(String, String)>) {
        let name = path.strip_prefix(root).unwrap().with_extension("");
        if name.iter().any(|part| part == "tests") {
            return;
        }
        if let Ok(entries) = std::fs::read_dir(path) {
            entries.for_each(|entry| add(root, &entry.unwrap().path(), files));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines: Vec<&str> =
                code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            files.push((name.to_string_lossy().replace('\\', "/"), lines.join("\n")));
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    add(&root, &root, &mut files);
    files
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first name of each path after `crate::`, also inside a group such as `crate::{a, b::{c}}`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        if !path.starts_with('{') {
            names.push(first_word(path));
            continue;
        }
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn grouped_imports_are_seen() {
    let code = "use crate::{Result, cli::{a, b},\n jobs}; crate::store::X";
    assert_eq!(imports(code), ["Result", "cli", "jobs", "store"]);
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let page = include_str!("../docs/architecture.md");
    let table = page.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows: Vec<Vec<&str>> = (table.lines().filter(|line| line.starts_with("| `")))
        .map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&module));
    let mut checked = 0;
    let mut faults = Vec::new();
    for (name, code) in sources() {
        let module = name.split('/').next().unwrap();
        if ["lib", "main", "fuzz"].contains(&module) {
            continue;
        }
        let own = row_of(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for used in imports(&code).into_iter().filter(|&used| used != module) {
            checked += usize::from(row_of(used).is_some());
            if row_of(used).is_some_and(|row| row >= own) {
                faults.push(format!("{name} imports {used}"));
            }
        }
    }
    assert!(checked > 100);
    assert_eq!(faults, [""; 0]);
}

#[test]
fn only_the_games_know_a_game() {
    let names_a_game = |code: &str| {
        let code = code.to_lowercase();
        let mut words = code.split(|c: char| !c.is_alphabetic());
        words.any(|word| ["innkeeper", "settlers", "bed", "beds", "bedroom"].contains(&word))
    };
    let outside = sources().into_iter().filter(|(name, _)| !name.starts_with("games/"));
    let naming: Vec<String> =
        outside.filter(|(_, code)| names_a_game(code)).map(|(name, _)| name).collect();
    // The examples of `--help` have to name some game.
    assert_eq!(naming, ["cli/examples"]);
}

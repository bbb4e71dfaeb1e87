//! Imports run one way, in the order of the table in `docs/architecture.md`.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let rows =
        include_str!("../docs/architecture.md").lines().filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&module));
    let (root, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for path in sources(&root) {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let module = name.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main", "fuzz"].contains(&module) || name.iter().any(|part| part == "tests") {
            continue;
        }
        let own = row_of(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            if let Some(row) = row_of(used).filter(|_| used != module) {
                assert!(row < own, "{} imports {used}", name.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

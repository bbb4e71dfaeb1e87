//! Users' names stay text wherever they are written.

use crate::desk::Desk;

#[test]
fn odd_names_are_inert_and_survive_a_report() {
    let desk = Desk::new();
    let names =
        ["=1+1", "</script><script>x", "a,\"b\"", "two\nlines", "\u{1b}[31m", "'@x", "../up"];
    let bots =
        names.map(|name| format!("{{ kind = 'random', name = {} }}", serde_json::json!(name)));
    let top = "name = '../../escape'\nquestion = '<img src=x>'\nseed = 1\ngames = 84";
    desk.write("odd.toml", format!("{top}\nbots = [{}]\n[[arm]]\nname = '-2+3'", bots.join(",")));
    let out = desk.run("run odd.toml --record decisions");
    let folder = "runs/experiment-1";
    let replay = desk.run(&format!("replay {folder} --game-id 0 --html"));
    assert!(!out.contains('\u{1b}') && out.contains("two\\nlines") && replay.contains("=1+1"));

    let written = ["'=1+1", names[1], "a,\"b\"", "two\\nlines", "\\u{1b}[31m", "''@x", "../up"];
    let summary = desk.rows(&format!("{folder}/summary.csv"));
    assert!(summary.iter().map(|row| &row["bot"]).eq(written));
    for name in ["games", "summary", "comparisons", "decisions"] {
        for cell in desk.rows(&format!("{folder}/{name}.csv")).iter().flat_map(|row| row.values()) {
            assert!(
                !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(),
                "{cell}"
            );
        }
    }
    let files = desk.snapshot(folder);
    desk.run(&format!("report {folder} --export export"));
    assert!(desk.snapshot(folder) == files);
    let exported = desk.snapshot("export");
    for (name, content) in files.iter().chain(&exported) {
        let markup = content.replace("\\<", "");
        let is_inert = !markup.contains("<script>x") && !markup.contains("<img");
        assert!(is_inert || name.ends_with(".csv") || name == "run.json", "{name}");
        assert!(!content.contains('\u{1b}'), "{name}");
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
}

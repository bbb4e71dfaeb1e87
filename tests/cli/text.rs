//! Users' names stay text wherever they are written.

use crate::desk::Desk;

#[test]
fn odd_names_are_inert_and_survive_a_report() {
    let desk = Desk::new();
    let names =
        ["=1+1", "</script><script>x", "a,\"b\"", "two\nlines", "\u{1b}[31m", "'@x", "../up"];
    // Bots that play alike would be reported as one.
    let bot = |(hour, name)| {
        format!("{{ kind = 'beds', hour = {hour}, name = {} }}", serde_json::json!(name))
    };
    let bots: Vec<String> = (3..).zip(names).map(bot).collect();
    let top = "name = '../../escape'\nquestion = '<img src=x>'\nseed = 1\ngames = 42";
    desk.write("odd.toml", format!("{top}\nbots = [{}]\n[[arm]]\nname = '-2+3'", bots.join(",")));
    let out = desk.run("run odd.toml --record decisions");
    let folder = "runs/experiment-1";
    let replay = desk.run(&format!("replay {folder} --game-id 0 --html --iterations 10"));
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

#[test]
fn odd_characters_in_a_name_or_a_folder_are_spelled_out() {
    let desk = Desk::new();
    let run =
        "tournament --game pig --bot random:name=a\u{202e}b --bot greedy:name=c\u{fffe}d --seed 1";
    let folder = if cfg!(unix) { "\u{1b}[31mred" } else { "red" };
    for games in [4, 8] {
        let ended =
            desk.command(&format!("{run} --games {games} --out {folder}")).output().unwrap();
        assert!(ended.status.success());
        let printed = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        for text in [printed, desk.read(&format!("{folder}/report.html"))] {
            assert!(!text.contains(['\u{1b}', '\u{202e}', '\u{fffe}']), "{text}");
        }
    }
}

#[test]
fn tune_recommends_only_a_bot_that_won() {
    let desk = Desk::new();
    let tune = "tune --table solo --games 100 --seed 1 --force --out 'my bot'";
    let better = desk.run(&format!("{tune} --bot beds:hour=50 --param hour=5..7"));
    assert!(better.contains("To use it: --bot './my bot'"), "{better}");
    assert!(desk.read("my bot").contains("revision = "));
    let worse = desk.run(&format!("{tune} --bot beds --param hour=49..50"));
    assert!(!worse.contains("To use it"), "{worse}");
}

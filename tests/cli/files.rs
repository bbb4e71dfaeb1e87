//! Files as people, editors and spreadsheets save them.

use crate::desk::{Desk, assert_says};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same text, saved in other ways.
fn savings(text: &str) -> [(&'static str, Vec<u8>); 6] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("BOM and CRLF", marked.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("empty lines", format!("\n{}", text.replace('\n', "\n\n")).into()),
        ("no last line end", text.trim_end().into()),
    ]
}

#[test]
fn every_kind_of_toml_file() {
    let desk = Desk::new();
    desk.bring("examples/positions");
    desk.typing("play --bot beds --seed 1 --save saved.toml", "1\n2\n3\n");
    let card = "[card.common.mill]\ncopies = 2\nkind = \"production\"\nproduces = \"2 food\"\n";
    for (command, clean) in [
        ("run f.toml --format csv", "seed = 1\ngames = 6\nbots = [\"green\", \"random\"]\n".into()),
        ("payout --rules f.toml", "[bed.price]\nred = 5\n".to_string()),
        ("tournament --game settlers --bot economy --games 2 --seed 1 --rules f.toml", card.into()),
        (
            "tournament --bot f.toml --games 4 --seed 1",
            "kind = \"beds\"\nprefer = \"red\"\n".into(),
        ),
        ("payout --position f.toml", desk.read("examples/positions/innkeeper-middle.toml")),
        ("payout --position f.toml", desk.read("examples/positions/settlers-visit.toml")),
        ("replay f.toml", desk.read("saved.toml")),
    ] {
        let result = |bytes: &[u8]| {
            desk.write("f.toml", bytes);
            desk.run(command).to_lowercase()
        };
        let expected = result(clean.as_bytes());
        let typed = [
            ("upper case", clean.to_uppercase().into()),
            ("curly quotes", clean.replace('"', "\u{201d}").into()),
            ("no-break spaces", clean.replace(" = ", "\u{a0}=\u{a0}").into()),
            ("Windows-1252", [b"# caf\xe9\n", clean.as_bytes()].concat()),
        ];
        for (way, bytes) in savings(&clean).into_iter().chain(typed) {
            assert!(result(&bytes) == expected, "{way}: {command}");
        }
        desk.write("f.toml", utf16(&clean, u16::to_le_bytes));
        desk.refuses(command, &["f.toml, line"]);
        desk.write("f.toml", format!("My own file\n{clean}"));
        desk.refuses(command, &["f.toml, line 1", "start a title or a remark with #"]);
    }
}

#[test]
fn games_csv_after_a_spreadsheet() {
    let desk = Desk::new();
    // Three seats and one round make ties, and so fractions.
    desk.run("tournament --bot random --bot random --bot uct:iterations=1 --set rounds=1 --games 150 --seed 1 --out a");
    let (clean, expected) = (desk.read("a/games.csv"), desk.read("a/summary.csv"));
    assert!(clean.contains(",0.5,"));
    let (header, rows) = clean.split_once('\n').unwrap();
    let by_line =
        |change: fn(&str) -> String| clean.lines().map(change).collect::<Vec<_>>().join("\n");
    let mut sorted: Vec<&str> = rows.lines().collect();
    sorted.sort_by_key(|row| row.split(',').nth(5));
    let changed = [
        ("decimal commas", clean.replace(',', ";").replace('.', ",")),
        ("tabs", clean.replace(',', "\t")),
        ("a title", format!("sep=,\nMy games,,\n,,\n{clean},,,\n")),
        ("a capital header", format!("{}\n{rows}", header.to_uppercase().replace('_', " "))),
        ("sorted rows", format!("{header}\n{}", sorted.join("\n"))),
        ("reversed columns", by_line(|line| line.rsplit(',').collect::<Vec<_>>().join(","))),
        ("quotes", by_line(|line| format!("\"{}\"", line.replace(',', "\",\"")))),
        ("a further column", by_line(|line| format!("note,{line}"))),
    ];
    for (way, bytes) in
        savings(&clean).into_iter().chain(changed.map(|(way, text)| (way, text.into())))
    {
        desk.write("a/games.csv", bytes);
        assert!(!desk.run("report a").contains("not this run's own"), "{way}");
        assert!(desk.read("a/summary.csv") == expected, "{way}");
    }

    let first = rows.lines().next().unwrap();
    for (broken, cause) in [
        (clean.replacen(",score,", ",points,", 1), "no header with the column(s) score"),
        (format!("{header}\n{first}\n{rows}"), "line 3: game 0 has a second row"),
        (clean.replacen(",random,", ",random,x", 1), "line 2: `score` must be a number"),
        (
            clean.replacen(",random,", ",\"random,", 1),
            "line 2: a quote (\") opens here and is not closed",
        ),
        (
            format!("{}\nmirror;0;0;0;random;1.737;1;1", header.replace(',', ";")),
            "line 2: `score` is `1.737`: its separator could be a decimal point",
        ),
    ] {
        desk.write("a/games.csv", broken);
        desk.refuses("report a", &["games.csv", cause]);
        assert!(desk.read("a/summary.csv") == expected);
    }
    desk.write("alone/games.csv", clean.replacen(&format!("{first}\n"), "", 1));
    assert_says(&desk.run("report alone"), &["1 game lacked a row", "There is no run.json"]);
}

#[test]
fn numbers_and_names_in_any_spelling() {
    let desk = Desk::new();
    for games in ["1_000", "1k", "1e3"] {
        let result = desk.json(&format!("tournament --game PIG --bot Random --games {games}"));
        assert_eq!(result["summary"][0]["games"], 2000);
    }
    let beds = |bot: &str| {
        desk.run(&format!("tournament --bot {bot},name=x --games 4 --seed 1 --format csv"))
    };
    for bot in ["beds:prefer=Bard", "BEDS:Prefer=bards", "Green:"] {
        assert_eq!(beds(bot), beds("beds:prefer=green"));
    }
    assert_eq!(desk.run("list Bed-Colors"), desk.run("list bed-colours"));
    assert_eq!(
        desk.run("payout --set Bed.Price.Bards=9"),
        desk.run("payout --set bed.price.green=9")
    );
    assert_says(&desk.run("rules --set gift.color=Bards"), &["gift.colour Bards user"]);
}

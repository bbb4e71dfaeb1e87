//! The board's server: its guards, its limits and its files. `tests/browser` has the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value as Json, json};

use crate::desk::{Desk, assert_says};

struct Board {
    process: Child,
    host: String,
    /// The path of the page, with the secret.
    root: String,
}

impl Drop for Board {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Board {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut command = desk.command(&format!("serve --port 0 --no-open {arguments}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().split_once("http://").expect("the first line has the address").1;
        let (authority, path) = address.split_once('/').unwrap();
        let port = authority.rsplit_once(':').unwrap().1;
        let root = format!("/{}", path.split('#').next().unwrap());
        Self { process, host: format!("127.0.0.1:{port}"), root }
    }

    /// Sends a request, and leaves the answer unread. HTTP/1.0 keeps it free of chunks.
    fn open(&self, start: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    fn open_post(&self, path: &str, body: &[u8]) -> TcpStream {
        let headers = format!(
            "Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n",
            self.host,
            body.len()
        );
        self.open(&format!("POST {}api/{path}", self.root), &headers, body)
    }

    fn get(&self, path: &str) -> (u16, String) {
        let host = format!("Host: {}\r\n", self.host);
        answer(self.open(&format!("GET {}{path}", self.root), &host, &[]))
    }

    fn post(&self, path: &str, body: &Json) -> (u16, String) {
        answer(self.open_post(path, body.to_string().as_bytes()))
    }

    fn view(&self, name: &str) -> Json {
        accepted(self.get(&format!("api/games/{name}")))
    }

    /// Starts a game of two, with `settings` over the usual ones, and returns its view.
    fn create(&self, settings: Json) -> Json {
        self.view(accepted(self.post("games", &new_game(settings)))["name"].as_str().unwrap())
    }

    fn try_to(&self, view: &Json, action: Json) -> (u16, String) {
        self.post(&path_of(view), &json!({"revision": view["revision"], "action": action}))
    }

    fn act(&self, view: &Json, action: Json) -> Json {
        accepted(self.try_to(view, action))
    }
}

fn new_game(settings: Json) -> Json {
    let mut new = json!({
        "game": "innkeeper", "table": "traders", "seats": 2, "seat": 0,
        "start": {"deal": 1}, "bots": ["random"],
    });
    new.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    new
}

fn path_of(view: &Json) -> String {
    format!("games/{}", view["name"].as_str().unwrap())
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
}

#[track_caller]
fn accepted((status, body): (u16, String)) -> Json {
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

#[track_caller]
fn assert_refused((status, body): (u16, String), expected: u16, reason: &str) {
    assert_eq!(status, expected, "{body}");
    assert_says(&body, &["\"error\"", reason]);
}

#[test]
fn only_the_printed_address_is_answered() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let ask = |path: &str, headers: &str| answer(board.open(&format!("GET {path}"), headers, &[]));
    let host = format!("Host: {}\r\n", board.host);
    assert_eq!(ask(&board.root, &host).0, 200);
    assert_eq!(ask(&board.root, &format!("{host}Origin: http://{}\r\n", board.host)).0, 200);
    for path in ["/", "/api/lobby", &format!("/{}/api/lobby", "0".repeat(32))] {
        assert_refused(ask(path, &host), 403, "whole address");
    }
    // A tunnel has its own port, and the computer may have gained an address since the start.
    for name in ["localhost:9000", "LocalHost", "192.0.2.7:7117", "[::1]:9000"] {
        assert_eq!(ask(&board.root, &format!("Host: {name}\r\n")).0, 200, "{name}");
    }
    for headers in ["", "Host: board.example\r\n", "Host: 127.0.0.1.example:1\r\n"] {
        assert_refused(ask(&board.root, headers), 403, "this name");
    }
    for origin in ["http://board.example", "http://127.0.0.1:1", "null"] {
        assert_refused(
            ask(&board.root, &format!("{host}Origin: {origin}\r\n")),
            403,
            "other sites",
        );
    }
    assert_ne!(Board::start(&desk, "").root, board.root);
}

#[test]
fn opening_it_to_the_network_brings_a_code_and_a_warning() {
    let desk = Desk::new();
    let remarks = |arguments| {
        let mut board = Board::start(&desk, arguments);
        let lines = BufReader::new(board.process.stderr.take().unwrap()).lines();
        let said = lines.map(Result::unwrap).take_while(|line| !line.contains("Ctrl-C"));
        let said: String = said.collect();
        assert_eq!(board.get("").0, 200);
        said
    };
    let said = remarks("--host 0.0.0.0");
    assert_says(&said, &["Warning", "not encrypted"]);
    assert!(said.contains('█') != said.contains("on no network"), "{said}");
    assert_eq!(remarks(""), "");
    desk.refuses("serve --no-open --host phone", &["IP address"]);
    desk.refuses("serve --no-open missing.toml", &["missing.toml"]);
}

#[test]
fn nothing_outside_its_folder_is_touched() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("own")).unwrap();
    desk.write("outside.toml", "game = \"innkeeper\"\n");
    desk.write("bot.toml", "kind = \"random\"\n");
    let board = Board::start(&desk, "own");
    let mut names = vec!["../outside.toml".into(), desk.path("outside.toml").display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(desk.path("outside.toml"), desk.path("own/link.toml")).unwrap();
        names.push("link.toml".into());
    }
    for name in &names {
        assert_refused(board.post("open", &json!({"name": name})), 400, "outside");
    }
    assert_refused(board.get("api/games/..%2Foutside.toml"), 400, "outside");
    assert_refused(board.get("page/..%2F..%2FCargo.toml"), 404, "no such page");
    assert_says(&board.post("review", &json!({"name": "..", "game_id": 0})).1, &["outside"]);
    for bot in ["../bot.toml", "bot.toml"] {
        let saved = format!("game = 'pig'\nseed = 1\nseat = 0\nmoves = []\nbots = ['{bot}']");
        assert_refused(answer(board.open_post("upload/a.toml", saved.as_bytes())), 400, "outside");
    }
}

#[test]
fn no_request_starts_a_program() {
    let desk = Desk::new();
    let saved = "game = 'pig'\nseed = 1\nseat = 1\nmoves = []\n\
                 [[bots]]\nkind = 'external'\ncommand = 'touch started'\n";
    desk.write("saved.toml", saved);
    let board = Board::start(&desk, "saved.toml");
    let view = board.view("saved.toml");
    let (_, said) = board.post("games/saved.toml/bot", &json!({"revision": view["revision"]}));
    assert_says(&said, &["starts none"]);
    let named = new_game(json!({"bots": ["external:command=touch started"]}));
    assert_refused(board.post("games", &named), 400, "bots");
    assert!(!desk.path("started").exists());
}

#[test]
fn bodies_games_and_searches_are_limited() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let huge = format!("Host: {}\r\nContent-Length: 2000000\r\n", board.host);
    let start = format!("POST {}api/games", board.root);
    assert_refused(answer(board.open(&start, &huge, &[])), 413, "1 MiB");
    assert_refused(board.post("games", &json!({"gaem": 1})), 422, "gaem");
    assert_refused(board.post("games", &new_game(json!({"seats": 9}))), 400, "seats");

    let view = board.create(json!({"game": "connect-four", "table": "standard"}));
    let seen = json!({"revision": view["revision"]}).to_string();
    let search = || board.open_post(&format!("{}/advice", path_of(&view)), seen.as_bytes());
    let running = || {
        let mut stream = BufReader::new(search());
        let mut status = String::new();
        stream.read_line(&mut status).unwrap();
        assert_says(&status, &["200"]);
        stream
    };
    let searches = [running(), running(), running(), running()];
    assert_refused(answer(search()), 429, "4 searches");
    // A search stops as soon as nobody listens, and so makes room.
    drop(searches);
    drop(running());

    for number in 2..=200 {
        desk.write(&format!("innsight-game-{number}.toml"), "");
    }
    assert_refused(board.post("games", &new_game(json!({}))), 400, "200 games");
}

#[test]
fn a_game_is_saved_at_every_move_for_play_and_for_the_next_start() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let opening = board.create(json!({}));
    assert_refused(board.try_to(&opening, json!({"move": "fly"})), 400, "not a legal move");
    let moved = board.act(&opening, json!({"move": "bed green left"}));
    assert_refused(board.try_to(&opening, json!("undo")), 409, "another window");
    drop(board);
    assert_says(&desk.run("replay innsight-game.toml"), &["Make a green bed"]);
    let board = Board::start(&desk, "");
    assert_eq!(board.view("innsight-game.toml"), moved);
    assert_eq!(board.act(&moved, json!("undo")), opening);
}

#[test]
fn a_guess_at_hidden_cards_never_rules_out_what_happens_at_a_real_table() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let position = json!({
        "to_move": 1, "faction": "romans", "hand": [], "goods": {"workers": 2},
        "rivals": [{"faction": "egyptians", "hand": {"common": 1}, "goods": {"gold": 9}}],
    });
    let settings = json!({
        "game": "settlers", "table": "standard", "bots": null, "start": {"position": position},
    });
    let view = board.create(settings);
    let notations = view["moves"].as_array().unwrap().iter().map(|offer| &offer["notation"]);
    let builds: Vec<_> = notations.filter(|mv| mv.as_str().unwrap().starts_with("build")).collect();
    assert!(builds.len() > 30, "one hidden card may be any of {builds:?}");
    let built = board.act(&view, json!({"move": builds[builds.len() / 2]}));
    assert_eq!(built["position"]["rivals"][0]["empire"].as_array().unwrap().len(), 1);

    let mut position = position;
    position["to_move"] = json!(0);
    let mut outcomes = |held: u32| {
        position["rivals"][0]["hand"]["common"] = json!(held);
        let correction = json!({"correct": {"position": position, "note": ""}});
        let view = board.act(&board.view("innsight-table.json"), correction);
        let view = board.act(&view, json!({"move": "hire common card"}));
        board.act(&view, json!("undo"));
        view["draw"]["outcomes"].as_array().unwrap().len()
    };
    assert_eq!(outcomes(30), outcomes(0));
}

#[test]
fn the_board_plays_and_advises_at_once_while_expert_is_fitted() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let mut view =
        board.create(json!({"bots": ["expert"], "rules": {"boat.places": 3}, "seat": 1}));
    while view["to_move"] != 1 {
        let moved =
            board.post(&format!("{}/bot", path_of(&view)), &json!({"revision": view["revision"]}));
        view = accepted(moved)["view"].take();
    }
    let asked = json!({"revision": view["revision"]}).to_string();
    let stream = board.open_post(&format!("{}/advice", path_of(&view)), asked.as_bytes());
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    assert_says(&lines.find(|line| line.contains("\"advice\"")).unwrap(), &["It is being fitted"]);
    assert_says(&lines.find(|line| line.contains("\"progress\"")).unwrap(), &["Fitting expert"]);
}

#[test]
fn a_stored_real_game_opens() {
    let desk = Desk::new();
    desk.write("innsight-table.json", include_str!("../fixtures/v2/innsight-table.json"));
    let view = Board::start(&desk, "").view("innsight-table.json");
    assert_eq!(view["position"]["round"], 1);
}

#[test]
fn an_impossible_position_says_where_and_can_be_taken_back() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let view = board.create(json!({"seats": 3, "bots": null}));
    let mut position = view["position"].clone();
    position["rivals"][1]["hour"] = json!(99);
    let wrong = board.act(&view, json!({"correct": {"position": position, "note": ""}}));
    assert_eq!(wrong["problem"]["at"], "/rivals/1/hour");
    assert_refused(board.try_to(&wrong, json!({"move": "staff"})), 400, "correct the position");
    assert_eq!(board.act(&wrong, json!("undo")), view);
}

#[test]
fn an_odd_position_is_kept_and_doubted() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let view = board.create(json!({"bots": null}));
    assert_eq!(view["doubts"], json!([]));
    let position = json!({"game": "innkeeper", "round": 1, "inn": {"loyal": {"green": 2}}});
    let odd = board.act(&view, json!({"correct": {"position": position, "note": ""}}));
    assert!(odd["problem"].is_null());
    assert!(odd["doubts"][0].as_str().unwrap().contains("loyal customers in round 1"));
}

#[test]
fn my_copy_changes_only_the_numbers_that_were_changed() {
    let desk = Desk::new();
    let written =
        "# From my box.\nbed.price.green = 7\nbed.price.yellow = { value = 9, note = 'faded' }\n";
    desk.write("my-innkeeper.toml", written);
    let boards = [0, 1].map(|_| Board::start(&desk, ""));
    let save = |board: usize, key: &str, value: &str| {
        boards[board].post("copy/innkeeper", &json!({"values": {key: value}}))
    };
    assert_refused(save(0, "bed.price.red", "many"), 400, "bed.price.red");
    assert_eq!(desk.read("my-innkeeper.toml"), written);
    accepted(save(0, "bed.price.red", "5"));
    let own =
        json!({"bed.price.red": 5, "bed.price.green": 7, "bed.price.yellow": 9, "bag.rogue": 3});
    assert_eq!(accepted(save(1, "bag.rogue", "3"))["own"], own);
    assert!(desk.read("my-innkeeper.toml").starts_with(written));
    assert_ne!(desk.run("payout --rules my-innkeeper.toml"), desk.run("payout"));
    assert!(accepted(save(0, "bed.price.yellow", ""))["own"]["bed.price.yellow"].is_null());
}

#[test]
fn of_two_moves_at_once_on_two_servers_the_accepted_one_is_saved() {
    let desk = Desk::new();
    let boards = [0, 1].map(|_| Board::start(&desk, ""));
    for _ in 0..30 {
        let view = boards[0].create(json!({"game": "connect-four", "table": "standard"}));
        let requests = [0, 1].map(|board| {
            let action = json!({"move": format!("column {}", board + 1)});
            let body = json!({"revision": view["revision"], "action": action});
            boards[board].open_post(&path_of(&view), body.to_string().as_bytes())
        });
        let statuses = requests.map(|request| answer(request).0);
        assert!([[200, 409], [409, 200]].contains(&statuses), "{statuses:?}");
        let column = if statuses[0] == 200 { 1 } else { 2 };
        let saved = desk.read(view["name"].as_str().unwrap());
        assert_says(&saved, &[&format!("moves = [\"column {column}\"]")]);
    }
}

#[test]
fn a_replay_page_replaces_only_a_page_of_ours() {
    let desk = Desk::new();
    desk.write(
        "game.toml",
        "game = 'pig'\nseed = 1\nseat = 0\nmoves = ['roll']\nbots = ['random']",
    );
    desk.write("game.html", "my notes");
    desk.refuses("replay game.toml --html", &["game.html", "--force"]);
    assert_eq!(desk.read("game.html"), "my notes");
    desk.run("replay game.toml --html --force");
    desk.run("replay game.toml --html");
    assert_says(&desk.read("game.html"), &["importmap", "\"notation\":", "\"reviewed\": true"]);
}

/// The last message of a stream that has `key`.
fn last_with(key: &str, (status, body): (u16, String)) -> Json {
    assert_eq!(status, 200, "{body}");
    let mut messages = body.lines().filter_map(|line| serde_json::from_str::<Json>(line).ok());
    messages.rfind(|message| message.get(key).is_some()).expect(&body)[key].take()
}

#[test]
fn a_guess_that_the_table_contradicts_is_corrected_in_the_game_and_in_my_copy() {
    let desk = Desk::new();
    let board = Board::start(&desk, "--no-fit");
    let view = board.create(json!({"bots": null}));
    let mut position = view["position"].clone();
    position.as_object_mut().unwrap().remove("bag");
    for boat in ["L1", "L2", "L3", "R1", "R2", "R3"] {
        position["boats"][boat] = json!(if boat == "R3" { "GG" } else { "RX" });
    }
    let checked =
        accepted(board.post(&format!("{}/check", path_of(&view)), &json!({"position": position})));
    let remedy = &checked["remedies"][0][0];
    assert_eq!([&remedy["key"], &remedy["to"]], ["bag.rogue", "5"]);

    let correction = json!({"position": position, "note": "", "rules": {"bag.rogue": "5"}});
    let corrected = board.act(&view, json!({"correct": correction}));
    assert_eq!(corrected["problem"], Json::Null);
    assert_says(&desk.read("my-innkeeper.toml"), &["\"bag.rogue\" = 5"]);
    assert_eq!(board.view("innsight-table.json")["setting"]["rules"]["bag.rogue"], 5);
    desk.run("replay innsight-table.json");
    assert_eq!(board.act(&corrected, json!("undo"))["setting"]["rules"]["bag.rogue"], 4);
    assert!(!desk.read("my-innkeeper.toml").contains("= 5"));
}

#[test]
fn a_review_is_of_one_seat_and_is_not_weighed_twice() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let position = json!({
        "round": 3, "phase": "accommodation", "piers": {"bazaar": "GGXX"},
        "inn": {"gold": 100, "beds": ["green", "none", "none"]},
        "rivals": [{"role": "innkeeper", "gold": 90, "beds": ["green", "none", "none"]}],
    });
    let view = board.create(json!({"table": "mirror", "start": {"position": position}}));
    let view = board.act(&view, json!({"move": "guest rogue"}));
    board.post(&format!("{}/bot", path_of(&view)), &json!({"revision": view["revision"]}));
    let review = || last_with("review", board.post("review", &json!({"name": view["name"]})));
    let first = review();
    let steps = first["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["seat"] == 1));
    assert!(steps.iter().all(|step| step["advice"].is_null() == (step["seat"] == 1)));

    // A mark in the kept review shows that the second one is read from there.
    let files = std::fs::read_dir(desk.path("cache")).unwrap().map(|entry| entry.unwrap().path());
    let kept = files.filter(|file| file.extension().is_some_and(|ending| ending == "review"));
    let kept = kept.last().expect("the review is kept");
    let text = std::fs::read_to_string(&kept).unwrap();
    std::fs::write(&kept, text.replace("green Bard", "kept Bard")).unwrap();
    assert_says(&review().to_string(), &["kept Bard"]);
    std::fs::write(&kept, "damaged").unwrap();
    assert_eq!(review(), first);
}

//! An empty folder in which to run the program.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value as Json;

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_innsight");

pub(crate) type Row = BTreeMap<String, String>;

pub(crate) fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// `text` on one line, so that wrapping does not matter.
pub(crate) fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(flowed(text).contains(part), "`{part}` is not in:\n{text}");
    }
}

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies a file or folder of the project here, under the same name.
    pub(crate) fn bring(&self, name: &str) {
        let source = PathBuf::from(ROOT).join(name);
        match std::fs::read_dir(&source) {
            Ok(files) => files.for_each(|file| {
                self.bring(&format!("{name}/{}", file.unwrap().file_name().display()))
            }),
            Err(_) => self.write(name, std::fs::read(source).unwrap()),
        }
    }

    /// Every file of a folder, by name.
    pub(crate) fn snapshot(&self, folder: &str) -> BTreeMap<String, String> {
        let names = std::fs::read_dir(self.path(folder)).unwrap();
        let names = names.map(|file| file.unwrap().file_name().into_string().unwrap());
        let text = |name: &str| match String::from_utf8(self.bytes(&format!("{folder}/{name}"))) {
            Ok(text) => text,
            Err(binary) => binary.as_bytes().escape_ascii().to_string(),
        };
        names.map(|name| (name.clone(), text(&name))).collect()
    }

    pub(crate) fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub(crate) fn manifest(&self, folder: &str) -> Json {
        serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap()
    }

    /// The program with `arguments`, which are split as a shell would.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.env("INNSIGHT_CACHE", self.path("cache"));
        command
    }

    /// A shell script, in which `innsight` is the program.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Output {
        let folder = std::path::Path::new(PROGRAM).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", script])
            .env("PATH", path)
            .env("INNSIGHT_CACHE", self.path("cache"))
            .current_dir(self.0.path())
            .output()
            .unwrap()
    }

    #[track_caller]
    fn ending(&self, arguments: &str, input: &str, status: i32) -> [String; 2] {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let Output { status: found, stdout, stderr } = command.write_stdin(input).output().unwrap();
        let [out, error] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "innsight {arguments}\n{out}{error}");
        [out, error]
    }

    /// The standard output of a command that succeeds, given `input`.
    #[track_caller]
    pub(crate) fn typing(&self, arguments: &str, input: &str) -> String {
        let [out, _] = self.ending(arguments, input, 0);
        out
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> String {
        self.typing(arguments, "")
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.run(&format!("{arguments} --format json"))).unwrap()
    }

    /// Checks that a command exits with `status`, and says all of `parts` on standard error.
    #[track_caller]
    pub(crate) fn fails(&self, arguments: &str, status: i32, parts: &[&str]) {
        let [out, error] = self.ending(arguments, "", status);
        assert_eq!(out, "");
        assert_says(&error, parts);
    }

    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, parts: &[&str]) {
        self.fails(arguments, 2, parts);
    }
}

"""The `innsight` command that comes with the package."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

import pytest

COMMAND = Path(sys.executable).with_name("innsight")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or a shell")


@contextmanager
def running(arguments, folder):
    with subprocess.Popen(
        [COMMAND, *arguments.split()],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts a background job with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_package_has_both_licences():
    texts = {file.name: file for file in metadata.files("innsight")}
    assert "Apache License" in texts["LICENSE-APACHE"].read_text()
    assert "Permission is hereby granted" in texts["LICENSE-MIT"].read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--help", 0, "Usage: innsight"),
        ("tournament --game pig --bot greedy --bot random --games 20", 0, "greedy"),
        ("tournament --bot randm", 2, "did you mean `random`"),
        ("--nonsense", 2, "unexpected argument"),
        ("tournament --bot external:command=false --bot random", 1, "never started"),
    ],
)
def test_it_exits_as_the_program_does(tmp_path, arguments, status, words):
    done = subprocess.run(
        [COMMAND, *arguments.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == status
    assert words in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@posix_only
def test_ctrl_c_keeps_a_runs_games(tmp_path):
    games = tmp_path / "a" / "games.csv"
    with running("tournament --bot beds --bot greedy --games 1m --out a", tmp_path) as process:
        while process.poll() is None and not (games.exists() and games.stat().st_size > 5000):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "To resume" in said
    assert "Traceback" not in said
    assert json.loads((tmp_path / "a" / "run.json").read_text())["games_played"] > 0


@posix_only
def test_it_serves_the_board_until_ctrl_c(tmp_path):
    with running("serve --port 0 --no-open", tmp_path) as process:
        url = urlsplit(process.stdout.readline().split()[-1])
        connection = HTTPConnection(url.netloc)
        connection.request("GET", f"{url.path}api/lobby")
        assert b"innkeeper" in connection.getresponse().read()
        connection.close()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT


@posix_only
def test_a_closed_stream_is_not_taken_by_a_file(tmp_path):
    script = f"'{COMMAND}' tournament --bot mcts:time=1ms --game pig --games 2 --out a <&- >&- 2>&-"
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)
    assert not any(b"A bot here is timed" in file.read_bytes() for file in tmp_path.glob("a/*"))

"""Ctrl-C reaches every long call."""

import json
import signal
import threading
import time

import pytest

import innsight


@pytest.fixture
def press_ctrl_c():
    """Presses it once `is_ready`. That needs a call that has released the interpreter's lock."""

    def press(is_ready):
        def wait():
            while not is_ready():
                time.sleep(0.01)
            signal.raise_signal(signal.SIGINT)

        threading.Thread(target=wait, daemon=True).start()

    # A shell starts a background job with SIGINT ignored, and Python then leaves it so.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield press
    signal.signal(signal.SIGINT, before)


def test_a_run_keeps_its_finished_games(tmp_path, press_ctrl_c):
    def rows():
        return (tmp_path / "games.csv").read_bytes().splitlines()

    press_ctrl_c(lambda: (tmp_path / "games.csv").exists() and len(rows()) >= 50)
    with pytest.raises(KeyboardInterrupt, match="To resume"):
        innsight.tournament(["beds", "greedy"], games=1_000_000, seed=1, out=tmp_path)
    manifest = json.loads((tmp_path / "run.json").read_text())
    assert manifest["status"] == "partial"
    assert len(rows()) == 1 + 2 * manifest["games_played"]


def test_a_function_is_stopped_in_its_thinking_and_forfeits_nothing(tmp_path, press_ctrl_c):
    thinking = threading.Event()
    finished = []

    def slow(turn):
        thinking.set()
        for _ in range(2000):
            time.sleep(0.01)
        finished.append(turn)

    press_ctrl_c(thinking.is_set)
    with pytest.raises(KeyboardInterrupt, match="after 0 of"):
        innsight.tournament([slow, "random"], games=2, out=tmp_path)
    assert not finished


@pytest.mark.parametrize(
    "think",
    [
        lambda game: game.ask("mcts:time=60s"),
        lambda game: game.decide("mcts:time=60s"),
        lambda game: game.evaluate("mcts:time=60s"),
        lambda game: game.advise(time="60s"),
    ],
)
def test_a_search_is_stopped(think, press_ctrl_c):
    started = time.monotonic()
    press_ctrl_c(lambda: time.monotonic() > started + 0.2)
    with pytest.raises(KeyboardInterrupt):
        think(innsight.Game(seed=1))
    assert time.monotonic() < started + 30

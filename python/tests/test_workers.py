"""Threads and forked processes."""

import multiprocessing
import os
import signal
import sys
import threading

import pytest

import innsight
from innsight.env import env


def in_two_forks(work):
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    workers = [context.Process(target=lambda: results.put(work())) for _ in range(2)]
    for worker in workers:
        worker.start()
    found = [results.get(timeout=60) for _ in workers]
    for worker in workers:
        worker.join()
    return found


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.parametrize("source", ["game", "batch", "environment", "run"])
def test_forked_workers_deal_different_cards(source, tmp_path):
    batch, table = innsight.Batch("settlers", 2), env("settlers")

    def environment():
        table.reset()
        return [table.observe(agent)["observation"].tolist() for agent in table.agents]

    def run():
        results = innsight.tournament(["random"], games=2, out=tmp_path / str(os.getpid()))
        return (results.folder / "games.csv").read_text()

    deal = {
        "game": lambda: [innsight.Game("settlers").features(0) for _ in range(2)],
        "batch": lambda: batch.reset().features.tolist(),
        "environment": environment,
        "run": run,
    }[source]
    deal()
    first, second = in_two_forks(deal)
    assert first != second


def test_a_function_keeps_its_model_for_each_thread(tmp_path):
    local = threading.local()
    loads, calls = [], []

    def learner(turn):
        if not hasattr(local, "model"):
            local.model = object()
            loads.append(threading.get_ident())
        calls.append(threading.get_ident())
        return turn.moves[0]

    innsight.tournament([learner, "random"], games=4, threads=2, out=tmp_path)
    assert len(calls) > 20
    assert sorted(loads) == sorted(set(calls))
    assert len(loads) <= 2


@pytest.fixture
def ctrl_c_raises():
    """A shell starts a background job with SIGINT ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_function_that_ctrl_c_has_broken_forfeits_nothing(tmp_path, ctrl_c_raises):
    pressed = []

    def asks_a_child_process(turn):
        if not pressed:
            pressed.append(turn)
            signal.raise_signal(signal.SIGINT)
        raise BrokenPipeError

    with pytest.raises(KeyboardInterrupt, match="after 0 of"):
        innsight.tournament([asks_a_child_process, "random"], threads=1, out=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="the bot is a shell script")
def test_a_second_ctrl_c_ends_the_wait_for_a_bot_to_save(tmp_path, ctrl_c_raises, capfd):
    (tmp_path / "bot.sh").write_text(
        """read start; echo '{"protocol": 2}'; read choose
        kill -INT $PPID; read closed; sleep 0.2
        kill -INT $PPID; sleep 1000"""
    )
    bot = f"external:command=sh '{tmp_path}/bot.sh'"
    with pytest.raises(KeyboardInterrupt, match="after 0 of"):
        innsight.tournament([bot, "random"], threads=1, out=tmp_path / "run")
    assert "killed at your request" in capfd.readouterr().err

"""These tests start a local Ray cluster of their own."""

import os
import signal
import subprocess
import sys

import pytest

import innsight
from innsight import cluster

# An external bot that plays the first move. The first copy to be asked notes the worker that
# started it and kills it, so the loss comes in the middle of a shard, every time.
KILLER = """
import json, os, signal, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"protocol": 1}', flush=True)
        continue
    if os.path.exists(sys.argv[1]):
        try:
            os.rename(sys.argv[1], f"{sys.argv[1]}-{os.getppid()}")
            os.kill(os.getppid(), signal.SIGKILL)
        except FileNotFoundError:
            pass
    print(json.dumps({"move": message["moves"][0]}), flush=True)
"""


@pytest.fixture
def experiment(tmp_path):
    (tmp_path / "killer.py").write_text(KILLER)
    command = [sys.executable, "-S", str(tmp_path / "killer.py"), str(tmp_path / "armed")]
    path = tmp_path / "experiment.toml"
    path.write_text(
        f'seed = 1\ngames = 24\nbots = ["beds", {{kind = "external", command = {command}}}]'
    )
    return path


def assert_same_files(a, b):
    for name in ("games.csv", "summary.csv", "comparisons.csv", "report.html"):
        assert (a / name).read_bytes() == (b / name).read_bytes(), name


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it kills a worker")
def test_a_lost_workers_shard_is_played_again(tmp_path, experiment):
    whole = innsight.run(experiment, out=tmp_path / "whole", allow_external=True)
    (tmp_path / "armed").touch()
    spread = cluster.run(experiment, out=tmp_path / "spread", shards=4, allow_external=True)
    [victim] = tmp_path.glob("armed-*")
    assert victim.name != f"armed-{os.getpid()}"
    assert_same_files(whole.folder, spread.folder)
    assert not (tmp_path / "spread.shards").exists()


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it kills a worker")
def test_without_retries_the_loss_is_reported_and_the_call_resumes(tmp_path, experiment):
    options = {"out": tmp_path / "spread", "shards": 4, "retries": 0, "allow_external": True}
    (tmp_path / "armed").touch()
    with pytest.raises(RuntimeError, match="-of-4 failed"):
        cluster.run(experiment, **options)
    assert len(cluster.run(experiment, **options).games()) == 48


def test_a_program_needs_consent(tmp_path, experiment):
    with pytest.raises(ValueError, match="allow-external"):
        cluster.run(experiment, out=tmp_path / "spread")


def test_the_command_gives_the_bytes_of_one_run(tmp_path):
    whole = innsight.run("loyal-stacking", games=60, set={"bag.rogue": 6}, out=tmp_path / "whole")
    command = "-m innsight.cluster loyal-stacking --games 60 --set bag.rogue=6 --out spread"
    done = subprocess.run(
        [sys.executable, *command.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert whole.answer[0] in done.stdout
    assert_same_files(whole.folder, tmp_path / "spread")

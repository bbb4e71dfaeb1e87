"""These tests start a local Ray cluster of their own."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address

import pytest

import innsight
from innsight import _ray, cluster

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


@pytest.fixture(scope="module")
def local_ray():
    with _ray.session(None):
        yield


@pytest.fixture
def experiment(tmp_path):
    (tmp_path / "killer.py").write_text(KILLER)
    command = [sys.executable, "-S", str(tmp_path / "killer.py"), str(tmp_path / "armed")]
    path = tmp_path / "experiment.toml"
    path.write_text(f'games = 24\nbots = ["beds", {{kind = "external", command = {command}}}]')
    return path


def assert_same_files(a, b):
    for name in ("games.csv", "summary.csv", "comparisons.csv", "report.html"):
        assert (a / name).read_bytes() == (b / name).read_bytes(), name


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it kills a worker")
def test_a_lost_workers_shard_is_played_again(tmp_path, experiment, local_ray):
    whole = innsight.run(experiment, out=tmp_path / "whole", allow_external=True, seed=1)
    (tmp_path / "armed").touch()
    spread = cluster.run(experiment, out=tmp_path / "spread", shards=4, allow_external=True, seed=1)
    [victim] = tmp_path.glob("armed-*")
    assert victim.name != f"armed-{os.getpid()}"
    assert_same_files(whole.folder, spread.folder)
    assert not (tmp_path / "spread.shards").exists()


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it kills a worker")
def test_a_run_without_a_seed_resumes_on_a_cluster_of_another_size(
    tmp_path, experiment, local_ray, monkeypatch, capsys
):
    options = {"out": tmp_path / "spread", "retries": 0, "allow_external": True}
    keep_all = _ray.play_shards

    def lose_the_second(work, folders, retries):
        first, second = list(folders.items())[:2]
        yield from keep_all(work, dict([first]), retries)
        (tmp_path / "armed").touch()
        yield from keep_all(work, dict([second]), retries)

    with monkeypatch.context() as patched:
        patched.setattr(_ray, "cores", lambda: 1)
        patched.setattr(_ray, "play_shards", lose_the_second)
        with pytest.raises(RuntimeError, match="2-of-4 failed"):
            cluster.run(experiment, **options)
    monkeypatch.setattr(_ray, "cores", lambda: 50)
    assert len(cluster.run(experiment, verbose=True, **options).games()) == 48
    assert "Resuming: 1 of 4 shards are there" in capsys.readouterr().err


def test_a_function_plays_and_its_decisions_come_back_in_pieces(tmp_path, local_ray, monkeypatch):
    def last(turn):
        return turn.moves[-1]

    plan = {"bots": [last, "random"], "games": 4, "seed": 1}
    whole = innsight.run(plan, out=tmp_path / "whole", record_decisions=True)
    monkeypatch.setattr(_ray, "PIECE_BYTES", 20_000)
    spread = cluster.run(plan, out=tmp_path / "spread", shards=2, record_decisions=True)
    decisions = (whole.folder / "decisions.csv").read_bytes()
    assert len(decisions) > 4 * _ray.PIECE_BYTES
    assert (spread.folder / "decisions.csv").read_bytes() == decisions


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_local_ray_listens_on_loopback_only(tmp_path, local_ray):
    import psutil  # Ray brings its own.

    cluster.run({"bots": ["random"], "table": "solo", "games": 2}, out=tmp_path / "run", shards=1)
    own = psutil.Process()
    hosts = set()
    for process in [own, *own.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            assert "UsageStatsHead" not in " ".join(process.cmdline())
            listening = [one for one in process.net_connections() if one.status == "LISTEN"]
            hosts |= {ip_address(one.laddr.ip.removeprefix("::ffff:")) for one in listening}
    assert hosts
    assert all(host.is_loopback for host in hosts), hosts


@pytest.mark.parametrize("address", ["ray://127.0.0.1:10001", "auto"])
def test_ray_client_is_refused_with_the_way_to_do_it(tmp_path, address, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", "ray://127.0.0.1:10001")
    monkeypatch.setattr(_ray, "session", lambda _: pytest.fail("it tried to connect"))
    with pytest.raises(ValueError, match="ray job submit"):
        cluster.run(out=tmp_path / "run", address=address, games=2)
    assert not list(tmp_path.iterdir())


def test_a_program_needs_consent(tmp_path, experiment):
    with pytest.raises(ValueError, match="allow-external"):
        cluster.run(experiment, out=tmp_path / "spread")


def test_the_command_gives_the_bytes_of_one_run(tmp_path):
    whole = innsight.run(
        "loyal-stacking", games=60, set={"bag.rogue": 6}, no_fit=True, out=tmp_path / "whole"
    )
    command = (
        "-m innsight.cluster loyal-stacking --games 60 --set bag.rogue=6 --no-fit --out spread"
    )
    done = subprocess.run(
        [sys.executable, *command.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert whole.answer[0] in done.stdout
    assert_same_files(whole.folder, tmp_path / "spread")

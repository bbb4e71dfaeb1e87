"""Spreads an experiment's shards over a Ray cluster. It needs the `ray` extra.

The plan goes to the workers as text and their files come back as bytes, so they share no disk.
Ray runs a task again if its worker or node is lost, but not if the task itself raises, and it may
run one twice. A shard depends only on the plan and writes to a folder of its own, so that is safe.
"""

import argparse
import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Unpack

import ray

from innsight import _native
from innsight._results import Results
from innsight._runs import Design, PathLike, merge

__all__ = ["run"]

_MOST_SHARDS = 400
# A shard has at most about this many games unless that makes too many, to bound a task's memory.
_SHARD_GAMES = 200_000


def run(
    experiment: PathLike = "bed-colours",
    *,
    out: PathLike,
    shards: int | None = None,
    address: str | None = None,
    retries: int = 3,
    force: bool = False,
    verbose: bool = False,
    **design: Unpack[Design],
) -> Results:
    """Plays an experiment on Ray, and merges it into `out` with the bytes of a single run.

    It uses the Ray session that is running, or the cluster at `address`, or else a local one of
    its own. Finished shards wait in `OUT.shards` until the merge, so the same call resumes.
    """
    if shards is not None and not 1 <= shards <= _MOST_SHARDS:
        raise ValueError(f"shards must be from 1 to {_MOST_SHARDS}, not {shards}")
    if retries < 0:
        raise ValueError(f"retries must be 0 or more, not {retries}")
    plan = _native.Job.experiment(os.fspath(experiment), dict(design)).to_json()
    allow_external = design.get("allow_external", False)
    out = Path(out).resolve()
    waiting = out.with_name(f"{out.name}.shards") / hashlib.sha256(plan.encode()).hexdigest()[:16]
    with _session(address):
        if shards is None:
            cores, games = ray.cluster_resources().get("CPU", 1), json.loads(plan)["games_planned"]
            shards = min(_MOST_SHARDS, max(4 * int(cores), games // _SHARD_GAMES, 1))
        folders = [waiting / f"{index}-of-{shards}" for index in range(1, shards + 1)]
        task = ray.remote(num_cpus=1, max_retries=retries)(_play)
        pending = {
            task.remote(plan, (index, shards), allow_external): folder
            for index, folder in enumerate(folders, 1)
            if not folder.exists()
        }
        try:
            while pending:
                [done], _ = ray.wait(list(pending))
                _keep(_files(done, pending[done]), pending[done])
                del pending[done]
                if verbose:
                    print(f"{shards - len(pending)} of {shards} shards", file=sys.stderr)
        finally:
            for unfinished in pending:
                ray.cancel(unfinished, force=True)
    results = merge(folders, out, force=force)
    shutil.rmtree(waiting)
    with suppress(OSError):  # Another plan's shards may be waiting there.
        waiting.parent.rmdir()
    return results


@contextmanager
def _session(address: str | None) -> Iterator[None]:
    if ray.is_initialized():
        if address is not None:
            raise ValueError("Ray is running already; leave out `address`, or shut it down first")
        yield
        return
    if address is None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        ray.init("local", include_dashboard=False, _node_ip_address="127.0.0.1")
    else:
        ray.init(address)
    try:
        yield
    finally:
        ray.shutdown()


def _play(plan: str, shard: tuple[int, int], allow_external: bool) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="innsight-shard-") as scratch:
        options = {"shard": shard, "out": scratch, "threads": 1, "allow_external": allow_external}
        folder, _ = _native.Job.from_json(plan, options).play()
        files = [folder / name for name in ("run.json", "games.csv", "decisions.csv")]
        return {file.name: file.read_bytes() for file in files if file.exists()}


def _files(task: "ray.ObjectRef[dict[str, bytes]]", folder: Path) -> dict[str, bytes]:
    try:
        return ray.get(task)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", error)
        kind = ValueError if isinstance(cause, ValueError) else RuntimeError
        raise kind(
            f"shard {folder.name} failed, and the finished ones are kept: {cause}"
        ) from error


def _keep(files: dict[str, bytes], folder: Path) -> None:
    """Writes the folder whole or not at all."""
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (draft / Path(name).name).write_bytes(content)
    draft.rename(folder)


def _main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m innsight.cluster",
        description="Run an experiment on a Ray cluster.",
        epilog="Example: python -m innsight.cluster bed-colours --games 1m --out big",
    )
    parser.add_argument("experiment", nargs="?", default="bed-colours")
    parser.add_argument("--out", required=True, metavar="DIR", help="the results folder")
    parser.add_argument("--address", help="a running cluster, or auto [default: a local one]")
    parser.add_argument("--shards", type=int, help="[default: four for each core]")
    parser.add_argument("--retries", type=int, default=3, help="for a shard whose worker is lost")
    parser.add_argument("--games", metavar="N", help="games in each arm")
    parser.add_argument("--seed", metavar="S")
    parser.add_argument("--rules", metavar="FILE")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--record", choices=["decisions"])
    parser.add_argument("--allow-external", action="store_true")
    parser.add_argument("--force", action="store_true", help="replace the run in that folder")
    options = vars(parser.parse_args())
    options["set"] = dict(change.partition("=")[::2] for change in options["set"])
    options["record_decisions"] = options.pop("record") is not None
    try:
        print(run(verbose=True, **options))
    except (ValueError, RuntimeError, OSError) as error:
        print(f"innsight: {error}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    except KeyboardInterrupt:
        print("innsight: interrupted; the same command resumes", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(_main())

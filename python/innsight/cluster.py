"""Spreads an experiment's shards over a Ray cluster. It needs the `ray` extra.

The plan goes to the workers as text and their files come back in pieces, so they share no disk.
A shard depends only on the plan and writes to a folder of its own, so it is safe to play it again.
"""

import argparse
import hashlib
import json
import shutil
import sys
import warnings
from contextlib import closing, suppress
from pathlib import Path
from typing import Unpack

from innsight import _ray
from innsight._bots import Functions
from innsight._results import Results
from innsight._runs import Design, Experiment, PathLike, job_for, merge

__all__ = ["run"]

_MAX_SHARDS = 400
_SHARDS_PER_CORE = 4
# A lost worker costs at most about this many games, unless that makes too many shards.
_SHARD_GAMES = 200_000
_PLAN = "run.json"


def run(
    experiment: Experiment = "bed-colours",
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
    its own. Finished shards wait in `OUT.shards` until the merge, so the same call resumes, with
    the seed and the number of shards that it had.
    """
    if shards is not None and not 1 <= shards <= _MAX_SHARDS:
        raise ValueError(f"shards must be from 1 to {_MAX_SHARDS}, not {shards}")
    if retries < 0:
        raise ValueError(f"retries must be 0 or more, not {retries}")
    _ray.refuse_client(address)
    out = Path(out).resolve()
    store = out.with_name(f"{out.name}.shards")
    functions = Functions()
    # A run without a seed takes that of the plan in its folder.
    is_resumed = (store / _PLAN).exists()
    earlier = {"out": store} if is_resumed else {"out": out, "force": force}
    plan = job_for(experiment, functions, {**design, **earlier}).to_json()
    waiting = store / hashlib.sha256(plan.encode()).hexdigest()[:16]
    if is_resumed and not waiting.exists():
        warnings.warn(
            f"the shards in {store} are of another plan; this one starts anew", stacklevel=2
        )
    waiting.mkdir(parents=True, exist_ok=True)
    (waiting / _PLAN).write_text(plan, encoding="utf-8")
    (waiting / _PLAN).replace(store / _PLAN)

    work = _ray.Work(
        plan, functions.callbacks, design.get("allow_external", False), _ray.PIECE_BYTES
    )
    with _ray.session(address):
        count = _shard_count(waiting, shards, json.loads(plan)["games_planned"])
        folders = {(index, count): waiting / f"{index}-of-{count}" for index in range(1, count + 1)}
        missing = {shard: folder for shard, folder in folders.items() if not folder.exists()}
        done = count - len(missing)
        if verbose and done:
            print(f"Resuming: {done} of {count} shards are there.", file=sys.stderr)
        with closing(_ray.play_shards(work, missing, retries)) as finished:
            for _ in finished:
                done += 1
                if verbose:
                    print(f"{done} of {count} shards", file=sys.stderr)
    results = merge(list(folders.values()), out, force=force)
    shutil.rmtree(waiting)
    (store / _PLAN).unlink(missing_ok=True)
    with suppress(OSError):  # Another plan's shards may be waiting there.
        store.rmdir()
    return results


def _shard_count(waiting: Path, wanted: int | None, games: int) -> int:
    """That of the finished shards, whatever the size of the cluster is now."""
    for folder in waiting.glob("*-of-*"):
        count = folder.name.rpartition("-")[2]
        if count.isdigit():
            if wanted not in (None, int(count)):
                warnings.warn(f"this run was begun in {count} shards, and keeps them", stacklevel=3)
            return int(count)
    return wanted or min(
        _MAX_SHARDS, max(_SHARDS_PER_CORE * _ray.cores(), games // _SHARD_GAMES, 1)
    )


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
    parser.add_argument("--seats", metavar="N")
    parser.add_argument("--rulesets", metavar="N|given")
    parser.add_argument("--rules", metavar="FILE")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--record", choices=["decisions"])
    parser.add_argument("--no-fit", action="store_true")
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

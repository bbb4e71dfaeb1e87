"""A Ray session, and shards whose files come back through it in pieces."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ray
import ray.util.client

from innsight import _native

PIECE_BYTES = 16 << 20
# Pieces that a worker may be ahead of the disk. This bounds the memory, whatever a shard's size.
_PIECES_AHEAD = 2
# Read when Ray is imported. Without it, Ray takes 127.0.0.1 to mean the machine's own address.
_CLUSTER_SWITCH = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"


def refuse_client(address: str | None) -> None:
    """Ray Client cannot stream a task's results, which is how a shard's files come back."""
    if address == "auto":
        address = os.environ.get("RAY_ADDRESS")
    is_connected = ray.util.client.num_connected_contexts()  # type: ignore[no-untyped-call]
    if is_connected or "://" in (address or ""):
        raise ValueError(
            "Ray Client (ray://) cannot bring the shards back. Run this on a node of the cluster"
            " with the address `auto`, or send it there:\n"
            "  ray job submit --address http://HEAD:8265 --"
            " python -m innsight.cluster EXPERIMENT --address auto --out /PATH/ON/HEAD"
        )


@contextmanager
def session(address: str | None) -> Iterator[None]:
    """The Ray session that is running, or the cluster at `address`, or else a local one."""
    if ray.is_initialized():
        if address is not None:
            raise ValueError("Ray is running already; leave out `address`, or shut it down first")
        yield
        return
    if address is None:
        _start_on_loopback()
    else:
        ray.init(address)
    try:
        yield
    finally:
        ray.shutdown()


def _start_on_loopback() -> None:
    """Starts a Ray that only this machine can reach, and that calls no other."""
    with (
        patch.dict(os.environ, {_CLUSTER_SWITCH: "0", "RAY_USAGE_STATS_ENABLED": "0"}),
        # The variable is for Ray's own processes. This one has imported Ray already.
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # Without a dashboard that server only gathers usage statistics. It asks the cloud
        # providers' metadata services where it is even when they are switched off.
        patch("ray._private.services.start_api_server", return_value=(None, None)),
    ):
        ray.init("local", include_dashboard=False, _node_ip_address="127.0.0.1")


def cores() -> int:
    return int(ray.cluster_resources().get("CPU", 1))


@dataclass(frozen=True)
class Work:
    """What every shard needs."""

    plan: str
    functions: list[Callable[[_native.Game, int], str | int]]
    allow_external: bool
    piece_bytes: int


def _play(work: Work, shard: tuple[int, int]) -> Iterator[tuple[str, bytes]]:
    with tempfile.TemporaryDirectory(prefix="innsight-shard-") as scratch:
        options = {
            "shard": shard,
            "out": scratch,
            "threads": 1,
            "allow_external": work.allow_external,
        }
        folder, _ = _native.Job.from_json(work.plan, work.functions, options).play()
        for path in filter(Path.is_file, folder.iterdir()):
            with path.open("rb") as file:
                yield path.name, file.read(work.piece_bytes)
                while piece := file.read(work.piece_bytes):
                    yield path.name, piece


def play_shards(
    work: Work, folders: Mapping[tuple[int, int], Path], retries: int
) -> Generator[Path, None, None]:
    """Plays each shard into its folder, which appears whole or not at all, and yields it."""
    # Ray's own retries would go on for ever after memory kills, and would join the pieces of two
    # attempts. With none, every loss is reported here.
    limits: dict[str, Any] = {"_generator_backpressure_num_objects": _PIECES_AHEAD}
    task = ray.remote(num_cpus=1, max_retries=0, **limits)(_play)
    shared = ray.put(work)
    streams: dict[Any, tuple[int, int]] = {}
    losses: Counter[tuple[int, int]] = Counter()

    def draft(shard: tuple[int, int]) -> Path:
        return folders[shard].with_suffix(".draft")

    def start(shard: tuple[int, int]) -> None:
        shutil.rmtree(draft(shard), ignore_errors=True)
        draft(shard).mkdir(parents=True)
        streams[task.remote(shared, shard)] = shard

    try:
        for shard in folders:
            start(shard)
        while streams:
            stream: Any = ray.wait(list(streams))[0][0]
            shard = streams[stream]
            try:
                name, piece = ray.get(next(stream))
            except StopIteration:
                del streams[stream]
                yield draft(shard).rename(folders[shard])
            except ray.exceptions.RayError as error:
                del streams[stream]
                losses[shard] += 1
                if isinstance(error, ray.exceptions.RayTaskError) or losses[shard] > retries:
                    raise _failure(folders[shard], error) from error
                start(shard)
            else:
                with (draft(shard) / Path(name).name).open("ab") as file:
                    file.write(piece)
    finally:
        for unfinished in streams:
            ray.cancel(unfinished, force=True)


def _failure(folder: Path, error: Exception) -> Exception:
    cause = getattr(error, "cause", error)
    kind = ValueError if isinstance(cause, ValueError) else RuntimeError
    return kind(f"shard {folder.name} failed, and the finished ones are kept: {cause}")

"""Where the seeds of a batch's or an environment's deals come from."""

import random
from typing import Any


class _SystemSeeds(random.SystemRandom):
    """It has no state, so copies in forked or unpickled workers deal different cards."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()


def seed_stream(seed: int | None) -> random.Random:
    """The stream that `seed` fixes, which may be one of NumPy's integers, or else the system's."""
    return _SystemSeeds() if seed is None else random.Random(int(seed))

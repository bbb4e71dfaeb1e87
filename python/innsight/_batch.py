"""Thousands of games, stepped together in Rust."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from innsight._native import Game, Tables
from innsight._seeds import seed_stream


class BatchStep(NamedTuple):
    """New arrays with a row for each game.

    A game that has just ended is replaced at once. Its row then has the new game's first decision,
    and the old game's rewards, scores, flags and final features.
    """

    seats: NDArray[np.int64]
    """The seat to move. A seat may move several times in a row."""
    features: NDArray[np.int32]
    """What that seat sees, with a column for each of `Game.feature_names`."""
    masks: NDArray[np.bool_]
    """Its legal actions."""
    rewards: NDArray[np.float32]
    """By seat, and 0 until the end: the share of the win or, alone at the table, the score."""
    scores: NDArray[np.int32]
    """By seat, and 0 until the end."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """Whether it was stopped after 10,000 steps, with no reward."""
    endings: NDArray[np.int32] = np.zeros((0, 0, 0), np.int32)
    """The rows of `final_features` for only the games that have just ended, which are few."""

    @property
    def final_features(self) -> NDArray[np.int32]:
        """By seat, and 0 until the end: what it saw when the game was terminated or truncated."""
        features = np.zeros((*self.scores.shape, self.features.shape[1]), np.int32)
        if self.endings.size:
            features[self.terminated | self.truncated] = self.endings
        return features


class Batch:
    """`size` games at one table, each of which takes one action in a step.

    Steps release the GIL, so several batches can be stepped on several threads.
    """

    def __init__(
        self,
        game: str = "innkeeper",
        size: int = 1024,
        *,
        table: str | None = None,
        seats: int | None = None,
        set: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> None:
        if size < 1:
            raise ValueError(f"size must be 1 or more, not {size}")
        self.size = size
        self._table = Game(game, table=table, seats=seats, set=set, seed=0)
        self._seeds = seed_stream(seed)
        self._tables = self._deal()

    def reset(self, seed: int | None = None) -> BatchStep:
        """Deals every game anew."""
        if seed is not None:
            self._seeds = seed_stream(seed)
        self._tables = self._deal()
        by_seat = (self.size, self._table.seats)
        return BatchStep(
            *self._tables.observe(),
            rewards=np.zeros(by_seat, np.float32),
            scores=np.zeros(by_seat, np.int32),
            terminated=np.zeros(self.size, np.bool_),
            truncated=np.zeros(self.size, np.bool_),
        )

    def step(self, actions: ArrayLike) -> BatchStep:
        """Plays one action in each game. If any is outside its mask, none is played."""
        actions = np.asarray(actions)
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {self.size} whole numbers,"
                f" not {actions.dtype} of shape {actions.shape}"
            )
        scores, wins, terminated, truncated, endings = self._tables.step(actions.astype(np.int64))
        rewards = wins if self._table.seats > 1 else scores.astype(np.float32)
        if truncated.any():
            rewards[truncated] = 0
        return BatchStep(*self._tables.observe(), rewards, scores, terminated, truncated, endings)

    def random_actions(self) -> NDArray[np.int64]:
        """For each game, one of its legal actions at random."""
        return self._tables.random_actions(self._seeds.getrandbits(64))

    def game(self, index: int = 0) -> Game:
        """A copy of one game as it stands: to look at, to ask a bot, or for the features' names."""
        return self._tables.game(range(self.size)[index])

    def _deal(self) -> Tables:
        return Tables.dealt(self._table, self.size, self._seeds.getrandbits(64))

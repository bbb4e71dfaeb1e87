"""Functions as bots."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from innsight._native import Game


@dataclass(frozen=True)
class Turn:
    """What a function that plays as a bot is given. It holds only what its seat may see."""

    seat: int
    view: dict[str, Any]
    """The position, with the keys of a position file."""
    features: list[int]
    """The same as numbers, named by `Game.feature_names`."""
    moves: list[str]
    """The legal moves. The function returns one of them, or its number."""
    actions: list[int]
    """Their numbers."""
    seed: int
    """A function that takes all its chance from this plays the same games in every run."""

    @staticmethod
    def of(game: Game, seed: int = 0) -> "Turn":
        """The turn of the seat to move in `game`, for trying a function outside a run."""
        seat = game.to_move
        if seat is None:
            raise ValueError("the game is over")
        turn = Turn(
            seat=seat,
            view=game.observe(seat),
            features=game.features(seat),
            moves=game.legal_moves(),
            actions=game.legal_actions(),
            seed=seed,
        )
        # It is no field, so that `dataclasses.asdict` gives plain data.
        vars(turn)["_source"] = _Source(game.imagined(seat, seed), seed)
        return turn

    def imagine(self, seed: int | None = None) -> Game:
        """A game to search: this position under the run's rules, with the hidden parts and all
        future luck drawn anew. Each call gives another, and `Turn.seed` fixes their sequence.
        """
        source = self._from()
        return source.game.imagined(self.seat, source.next_seed() if seed is None else seed)

    @property
    def rules(self) -> dict[str, Any]:
        """The value of every rule in this game, by its dotted key."""
        return self._from().game.rules()

    @property
    def feature_array(self) -> NDArray[np.int32]:
        """`features` as an array."""
        return self._from().game.feature_array(self.seat)

    @property
    def action_mask(self) -> NDArray[np.bool_]:
        """For each move's number, whether it is legal."""
        return self._from().game.action_mask()

    def _from(self) -> "_Source":
        source: _Source | None = vars(self).get("_source")
        if source is None:
            raise ValueError("this turn has no game behind it; make it with Turn.of(game)")
        return source


@dataclass
class _Source:
    """A game that is imagined already, and the seeds of those that are imagined from it."""

    game: Game
    seed: int
    seeds: random.Random | None = None

    def next_seed(self) -> int:
        # As text, so that this is not the stream of a function's own `random.Random(turn.seed)`.
        self.seeds = self.seeds or random.Random(f"imagine {self.seed}")
        return self.seeds.getrandbits(64)


Function: TypeAlias = Callable[[Turn], str | int]


class Functions:
    """The functions of one call, which bot specs name by their place."""

    def __init__(self) -> None:
        self._known: list[Function] = []

    def spec(self, bot: str | Function) -> str:
        """The spec that stands for `bot`. A function goes by its `__name__`."""
        if not callable(bot):
            return bot
        if bot not in self._known:
            self._known.append(bot)
        name = getattr(bot, "__name__", type(bot).__name__)
        return f'python:function={self._known.index(bot) + 1},name="{name}"'

    @property
    def callbacks(self) -> list[Callable[[Game, int], str | int]]:
        """The functions in the form that a run calls."""
        return [_taking_a_game(function) for function in self._known]


def _taking_a_game(function: Function) -> Callable[[Game, int], str | int]:
    return lambda game, seed: function(Turn.of(game, seed))

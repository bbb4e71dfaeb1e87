"""What a `Game` returns when it is asked about chance or about a bot's thinking."""

from typing import NamedTuple

from innsight._native import Game


class Outcome(NamedTuple):
    """One way in which a move can turn out."""

    probability: float
    draws: list[str]
    """What was drawn, in one of the orders that lead here."""
    game: Game
    """The game afterwards."""


class ChanceNode(NamedTuple):
    """A draw that waits for `Game.resolve`."""

    source: str
    """What it is taken from."""
    results: list[tuple[int, str, float]]
    """Each result's number, name and probability."""


class Decision(NamedTuple):
    """A bot's move, and what it found on the way. Both dicts are empty for a forced move."""

    move: str
    visits: dict[str, int]
    """How often its search visited each move, if it searches."""
    values: dict[str, float]
    """What it takes each move to be worth, on its own scale, if it says. Higher is better."""


class Evaluation(NamedTuple):
    """What a bot expects at the end of the game, by seat."""

    scores: list[float]
    wins: list[float]

"""Registers `innsight_innkeeper` and `innsight_settlers` with OpenSpiel, and seats its bots in
innsight's runs. It needs the `openspiel` extra.

Every draw is an explicit chance node, from the set-up on. `docs/python.md` says what the games
declare, and why.
"""

import json
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from innsight._bots import Turn
from innsight._native import MAX_DECISIONS, Game
from innsight._spiel_parameters import DEFAULTS, parameters_of, table_of

__all__ = ["OpenSpielGame", "OpenSpielState", "as_function", "state_of"]

_GAMES = {"innkeeper": "Merchants Cove: The Innkeeper", "settlers": "Imperial Settlers"}
_MAX_PLAYERS = {"innkeeper": 5, "settlers": 4}
_FEWEST_PLAYERS = {"innkeeper": 1, "settlers": 2}
# The results of a draw are kinds of card or piece, which the games number within a byte.
_CHANCE_OUTCOMES = 256
# OpenSpiel needs bounds on the utility. A lone seat's score has none, so it is clipped to these.
_SCORE_LIMIT = 1000.0


def _game_type(name: str, is_solo: bool = False) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"innsight_{name}",
        long_name=_GAMES[name],
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if is_solo else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=_MAX_PLAYERS[name],
        min_num_players=_FEWEST_PLAYERS[name],
        # An information state promises perfect recall, which the features alone do not have.
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=DEFAULTS,
    )


class OpenSpielGame(pyspiel.Game):
    """The game that `table` is one deal of."""

    def __init__(self, table: Game, params: dict[str, Any] | None = None) -> None:
        # Stored pickles pass `params`, but `table` says all that they do.
        if table.name not in _GAMES:
            raise ValueError(f"OpenSpiel has its own {table.name}; this is for {list(_GAMES)}")
        is_solo = table.seats == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=table.action_count,
            max_chance_outcomes=_CHANCE_OUTCOMES,
            num_players=table.seats,
            min_utility=-_SCORE_LIMIT if is_solo else -1 / (table.seats - 1),
            max_utility=_SCORE_LIMIT if is_solo else 1.0,
            utility_sum=None if is_solo else 0.0,
            max_game_length=MAX_DECISIONS,
        )
        super().__init__(_game_type(table.name, is_solo), info, parameters_of(table))
        self._opening = table.undealt()

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickle of a game leaves out the attributes of a Python one."""
        return OpenSpielGame, (self._opening,)

    def new_initial_state(self) -> "OpenSpielState":
        return OpenSpielState(self, self._opening.clone())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        # OpenSpiel passes the parameters alone when it wants the default kind.
        if isinstance(kind, dict):
            kind, params = None, kind
        if params:
            raise ValueError(f"an observer takes no parameters, not {params}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("an observation is all that one player sees, public and private")
        return _Observer(len(self._opening.feature_names()), kind.perfect_recall)


class OpenSpielState(pyspiel.State):
    """OpenSpiel clones and serializes a state by its attributes, so all of them pickle."""

    def __init__(self, game: OpenSpielGame, table: Game) -> None:
        super().__init__(game)
        self.table = table
        """The same position as an `innsight.Game`."""
        self._is_dealt = not table.at_chance_node
        self._decisions = 0
        # The move and the draws since the table was last whole.
        self._under_way = ""
        # What a resampled state's player had seen before, by player.
        self._memory: dict[int, str] = {}

    def current_player(self) -> int:
        if self.table.at_chance_node:
            return _CHANCE
        seat = self.table.to_move
        return _TERMINAL if seat is None or self._decisions >= MAX_DECISIONS else seat

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.table.legal_actions())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        node = self.table.chance_node()
        if node is None:
            raise ValueError("this is not a chance node")
        return [(result, probability) for result, _, probability in node.results]

    def _apply_action(self, action: int) -> None:
        if self.table.at_chance_node:
            self.table.resolve(action)
        else:
            self.table.play(action)
            self._decisions += 1
        if self.table.at_chance_node:
            self._under_way += f" {action}"
        else:
            self._under_way = ""
            self._is_dealt = True

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            names = dict(zip(self.table.legal_actions(), self.table.legal_moves(), strict=True))
            return names.get(action, f"action {action}")
        if node := self.table.chance_node():
            for result, name, _ in node.results:
                if result == action:
                    return f"{node.source}: {name} ({action})"
        return f"outcome {action}"

    def returns(self) -> list[float]:
        """1 for a sole winner, and less than 0 for a loser, so that they add up to 0."""
        seats = self.table.seats
        if not self.is_terminal():
            return [0.0] * seats
        if seats == 1:
            return [max(-_SCORE_LIMIT, min(float(self.table.scores()[0]), _SCORE_LIMIT))]
        return [(seats * share - 1) / (seats - 1) for share in self.table.wins()]

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float]
    ) -> "OpenSpielState":
        """A state that `player` cannot tell from this one. Its `history()` starts here."""
        seed = random.Random(sampler()).getrandbits(64)
        state = OpenSpielState(self.get_game(), self.table.imagined(player, seed))
        state._decisions = self._decisions
        state._memory = {player: self._recall(player)}
        return state

    def _recall(self, player: int) -> str:
        lines = self.table.recall(player)
        return self._memory.get(player, "") + "".join(f"{line}\n" for line in lines)

    def _view(self, player: int) -> str:
        view = self.table.observe(player) if self._is_dealt else "setting up"
        return f"seat {player}: {json.dumps(view)}"

    def __str__(self) -> str:
        views = [self._view(player) for player in range(self.table.seats)]
        return "\n".join([*views, f"under way:{self._under_way}"] if self._under_way else views)


_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


class _Observer:
    def __init__(self, feature_count: int, has_perfect_recall: bool) -> None:
        self._has_perfect_recall = has_perfect_recall
        self._features = np.zeros(feature_count, np.float32)
        self.tensor: NDArray[np.float32] | None = None if has_perfect_recall else self._features
        self.dict = {} if has_perfect_recall else {"features": self._features}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        self._features[:] = state.table.feature_array(player) if state._is_dealt else 0

    def string_from(self, state: OpenSpielState, player: int) -> str:
        past = state._recall(player) if self._has_perfect_recall else ""
        return past + state._view(player)


def state_of(table: Game) -> OpenSpielState:
    """The position of `table`, hidden cards and all, as an OpenSpiel state with no history."""
    return OpenSpielState(OpenSpielGame(table), table.with_chance_nodes())


def as_function(
    make_bot: Callable[[OpenSpielGame, int], Any], name: str = "openspiel"
) -> Callable[[Turn], int]:
    """An OpenSpiel bot as a function for `innsight.tournament` and `innsight.run`.

    `make_bot(game, seed)` is called for each decision. The bot gets a state from `Turn.imagine`,
    so it cannot see a hidden card even if it takes the game to have none.
    """

    def choose(turn: Turn) -> int:
        state = state_of(turn.imagine())
        bot = make_bot(state.get_game(), turn.seed)
        # The C++ search's own `step` releases the GIL, and then crashes on a game in Python.
        step = pyspiel.Bot.step if isinstance(bot, pyspiel.MCTSBot) else type(bot).step
        return int(step(bot, state))

    choose.__name__ = name
    return choose


def _register(name: str) -> None:
    class Registered(OpenSpielGame):
        def __init__(self, params: dict[str, Any] | None = None) -> None:
            super().__init__(table_of(name, params or {}))

    pyspiel.register_game(_game_type(name), Registered)


for _name in _GAMES:
    _register(_name)

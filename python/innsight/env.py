"""A PettingZoo AEC environment for any of the games. It needs the `pettingzoo` extra."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from innsight._native import MAX_DECISIONS, Game
from innsight._seeds import seed_stream

__all__ = ["Environment", "env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, int | None]):
    """The agents are `seat_0`, `seat_1` and so on, and one may move several times in a row.

    An observation is the seat's features with a mask of its legal actions. The only reward comes
    at the end: the seat's share of the win or, alone at the table, its score. An action outside
    the mask raises ValueError. A game that has not ended after 10,000 steps is truncated, with no
    reward.
    """

    def __init__(
        self,
        game: str = "innkeeper",
        *,
        table: str | None = None,
        seats: int | None = None,
        set: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise ValueError(f"render_mode must be None or one of {modes}, not {render_mode!r}")
        self.metadata = {"name": f"{game}_v0", "render_modes": modes, "is_parallelizable": False}
        self.render_mode = render_mode
        self.game = Game(game, table=table, seats=seats, set=set)
        self.possible_agents = [f"seat_{seat}" for seat in range(self.game.seats)]
        actions = self.game.action_count
        low, high = self.game.feature_bounds()
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.int32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._deals = seed_stream(None)
        self._steps = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deals = seed_stream(seed)
        self.game = self.game.dealt(self._deals.getrandbits(64))
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.to_move or 0]

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = self.game.action_mask().astype(np.int8)
        if seat != self.game.to_move:
            mask[:] = 0
        return {"observation": self.game.feature_array(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and needs an action")
        self.game.play(int(action))
        self._steps += 1
        if self.game.to_move is None:
            scores = self.game.scores()
            rewards = self.game.wins() if len(scores) > 1 else [float(scores[0])]
            for agent, reward, score in zip(self.possible_agents, rewards, scores, strict=True):
                self.rewards[agent] = reward
                self.infos[agent] = {"score": score}
                self.terminations[agent] = True
            self._accumulate_rewards()
        elif self._steps >= MAX_DECISIONS:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[self.game.to_move or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        table = self.game.draw(self.game.to_move or 0)
        if self.render_mode != "human":
            return table
        print(table)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str = "innkeeper", **options: Any) -> AECEnv[str, Observation, int | None]:
    """An `Environment` inside PettingZoo's check on the order of calls."""
    return OrderEnforcingWrapper(Environment(game, **options))

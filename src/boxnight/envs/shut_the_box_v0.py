"""One round of Shut the Box at the pace "together", for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec

from boxnight.core.errors import MalformedError
from boxnight.core.text import quote
from boxnight.shut_the_box.rules import SEATS
from . import common
from .beats import Beats
from .common import PASS, Observation

__all__ = ["env", "parallel_env"]

_Infos = dict[str, dict[str, Any]]


class Together(common.AgentSpaces, ParallelEnv[str, Observation, Any]):
    """The last step pays 1 to each winner, so players who are Done stay, and pass."""

    metadata = {"name": "shut_the_box_v0", "render_modes": common.RENDER_MODES}  # noqa: RUF012

    def __init__(self, players: int, render_mode: str | None, options: dict[str, Any]) -> None:
        self.possible_agents = common.agents(players, SEATS)
        self.agents = []
        self.render_mode = common.render_mode(render_mode)
        self._beats = Beats(self.possible_agents, options)
        self._generator, _ = seeding.np_random()
        self.actions = self._beats.actions
        self._give_spaces(self.possible_agents, self._beats.highs, len(self.actions))
        self.state_space = spaces.Box(0, 1, (len(self._beats.highs),), np.int8)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        if seed is not None:
            self._generator, _ = seeding.np_random(seed)
        self._beats.deal(common.chance(self._generator))
        self.agents = self.possible_agents[:]
        return self._look(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        for stranger in actions.keys() - self.agents:
            raise MalformedError(f"There is no agent {quote(stranger)}.")
        seats = dict(enumerate(self.agents))
        illegal = self._beats.step(
            {
                seat: common.action_number(actions.get(agent, PASS), self.action_space(agent))
                for seat, agent in seats.items()
            }
        )
        state = self._beats.state
        if state.round_over:
            self.agents = []
        return (
            self._look(),
            {agent: float(seat in state.round_winners) for seat, agent in seats.items()},
            dict.fromkeys(seats.values(), state.round_over),
            dict.fromkeys(seats.values(), False),
            {agent: {"illegal": seat in illegal} for seat, agent in seats.items()},
        )

    def state(self) -> common.Numbers:
        return self._beats.observe(0)["observation"]

    def render(self) -> str | None:
        return common.render(self._beats.game, self.render_mode)

    def record(self) -> str:
        return self._beats.game.record()

    def _look(self) -> dict[str, Observation]:
        if self.render_mode == "human":
            self.render()
        return {agent: self._beats.observe(seat) for seat, agent in enumerate(self.possible_agents)}


def parallel_env(players: int = 2, render_mode: str | None = None, **options: Any) -> Together:
    """Everybody flips at once. The options are `tiles`, `flip`, `one_die` and `scoring`."""
    return Together(players, render_mode, options)


def env(
    players: int = 2, render_mode: str | None = None, **options: Any
) -> AECEnv[str, Observation, Any]:
    """The same, with the agents asked one at a time."""
    return parallel_to_aec(parallel_env(players, render_mode, **options))

"""What the three environments share: spaces with masks, seeds, and rendering."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from boxnight.api.game import Game
from boxnight.core.chance import Chance
from boxnight.core.errors import MalformedError
from boxnight.core.text import quote

Numbers = NDArray[np.int8]
Observation = dict[str, Numbers]

RENDER_MODES = ["ansi", "human"]
# Action 0, for a player with nothing to do. No mask is ever empty, which would upset a softmax.
PASS = 0


def observation_space(highs: Sequence[int], actions: int) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, np.array(highs, dtype=np.int8), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (actions,), dtype=np.int8),
    )


def agents(count: object, allowed: range) -> list[str]:
    if not isinstance(count, int | np.integer) or count not in allowed:
        raise MalformedError(
            f'"players" must be from {allowed[0]} to {allowed[-1]}, not {quote(count)}.'
        )
    return [f"player_{number}" for number in range(count)]


def action_number(action: Any, space: spaces.Space[Any]) -> int:
    if action not in space:
        raise MalformedError(f"An action must be in {space}, not {quote(action)}.")
    return int(action)


def chance(generator: np.random.Generator) -> Chance:
    """For one episode."""
    source = Random(int(generator.integers(2**63)))
    return Chance(source, source, source)


def render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise MalformedError(f'"render_mode" must be "ansi" or "human", not {quote(mode)}.')
    return mode


def render(game: Game[Any, Any], mode: str | None) -> str | None:
    if mode is None:
        logger.warn("To render, make the environment with a render_mode.")
    elif mode == "human":
        print(game, end="\n\n")
    return str(game) if mode == "ansi" else None


class AgentSpaces:
    """Each agent has spaces of its own, so that it can be seeded apart."""

    action_spaces: dict[str, spaces.Space[Any]]

    def _give_spaces(self, agents: Sequence[str], highs: Sequence[int], actions: int) -> None:
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in agents}
        self.observation_spaces = {agent: observation_space(highs, actions) for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

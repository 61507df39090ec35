"""One solitaire round of Shut the Box, for Gymnasium."""

from typing import Any, get_args

import gymnasium
import numpy as np
from numpy.typing import NDArray

from boxnight.core.errors import MalformedError
from boxnight.core.text import quote
from boxnight.shut_the_box.options import Goal
from . import common
from .beats import Beats
from .common import Observation


class Solitaire(gymnasium.Env[Observation, np.int64]):
    """The last step pays 1 for a shut box, or with another goal, minus the score."""

    metadata = {"render_modes": common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, goal: Goal = "shut", render_mode: str | None = None, **options: Any) -> None:
        if goal not in get_args(Goal):
            raise MalformedError(
                f"There is no goal {quote(goal)}. Try {', '.join(get_args(Goal))}."
            )
        if "scoring" in options:
            raise MalformedError('In solitaire, "goal" sets the scoring.')
        self._goal = goal
        self._beats = Beats(["player_0"], options | ({} if goal == "shut" else {"scoring": goal}))
        self._paid = False
        self.render_mode = common.render_mode(render_mode)
        self.actions = self._beats.actions
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = common.observation_space(self._beats.highs, len(self.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._beats.deal(common.chance(self.np_random))
        self._paid = False
        return self._look()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        number = common.action_number(action, self.action_space)
        illegal = self._beats.step({0: number})
        state, reward = self._beats.state, 0.0
        if state.round_over and not self._paid:
            reward = float(state.wins[0] if self._goal == "shut" else -state.scores()[0])
            self._paid = True
        observation, info = self._look()
        return observation, reward, state.round_over, False, info | {"illegal": bool(illegal)}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that MaskablePPO looks for."""
        return self._beats.mask(0).astype(np.bool_)

    def render(self) -> Any:
        return common.render(self._beats.game, self.render_mode)

    def record(self) -> str:
        return self._beats.game.record()

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = self._beats.observe(0)
        return observation, {"action_mask": observation["action_mask"].copy()}

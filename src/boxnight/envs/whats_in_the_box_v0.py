"""One round of What's in the Box? for PettingZoo: the agents guess, and the computer keeps."""

from typing import Any

from gymnasium.utils import seeding
from msgspec.structs import replace
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from boxnight.api.games import WhatsInTheBox
from boxnight.core.bot import Level
from boxnight.core.playthrough import Playthrough
from boxnight.core.validation import as_json_object
from boxnight.games import WHATS_IN_THE_BOX
from boxnight.whats_in_the_box.rules import GAME
from . import common
from .common import PASS, Observation
from .notes import Notes

__all__ = ["env"]

_ILLEGAL = -1.0


class Guessing(common.AgentSpaces, AECEnv[str, Observation, int | None]):
    """The last step pays 1 to the agent who names the thing."""

    metadata = {  # noqa: RUF012
        "name": "whats_in_the_box_v0",
        "render_modes": common.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, players: int, keeper: Level, marble: int, render_mode: str | None) -> None:
        self.possible_agents = common.agents(players, range(1, GAME.seats[-1]))
        self.render_mode = common.render_mode(render_mode)
        # The Keeper sits last, so that an agent's number is its seat.
        rules = as_json_object({"marble": marble, "first_keeper": players}, "option")
        names = [*self.possible_agents, "Keeper"]
        self._opening = Playthrough.start(WHATS_IN_THE_BOX, names, rules)
        self._play, self._keeper = self._opening, WhatsInTheBox.bot(keeper)
        self._generator, _ = seeding.np_random()
        self._notes = Notes(WHATS_IN_THE_BOX.resources().knowledge, players, marble)
        self.actions, self.captions = self._notes.actions, self._notes.captions
        self._give_spaces(self.possible_agents, self._notes.highs, len(self.actions))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator, _ = seeding.np_random(seed)
        self._play = replace(self._opening, chance=common.chance(self._generator))
        self._notes.clear()
        self._keep()
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> Observation:
        return self._notes.observe(self._play.state.view(self.possible_agents.index(agent)))

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = common.action_number(action, self.action_space(agent))
        seat = self.possible_agents.index(agent)
        self._cumulative_rewards[agent] = 0.0
        if not self._notes.mask(self._play.state.view(seat))[number]:
            self.rewards[agent], self.infos[agent] = _ILLEGAL, {"illegal": True}
            self.terminations = dict.fromkeys(self.agents, True)
        elif number == PASS:
            # The rules have no pass, and this agent has nothing left to try.
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._put(seat, number)
            self.rewards[agent] = float(self._play.state.questioning.winner == seat)
            self.terminations = dict.fromkeys(self.agents, self._play.state.round_over)
        self._accumulate_rewards()
        self._move_on()

    def render(self) -> str | None:
        return common.render(WhatsInTheBox._of(self._play), self.render_mode)

    def record(self) -> str:
        return self._play.record()

    def close(self) -> None:
        """There is nothing to release."""

    def _put(self, seat: int, number: int) -> None:
        self._play = self._play.granted(seat, self.actions[number])
        self._keep()
        view = self._play.state.view(seat)
        self._notes.hear(number, view)
        if view.holding:
            self._play = self._play.granted(seat, {"do": "put_down"})

    def _keep(self) -> None:
        self._play = self._play.played_by(self._keeper, self._play.state.keeper)

    def _move_on(self) -> None:
        if (turn := self._play.state.turn) is not None:
            self.agent_selection = self.possible_agents[turn]
        if self.render_mode == "human":
            self.render()


def env(
    players: int = 2, *, keeper: Level = "normal", marble: int = 20, render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """`players` guessers, against a computer Keeper whose level sets how hard its things are."""
    return wrappers.OrderEnforcingWrapper(Guessing(players, keeper, marble, render_mode))

"""The learning environments."""

import subprocess
import sys
from statistics import mean

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo import test as zoo

from boxnight import Game, MalformedError, solve
from boxnight.envs import shut_the_box_v0, whats_in_the_box_v0
from examples import learn_solitaire

OPTIONS = [
    {},
    {"tiles": 6, "one_die": "may_after_7"},
    {"tiles": 12, "flip": "any", "one_die": "must_at_6"},
]

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def solitaire(**options):
    return gymnasium.make("boxnight.envs:ShutTheBox-v0", **options)


def allowed(env, seen):
    return [env.unwrapped.actions[n] for n in np.flatnonzero(seen["action_mask"])]


def hiding(monkeypatch, name, **options):
    monkeypatch.setattr(
        "boxnight.whats_in_the_box.bots.pick", lambda catalogue, *_: catalogue.find(name)
    )
    env = whats_in_the_box_v0.env(render_mode="ansi", **options)
    env.reset(seed=0)
    return env


def put(env, do, text=None):
    env.step(env.unwrapped.actions.index({"do": do, "text": text} if text else {"do": do}))


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_shut_the_box_passes_the_checks_of_both_libraries(options):
    check_env(solitaire(**options).unwrapped)
    zoo.parallel_api_test(shut_the_box_v0.parallel_env(3, **options))
    zoo.parallel_seed_test(lambda: shut_the_box_v0.parallel_env(**options))
    zoo.api_test(shut_the_box_v0.env(**options))
    zoo.seed_test(lambda: shut_the_box_v0.env(**options))
    zoo.render_test(lambda render_mode: shut_the_box_v0.env(render_mode=render_mode, **options))


@pytest.mark.parametrize("players", [1, 2, 12])
def test_whats_in_the_box_passes_the_checks_of_pettingzoo(players):
    zoo.api_test(whats_in_the_box_v0.env(players))
    zoo.seed_test(lambda: whats_in_the_box_v0.env(players))
    zoo.render_test(lambda render_mode: whats_in_the_box_v0.env(players, render_mode=render_mode))


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_masks_observations_and_rewards_follow_the_record(options):
    env = shut_the_box_v0.parallel_env(3, **options)
    for seed in range(15):
        seen, _ = env.reset(seed=seed)
        rng, tiles = np.random.default_rng(seed), options.get("tiles", 9)
        while env.agents:
            game = Game.from_record(env.record())
            for seat, agent in enumerate(env.agents):
                legal = [a for a in game.legal_actions(seat) if a["do"] != "next_round"]
                masked = [{"seat": seat, **action} for action in allowed(env, seen[agent])]
                assert masked == (legal or [{"seat": seat, "do": "pass"}])
                for step, line in enumerate(seen[agent]["observation"].reshape(3, -1)):
                    board = game.view().boards[(seat + step) % 3]
                    assert tuple(np.flatnonzero(line[:tiles]) + 1) == board.up
                    assert line[tiles:-1] @ np.arange(1, 13) == sum(board.dice) * board.must_flip
                    assert line[-1] == board.done
            moves = {a: rng.choice(np.flatnonzero(seen[a]["action_mask"])) for a in env.agents}
            seen, rewards, *_ = env.step(moves)
        assert tuple(rewards.values()) == Game.from_record(env.record()).summary.wins


def test_best_play_earns_what_the_solver_expects():
    env, earned = solitaire(goal="count", tiles=6), []
    for seed in range(1000):
        (seen, _), over = env.reset(seed=seed), False
        while not over:
            up, roll = (
                np.flatnonzero(part) + 1 for part in np.split(seen["observation"][:-1], [6])
            )
            best = [*solve(up, roll[0], goal="count").moves][:1] if roll.size else []
            move = {"do": "flip", "tiles": list(best[0])} if best else {"do": "pass"}
            seen, reward, over, _, info = env.step(env.unwrapped.actions.index(move))
            assert not info["illegal"]
        earned.append(reward)
    assert -mean(earned) == pytest.approx(solve(range(1, 7), goal="count").value, abs=0.15)


def test_a_masked_action_forfeits_the_round():
    alone = solitaire(goal="sum")
    alone.reset(seed=0)
    _, reward, over, _, info = alone.step(0)
    assert (reward, over, info["illegal"]) == (-45, True, True)
    assert alone.unwrapped.step(0)[1] == 0

    together = shut_the_box_v0.parallel_env()
    seen, _ = together.reset(seed=0)
    while together.agents:
        moves = {"player_0": 0, "player_1": seen["player_1"]["action_mask"].argmax()}
        seen, rewards, *_ = together.step(moves)
    assert rewards == {"player_0": 0, "player_1": 1}

    guessing = whats_in_the_box_v0.env()
    guessing.reset(seed=0)
    guessing.step(0)
    assert guessing.last()[1:] == (-1, True, False, {"illegal": True})


def test_two_secrets_look_alike_until_an_answer_tells_them_apart(monkeypatch):
    def all_of(env):
        seen = [env.observe(agent) for agent in env.agents]
        return seen, env.infos, env.render(), env.unwrapped.record()

    spoon, whale = hiding(monkeypatch, "spoon"), hiding(monkeypatch, "whale")
    assert data_equivalence(all_of(spoon), all_of(whale), exact=True)
    for move in [("ask", "Is it a toy?"), ("guess", "sock"), ("ask_to_shake",)]:
        put(spoon, *move)
        put(whale, *move)
        assert data_equivalence(all_of(spoon), all_of(whale), exact=True)
    put(spoon, "ask", "Is it alive?")
    put(whale, "ask", "Is it alive?")
    assert not data_equivalence(all_of(spoon)[0], all_of(whale)[0])


def test_a_shake_is_heard_by_all_and_felt_by_one_and_a_right_guess_pays(monkeypatch):
    env = hiding(monkeypatch, "spoon")
    for question in ("Is it alive?", "Is it a toy?", "Is it a vehicle?"):
        put(env, "ask", question)
    holder, sounds = env.agent_selection, len(env.unwrapped.captions)
    put(env, "ask_to_shake")
    for agent in env.agents:
        *heard, light, medium, heavy = env.observe(agent)["observation"][-sounds - 9 : -6]
        assert (sum(heard), light + medium + heavy) == (1, agent == holder)
    assert {"do": "ask", "text": "Is it alive?"} not in allowed(env, env.last()[0])
    guesser = env.agent_selection
    put(env, "guess", "spoon")
    assert env.rewards == {guesser: 1, holder: 0}
    assert all(env.terminations.values())


def test_a_seed_decides_the_episode():
    def thing(seed):
        env.reset(seed=seed)
        put(env, "guess", "sock")
        return env.render()

    env = whats_in_the_box_v0.env(marble=1, render_mode="ansi")
    things = [*map(thing, range(5))]
    assert [*map(thing, range(5))] == things and len(set(things)) > 1


@pytest.mark.parametrize(
    ("why", "attempt"),
    [
        ("goal", lambda: solitaire(goal="win")),
        ("goal", lambda: solitaire(scoring="sum")),
        ("pace", lambda: shut_the_box_v0.parallel_env(pace="race")),
        ("tiles", lambda: shut_the_box_v0.parallel_env(tiles=5)),
        ("1 to 8", lambda: shut_the_box_v0.parallel_env(9)),
        ("render_mode", lambda: shut_the_box_v0.parallel_env(render_mode="film")),
        ("1 to 12", lambda: whats_in_the_box_v0.env(0)),
        ("level", lambda: whats_in_the_box_v0.env(keeper="hard")),
        ("marble", lambda: whats_in_the_box_v0.env(marble=100)),
        ("Discrete", lambda: solitaire().unwrapped.step(-1)),
    ],
)
def test_bad_input_is_explained(why, attempt):
    with pytest.raises(MalformedError, match=why):
        attempt()


@pytest.mark.parametrize("library", ["gymnasium", "pettingzoo"])
def test_the_missing_extra_is_named(library):
    program = f"import sys; sys.modules['{library}'] = None; import boxnight.envs"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "boxnight[rl]" in ran.stderr.splitlines()[-1]


def test_the_example_learns_and_plots(tmp_path):
    history, best = list(learn_solitaire.learn(4000, seed=1)), solve().value
    assert history[0][2] < 0.6 * best < 0.8 * best < history[-1][2] <= best
    learn_solitaire.plot(history, best, tmp_path / "learning.svg")
    assert f"{best:.3%}" in (tmp_path / "learning.svg").read_text()

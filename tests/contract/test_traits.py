"""Each game is held to the chance and the secrets that it declares."""

from random import Random
from typing import get_args

import msgspec
import pytest

from boxnight.core import record
from boxnight.core.bot import Level
from boxnight.core.chance import Chance
from boxnight.core.errors import BoxnightError
from boxnight.core.playthrough import Playthrough
from boxnight.core.table import Sitting
from boxnight.games import TABLES
from tests.contract.playout import Playout, allowed, seats

SEEDS = range(25)
every_game = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


class Untouched(Random):
    def random(self, *_):
        pytest.fail("Luck was used up by something that is not a throw.")

    getrandbits = random


def with_fields(game, action, paths, other):
    """`action` with these of its fields taken from `other`. A path may lead into a field."""
    fields = action.fields()
    for path in paths:
        *outer, name = path.split(".")
        ours, theirs = fields, other.fields()
        for step in outer:
            ours, theirs = ours.get(step, {}), theirs.get(step, {})
        ours.pop(name, None)
        ours |= {name: theirs[name]} if name in theirs else {}
    return game.read_action(fields)


def outcome(state, action):
    try:
        state.apply(action)
    except BoxnightError as error:
        return error.fields()
    return None


def in_public(table, state, attempt):
    """All that anybody can find out, apart from their own view."""
    each_seat = [(state.legal(seat), state.moment(seat)) for seat in seats(state)]
    drawn = table.text(state), table.html(state, "")
    told = state.view(None), state.summary(), state.waiting_for(), table.patience(state)
    return told, drawn, each_seat, outcome(state, attempt)


def twins(table, declared):
    """Each moment of some games, beside the same with other values in the declared fields."""
    changed = set()
    for playout in (Playout(table, seed) for seed in SEEDS):
        twin, player = playout.states[0], None
        for before, action, state in playout.steps():
            other, do = action, action.fields()["do"]
            if do in declared:
                drawn, player = playout.any_action(before, do, action.seat), action.seat
                other = with_fields(table.game, action, declared[do], drawn)
                changed |= {do} if other != action else set()
            twin = twin.apply(other)
            if state.round_over:
                twin, player = state, None
                continue
            assert table.conceal(other) == table.conceal(action)
            assert table.hold(twin, other) == table.hold(state, action)
            attempt = playout.any_action(state, playout.rng.choice(playout.moves))
            assert in_public(table, twin, attempt) == in_public(table, state, attempt)
            knowers = {seat for seat in seats(state) if twin.view(seat) != state.view(seat)}
            yield twin, state, player, knowers
    assert changed == declared.keys()


@every_game
def test_a_secret_reaches_only_its_player_and_not_a_phone_that_takes_their_seat(table):
    for twin, state, player, knowers in twins(table, table.game.traits.secret):
        assert knowers <= {player}
        for seat in knowers:
            assert table.veil(twin.view(seat)) == table.veil(state.view(seat))


@every_game
def test_what_is_private_reaches_one_player_at_most(table):
    for *_, knowers in twins(table, table.game.traits.private):
        assert len(knowers) <= 1


@every_game
def test_nothing_is_kept_from_spectators_without_being_declared(table):
    game, traits = table.game, table.game.traits
    for playout in (Playout(table, seed) for seed in SEEDS):
        for before, action, state in playout.steps():
            do = action.fields()["do"]
            declared = (*traits.secret.get(do, ()), *traits.private.get(do, ()))
            assert declared or table.conceal(action) == action
            other = playout.any_action(before, do, getattr(action, "seat", None))
            other = with_fields(game, other, declared, action)
            if do in playout.moves and allowed(before, other):
                twin = before.apply(other)
                if (twin.view(None), twin.summary()) == (state.view(None), state.summary()):
                    assert all(twin.view(seat) == state.view(seat) for seat in seats(state))


@every_game
def test_only_a_declared_throw_that_is_allowed_draws_on_chance(table):
    thrown, varied = table.game.traits.thrown, set()
    untouched = Chance(Untouched(), Untouched(), Untouched())

    def completed(state, seat, request, chance):
        return table.complete(Sitting(state, chance, (False,) * len(state.players)), seat, request)

    for playout in (Playout(table, seed) for seed in SEEDS[:5]):
        for state in playout.states:
            seat = playout.rng.choice(seats(state))
            for do in thrown.keys() - state.legal(seat):
                assert not allowed(state, completed(state, seat, {"do": do}, untouched))
            for do in state.legal(seat):
                request = {"do": do, **next(table.ways(state, do, seat))}
                if do not in thrown:
                    assert allowed(state, completed(state, seat, request, untouched))
                    continue
                one, same, other = (
                    completed(state, seat, request, Chance.seeded(seed)) for seed in (1, 1, 3)
                )
                assert one == same and allowed(state, one)
                varied |= {do} if one != other else set()
                for field in thrown[do]:
                    loaded = request | {field: msgspec.to_builtins(getattr(one, field))}
                    with pytest.raises(BoxnightError):
                        completed(state, seat, loaded, Chance.seeded(1))
    assert varied == thrown.keys()


@every_game
@pytest.mark.parametrize("level", get_args(Level))
def test_bots_finish_a_round_and_a_seed_repeats_it(table, level):
    def played(seed):
        play = Playthrough.start(table, ["Ann", "Bo", "Cy"], {}, Chance.seeded(seed))
        while not play.state.round_over:
            play = play.played_by(table.bot(level), play.state.waiting_for()[0])
        assert record.replay(play.record().encode(), TABLES) == play.state
        return play.actions

    assert played(1) == played(1) != played(2)

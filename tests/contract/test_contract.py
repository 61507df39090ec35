"""What every game promises, checked by playing it at random."""

import json
from collections import Counter

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from boxnight.core import record
from boxnight.core.errors import SENTENCES, BoxnightError
from boxnight.games import TABLES
from tests.contract.playout import Playout, allowed, seats

every_game = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
seeded = settings(
    max_examples=30, derandomize=True, database=None, deadline=None, phases=[Phase.generate]
)
seeds = st.integers(0, 2**32)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@every_game
def test_random_play_takes_every_action_and_finishes_games(table):
    playouts = [Playout(table, seed) for seed in range(60)]
    taken = Counter(action.fields()["do"] for playout in playouts for action in playout.actions)
    assert taken.keys() == table.game.actions.keys()
    assert sum(playout.states[-1].game_over for playout in playouts) > taken["end"]


@every_game
@seeded
@given(seeds)
def test_the_record_replays_to_the_same_states(table, seed):
    playout = Playout(table, seed)
    replayed = [state for _, state in record.steps(playout.write(reveal=True), TABLES)]
    assert replayed == playout.states


@every_game
@seeded
@given(seeds)
def test_an_action_outside_legal_is_refused_and_changes_nothing(table, seed):
    playout = Playout(table, seed)
    for state in playout.states:
        before = msgspec.json.encode(state)
        seat = playout.rng.choice(seats(state))
        for do in playout.moves:
            if do not in state.legal(seat):
                assert not allowed(state, playout.any_action(state, do, seat))
        move = playout.any_action(state, playout.rng.choice(playout.moves))
        assert not allowed(state, msgspec.structs.replace(move, seat=len(state.players)))
        allowed(state, playout.any_action(state, playout.rng.choice(playout.rulings)))
        assert msgspec.json.encode(state) == before


@every_game
@seeded
@given(seeds, st.lists(junk, min_size=5, max_size=5))
def test_a_damaged_action_raises_only_our_own_error(table, seed, values):
    playout = Playout(table, seed)
    for state, action in zip(playout.states, playout.actions, strict=False):
        fields = json.loads(json.dumps(action.fields()))
        fields[playout.rng.choice([*fields, "extra"])] = playout.rng.choice(values)
        try:
            after = state.apply(table.game.read_action(fields))
        except BoxnightError as error:
            assert str(error).endswith(".") and error.code in SENTENCES
        else:
            assert "extra" not in fields
            assert msgspec.json.encode(after.summary())


@every_game
@seeded
@given(seeds)
def test_whoever_is_waited_for_can_act_or_be_skipped(table, seed):
    for state in Playout(table, seed).states:
        assert state.round_over or state.waiting_for()
        for seat in state.waiting_for():
            assert state.legal(seat)
            assert allowed(state, table.game.read_action({"do": "skip", "player": seat}))
        assert not any(state.legal(seat) for seat in state.removed)
        if state.game_over:
            assert state.round_over and not any(map(state.legal, seats(state)))
        else:
            assert state.winner is None


@every_game
@seeded
@given(seeds)
def test_a_moment_changes_with_the_choices_and_never_comes_back(table, seed):
    playout = Playout(table, seed)
    seen = set()
    for before, action, state in playout.steps():
        for seat in seats(before):
            seen.add((seat, before.moment(seat)))
            if state.moment(seat) == before.moment(seat):
                assert state.legal(seat) == before.legal(seat)
                assert getattr(action, "seat", None) != seat
            else:
                assert (seat, state.moment(seat)) not in seen


@every_game
@seeded
@given(seeds)
def test_a_public_record_replays_to_the_same_summaries(table, seed):
    playout = Playout(table, seed)
    for steps in playout.rng.sample(range(len(playout.states)), min(3, len(playout.states))):
        public = record.steps(playout.write(steps, reveal=False), TABLES)
        summaries = [state.summary() for state in playout.states[: steps + 1]]
        assert [state.summary() for _, state in public] == summaries


@every_game
def test_views_and_summaries_reach_a_remote_bot_as_the_declared_types(table):
    for state in Playout(table, 1).states:
        sent = [(state.view(seat), table.game.view) for seat in (None, *seats(state))]
        for value, kind in (*sent, (state.summary(), table.game.summary)):
            assert msgspec.json.decode(msgspec.json.encode(value), type=kind) == value

"""What every game promises, checked by playing it at random."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from boxnight.core import record
from boxnight.core.errors import BoxnightError, IllegalError
from boxnight.core.game import Move, Ruling
from boxnight.games import TABLES

STEPS = 120
RULING_CHANCE = 0.07
# A game that can only be ended by its host would pass most of these tests, so that is kept rare.
RULING_WEIGHTS = {"end": 0.1, "remove": 0.5}
WORDS = ["Is it red?", "a key", "مفتاح", "🔑", "<b>", "line\u2028break", '"\\']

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


def any_value(kind, rng, most):
    """A value of a msgspec type, with numbers near the low end of their range."""
    match kind:
        case inspect.Metadata():
            return any_value(kind.type, rng, most)
        case inspect.UnionType():
            return any_value(rng.choice(kind.types), rng, most)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.IntType():
            low = kind.ge or 0
            return rng.randint(low, min(low + most, kind.le or low + most))
        case inspect.StrType():
            return rng.choice(WORDS)
        case inspect.NoneType():
            return None
        case inspect.VarTupleType():
            length = rng.randint(kind.min_length or 0, min(kind.max_length, 3))
            return [any_value(kind.item_type, rng, 6) for _ in range(length)]
        case inspect.StructType():
            chosen = [field for field in kind.fields if field.required or rng.random() < 0.7]
            return {field.encode_name: any_value(field.type, rng, most) for field in chosen}
    raise NotImplementedError(kind)


class Playout:
    """A game with random options, players and actions, made from its declared types alone."""

    def __init__(self, table, seed):
        self.table, self.game, self.rng = table, table.game, Random(seed)
        self.types = {do: inspect.type_info(kind) for do, kind in self.game.actions.items()}
        self.moves, self.rulings = (
            [do for do, kind in self.game.actions.items() if issubclass(kind, base)]
            for base in (Move, Ruling)
        )
        self.states, self.actions = [self._deal()], []
        while len(self.actions) < STEPS and not self.states[-1].game_over:
            action = self._next(self.states[-1])
            self.actions.append(action)
            self.states.append(self.states[-1].apply(action))

    def write(self, actions):
        return "".join(record.lines(self.table, self.states[0], [*actions], reveal=True)).encode()

    def any_action(self, state, do, seat=None):
        fields = any_value(self.types[do], self.rng, len(state.players))
        if seat is not None:
            fields["seat"] = seat
        if do == "flip" and seat is not None and (flips := state.view(seat).flips):
            fields["tiles"] = self.rng.choice(flips)  # too rare to hit by chance
        return self.game.read_action({"do": do, **fields})

    def legal_action(self, state, do, seat):
        for _ in range(100):
            if allowed(state, action := self.any_action(state, do, seat)):
                return action
        pytest.fail(f"Seat {seat} may {do}, but every way to is refused.")

    def _deal(self):
        while True:
            self.rules = self.game.read_rules(
                any_value(inspect.type_info(self.game.rules), self.rng, 3)
            )
            count = self.rng.choice([*self.game.seats, *list(self.game.seats[:3]) * 5])
            try:
                return self.game.start(self.rng.choices(WORDS, k=count), self.rules)
            except IllegalError:
                continue

    def _next(self, state):
        if self.rng.random() < RULING_CHANCE * (1 + 7 * state.round_over):
            weights = [RULING_WEIGHTS.get(do, 1) for do in self.rulings]
            for do in self.rng.choices(self.rulings, weights) * len(state.players) * 2:
                if allowed(state, ruling := self.any_action(state, do)):
                    return ruling
        choices = [(do, seat) for seat in seats(state) for do in state.legal(seat)]
        assert choices, "The game is not over, but nobody can act."
        return self.legal_action(state, *self.rng.choice(choices))


def seats(state):
    return range(len(state.players))


def allowed(state, action):
    try:
        state.apply(action)
    except IllegalError:
        return False
    return True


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
    replayed = [state for _, state in record.steps(playout.write(playout.actions), TABLES)]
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
            assert str(error).endswith(".")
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
    for before, action, state in zip(
        playout.states, playout.actions, playout.states[1:], strict=False
    ):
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
    public = record.steps(playout.write(map(table.conceal, playout.actions)), TABLES)
    assert [state.summary() for _, state in public] == [s.summary() for s in playout.states]


@pytest.mark.parametrize("table", [t for t in TABLES.values() if "hide" in t.game.actions])
@seeded
@given(seeds)
def test_another_secret_gives_the_others_the_same_views_until_the_reveal(table, seed):
    playout = Playout(table, seed)
    twin, knower = playout.states[0], None
    for action, state in zip(playout.actions, playout.states[1:], strict=True):
        other = action
        if action.fields()["do"] == "hide":
            other, knower = playout.any_action(state, "hide", action.seat), action.seat
            assert table.conceal(other) == table.conceal(action)
        twin = twin.apply(other)
        if state.round_over:
            twin, knower = state, None
        assert twin.summary() == state.summary()
        for seat in (None, *seats(state)):
            if seat is None or seat != knower:
                assert twin.view(seat) == state.view(seat)
            else:
                assert table.veil(twin.view(seat)) == table.veil(state.view(seat))
            assert seat is None or twin.moment(seat) == state.moment(seat)

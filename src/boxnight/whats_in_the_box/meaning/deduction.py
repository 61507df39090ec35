"""What follows from the answers by logic alone, however few things are left to choose from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, permutations, product

import numpy as np
from msgspec.structs import replace

from ..catalogue import Catalogue, Value
from .questions import (
    Atom,
    Compare,
    Derived,
    Fits,
    Is,
    IsA,
    Joined,
    Not,
    Question,
    Spelling,
    join,
    negate,
)

Claim = tuple[Question, bool]  # a bare atom, and whether it is true
Rule = tuple[Claim, Claim]  # if the first, then the second
Follows = dict[Claim, tuple[Claim, ...]]

_AN_OBJECT: Claim = (Is("", "idea_card"), False)
# Long "or" questions can make the search explode; past this it settles nothing.
_MOST_CASES = 40
_COMMON = 0.05  # of all things
# Spelling questions are linked when chance alone would have given this many exceptions.
_EXPECTED_EXCEPTIONS = 3


@lru_cache(maxsize=4096)
def bare(question: Question) -> Question:
    """The meaning without its id, with "not" only ever on an atom."""
    if isinstance(question, Derived):
        return bare(question.meaning)
    if isinstance(question, Not):
        return negate(bare(question.part))
    if isinstance(question, Joined):
        return join(question.word, [bare(part) for part in question.parts])
    return replace(question, term="") if isinstance(question, Atom) else question


class Deduction:
    def __init__(self, catalogue: Catalogue, answers: Iterable[tuple[Question, bool]]) -> None:
        self._catalogue = catalogue
        self._told = [bare(question if yes else negate(question)) for question, yes in answers]
        self._atoms = {atom for told in self._told for atom in told.atoms()}

    def settles(self, question: Question) -> bool:
        """Whether the answers leave only one answer to `question`."""
        asked = bare(question)
        if asked in self._told or negate(asked) in self._told:
            return True
        follows = _extended(self._follows, self._links(set(asked.atoms()) - self._atoms))
        can_be_yes, can_be_no = (
            _possible([*self._told, case], follows) for case in (asked, negate(asked))
        )
        # A person's answers may contradict each other, and then both are impossible.
        return can_be_yes != can_be_no

    @cached_property
    def _follows(self) -> Follows:
        # Atoms answered outright have nothing to learn from each other.
        joined = {atom for told in self._told if isinstance(told, Joined) for atom in told.atoms()}
        anchors = (_anchors(self._catalogue, atom) for atom in self._atoms - joined)
        return _extended(_fact_rules(self._catalogue), chain(*anchors, self._links(joined)))

    def _links(self, atoms: set[Question]) -> Iterator[Rule]:
        """Rules that the catalogue's facts do not state, between these atoms and those told."""
        for atom in atoms:
            yield from _anchors(self._catalogue, atom)
        for family in (Compare, Fits, IsA, Spelling):
            new = [atom for atom in atoms if isinstance(atom, family)]
            old = [atom for atom in self._atoms - atoms if isinstance(atom, family)] if new else []
            for one, other in chain(permutations(new, 2), product(new, old), product(old, new)):
                for truth in _if_so(self._catalogue, one, other):
                    yield (one, True), (other, truth)
                if _opposite_comparisons(one, other):
                    yield (one, False), (other, True)


def _possible(statements: list[Question], follows: Follows) -> bool:
    """Whether all the statements can be true together, trying each side of each "or"."""
    cases: list[tuple[list[Question], set[Claim]]] = [(statements, set())]
    for _ in range(_MOST_CASES):
        if not cases:
            return False
        pending, known = cases.pop()
        choices = _accept(pending, known, follows)
        if choices is None:
            continue
        if not choices:
            return True
        first, *rest = sorted(choices, key=len)
        later = [join("or", parts) for parts in rest]
        cases += [([part, *later], set(known)) for part in first]
    return True


def _accept(
    pending: list[Question], known: set[Claim], follows: Follows
) -> list[list[Question]] | None:
    """Adds what is certain to `known`. Gives each "or" still open, or None for a contradiction."""
    claims, choices = [], []
    while pending:
        statement = pending.pop()
        if not isinstance(statement, Joined):
            claims.append(_claim(statement))
        elif statement.word == "and":
            pending += statement.parts
        else:
            choices.append(statement.parts)
    while claims:
        atom, truth = claim = claims.pop()
        if (atom, not truth) in known:
            return None
        if claim not in known:
            known.add(claim)
            claims += follows.get(claim, ())
    still_open = [
        [part for part in parts if _claim(negate(part)) not in known]
        for parts in choices
        if not any(_claim(part) in known for part in parts)
    ]
    return still_open if all(still_open) else None


def _claim(statement: Question) -> Claim:
    return (statement.part, False) if isinstance(statement, Not) else (statement, True)


def _extended(follows: Follows, rules: Iterable[Rule]) -> Follows:
    """With each rule, and what it means when read backwards."""
    added = defaultdict(list)
    for (atom, truth), (other, other_truth) in rules:
        added[atom, truth].append((other, other_truth))
        added[other, not other_truth].append((atom, not truth))
    return follows | {claim: (*follows.get(claim, ()), *then) for claim, then in added.items()}


@lru_cache(maxsize=4)
def _fact_rules(catalogue: Catalogue) -> Follows:
    rules: list[Rule] = [
        ((Is("", fact.name), True), (Is("", other), truth))
        for fact in catalogue.facts
        for others, truth in ((fact.implies, True), (fact.excludes, False))
        for other in others
    ]
    return _extended({}, rules)


@lru_cache(maxsize=1024)
def _anchors(catalogue: Catalogue, atom: Question) -> tuple[Rule, ...]:
    """What ties an atom to the facts: the size of the box, and the kinds that a kind is of."""
    if isinstance(atom, Is | Compare | Fits) and atom != _AN_OBJECT[0]:
        return tuple((_AN_OBJECT, (atom, truth)) for truth in _of_any_object(catalogue, atom))
    if isinstance(atom, IsA):
        return tuple(
            ((atom, True), (Is("", kind.fact), True))
            for kind in catalogue.kinds
            if kind.fact
            and kind.name in _wider_kinds(catalogue, atom.kind)
            and _always_with(catalogue, atom, Is("", kind.fact))
        )
    return ()


def _of_any_object(catalogue: Catalogue, atom: Question) -> Iterator[bool]:
    """The answer for whatever fits in the box, if the box itself gives it."""
    values = atom.values(catalogue)
    objects = values[_AN_OBJECT[0].values(catalogue) == Value.NO]
    if not isinstance(atom, Is):
        yield from (
            plain == Value.YES for plain in (Value.NO, Value.YES) if (objects == plain).all()
        )
    # That no object has a common fact, such as being alive, is no accident of the catalogue.
    elif (values > Value.SOMETIMES).mean() >= _COMMON and (objects < Value.SOMETIMES).all():
        yield False


def _if_so(catalogue: Catalogue, one: Question, other: Question) -> Iterator[bool]:
    """The answer to `other`, if a Yes to `one` gives it."""
    if isinstance(one, Compare) and isinstance(other, Compare):
        if one.measure == other.measure and "about" not in (one.relation, other.relation):
            beyond = one.amount - other.amount
            if (beyond if one.relation == "more" else -beyond) >= 0:
                yield one.relation == other.relation
    elif isinstance(one, Fits) and isinstance(other, Fits):
        if all(side <= wider for side, wider in zip(one.room, other.room, strict=True)):
            yield True
    elif isinstance(one, IsA) and isinstance(other, IsA):
        if other.kind in _wider_kinds(catalogue, one.kind):
            yield True
    elif isinstance(one, Spelling):
        first, second = _names_spelt(catalogue, one), _names_spelt(catalogue, other)
        things = len(catalogue.things)
        both, count, other_count = (
            (first & second).bit_count(),
            *map(int.bit_count, (first, second)),
        )
        if both == count and count * (things - other_count) >= _EXPECTED_EXCEPTIONS * things:
            yield True
        elif both == 0 and count * other_count >= _EXPECTED_EXCEPTIONS * things:
            yield False


def _opposite_comparisons(one: Question, other: Question) -> bool:
    """Whether a No to `one` gives `other`: not bigger than a key, so smaller than a shoe."""
    if not (isinstance(one, Compare) and isinstance(other, Compare)):
        return False
    if one.measure != other.measure or {one.relation, other.relation} != {"more", "less"}:
        return False
    return one.amount <= other.amount if one.relation == "more" else one.amount >= other.amount


def _always_with(catalogue: Catalogue, one: Question, other: Question) -> bool:
    return bool((other.values(catalogue) >= Value.USUALLY)[one.values(catalogue) > 0].all())


@lru_cache(maxsize=1024)
def _wider_kinds(catalogue: Catalogue, kind: str) -> frozenset[str]:
    each = [thing.kinds for thing in catalogue.things if kind in thing.kinds]
    return frozenset.intersection(*each) if each else frozenset()


@lru_cache(maxsize=1024)
def _names_spelt(catalogue: Catalogue, spelling: Question) -> int:
    """A bit for each thing."""
    return int.from_bytes(np.packbits(spelling.values(catalogue) > 0).tobytes())

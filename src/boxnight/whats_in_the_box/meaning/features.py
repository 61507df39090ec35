"""Which things have each feature. A portrait's silence is No only where that has been checked."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from urllib.parse import quote_plus

import numpy as np
from numpy.typing import NDArray

from ..catalogue import Catalogue, Value
from ..catalogue.entries import split
from ..catalogue.model import Review
from .questions import Feature, Values

# Fewer things than this may all lack a feature by chance, so their kind rules nothing out.
_SMALLEST_KIND = 20


class Features:
    def __init__(self, catalogue: Catalogue, alike: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        same = {name: review.same_as for name, review in catalogue.reviews.items()}
        self._same = {**alike, **{name: other for name, other in same.items() if other}}
        self._wordings: dict[str, list[str]] = defaultdict(list)
        for name in self._same:
            self._wordings[self.meant(name)].append(name)
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, portrait in enumerate(catalogue.portraits):
            for name in portrait.features:
                self._places[name].append(place)
        self.names = self._places.keys() | catalogue.reviews.keys()
        self.question = lru_cache(maxsize=2048)(self._question)

    def meant(self, name: str) -> str:
        """The feature or the meaning's id that stands for all of its wordings."""
        while name in self._same:
            name = self._same[name]
        return name

    def of(self, place: int) -> list[str]:
        """The features in a thing's portrait that are no other meaning."""
        features = self._catalogue.portraits[place].features
        meant = (self.meant(name) for name in features if features[name] == Value.YES)
        return [name for name in dict.fromkeys(meant) if name in self.names]

    def mentions(self, name: str) -> int:
        """How many portraits have it, in any wording."""
        return sum(len(self._places.get(each, ())) for each in self._every_wording(name))

    def portrayed(self, name: str) -> frozenset[str]:
        """The things whose portraits plainly say so."""
        things, stated = self._catalogue.things, self._stated(name)
        return frozenset(things[at].name for at in stated if stated[at] == Value.YES)

    def _every_wording(self, name: str) -> tuple[str, ...]:
        return (name, *self._wordings.get(name, ()))

    def _stated(self, name: str) -> dict[int, Value]:
        values: dict[int, Value] = {}
        for each in self._every_wording(name):
            for place in self._places.get(each, ()):
                value = self._catalogue.portraits[place].features[each]
                # Only an exception to a group is ever less than Yes, so it comes first.
                values[place] = min(value, values.get(place, value))
        return values

    def _question(self, name: str) -> Feature:
        field, _, phrase = name.partition(":")
        packed = zlib.compress(self._values(name).tobytes())
        return Feature(f"feature:{field}:{quote_plus(phrase)}", name, packed)

    def _values(self, name: str) -> Values:
        """Each source overrules those before it: facts and groups, portraits, named things."""
        catalogue = self._catalogue
        reviews = [
            catalogue.reviews[n] for n in self._every_wording(name) if n in catalogue.reviews
        ]
        listed = list(_listed(reviews))
        values = np.zeros(len(catalogue.things), dtype=np.int8)
        known = np.zeros(len(values), dtype=bool)
        stated = self._stated(name)
        layers: list[tuple[int | list[int] | NDArray[np.intp], Value]] = [
            *((self._wider(item), value) for item, value in listed if ":" in item),
            *stated.items(),
            *((catalogue.thing_index.get(item, []), value) for item, value in listed),
        ]
        for places, value in layers:
            values[places], known[places] = value, True
        for place, other in self._likenesses.items():
            if place not in stated:
                values[place], known[place] = values[other], known[other] or bool(reviews)
        if reviews:
            known |= self._reviewed
        if not known.all():
            members, kinds = self._kinds
            possible = np.vecdot(members, values > Value.NO)
            values[~known & possible[kinds]] = Value.SOMETIMES
        return values

    def _wider(self, item: str) -> NDArray[np.intp]:
        source, _, name = item.partition(":")
        if source == "group":
            return self._groups.get(name, np.zeros(0, np.intp))
        column = self._catalogue.matrix[:, self._catalogue.fact_index[name]]
        return np.flatnonzero(column >= Value.USUALLY)

    @cached_property
    def _groups(self) -> dict[str, NDArray[np.intp]]:
        places = defaultdict(list)
        for place, portrait in enumerate(self._catalogue.portraits):
            for group in portrait.groups:
                places[group].append(place)
        return {group: np.array(each) for group, each in places.items()}

    @cached_property
    def _likenesses(self) -> dict[int, int]:
        index, portraits = self._catalogue.thing_index, self._catalogue.portraits
        return {at: index[each.like] for at, each in enumerate(portraits) if each.like in index}

    @cached_property
    def _reviewed(self) -> NDArray[np.bool_]:
        return np.array([portrait.reviewed for portrait in self._catalogue.portraits], dtype=bool)

    @cached_property
    def _kinds(self) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
        """A row of members for each large kind, and the row of each thing's narrowest one."""
        things = self._catalogue.things
        kinds = sorted({kind for thing in things for kind in thing.kinds})
        rows = [[kind in thing.kinds for thing in things] for kind in kinds]
        large = sorted((row for row in rows if sum(row) >= _SMALLEST_KIND), key=sum)
        members = np.array([*large, [True] * len(things)], dtype=bool)
        return members, members.argmax(axis=0)


def _listed(reviews: list[Review]) -> Iterator[tuple[str, Value]]:
    for value, columns in (
        (Value.SOMETIMES, [review.sometimes for review in reviews]),
        (Value.USUALLY, [review.yes for review in reviews]),
        (Value.NO, [review.no for review in reviews]),
    ):
        yield from ((item, value) for column in columns for item in split(column))

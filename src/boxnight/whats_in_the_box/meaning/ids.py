"""From an id to its meaning. Games store these ids, so a released one never changes.

alive   kind:livestock   !alive   alive & soft   alive | soft
more:size:thing:tennis+ball   less:weight:2:kg   about:height:yardstick:person
fits:room:wallet   through:room:doorway
legs:exactly:3   price:less:5:dollar   age:least:50   described:tail:a+long+tail
feature:has:a+buckle   feature:you:spread+it+on+bread
starts:b   ends:vowel   starts:a-m   contains:x   double_letter   letters:more:5
named:ladybird:ladybug   not_named:fork:fork   no_question:open
"""

import re
import tomllib
from collections.abc import Mapping
from fnmatch import filter as matching
from functools import cache, lru_cache
from math import inf
from pathlib import Path
from typing import Any, cast, get_args
from urllib.parse import unquote_plus

from ..catalogue import Catalogue, Thing, load
from ..catalogue.entries import split
from ..catalogue.model import VAGUE
from .features import Features
from .questions import (
    Among,
    Compare,
    Derived,
    Fits,
    Is,
    IsA,
    Measure,
    Question,
    Spelling,
    amount_of,
    bulk,
    join,
    negate,
)
from .readings import Named, NoQuestion, Reading, Why

MEASURES: tuple[Measure, ...] = get_args(Measure)
_LETTERS = {"vowel": "[aeiou]", "consonant": "[b-df-hj-np-tv-z]"}


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"data/{name}.toml").read_text("utf-8"))


class Meanings:
    """Every meaning that a catalogue can answer."""

    def __init__(self, catalogue: Catalogue, alike: Mapping[str, str] | None = None) -> None:
        """`alike` gives, for a feature, another that is only a different way to write it."""
        self.catalogue, self.features = catalogue, Features(catalogue, alike or {})
        self.find = lru_cache(maxsize=4096)(self._find)
        self._kinds = {k.name for k in catalogue.kinds}.union(*(t.kinds for t in catalogue.things))
        everything = frozenset(catalogue.thing_index)
        self.named: dict[str, Question] = {f.name: Is(f.name, f.name) for f in catalogue.facts}
        self.named["sometimes"] = Among("sometimes", frozenset(), everything)
        self.named["nothing"] = Among("nothing", frozenset())
        # Nobody thought of a family's own things when the lists were written.
        unconsidered = everything - load().thing_index.keys()
        for group in data("derived").values():
            for name, entry in group.items():
                self.named.setdefault(name, self._derived(name, entry, unconsidered))

    def __getitem__(self, formula: str) -> Question:
        """The question for an id, in which & binds tighter than |."""
        options = [[self._term(t.strip()) for t in each.split("&")] for each in formula.split("|")]
        return join("or", [join("and", terms) for terms in options])

    def of_feature(self, feature: str) -> Question | None:
        """None for one that is too vague to answer."""
        meant = self.features.meant(feature)
        if meant == VAGUE:
            return None
        return self.features.question(meant) if meant in self.features.names else self[meant]

    def amounts(self, source: str, name: str) -> Mapping[Measure, float]:
        """Of a thing or a yardstick, in centimetres and grams."""
        if source == "thing":
            return {measure: amount_of(self.thing(name), measure) for measure in MEASURES}
        entry = data("yardsticks")[source][name]
        thin, wide, long = sorted(entry["size"])
        amounts = (bulk((long, wide, thin)), long, wide, entry["size"][2], thin, entry["grams"])
        return dict(zip(MEASURES, amounts, strict=True))

    def thing(self, quoted: str) -> Thing:
        if thing := self.catalogue.find(unquote_plus(quoted)):
            return thing
        raise KeyError(quoted)

    def _find(self, stored: str) -> Reading | None:
        """None for an id that this release, or this catalogue, does not have."""
        head, *rest = stored.split(":")
        try:
            if head in ("named", "not_named"):
                things = frozenset(self.thing(name).name for name in rest[1:])
                return Named(unquote_plus(rest[0]), things, denied=head != "named")
            if head == "no_question" and rest[0] in get_args(Why):
                return NoQuestion(cast(Why, rest[0]))
            return self[stored]
        except (LookupError, ValueError):
            return None

    def _term(self, term: str) -> Question:
        if term.startswith("!"):
            return negate(self._term(term.lstrip("!")))
        match term.split(":"):
            case ["kind", kind] if kind in self._kinds:
                return IsA(term, kind)
            case ["more" | "less" | "about" as relation, measure, source, name] if (
                measure in MEASURES
            ):
                if source in ("thing", "yardstick"):
                    amount = self.amounts(source, name)[measure]
                else:
                    amount = _number(source) * data("units")[_dimension(measure)][name]
                return Compare(term, measure, relation, amount)
            case ["fits" | "through", source, name]:
                if source == "thing":
                    size = [0.9 * side for side in self.thing(name).size]
                else:
                    size = data("yardsticks")[source][name]["size"]
                long, wide, thin = sorted(size, reverse=True)
                return Fits(term, (long, wide, thin))
            case ["legs" | "wheels" as scale, side, count]:
                return self._within(term, scale, *_span(side, _number(count), 1))
            case ["price" as scale, side, amount, _] | ["age" as scale, side, amount]:
                return self._within(term, scale, *_span(side, _number(amount), 0))
            case ["feature", field, phrase]:
                feature = f"{field}:{unquote_plus(phrase)}"
                if feature in self.features.names and (found := self.of_feature(feature)):
                    return found
            case ["described", part, _]:
                return Derived(term, join("and", [self.named["sometimes"], self.named[part]]))
        return self.named.get(term) or _spelling(term)

    def _within(self, term: str, scale: str, least: float, most: float) -> Question:
        """Yes or No only where the whole of a thing's range agrees."""
        cases = []
        for things, (low, high) in data("scales")[scale].items():
            if least <= low and high <= most:
                cases.append(self[things])
            elif low <= most and least <= high:
                cases.append(join("and", [self.named["sometimes"], self[things]]))
        return Derived(term, join("or", cases or [self.named["nothing"]]))

    def _derived(
        self, name: str, entry: Mapping[str, str], unconsidered: frozenset[str]
    ) -> Question:
        yes, sometimes, no = (
            self._listed(entry.get(key, "")) for key in ("yes", "sometimes", "no")
        )
        # A portrait has the last word, unless the lists name the thing.
        listed = yes | sometimes | no
        yes |= self.features.portrayed(name) - listed
        if "means" not in entry:
            return Among(name, yes - no, sometimes | (unconsidered - yes) if yes else sometimes)
        meaning = self[entry["means"]]
        if sometimes or no:
            meaning = join("and", [meaning, negate(Among("", sometimes | no))])
        if yes or sometimes:
            meaning = join("or", [meaning, Among("", yes - no, sometimes)])
        return Derived(name, meaning)

    def _listed(self, written: str) -> frozenset[str]:
        names = self.catalogue.thing_index
        each = (matching(names, name) if "*" in name else [name] for name in split(written))
        return frozenset(name for some in each for name in some if name in names)


def _spelling(term: str) -> Spelling:
    match term.split(":"):
        case ["starts" | "ends" as end, letters]:
            if re.fullmatch("[a-z]-[a-z]", letters) and letters[0] <= letters[2]:
                pattern = f"[{letters}]"
            else:
                pattern = _LETTERS.get(letters, re.escape(letters))
            return Spelling(term, f"^{pattern}" if end == "starts" else f"{pattern}$")
        case ["contains", letter]:
            return Spelling(term, re.escape(letter))
        case ["double_letter"]:
            return Spelling(term, r"(.)\1")
        case ["letters" | "words" as unit, side, count]:
            least, most = _span(side, _number(count), 1)
            times = f"{{{int(least)},{'' if most == inf else int(most)}}}"
            if unit == "letters":
                return Spelling(term, f"^.{times}$")
            return Spelling(term, rf"^(?:\S+(?: |$)){times}$", spaces=True)
    raise KeyError(term)


def _span(side: str, amount: float, step: int) -> tuple[float, float]:
    """`step` is 1 for what is counted, and 0 for what is measured."""
    return {
        "more": (amount + step, inf),
        "less": (0, amount - step),
        "least": (amount, inf),
        "exactly": (amount, amount),
    }[side]


def _number(written: str) -> float:
    if not 0 < float(written) < 1e9:
        raise ValueError(written)
    return float(written)


def _dimension(measure: Measure) -> str:
    return "grams" if measure == "weight" else "centimetres"

"""The closed lists (facts, materials, colours), and how one fact bears on another."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from .entries import FactEntry, MaterialEntry, convert, require, split
from .keywords import respelt
from .model import Fact, Value
from .source import Source

Values = dict[str, Value]

_SOMETIMES = re.compile(r"^sometimes[ _-]+", re.IGNORECASE)


def _read_facts(path: Path) -> Iterator[Fact]:
    for table in Source(path).tables().values():
        for name, written in table.items():
            entry = FactEntry(written) if isinstance(written, str) else convert(written, FactEntry)
            yield Fact(name, entry.question, split(entry.implies), split(entry.excludes))


def _qualified(text: str, known: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Each name in a list such as "steel, sometimes wood", and whether it is the usual case."""
    for item in split(text):
        name = _SOMETIMES.sub("", item)
        yield respelt(name, known), name == item


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        lists = Source(folder / "materials.toml").tables()
        self.colours = split(lists["colours"])
        self.materials = {
            name: convert(table, MaterialEntry) for name, table in lists["materials"].items()
        }
        facts = [*_read_facts(folder / "facts.toml"), *self._listed_facts()]
        self.facts = {fact.name: fact for fact in facts}
        self._implied = {name: self._follow(name) for name in self.facts}
        self._excluded: dict[str, set[str]] = {name: set() for name in self.facts}
        for fact in facts:
            for other in fact.excludes:
                self._excluded[require("fact", other, self.facts)].add(fact.name)
                self._excluded[fact.name].add(other)
        self.material_facts = {name: self._passed_down(name) for name in self.materials}

    def _listed_facts(self) -> Iterator[Fact]:
        for name, entry in self.materials.items():
            wider = (f"made_of_{entry.kind_of}",) if entry.kind_of else ()
            yield Fact(f"made_of_{name}", f"Is it made of {name}?", wider)
        for name in self.colours:
            also_a_thing = name in ("orange", "silver", "gold", "clear")
            yield Fact(f"colour_{name}", f"Is it {name}{' in colour' * also_a_thing}?")

    def _follow(self, name: str) -> list[str]:
        reached = [name]
        for fact in reached:
            implies = self.facts[require("fact", fact, self.facts)].implies
            reached.extend(other for other in implies if other not in reached)
        return reached[1:]

    def _passed_down(self, material: str) -> Values:
        entry = self.materials[material]
        wider = self._passed_down(entry.kind_of) if entry.kind_of else {}
        return wider | dict(entry.stated(self.facts))

    def made_of(self, text: str) -> tuple[tuple[str, ...], Values]:
        """The usual materials, the main one first, and the facts that the list gives."""
        names: list[str] = []
        values: Values = {}
        for name, usual in _qualified(text, self.materials):
            require("material", name, self.materials, "materials")
            sure = Value.USUALLY if names else Value.YES
            values[f"made_of_{name}"] = sure if usual else Value.SOMETIMES
            if usual or not names:
                names.append(name)
        # A thing of "metal" may be of any metal, so none of them is a plain No.
        narrower = {
            f"made_of_{name}": Value.SOMETIMES
            for name, entry in self.materials.items()
            if entry.kind_of in names and name in ("steel", "aluminium", "cotton", "nylon")
        }
        return tuple(names), narrower | values

    def coloured(self, text: str) -> tuple[tuple[str, ...], Values]:
        """The usual colours, and the facts that the list gives."""
        listed = dict(_qualified(text, (*self.colours, "any")))
        varies = listed.pop("any", None) is not None
        usual = tuple(name for name in listed if listed[name])
        values: Values = {}
        if varies:
            # The one in the box is of its usual colour, where it has one.
            other = Value.RARELY if usual else Value.SOMETIMES
            values = {f"colour_{name}": other for name in self.colours if name != "clear"}
        if varies or len(listed) > len(usual):
            several = varies or len(listed) > 3
            values["many_colours"] = Value.USUALLY if several else Value.SOMETIMES
        for name in listed:
            require("colour", name, self.colours, "colours")
            values[f"colour_{name}"] = Value.USUALLY if name in usual else Value.SOMETIMES
        return usual, values

    def with_implied(self, values: Values) -> Values:
        raised = dict(values)
        for fact, value in values.items():
            for other in self._implied[fact]:
                if raised.get(other, 0) < value:
                    raised[other] = value
        return raised

    def raised(self, values: Values, portrayed: Values, own: Values) -> Values:
        """A portrait fills a gap in the facts, but never goes against what else is known."""
        for fact, value in portrayed.items():
            if values.get(fact, 0) >= (value := min(value, Value.USUALLY)):
                continue
            gains = self.with_implied({fact: value})
            gains = {each: gains[each] for each in gains if values.get(each, 0) < gains[each]}
            rivals = (values.get(other, 0) for each in gains for other in self._excluded[each])
            if own.keys().isdisjoint(gains) and max(rivals, default=0) < Value.USUALLY:
                values = values | gains
        return values

    def settle(self, inherited: Values, own: Values) -> Values:
        """Lay a thing's own values over what it inherits, and make the two agree."""
        values = dict(inherited)
        ceilings = dict(own)
        for fact, value in self.with_implied(own).items():
            if value >= Value.USUALLY:
                for other in self._excluded[fact] - own.keys():
                    ceilings[other] = Value.NO if value == Value.YES else Value.RARELY
        for fact, value in inherited.items():
            for other in (fact, *self._implied[fact]):
                if other in ceilings and ceilings[other] < value:
                    value = values[fact] = ceilings[other]
        return self.with_implied(values | own)

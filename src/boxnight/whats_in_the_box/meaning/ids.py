"""Every meaning that has a name: the catalogue's facts, and the questions in derived.toml."""

import re
from collections.abc import Mapping
from fnmatch import filter as matching

from boxnight.whats_in_the_box.catalogue import Catalogue, load
from boxnight.whats_in_the_box.language.en.lists import phrases, table

from .questions import Among, Derived, Is, IsA, Question, join, negate

_LISTS = ("yes", "sometimes", "no")


def meanings(catalogue: Catalogue) -> dict[str, Question]:
    named: dict[str, Question] = {f.name: Is(f.question, f.name) for f in catalogue.facts}
    everything = frozenset(catalogue.thing_index)
    named |= {"sometimes": Among("", frozenset(), everything), "nothing": Among("", frozenset())}
    # Nobody thought of a family's own things when the lists were written.
    unconsidered = everything - load().thing_index.keys()
    for group in table("derived").values():
        for name, entry in group.items():
            if name in named:
                continue  # the catalogue has gained the fact itself
            yes, sometimes, no = (_things(entry, key, catalogue) for key in _LISTS)
            if yes and "means" not in entry:
                sometimes |= unconsidered - yes
            listed = Among("", yes - no, sometimes)
            if "means" not in entry:
                named[name] = Among(entry["ask"], listed.things, sometimes)
                continue
            meaning = formula(entry["means"], named)
            if sometimes or no:
                meaning = join("and", [meaning, negate(Among("", sometimes | no))])
            if yes or sometimes:
                meaning = join("or", [meaning, listed])
            named[name] = Derived(entry["ask"], meaning)
    return named


def _things(entry: Mapping[str, str], key: str, catalogue: Catalogue) -> frozenset[str]:
    names = catalogue.thing_index
    return frozenset(
        name
        for pattern in phrases(entry.get(key, ""))
        for name in (matching(names, pattern) if "*" in pattern else [pattern])
        if name in names
    )


def formula(written: str, named: Mapping[str, Question]) -> Question:
    """The meaning of `a & !b | c`."""
    options = [re.findall(r"[!\w:]+", option) for option in written.split("|")]
    return join("or", [join("and", [term(each, named) for each in terms]) for terms in options])


def term(written: str, named: Mapping[str, Question]) -> Question:
    """A meaning by its name, as `name`, `!name` or `kind:name`."""
    if written.startswith("!"):
        return negate(term(written[1:], named))
    if written.startswith("kind:"):
        return IsA("", written.removeprefix("kind:"))
    return named[written]

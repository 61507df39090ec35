"""A true answer as a sentence, for a hint."""

import re

from boxnight.whats_in_the_box.catalogue import Thing
from .inflection import plurals, stem
from .normalise import plain_words, respelt

_QUESTION = re.compile(r"(Is|Does|Do|Can|Would|Did|Was) (it|you|people) (\S+)(.*)\?")
_SHORTEST_ROOT = 4  # letters: "tooth" gives away a toothbrush, but "ear" no bear


def statement(question: str) -> str | None:
    """What a Yes says. None for a question that has no one plain answer to give."""
    match = _QUESTION.fullmatch(question)
    if not match or " or " in question:
        return None
    verb, subject, first, rest = match.groups()
    if verb == "Does":
        said = "has" if first == "have" else _third_person(first)
    else:
        said = first if verb == "Do" else f"{verb.lower()} {first}"
    return f"{subject.capitalize()} {said}{rest}."


def _third_person(verb: str) -> str:
    if re.search("[^aeiou]y$|[^o]o$", verb):
        return plurals(verb)[-1]
    return plurals(verb)[0]


def gives_away(sentence: str, thing: Thing) -> bool:
    """Whether it holds a word of the thing's name, a part of one, or the whole of another name."""
    said, named = _stems(sentence), _stems(thing.name) - {"of", "and", "the", "in", "on"}
    inside = (
        min(len(word), len(name)) >= _SHORTEST_ROOT and (word in name or name in word)
        for word in said
        for name in named
    )
    others = (_stems(name) <= said for name in (*thing.aliases, *thing.plain_names))
    return bool(said & named) or any(inside) or any(others)


def _stems(text: str) -> set[str]:
    return set(map(stem, respelt(plain_words(text)).split())) - {","}

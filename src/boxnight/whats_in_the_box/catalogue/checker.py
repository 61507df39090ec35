"""Find contradictions, gaps, and things that no question tells apart."""

from collections import Counter
from collections.abc import Iterator
from math import prod

from .entries import split
from .model import Catalogue, Thing, Value, name_key
from .portraits import FIELDS

FEWEST_OWN_FACTS = 5
FEWEST_PHRASES = 30
# Grams to the cubic centimetre of the space around it: from a feather to more than gold.
LIGHTEST, DENSEST = 0.002, 20.0
ONE_MUST_HOLD = {
    "where it is found": ("indoors", "outdoors", "space", "in_water", "imaginary"),
    "where it comes from": ("natural", "man_made", "imaginary"),
    "its state": ("solid", "liquid", "gas", "weather", "place"),
}


def _contradictions(catalogue: Catalogue, thing: Thing) -> Iterator[str]:
    for name, count in Counter(fact for fact, _ in thing.stated).items():
        if count > 1:
            yield f"{name} is stated more than once"
    for name, stated in dict(thing.stated).items():
        if catalogue.value(thing, name) > stated:
            causes = ", ".join(
                fact.name
                for fact in catalogue.facts
                if name in fact.implies and catalogue.value(thing, fact) > stated
            )
            yield f"{name} is stated as {stated.word}, but follows from {causes}"
    for fact in catalogue.facts:
        for other in fact.excludes:
            if min(catalogue.value(thing, fact), catalogue.value(thing, other)) >= Value.USUALLY:
                yield f"{fact.name} and {other} cannot both be true"


def _impossibilities(catalogue: Catalogue, thing: Thing) -> Iterator[str]:
    density = thing.grams / prod(thing.size)
    if density > DENSEST or (density < LIGHTEST and not thing.idea_card):
        yield f"its size and grams give an impossible density of {density:.2g} g/cm³"
    for fact in ("fragile", "alive"):
        if not thing.idea_card and catalogue.value(thing, fact) >= Value.USUALLY:
            yield f"it is {fact}, so it must be an Idea Card"


def _gaps(catalogue: Catalogue, thing: Thing) -> Iterator[str]:
    if len(thing.stated) < FEWEST_OWN_FACTS:
        yield f"it states {len(thing.stated)} facts of its own, and needs {FEWEST_OWN_FACTS}"
    if all(catalogue.value(thing, f"colour_{name}") == Value.NO for name in catalogue.colours):
        yield "it has no colours"
    if thing.form in ("linked", "loose") and thing.pieces < 2:
        yield f"it is {thing.form}, so it needs a count of pieces"
    for what, facts in ONE_MUST_HOLD.items():
        if all(catalogue.value(thing, fact) < Value.SOMETIMES for fact in facts):
            yield f"nothing says {what}: one of {', '.join(facts)} must hold"


def _shared_names(catalogue: Catalogue) -> Iterator[str]:
    owners = {
        name_key(name): f"the kind {kind.name}"
        for kind in catalogue.kinds
        for name in kind.names
        # A plain boat may be a thing as well as a kind.
        if not ((plain := catalogue.find(name)) and kind.name in plain.kinds)
    }
    for thing in catalogue.things:
        for name in thing.names:
            owner = owners.setdefault(name_key(name), thing.name)
            if owner != thing.name:
                yield f"{thing.file}: {thing.name}: the name {name!r} also belongs to {owner}"


def _twins(catalogue: Catalogue) -> Iterator[str]:
    true = (catalogue.matrix >= Value.USUALLY).astype("float32")
    false = (catalogue.matrix <= Value.RARELY).astype("float32")
    apart = true @ false.T
    for a, b in zip(*(apart + apart.T == 0).nonzero(), strict=True):
        portrayed = catalogue.portraits[a].features != catalogue.portraits[b].features
        if a < b and not portrayed:
            first, second = catalogue.things[a], catalogue.things[b]
            yield f"{first.file}: {first.name}: no question tells it from {second.name}"


def unreviewed(catalogue: Catalogue) -> list[str]:
    """What the Keeper can say No to only where a kind rules it out."""
    portraits = catalogue.portraits
    features = {feature for portrait in portraits for feature in portrait.features}
    things = (
        thing
        for thing, portrait in zip(catalogue.things, portraits, strict=True)
        if not (portrait.reviewed or portrait.like)
    )
    return [
        *(f"{thing.file}: {thing.name}: no review has considered it" for thing in things),
        *(
            f"{feature}: it has no review"
            for feature in sorted(features - catalogue.reviews.keys())
        ),
    ]


def portrait_problems(catalogue: Catalogue) -> list[str]:
    """Of the built-in catalogue, whose portraits and reviews are loaded unchecked, for speed."""
    portraits, reviews = catalogue.portraits, catalogue.reviews
    known = {
        *catalogue.thing_index,
        *(f"fact:{fact.name}" for fact in catalogue.facts),
        *(f"group:{group}" for portrait in portraits for group in portrait.groups),
    }
    found = [
        f"{thing.file}: {thing.name}: its portrait has {len(portrait.features)} phrases, "
        f"and needs {FEWEST_PHRASES}"
        for thing, portrait in zip(catalogue.things, portraits, strict=True)
        if portrait.reviewed and len(portrait.features) < FEWEST_PHRASES
    ]
    for feature, review in reviews.items():
        listed = split(f"{review.yes},{review.sometimes},{review.no}")
        found += [f"{feature}: {item!r} is unknown" for item in listed if item not in known]
        if review.same_as.rpartition(":")[0] in FIELDS:
            other = reviews.get(review.same_as)
            if other is None or other.same_as:
                found.append(f"{feature}: {review.same_as!r} is no feature in its own right")
    return found


def unused_facts(catalogue: Catalogue) -> list[str]:
    highest = catalogue.matrix.max(axis=0, initial=Value.NO)
    return [
        f"{fact.name} is true of nothing"
        for fact, value in zip(catalogue.facts, highest, strict=True)
        if value < Value.USUALLY
    ]


def problems(catalogue: Catalogue) -> list[str]:
    """What is wrong with these things, be they the whole catalogue or a part of it."""
    found = [
        f"{thing.file}: {thing.name}: {problem}"
        for thing in catalogue.things
        for check in (_contradictions, _impossibilities, _gaps)
        for problem in check(catalogue, thing)
    ]
    return [*found, *_shared_names(catalogue), *_twins(catalogue)]

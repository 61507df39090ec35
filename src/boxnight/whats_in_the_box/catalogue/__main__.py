"""Check the catalogue, or look into it."""

import argparse
import sys
from collections.abc import Mapping, Sequence

from . import Catalogue, CatalogueError, Value, load, load_files
from .checker import portrait_problems, problems, unreviewed, unused_facts
from .entries import require, unknown


def _print_by_value(heading: str, values: Mapping[str, Value]) -> None:
    print(heading)
    for value in sorted(Value, reverse=True)[:-1]:
        print(f"  {value.word}: {', '.join(name for name in values if values[name] == value)}")
    print(f"  no: the other {list(values.values()).count(Value.NO)}")


def _show_thing(catalogue: Catalogue, name: str) -> None:
    thing = catalogue.find(name)
    if thing is None:
        raise CatalogueError(unknown("thing", name, catalogue.thing_index))
    size = " x ".join(f"{side:g}" for side in thing.size)
    _print_by_value(
        f"{thing.name}: {size} cm, {thing.grams:g} g, {thing.form}, {thing.shape}",
        {fact.name: catalogue.value(thing, fact) for fact in catalogue.facts},
    )
    features = catalogue.portraits[catalogue.thing_index[thing.name]].features
    for value, heading in ((Value.YES, "portrait"), (Value.SOMETIMES, "sometimes in its portrait")):
        print(f"  {heading}: {', '.join(name for name in features if features[name] == value)}")


def _show_fact(catalogue: Catalogue, name: str) -> None:
    fact = catalogue.fact(require("fact", name, catalogue.fact_index))
    _print_by_value(
        f"{fact.name}: {fact.question}",
        {thing.name: catalogue.value(thing, fact) for thing in catalogue.things},
    )


def _check(catalogue: Catalogue, *, whole: bool) -> int:
    found = problems(catalogue)
    if whole:
        found += unused_facts(catalogue) + portrait_problems(catalogue)
    waiting = unreviewed(catalogue)
    for line in (*found, *waiting):
        print(line)
    cards = sum(thing.idea_card for thing in catalogue.things)
    print(
        f"{len(catalogue.things) - cards} objects, {cards} Idea Cards, "
        f"{len(catalogue.facts)} facts, {len(waiting)} unreviewed, {len(found)} problems"
    )
    return 1 if found else 0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--only", nargs="+", metavar="FILE", help="these things and no others")
    files.add_argument("--add", nargs="+", default=[], metavar="FILE", help="your own things too")
    for flag, what, gives in (("--show", "THING", "its values"), ("--fact", "FACT", "its things")):
        parser.add_argument(
            flag, nargs="+", action="extend", default=[], metavar=what, help=f"print {gives}"
        )
    options = parser.parse_args(arguments)
    try:
        catalogue = load_files(options.only) if options.only else load(options.add)
        for name in options.show:
            _show_thing(catalogue, name)
        for name in options.fact:
            _show_fact(catalogue, name)
    except CatalogueError as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if options.show or options.fact else _check(catalogue, whole=not options.only)


if __name__ == "__main__":
    sys.exit(main())

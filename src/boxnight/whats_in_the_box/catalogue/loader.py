"""Turn files of kinds and things into a catalogue."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, structs, to_builtins

from .entries import FieldError, Heritable, KindEntry, ThingEntry, convert, require, split
from .keywords import plain
from .measures import measured, outlined, shape_of
from .model import BOX_CM, Catalogue, CatalogueError, Kind, Portrait, Thing, Value, name_key
from .portraits import Portraits
from .source import Source
from .vocabulary import Values, Vocabulary

DATA = Path(__file__).parent / "data"
HERITABLE = ("materials", "colours", "idea_card", "form", "shape", "pieces")
LONGEST_NAME = 40


class _Kind(Struct):
    entry: KindEntry
    values: Values
    ancestors: list[str]


class _Labelled(Struct):
    thing: Thing
    values: Values
    portrait: Portrait
    built_in: bool


def _lineage(written: str, kinds: dict[str, _Kind]) -> list[str]:
    """The kinds named and their ancestors: in the order written, each before its own ancestors."""
    named = [require("kind", name, kinds, "kinds") for name in split(written)]
    every = [kind for name in named for kind in (name, *kinds[name].ancestors)]
    return list(dict.fromkeys(reversed(every)))[::-1]


def _inherit(lineage: list[str], kinds: dict[str, _Kind]) -> Values:
    """A kind overrules its ancestors. Between unrelated kinds the truer value wins."""
    values: Values = {}
    no = Value.NO
    overruled: dict[str, set[str]] = {name: set() for name in lineage}
    for name in lineage:
        kind = kinds[name]
        for fact in kind.values.keys() - overruled[name]:
            values[fact] = max(kind.values[fact], values.get(fact, no))
        for ancestor in kind.ancestors:
            overruled[ancestor].update(kind.values)
    return values


def _filled(entry: ThingEntry, sources: list[Heritable]) -> ThingEntry:
    for source in sources:
        gaps = {key: getattr(source, key) for key in HERITABLE if getattr(entry, key) is None}
        entry = structs.replace(entry, **gaps)
    return entry


def _check_name(name: str) -> None:
    if not (name_key(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        raise CatalogueError(f"a name needs a letter and at most {LONGEST_NAME} plain characters")


def _holds_kinds(heading: str, table: object) -> bool:
    """Under ["Kinds"] there may be a thing of that name, but a thing has no tables in it."""
    nested = isinstance(table, dict) and any(isinstance(each, dict) for each in table.values())
    return heading == "kinds" or (nested and plain(heading) == "kinds")


class _Reader:
    """Reads on after a mistake, so that one run reports every entry that is wrong."""

    def __init__(self, folder: Path) -> None:
        self.words, self.portraits = Vocabulary(folder), Portraits(folder)
        self._built_in = {path.resolve() for path in folder.glob("things/*.toml")}
        self._as_facts = {
            feature: review.same_as
            for feature, review in self.portraits.reviews.items()
            if review.same_as in self.words.facts
        }
        self.errors: list[str] = []
        self.named_kinds: dict[str, Kind] = {}
        self.things: dict[str, _Labelled] = {}
        self.shared: dict[str, _Kind] = {}
        self.shared = self.read(folder / "kinds.toml")

    @contextmanager
    def _at(self, source: Source, *entry: str) -> Iterator[None]:
        try:
            yield
        except CatalogueError as error:
            line = source.line_of(entry, error.field if isinstance(error, FieldError) else "")
            self.errors.append(source.say(line, f"{'.'.join(entry)!r}: {error}"))

    def read(self, path: Path) -> dict[str, _Kind]:
        source = Source(path)
        tables = source.tables()
        kinds = dict(self.shared)
        self._from_kinds: dict[str, Values] = {}  # for this file alone, which has its own kinds
        for heading in [each for each in tables if _holds_kinds(each, tables[each])]:
            own_kinds = tables.pop(heading)
            if not isinstance(own_kinds, dict):
                why = 'start each thing with a heading such as ["toy car"]'
                raise CatalogueError(source.say(source.line_of((heading,)), why))
            for name, table in own_kinds.items():
                with self._at(source, heading, name):
                    kinds[name] = self._kind(name, table, kinds)
        built_in = path.resolve() in self._built_in
        for name, table in tables.items():
            with self._at(source, name):
                earlier = self.things.get(name_key(name))
                # A later release may bring a thing that a family has already, and theirs stands.
                if earlier and (built_in or not earlier.built_in):
                    raise CatalogueError(
                        f"there is already a thing of this name in {earlier.thing.file}"
                    )
                self.things[name_key(name)] = self._thing(name, table, kinds, path, built_in)
        return kinds

    def _kind(self, name: str, table: Any, kinds: dict[str, _Kind]) -> _Kind:
        if name in kinds:
            raise CatalogueError("there is already a shared kind of this name")
        entry = convert(table, KindEntry)
        values = dict(entry.stated(self.words.facts))
        fact = name if name in self.words.facts and entry.names else None
        if fact:
            values.setdefault(fact, Value.YES)
        if entry.names:
            known = self.named_kinds[name].names if name in self.named_kinds else ()
            names = tuple(dict.fromkeys(known + split(entry.names)))
            self.named_kinds[name] = Kind(name, names, fact)
        return _Kind(entry, values, _lineage(entry.kinds, kinds))

    def _thing(
        self, name: str, table: Any, kinds: dict[str, _Kind], path: Path, built_in: bool
    ) -> _Labelled:
        entry = convert(table, ThingEntry)
        for each in (name, *split(entry.aliases), *split(entry.plain_names)):
            _check_name(each)
        lineage = _lineage(entry.kinds, kinds)
        if entry.kinds not in self._from_kinds:
            self._from_kinds[entry.kinds] = _inherit(lineage, kinds)
        entry = _filled(entry, [kinds[kind].entry for kind in lineage])
        materials, made_of = self.words.made_of(entry.materials or "")
        colours, coloured = self.words.coloured(entry.colours or "")
        if not lineage:
            raise CatalogueError('it needs a kind; write kinds = "object" if no other suits')
        if not materials:
            raise CatalogueError('say what it is made of, such as materials = "wood, steel"')
        depth, width, length = sorted(entry.size)
        thing = Thing(
            name=name,
            aliases=split(entry.aliases),
            kinds=frozenset(lineage),
            size=(length, width, depth),
            height=entry.size[2],
            grams=entry.grams,
            materials=materials,
            colours=colours,
            icon=entry.icon,
            difficulty=entry.difficulty,
            idea_card=bool(entry.idea_card),
            form=entry.form or "piece",
            shape=entry.shape or shape_of((length, width, depth)),
            pieces=entry.pieces or 1,
            file=path.name,
            stated=tuple(entry.stated(self.words.facts)),
            plain_names=split(entry.plain_names),
        )
        if not (thing.idea_card or thing.fits_box):
            box = " x ".join(f"{side:g}" for side in BOX_CM)
            raise FieldError("size", f"it does not fit the box ({box} cm); write idea_card = true")
        portraits = self.portraits
        portrait = portraits.built_in(name) if built_in else portraits.own(name, to_builtins(entry))
        inherited = (
            self.words.material_facts[materials[0]]
            | outlined(thing)
            | self._from_kinds[entry.kinds]
            | measured(thing)
            | made_of
            | coloured
        )
        portrayed = {
            self._as_facts[feature]: portrait.features[feature]
            for feature in sorted(portrait.features.keys() & self._as_facts.keys())
        }
        values = self.words.settle(inherited, dict(thing.stated))
        values = self.words.raised(values, portrayed, dict(thing.stated))
        return _Labelled(thing, values, portrait, built_in)


def load_files(files: Iterable[Path | str], shared: Path = DATA) -> Catalogue:
    """The things in these files alone, with the facts, materials and kinds in `shared`."""
    reader = _Reader(shared)
    for file in files:
        reader.read(Path(file))
    if reader.errors:
        raise CatalogueError("\n".join(reader.errors))
    words = reader.words
    return Catalogue(
        words.facts.values(),
        reader.named_kinds.values(),
        {name: entry.kind_of for name, entry in words.materials.items()},
        words.colours,
        [(each.thing, each.values) for each in reader.things.values()],
        {each.thing.name: each.portrait for each in reader.things.values()},
        reader.portraits.reviews,
    )


def _built_in_files() -> list[Path]:
    return sorted((DATA / "things").glob("*.toml"))


@cache
def _built_in() -> Catalogue:
    return load_files(_built_in_files())


def load(extra_files: Iterable[Path | str] = ()) -> Catalogue:
    """The built-in catalogue, with a family's own things after it."""
    extra = list(extra_files)
    return load_files([*_built_in_files(), *extra]) if extra else _built_in()


def idea_cards(catalogue: Catalogue) -> dict[str, str]:
    """The deck that a Keeper is dealt from: each card's name, and its thing's icon."""
    names = split(Source(DATA / "idea_cards.toml").tables()["deck"])
    return {name: thing.icon for name in names if (thing := catalogue.find(name))}

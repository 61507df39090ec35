import tomllib

import pytest
from msgspec.structs import replace

from boxnight.core.errors import BoxnightError
from boxnight.whats_in_the_box.catalogue import CatalogueError, Value, idea_cards, load, load_files
from boxnight.whats_in_the_box.catalogue.__main__ import main
from boxnight.whats_in_the_box.catalogue.checker import (
    portrait_problems,
    problems,
    unreviewed,
    unused_facts,
)
from boxnight.whats_in_the_box.catalogue.entries import split
from boxnight.whats_in_the_box.catalogue.loader import DATA


def entry(name="gizmo", **changes):
    fields = {
        "kinds": '"toy"',
        "size": "[4, 3, 5]",
        "grams": "20",
        "yes": '"spins, twist, pointed, holes, striped"',
    } | changes
    lines = [f"{key} = {text}" for key, text in fields.items() if text is not None]
    return "\n".join([f'["{name}"]', *lines, ""])


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="ours.toml", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write_file


@pytest.fixture
def read(write):
    return lambda text: load_files([write(text)])


def test_the_built_in_catalogue_is_clean():
    checks = (problems, unused_facts, portrait_problems, unreviewed)
    assert [line for check in checks for line in check(load())] == []


def test_every_name_in_the_deck_is_an_idea_card_with_an_icon():
    names = split(tomllib.loads((DATA / "idea_cards.toml").read_text("utf-8"))["deck"])
    cards = {thing.name: thing.icon for thing in load().things if thing.idea_card and thing.icon}
    assert len(names) >= 72
    assert list(idea_cards(load()).items()) == [(name, cards[name.lower()]) for name in names]


def test_the_built_in_catalogue_is_big_enough():
    catalogue = load()
    objects = [thing for thing in catalogue.things if not thing.idea_card]
    assert len(catalogue.things) >= 2000
    assert len(objects) >= 600
    assert len(catalogue.things) - len(objects) >= 350
    assert len(catalogue.facts) >= 250
    for thing in objects:
        assert thing.fits_box
        assert catalogue.value(thing, "fragile") < Value.USUALLY
    for name in ("corkscrew", "notepad", "shoelaces", "socks"):
        assert (catalogue.find(name) or catalogue.find(name.removesuffix("s"))) in objects


def test_a_kind_can_give_a_form_and_its_pieces(read):
    kind = '[kinds.heap]\nkinds = "toy"\nform = "loose"\npieces = 9\n'
    things = read(kind + entry(kinds='"heap"') + entry("few", kinds='"heap"', pieces="3")).things
    assert [(thing.form, thing.pieces) for thing in things] == [("loose", 9), ("loose", 3)]


def test_a_long_floppy_thing_is_as_big_as_its_bundle(read):
    catalogue = read(entry(size="[900, 0.2, 0.2]", form='"floppy"'))
    for fact in ("long", "thin", "small", "fits_pocket"):
        assert catalogue.value("gizmo", fact) >= Value.USUALLY
    for fact in ("big", "huge", "tiny"):
        assert catalogue.value("gizmo", fact) == Value.NO


def test_a_wide_place_is_not_thin_flat_or_tall(read):
    catalogue = read(entry(size="[3e5, 2e5, 2000]", grams="1e12", idea_card="true"))
    for fact in ("thin", "flat", "tall"):
        assert catalogue.value("gizmo", fact) == Value.NO


def test_a_usual_colour_rules_out_the_rest(read):
    catalogue = read(entry(colours='"red, any"') + entry("other", colours='"any"'))
    assert catalogue.value("gizmo", "colour_red") == Value.USUALLY
    assert catalogue.value("gizmo", "colour_blue") == Value.RARELY
    assert catalogue.value("gizmo", "many_colours") == Value.USUALLY
    assert catalogue.value("other", "colour_blue") == Value.SOMETIMES


def test_a_kind_beats_its_ancestors_and_a_thing_beats_its_kinds(read):
    kinds = '[kinds.a]\nyes = "sticky, wet, hot"\n[kinds.b]\nkinds = "a"\nrarely = "sticky, wet"\n'
    catalogue = read(kinds + entry(kinds='"a, b, toy"', usually='"wet"'))
    found = [catalogue.value("gizmo", fact) for fact in ("hot", "sticky", "wet", "slimy")]
    assert found == [Value.YES, Value.RARELY, Value.USUALLY, Value.NO]


@pytest.mark.parametrize("order", ['"a, b, toy"', '"b, a, toy"'])
def test_the_truer_value_wins_between_unrelated_kinds(read, order):
    kinds = '[kinds.a]\nrarely = "wet"\n[kinds.b]\nusually = "wet"\n'
    assert read(kinds + entry(kinds=order)).value("gizmo", "wet") == Value.USUALLY


def test_case_spaces_and_american_spelling_make_no_difference(read):
    clean = read(
        '[kinds.shiny_toy]\nkinds = "toy"\nform = "loose"\n'
        + entry(
            kinds='"shiny_toy, jewellery, sports_gear"',
            yes='"colourful, maths, see_through, made_of_aluminium"',
            materials='"wood, sometimes aluminium"',
            colours='"grey, sometimes red, any"',
            idea_card="true",
            shape='"ball"',
        )
    )
    untidy = read(
        '[Kinds."Shiny Toy"]\nKINDS = "TOY"\nForm = " Loose "\n'
        + entry(
            kinds='"shiny-toy, Jewelry, sports  gear"',
            yes='"Colorful, math, see-through, made of aluminum"',
            grams=None,
            Grammes="20",
            Materials='" Wood,Sometimes Aluminum"',
            colors='"Gray, sometimes-RED, Any"',
            **{"idea-card": "true", '" Shape "': '"BALL"'},
        )
    )
    assert untidy.matrix.tolist() == clean.matrix.tolist()
    (thing,), (same,) = untidy.things, clean.things
    assert thing.kinds - same.kinds == {"Shiny Toy"}
    assert replace(thing, kinds=same.kinds) == same


def test_a_name_that_is_written_exactly_keeps_its_own_meaning(read):
    own = '[kinds.Toy]\nkinds = "tool"\nmaterials = "wood"\n'
    first, second = read(own + entry("Kinds", kinds='"Toy"') + entry()).things
    assert (first.name, "tool" in first.kinds, "tool" in second.kinds) == ("Kinds", True, False)
    with pytest.raises(CatalogueError, match="unknown kind 'TOY'"):
        read(own + entry(kinds='"TOY"'))


def test_a_files_kinds_are_its_own(write):
    first = write('[kinds.ours]\nkinds = "toy"\n', "first.toml")
    with pytest.raises(CatalogueError, match="unknown kind 'ours'"):
        load_files([first, write(entry(kinds='"ours"'))])


def test_implied_facts_follow_through_a_chain(read):
    catalogue = read(entry(usually='"wear_face"'))
    assert catalogue.value("gizmo", "wear") == Value.USUALLY


def test_a_things_own_word_lowers_what_it_inherits(read):
    catalogue = read(entry(usually='"soft"', no='"play_with"'))
    assert catalogue.value("gizmo", "hard") == Value.RARELY
    assert catalogue.value("gizmo", "toy") == Value.NO


def test_numbers_and_lists_become_facts(read):
    catalogue = read(
        entry(materials='"steel, sometimes wood"', colours='"red, sometimes blue"')
        + entry("tower", size="[90, 90, 400]", grams="9e4", idea_card="true")
    )
    expected = {
        "made_of_metal": Value.YES,
        "made_of_wood": Value.SOMETIMES,
        "made_of_plastic": Value.NO,
        "colour_red": Value.USUALLY,
        "colour_blue": Value.SOMETIMES,
        "fits_pocket": Value.YES,
        "heavy": Value.NO,
    }
    assert {fact: catalogue.value("gizmo", fact) for fact in expected} == expected
    for fact in ("tall", "heavy", "big", "idea_card"):
        assert catalogue.value("tower", fact) == Value.YES


def test_things_are_found_by_any_name(read):
    catalogue = read(entry(aliases='"whirly gig"'))
    thing = catalogue.find("Whirly-Gig")
    assert thing.name == "gizmo"
    assert catalogue.find("whirly") is None


def test_the_matrix_holds_the_same_values(read):
    catalogue = read(entry() + entry("other", yes='"wet"'))
    assert catalogue.matrix.tolist() == [
        [catalogue.value(thing, fact) for fact in catalogue.facts] for thing in catalogue.things
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_familys_file_reads_the_same_however_it_was_saved(write, read, encoding):
    text = entry("Zoë's gizmo", icon='"🎁"')
    plain = read(text).things[0]
    catalogue = load([write(text.replace("\n", "\r\n \r\n"), encoding=encoding)])
    assert catalogue.things == (*load().things, plain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (entry(yes='"shiney"'), "'gizmo': unknown fact 'shiney' (did you mean 'shiny'"),
        (entry(kinds='"toys"'), "did you mean 'toy'"),
        (entry(materials='"steal"'), "did you mean 'steel'"),
        (entry(colours='"grei"'), "did you mean 'grey'"),
        (entry(colour='"red"'), "did you mean 'colours'"),
        (entry(colours='"red"', Colors='"red"'), "line 7: 'gizmo': 'colours' and 'Colors' are"),
        (entry(**{"idea card": "true"}), "write _ in place of the space"),
        (entry(grams=None), "write grams = 50"),
        (entry(grams="nan"), "write grams = 50"),
        (entry(size="[1, 2]"), "length, width and height"),
        (entry(size="[50, 40, 30]"), "does not fit the box"),
        (entry(kinds='"object"'), "what it is made of"),
        (entry(kinds="toy"), "line 2"),
        (entry("\\u001b[2Jx"), "plain characters"),
        (entry() + entry("Gizmo"), "already a thing of this name"),
        ("[kinds.toy]", "already a shared kind"),
        ('kinds = "toy"', "heading"),
        ("grams = 5", "heading"),
    ],
)
def test_errors_name_the_file_and_the_cause(read, text, cause):
    with pytest.raises(CatalogueError, match=r"ours\.toml") as error:
        read(text)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (entry(yes='"shiney"'), 5, "unknown fact"),
        (entry(kinds='"toys"'), 2, "unknown kind"),
        (entry(materials='"steal"'), 6, "unknown material"),
        (entry(Colors='"grei"'), 6, "unknown colour"),
        (entry(colour='"red"'), 6, "unknown field"),
        (entry(grams=None), 1, "write grams = 50"),
        (entry(size="[1, 2, 0]"), 3, "write size ="),
        (entry(size="[50, 40, 30]"), 3, "does not fit"),
        (entry(yes='["wet"]'), 5, "words in quotes"),
        (entry(kinds='\u00a0"toy"'), 2, "retype the spaces"),
        (entry() + "```", 6, "backticks"),
        (entry(kinds="\u201ctoy\u201d"), 2, "plain quotes"),
        (entry(kinds="toy"), 2, "quotes around words"),
        (entry(grams="20g"), 4, "without units"),
        (entry(idea_card="True"), 6, "small letters"),
        (entry() + 'yes = "wet"', 6, "field is given twice"),
        (entry() + entry(), 6, "heading is given twice"),
        ("[toy car]", 1, "quotes around the name"),
        ("[kinds.ours]\nyes = 'shiney'", 2, "'kinds.ours'"),
    ],
)
def test_errors_give_the_line(read, text, line, cause):
    before = entry("first") + "\n# A remark\n"
    with pytest.raises(BoxnightError, match=f"line {line + 7}: ") as error:
        read((before + text).replace("\n", "\r\n"))
    assert cause in str(error.value)


def test_a_file_that_is_not_unicode_gives_the_line(write):
    with pytest.raises(CatalogueError, match=r"line 6: .*UTF-8"):
        load_files([write(entry() + entry("café"), encoding="cp1252")])


def test_a_missing_file_is_a_clear_error(tmp_path):
    with pytest.raises(CatalogueError, match=r"gone\.toml: cannot be read"):
        load_files([tmp_path / "gone.toml"])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (entry(usually='"hard, soft"'), "hard and soft cannot both be true"),
        (entry(usually='"loud"', no='"makes_sound"'), "follows from loud"),
        (entry(no='"spins"'), "spins is stated more than once"),
        (entry(materials='"glass"'), "it is fragile"),
        (entry(grams="9000"), "impossible density"),
        (entry(yes='"spins"'), "facts of its own"),
        (entry(form='"loose"'), "count of pieces"),
        (entry(no='"indoors, outdoors"'), "where it is found"),
        (entry(aliases='"cutlery"'), "also belongs to the kind cutlery"),
        (entry() + entry("other", aliases='"gizmo"', usually='"wet"'), "also belongs to gizmo"),
        (entry() + entry("other", sometimes='"wet"'), "no question tells it from other"),
    ],
)
def test_the_checker_finds(read, text, problem):
    (found,) = problems(read(text))
    assert problem in found


def test_facts_true_of_nothing_are_gaps(read):
    unused = unused_facts(read(entry()))
    assert "wet is true of nothing" in unused
    assert "spins is true of nothing" not in unused


def test_the_command_checks_and_shows(write, capsys):
    path = str(write(entry() + entry("other", usually='"wet"')))
    assert main(["--only", path]) == 0
    assert "2 objects, 0 Idea Cards" in capsys.readouterr().out
    assert main(["--only", path, "--fact", "wet"]) == 0
    assert "usually: other" in capsys.readouterr().out
    assert main(["--only", path, "--show", "gismo"]) == 2
    assert "did you mean 'gizmo'" in capsys.readouterr().err
    assert main(["--only", str(write(entry(grams="9000")))]) == 1

"""Portraits in a family's things file, and what the Keeper makes of their silence."""

import shutil

import pytest

from boxnight.whats_in_the_box.catalogue import CatalogueError, Value, load, load_files
from boxnight.whats_in_the_box.catalogue.__main__ import main
from boxnight.whats_in_the_box.catalogue.checker import portrait_problems, unreviewed
from boxnight.whats_in_the_box.catalogue.loader import DATA
from boxnight.whats_in_the_box.meaning.features import Features
from boxnight.whats_in_the_box.resources import Resources
from tests.whats_in_the_box.questions import rows

PET = 'kinds = "mammal"\nsize = [40, 15, 25]\ngrams = 4000\nidea_card = true\n'
OURS = f"""
["Biscuit the dog"]
{PET}Like = "beagle"
has = "a tartan collar, wings"
does = "sometimes steal socks, not bark loudly"
"Made with" = "love"

["mystery pet"]
{PET}
["Ferret"]
{PET}aliases = "Noodle"
"""


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    path = tmp_path_factory.mktemp("things") / "things.toml"
    path.write_text(OURS, "utf-8")
    return path


@pytest.fixture(scope="module")
def keeper(ours):
    return Resources(load([ours]))


@pytest.mark.parametrize(
    ("thing", "text", "reply"),
    rows("""
    Biscuit the dog | has it got a tartan collar | yes
    Biscuit the dog | does it have wings | yes
    Biscuit the dog | does it steal socks | sometimes
    Biscuit the dog | does it bark loudly | no
    Biscuit the dog | does it have floppy ears | yes
    Biscuit the dog | does it have a pouch | no
    belt | has it got a tartan collar | no
    mystery pet | does it have floppy ears | sometimes
    mystery pet | does it have a nozzle | no
    Noodle | does it have a long body | yes
    """),
)
def test_silence_is_no_only_after_a_review_or_where_a_kind_rules_it_out(keeper, thing, text, reply):
    said = keeper.reply_to(thing, text)
    assert (said.why or said.reply) == reply


def test_a_familys_thing_stands_in_place_of_a_built_in_one_of_its_name(keeper):
    assert keeper.catalogue.find("ferret").file == "things.toml"
    assert len(keeper.catalogue.things) == len(load().things) + 2


def test_the_checker_says_what_is_unreviewed(ours, capsys):
    main(["--add", str(ours)])
    said = capsys.readouterr().out
    assert "mystery pet: no review has considered it" in said
    assert "has:a tartan collar: it has no review" in said
    assert "Biscuit the dog: no review" not in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('like = "beegle"', "did you mean .*'beagle'"),
        ('like = "beagle, poodle"', "only one thing"),
        (f'has = "{"long " * 20}"', "at most 60 plain characters"),
        ('has = "\\u001b[2J"', "plain characters"),
        (f'is = "{",".join(f"a{n}" for n in range(201))}"', "at most 200 phrases"),
        ('for = ["walks"]', 'write for = "words in quotes'),
    ],
)
def test_a_fault_in_a_portrait_is_named_with_its_line(tmp_path, line, cause):
    path = tmp_path / "things.toml"
    path.write_text(f"[rex]\n{PET}{line}\n", "utf-8")
    with pytest.raises(CatalogueError, match=f"line 6: .*{cause}"):
        load_files([path])


@pytest.fixture
def small(tmp_path):
    """Three things in a catalogue of their own, one of them added after the review."""
    for name in ("facts", "materials", "kinds"):
        shutil.copy(DATA / f"{name}.toml", tmp_path)
    files = {
        "things/pets.toml": "".join(f"[{name}]\n{PET}" for name in ("ash", "bo", "cy")),
        "portraits/pets.toml": """
            [groups.pets]
            has = "a collar"
            [ash]
            like = "pets"
            does = "howl"
            [bo]
            like = "pets"
            has = "not a collar"
            [cy]
            unreviewed = true
            is = "new"
        """,
        "features/has.tsv": "heading\na collar\t\tfact:mammal\na lead\t\tgroup:pets\t\tash, zed\n",
        "features/does.tsv": "heading\nhowl\nyowl\tdoes:howl\nsing\tdoes:yowl\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return load_files([tmp_path / "things/pets.toml"], tmp_path)


@pytest.mark.parametrize(
    ("feature", "values"),
    rows("""
    has:a collar | yes no usually
    has:a lead | no usually sometimes
    does:howl | yes no sometimes
    is:new | sometimes sometimes yes
    """),
)
def test_each_source_overrules_the_wider_ones(small, feature, values):
    each = Features(small, {}).question(feature).values(small)
    assert [Value(value).word for value in each] == values.split()


def test_the_checker_finds_faults_in_a_review(small):
    found = "\n".join(portrait_problems(small) + unreviewed(small))
    for fault in ("ash: its portrait has 2", "'zed' is unknown", "'does:yowl' is no", "is:new: it"):
        assert fault in found

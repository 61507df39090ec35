"""A meaning is apart from its words, and a table is handed its things."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import boxnight
from boxnight.core.chance import Chance
from boxnight.core.playthrough import Playthrough
from boxnight.core.table import Tables
from boxnight.games import WHATS_IN_THE_BOX
from boxnight.server.settings import Settings
from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.catalogue import load
from boxnight.whats_in_the_box.resources import Resources
from boxnight.whats_in_the_box.table import WhatsInTheBoxTable
from tests.rooms.playing import WHATS, play
from tests.support.client import Client
from tests.support.command import boxnight as run
from tests.support.server import Server
from tests.whats_in_the_box.computer_table import computer
from tests.whats_in_the_box.questions import CASES, rows

FORMATS = Path(__file__).parents[1] / "formats"


def table_with(thing, players=("Keeper", "Bo"), **rules):
    play = Playthrough.start(WHATS_IN_THE_BOX, players, rules, Chance.seeded(1))
    return play.granted(0, {"do": "hide", "thing": thing})


def put(play, text, do="ask"):
    return play.granted(1, {"do": do, "text": text}).played_by(computer("normal"), 0)


@pytest.mark.parametrize(
    ("text", "meaning"),
    rows("""
    is it metalic | made_of_metal
    is it not alive | !alive
    is it domesticated | domesticated
    is it small and red | small & colour_red
    bigger than a tennis ball? | more:size:thing:tennis+ball
    does it weigh under 2lbs | less:weight:2:pound
    is it taller than me | more:height:yardstick:person
    would it fit in a purse | fits:room:handbag
    does it have fewer than five legs | legs:less:5
    is it worth less than $5 | price:less:5:dollar
    does it start with a vowel | starts:vowel
    is it not a fork | not_named:fork:fork
    what colour is it | no_question:open
    zorp | no_question:unknown
    """),
)
def test_a_table_stores_these_ids_for_good(text, meaning):
    line = put(table_with("spoon"), text).record().splitlines()[2]
    assert json.loads(line) == {"seat": 1, "do": "ask", "text": text, "meaning": meaning}


def test_every_id_that_was_ever_listed_still_has_a_meaning():
    meanings = family.resources().reader.meanings
    listed = (FORMATS / "meanings.txt").read_text().split()
    assert set(meanings.named) <= set(listed), "Add the new meanings to meanings.txt."
    assert [each for each in listed if not meanings.find(each)] == []


def played_out(seed):
    play = table_with("corkscrew", ("Keeper", "Bo", "Cy"), free_shake=True)
    play, bot = replace(play, chance=Chance.seeded(seed)), computer("easy")
    while not play.state.round_over:
        yield play.state.view(seat := play.state.waiting_for()[0])
        play = play.played_by(bot, seat)


def reworded(view, **changes):
    """Every question and caption with these changes, where it has the field."""
    exchanges = (
        replace(said, **{k: v for k, v in changes.items() if getattr(said, k)})
        for said in view.exchanges
    )
    return replace(view, exchanges=tuple(exchanges))


def decision(view):
    move = computer("expert").choose(view, Random(0))
    return move | {"understood_as": None} if move.get("why") == "unsure" else move


@pytest.mark.parametrize("seed", range(3))
def test_the_computer_plays_alike_from_the_ids_alone_and_from_the_words_alone(seed):
    views = [*played_out(seed)]
    assert {said.kind for said in views[-1].exchanges} == {"ask", "guess", "shake"}
    for view in views:
        foreign = reworded(view, text="¿Qué?", understood_as="¿Qué?", caption="¡Clin!")
        assert decision(foreign) == decision(view) == decision(reworded(view, meaning=None))


@pytest.mark.parametrize(
    "meaning",
    [
        *("", "!", "&", "of_a_later_release", "named", "named:x:no+such+thing", "no_question"),
        *("more:size:thing:zoetrope", "more:size:0:cm", "more:size:nan:cm", "more:weight:1:cm"),
        *(
            "kind:of_a_later_release",
            "letters:more:1e99",
            "legs:about:2",
            "starts",
            "described:zorp:x",
            "no_question:why",
        ),
    ],
)
def test_an_id_that_is_not_known_gives_way_to_the_words(meaning):
    game = boxnight.WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon")
    game = game.apply("ask", text="metal?", meaning=meaning).play(computer("normal"))
    assert game.view().exchanges[-1].understood_as == "Is it made of metal?"


@pytest.mark.parametrize("meaning", ["letters:exactly:2.7", "nothing", "starts:(", "ends:z-a"])
def test_an_id_that_no_table_would_store_still_gets_a_reply(meaning):
    game = boxnight.WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon")
    game = game.apply("ask", text="Is it?", meaning=meaning).play(computer("normal"))
    assert game.view().exchanges[-1].reply == "no"


def test_a_question_makes_the_same_game_whether_or_not_its_meaning_was_worked_out():
    game = boxnight.WhatsInTheBox(["Ann", "Bo"], seed=1).apply("hide", thing="spoon")
    played = game.play(computer("expert"))
    applied = game.apply("ask", text=played.view().exchanges[-1].text)
    assert played.record() != applied.record() and len({played, applied}) == 1


def test_a_game_of_format_1_plays_on_and_its_old_answers_count():
    old = (FORMATS / "schema-1-record-1/game-2.jsonl").read_text("utf-8").splitlines()[:1]
    old += ['{"seat": 0, "do": "hide", "thing": "spoon", "known_as": "spoon"}']
    old += [
        '{"seat": 1, "do": "ask", "text": "metal?"}',
        '{"seat": 0, "do": "answer", "yes": true}',
    ]
    play = Playthrough.read(
        "\n".join(old).encode(), Tables({WHATS: WHATS_IN_THE_BOX}), Chance.seeded(1)
    )
    assert play.record().startswith('{"format": 1,')
    play = put(play, "Is it made of metal?")
    assert play.state.view(1).exchanges[-1].why == "repeat"
    assert play.record().startswith('{"format": 2,')


def test_a_struck_line_loses_its_meaning_with_its_words():
    play = put(table_with("spoon"), "a rudeness", "guess")
    assert "rude" in play.state.view(None).exchanges[0].meaning
    play = play.after(WHATS_IN_THE_BOX.game.read_action({"do": "strike", "number": 1}))
    assert "rude" not in str(play.state.view(None))


def test_the_table_the_command_and_the_api_give_one_verdict():
    asked = run("ask --json", "".join(json.dumps(case) + "\n" for case in CASES)).out.splitlines()
    for case, line in zip(CASES, map(json.loads, asked), strict=True):
        guess = case.get("guess", False)
        reply = boxnight.ask_keeper(case["thing"], case["text"], guess=guess)
        assert reply == boxnight.KeeperReply(**line)
        if reply.reply != "unknown_thing":
            table = table_with(case["thing"], spelling="all")
            said = put(table, case["text"], "guess" if guess else "ask").state.view(1).exchanges[-1]
            at_a_table = {"too_broad": "not_yes_no"}.get(said.why, said.why) or said.reply
            judged = guess and reply.reply == "guess"
            assert at_a_table == (("yes" if reply.correct else "no") if judged else reply.reply)


async def test_a_server_plays_with_the_things_that_it_is_handed(client, tmp_path):
    own = tmp_path / "ours.toml"
    own.write_text('[zoetrope]\nkinds = "toy"\nsize = [20, 18, 9]\ngrams = 400\n')
    tables = Tables({WHATS: WhatsInTheBoxTable(cache(lambda: Resources(load([own]))))})

    async def known_as(client):
        _, (ann, _) = await client.table(WHATS, ["Ann", "Bo"])
        await ann.do("hide", thing="Zoetropes")
        return play(ann)["secret"]["known_as"]

    with Server(tmp_path / "own.db", settings=Settings(tables=tables)) as server:
        async with Client(server.url) as at_home:
            assert (await known_as(at_home), await known_as(client)) == ("zoetrope", None)

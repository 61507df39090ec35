import pytest

from tests.rooms.playing import (
    SHUT,
    WHATS,
    actions,
    hidden_table,
    me,
    play,
    play_out,
    put,
    shut_table,
)
from tests.support.records import replay


def shut_the_box(seen):
    if seen["can"] == "flip":
        return {"do": "flip", "tiles": seen["flips"][0]}
    return seen["can"] and {"do": seen["can"]}


def always_wrong(seen):
    """The bots hide nothing twice, and with a marble of 2 the cards cannot run out."""
    moves = {
        "next_round": {},
        "hide": {"thing": "corkscrew"},
        "answer": {"yes": False},
        "guess": {"text": "corkscrew"},
    }
    return next(({"do": do, **moves[do]} for do in moves if do in seen["can"]), None)


async def beside_bots(client, game, levels, **rules):
    code, (ann,) = await client.table(game, ["Ann"], start=False, **rules)
    for level in levels:
        await ann.do("add_bot", level=level)
    await ann.do("start")
    return code, ann


@pytest.mark.parametrize("pace", ["race", "together", "turns"])
async def test_bots_play_a_whole_game_of_shut_the_box(client, pace):
    rules = {"pace": pace, "tiles": 6, "rounds": 1, "tumble_ms": 0, "one_die": "may_after_7"}
    code, ann = await beside_bots(client, SHUT, ["easy", "normal", "expert"], **rules)
    await play_out(ann, shut_the_box)
    played = await actions(client, code)
    assert all("seat" in line for line in played), "a bot failed, and was skipped"
    assert replay((await client.record(code)).encode()).winner == ann.summary["winner"]
    assert pace == "race" or {line["seat"] for line in played} == {0, 1, 2, 3}


async def test_bots_keep_the_box_and_guess_through_a_whole_game(client):
    rules = {"marble": 2, "things_to_win": 2, "keeper": "rotate"}
    code, ann = await beside_bots(client, WHATS, ["expert", "easy"], **rules)
    await play_out(ann, always_wrong)
    played = await actions(client, code)
    assert all("seat" in line for line in played), "a bot failed, and was skipped"
    assert max(ann.summary["things"]) == 2
    by_bots = [line["thing"] for line in played if line["do"] == "hide" and line["seat"]]
    assert by_bots and len({"corkscrew", *by_bots}) == len(by_bots) + 1


@pytest.mark.parametrize(("thing", "things"), [("zzyzx", [0, 0]), ("corkscrew", [1, 0])])
async def test_a_thing_that_the_bots_cannot_know_wins_nothing(client, thing, things):
    _, ann = await beside_bots(client, WHATS, ["normal"], marble=2)
    await ann.do("hide", thing=thing)
    while not ann.summary["round_over"]:
        await ann.until(lambda: "answer" in play(ann)["can"])
        await ann.do("answer", yes=False)
    assert (ann.summary["things"], play(ann)["annulled"]) == (things, not any(things))


async def test_a_person_may_hide_anything_from_people(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], marble=1)
    await ann.do("hide", thing="zzyzx")
    await put(bo, ann, "ask", False)
    assert bo.summary["things"] == [1, 0]


async def test_a_seat_is_handed_to_a_bot_and_taken_back(client):
    _, (ann, bo) = await shut_table(client, pace="together", tiles=9)
    assert "host" in await bo.refusal("hand_to_bot", person=me(ann))
    await ann.do("hand_to_bot", person=me(bo), level="expert")
    await ann.until(lambda: len(ann.summary["up"][1]) < 9)
    assert "Take your seat back" in await bo.refusal("roll")
    await bo.do("take_seat_back", person=me(bo))
    assert "No bot" in await bo.refusal("take_seat_back", person=me(bo))
    await ann.do("skip", player=0)
    await bo.do("roll")


async def test_a_bot_takes_a_keepers_seat_only_once_the_round_is_over(client):
    _, (ann, bo) = await hidden_table(client, ["Ann", "Bo"], marble=1)
    await ann.do("hand_to_bot", person=me(ann))
    await put(bo, ann, "guess", False, text="zzyzx")
    # The Keeper won and has gone, so the bot makes their choice and hides the next thing.
    await bo.until(lambda: bo.summary["round"] == 2 and bo.summary["turn"])
    await ann.do("hand_to_bot", person=me(ann), level="easy")
    await bo.do("guess", text="corkscrew")
    await bo.until(lambda: bo.summary["things"][0] >= 2)


async def test_a_person_whose_seat_a_bot_plays_may_still_start_the_next_round(client):
    _, (ann, _) = await hidden_table(client, ["Ann", "Bo"])
    await ann.do("hand_to_bot", person=me(ann))
    await ann.do("annul")
    await ann.do("next_round")
    assert ann.summary["round"] == 2


async def test_bots_finish_the_game_when_every_seat_is_theirs(client):
    _, (ann,) = await shut_table(client, ["Ann"], rounds=2)
    await ann.do("hand_to_bot", person=me(ann))
    await ann.until(lambda: ann.summary["game_over"])
    assert ann.summary["round"] == 2

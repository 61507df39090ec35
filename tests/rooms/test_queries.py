import base64

import pytest

from tests.rooms.playing import (
    WHATS,
    actions,
    hidden_table,
    play,
    put,
    roll,
    settle,
    shut,
    shut_table,
)

BYTES_A_POSE = 1280
BODY = {"material": "wood", "size": "small", "weight": "heavy"}


async def refusal(player, query, **fields):
    answer = await player.send(query=query, **fields)
    assert answer["type"] == "refused", answer
    return answer["error"]


def sounds(player):
    return [base64.b64decode(f["show"]["pcm"]) for f in player.frames if f["type"] == "show"]


async def test_hints_are_given_only_with_the_coach_on(client):
    _, (ann, _) = await shut_table(client)
    assert "coach is off" in await refusal(ann, "hints")
    _, (ann, _) = await shut_table(client, coach=True)
    await roll(ann, 1, 5)
    hints = (await ann.ask("hints"))["flips"]
    assert [hint["tiles"] for hint in hints] == play(ann)["flips"]
    assert sum(hint["best"] for hint in hints) == 1


async def test_reviews_wait_for_the_end_of_the_round_and_are_ones_own(client):
    code, (ann, bo) = await shut_table(client)
    watcher = await client.connect(code)
    for wins in (1, 2):
        for query in ("review_round", "review_game"):
            assert "once it is over" in await refusal(ann, query)
        await shut(bo)
        outcomes = [(await p.ask("review_round"))["account"]["outcome"] for p in (ann, bo)]
        assert outcomes == [0, 1]
        assert (await bo.ask("review_game"))["account"]["outcome"] == wins
        assert "not played" in await refusal(watcher, "review_round")
        await bo.do("next_round")
    assert {"kind": "shut", "seats": [1], "count": 2} in await watcher.ask("highlights")
    assert "solitaire" in await refusal(ann, "solitaire")
    assert len(await actions(client, code)) == 14


async def test_solitaire_is_compared_over_the_rounds_that_counted(client):
    _, (ann,) = await shut_table(client, ["Ann"])
    await ann.do("annul")
    await ann.do("next_round")
    await shut(ann)
    await ann.do("next_round")
    review = await ann.ask("solitaire")
    assert (review["rounds"], review["points"]) == (1, 1)


async def test_a_keeper_looks_a_thing_up_and_tries_its_sound_alone(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    assert (await ann.ask("look_up", thing="Corkscrew"))["name"] == "corkscrew"
    assert await ann.ask("look_up", thing="zzyzx") is None
    assert "must be text" in await refusal(ann, "look_up")
    for fields in ({"thing": "corkscrew"}, {"body": BODY}):
        preview = await ann.ask("preview", **fields)
        assert preview["caption"] and any(base64.b64decode(preview["pcm"]))
    assert "what it is like" in await refusal(ann, "preview", thing="zzyzx")
    assert "Only a Keeper" in await refusal(bo, "preview", thing="corkscrew")
    assert sounds(bo) == []


async def test_the_table_hears_each_slice_of_the_holders_shake(client):
    _, (ann, bo, cy) = await hidden_table(client)
    assert "not holding" in await refusal(bo, "shake", stock="shake")
    await put(bo, ann, "ask_to_shake", True)
    assert "not holding" in await refusal(cy, "shake", stock="shake")
    assert "poses" in await refusal(bo, "shake", poses=[[0, 0, 400]])
    assert "stock" in await refusal(bo, "shake", stock="throw")
    left = [(await bo.ask("shake", poses=[[5, 0, 30]] * 5))["seconds_left"] for _ in range(2)]
    assert left == pytest.approx([19.9, 19.8])
    await settle(cy)
    assert sounds(cy) == sounds(bo)
    assert [len(sound) for sound in sounds(cy)] == [5 * BYTES_A_POSE] * 2


async def test_a_free_shake_needs_no_answer_and_gives_its_clue(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], free_shake=True)
    await ann.do("hide", thing="zzyzx", body=BODY)
    await bo.do("ask_to_shake")
    assert (play(bo)["holding"], play(bo)["weight"]) == (True, "heavy")
    assert play(bo)["exchanges"][0]["caption"]
    await bo.do("put_down")
    await bo.do("ask_to_shake")
    assert not play(bo)["holding"]


async def test_a_real_box_is_not_simulated(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    await ann.do("hide", thing="corkscrew", real_box=True)
    await put(bo, ann, "ask_to_shake", True)
    assert play(bo)["weight"] is None
    assert "real one" in await refusal(bo, "shake", stock="shake")


async def test_the_recap_waits_for_the_reveal_and_marks_a_wrong_answer(client):
    _, (ann, bo, cy) = await hidden_table(client)
    await put(bo, ann, "ask", True, text="Is it alive?")
    assert "box is open" in await refusal(cy, "recap")
    await put(bo, ann, "guess", True, text="corkscrew")
    assert await cy.ask("recap") == [{"number": 1, "value": "no", "differs": True}]
    assert {"kind": "quickest", "seats": [1], "count": 20} in await cy.ask("highlights")

import base64

import pytest

from boxnight.shut_the_box.analysis import review as reviewing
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


async def test_a_game_is_reviewed_a_little_at_a_time_and_no_round_twice(client, monkeypatch):
    worked, review_round = [], reviewing.review_round

    def noted(start, played, seat):
        worked.append((start.round, seat))
        return review_round(start, played, seat)

    monkeypatch.setattr(reviewing, "review_round", noted)
    _, (ann, bo) = await shut_table(client, rounds=3)
    for winner in (ann, bo, ann, bo):
        await shut(winner)
        await winner.do("next_round")
    await shut(bo)
    first = await bo.ask("review_game", at_most=2)
    assert (first["reviewed"], first["rounds"], first["account"]["outcome"]) == (2, 5, 1)
    assert (await bo.ask("review_game", at_most=2))["reviewed"] == 4
    whole = await bo.ask("review_game")
    assert [total["outcome"] for total in whole["totals"]] == [0, 1, 1, 2, 3]
    assert await bo.ask("review_game", at_most=2) == whole
    assert (await ann.ask("review_round"))["round"] == 5
    assert worked == [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 0)]
    assert "from 1 to 1000" in await refusal(bo, "review_game", at_most=0)
    await ann.do("start")
    assert "once it is over" in await refusal(ann, "review_game", at_most=2)
    await shut(ann)
    assert (await bo.ask("review_game"))["rounds"] == 1


async def test_solitaires_highlights_hold_no_contest(client):
    _, (ann,) = await shut_table(client, ["Ann"])
    for _ in range(2):
        await roll(ann, 6, 6)
        await ann.do("next_round")
    assert await ann.ask("highlights") == []
    for _ in range(2):
        await shut(ann)
        await ann.do("next_round")
    assert await ann.ask("highlights") == [{"kind": "shut", "seats": [0], "count": 2}]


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

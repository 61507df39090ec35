"""Choices, wins and permissions follow a person, whatever happens to the seats."""

import pytest

from tests.rooms.playing import (
    SHUT,
    WHATS,
    actions,
    hidden_table,
    me,
    names,
    play,
    put,
    roll,
    room,
    settle,
    shut,
    shut_table,
)

FOUR = ["Ann", "Bo", "Cy", "Di"]


def keeper(player):
    return names(player)[player.summary["keeper"]]


async def come_back(client, code, name, was):
    seat = await client.post(f"/api/rooms/{code}/seats", {"name": name, "was": was})
    return await client.connect(code, seat["token"])


@pytest.mark.parametrize(("leaver", "first"), [(1, "Di"), (3, "Ann")])
async def test_a_rematch_starts_with_the_same_first_keeper_if_they_are_there(client, leaver, first):
    _, players = await client.table(WHATS, FOUR, first_keeper=3)
    await players[leaver].do("leave", person=me(players[leaver]))
    await players[0].do("end")
    await players[0].do("start")
    assert keeper(players[0]) == first


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_the_chosen_bot_keeps_the_box_when_a_guest_leaves(client, leaves_first):
    _, (ann, bo, _) = await client.table(WHATS, FOUR[:3], start=False)
    await ann.do("add_bot", level="normal")
    people = [person["id"] for person in room(ann)["people"]]
    steps = [
        lambda: ann.do("set_table", rules={"first_keeper": 3}, people=people),
        lambda: bo.do("leave", person=me(bo)),
    ]
    for step in reversed(steps) if leaves_first else steps:
        await step()
    await ann.do("start")
    assert keeper(ann) == "Maple"


async def test_a_first_keeper_who_never_came_does_not_stop_the_start(client):
    _, (ann, _) = await client.table(WHATS, FOUR[:2], first_keeper=5)
    assert keeper(ann) == "Ann"


async def test_a_removal_from_the_lobby_is_undone_whole(client):
    code, (ann, bo, _) = await client.table(WHATS, FOUR[:3], start=False, first_keeper=1)
    await bo.do("pick_colour", person=me(bo), colour=9)
    before = room(bo)
    await ann.do("leave", person=me(bo))
    await ann.do("bring_back", person=before["people"][1]["id"], to_seat=1)
    assert (room(ann)["people"], room(ann)["rules"]) == (before["people"], before["rules"])
    assert (await client.connect(code, bo.token)).view["seat"] == 1
    await bo.do("leave", person=before["people"][1]["id"])
    assert "removed" in await ann.refusal("bring_back", person=before["people"][1]["id"], to_seat=1)


async def test_the_tally_keeps_a_winner_who_has_gone_home(client):
    _, (ann, bo, _) = await shut_table(client, FOUR[:3], rounds=1)
    await shut(bo)
    winner = me(bo)
    await bo.do("leave", person=winner)
    await ann.do("start")
    assert (room(ann)["tally"], names(ann, "gone")) == ({str(winner): 1}, ["Bo"])


async def test_whoever_is_turned_away_sits_only_when_let_in(client):
    code, (ann, _) = await shut_table(client)
    cy = await client.sit(code, "Cy")
    assert "host" in await cy.refusal("turn_away", person=me(cy))
    await ann.do("turn_away", person=me(cy))
    await cy.do("ask_for_seat", person=me(cy))
    for do in ("end", "start", "end", "to_lobby"):
        await ann.do(do)
        assert names(ann) == ["Ann", "Bo"]
    assert "host" in await cy.refusal("admit", person=me(cy))
    await ann.do("start")
    await ann.do("end")
    await ann.do("admit", person=me(cy))
    await ann.do("start")
    assert names(ann) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("known_by", ["name", "phone"])
async def test_a_removed_player_is_dealt_in_again_only_if_the_host_agrees(client, known_by):
    code, (ann, _, cy) = await shut_table(client, FOUR[:3])
    was = me(cy)
    await ann.do("remove", player=2)
    again = await come_back(client, code, *(("CY", None) if known_by == "name" else ("Zed", was)))
    await ann.do("end")
    await ann.do("start")
    assert names(ann) == ["Ann", "Bo"]
    await ann.do("admit", person=me(again))
    assert len(names(ann)) == 3


async def test_someone_who_is_turned_away_never_takes_over_as_host(client, monkeypatch):
    monkeypatch.setattr("boxnight.rooms.model.seating.STANDSTILL_SECONDS", 0)
    code, (ann,) = await shut_table(client, ["Ann"])
    cy = await client.sit(code, "Cy")
    await ann.do("turn_away", person=me(cy))
    assert "Only the host" in await cy.refusal("make_host", person=me(cy))
    await ann.close()
    di = await client.sit(code, "Di")
    await di.until(lambda: room(di)["host"] != me(ann))
    assert room(di)["host"] == me(di)


async def test_a_seat_can_be_claimed_at_a_full_table_and_is_never_dealt_twice(client):
    code, (ann, bo, *_) = await client.table(SHUT, "ABCDEFGH", start=False)
    phone = await come_back(client, code, "B", me(bo))
    await ann.do("leave", person=room(ann)["people"][7]["id"])
    await ann.do("start")
    assert names(ann) == list("ABCDEFG")
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    await phone.do("roll")
    async with client.http.post(
        f"{client.url}/api/rooms/{code}/seats", json={"name": "Z", "was": "B"}
    ) as response:
        assert (response.status, "was" in await response.text()) == (400, True)


async def test_a_bot_hides_something_at_once_for_a_keeper_who_has_not(client):
    _, (ann, bo) = await client.table(WHATS, FOUR[:2], first_keeper=1)
    await ann.do("hand_to_bot", person=me(bo))
    await ann.until(lambda: "ask" in play(ann)["can"])
    assert ann.summary["round"] == 1


async def test_at_a_rematch_a_bot_keeps_only_the_seats_whose_owners_are_away(client):
    code, (ann, bo, cy) = await shut_table(client, FOUR[:3], pace="turns")
    for away in (bo, cy):
        await away.close()
        await ann.do("hand_to_bot", person=me(away))
    await client.connect(code, bo.token)
    await ann.do("end")
    await ann.do("start")
    assert ["stand_in" in person for person in room(ann)["people"]] == [False, False, True]


@pytest.mark.parametrize("ruling", [{"do": "skip", "player": 0}, {"do": "annul"}, {"do": "end"}])
async def test_a_ruling_meant_for_one_round_does_not_hit_the_next(client, ruling):
    _, (ann, bo, _) = await client.table(SHUT, FOUR[:3], start=False, tiles=6, tumble_ms=0)
    await ann.do("stand", person=me(ann))
    await ann.do("start")
    seen = room(ann)["stage"]
    await shut(bo)
    assert (await ann.send(**ruling, moment=seen))["stale"]
    await bo.do("next_round")
    assert (await ann.send(**ruling, moment=seen))["stale"]
    seen = room(ann)["stage"]
    await roll(bo, 1, 2)
    await ann.do(**ruling, moment=seen)


async def test_skipping_a_keeper_who_has_just_answered_does_not_annul_the_round(client):
    _, (ann, bo) = await client.table(WHATS, FOUR[:2], first_keeper=1)
    await bo.do("hide")
    await put(ann, bo, "ask", True)
    assert (await ann.send(do="skip", player=1, moment=room(ann)["stage"]))["stale"]


@pytest.mark.parametrize("real_box", [True, False])
async def test_only_with_a_real_box_can_the_keeper_enter_what_was_said(client, real_box):
    code, (ann, _, _) = await client.table(WHATS, FOUR[:3])
    await ann.do("hide", real_box=real_box)
    assert "Keeper" in await ann.refusal("ask", text="Words that Bo never said")
    if not real_box:
        assert "Keeper" in await ann.refusal("ask")
        return
    await put(ann, ann, "ask", False)
    await put(ann, ann, "ask_to_shake", True)
    await ann.do("put_down")
    await put(ann, ann, "guess", True)
    assert [line["seat"] for line in await actions(client, code)] == [0, 1, 0, 2, 0, 2, 1, 0]
    assert ann.summary["things"] == [0, 1, 0]


async def test_struck_names_and_lines_stay_out_of_a_replay(client):
    code, (ann, bo, _) = await hidden_table(client, ["Ann", "Rude Bo", "Cy"])
    late = await client.sit(code, "Rude Di")
    await ann.do("admit", person=me(late))
    await put(bo, ann, "ask", True, text="Is it soft?")
    await bo.do("ask", text="Rude words")
    await ann.do("strike", number=2)
    await ann.do("take_back")  # which drops the struck line, and frees its number
    await ann.do("answer", yes=True)
    await bo.do("ask", text="Is it red?")
    for player, name in ((bo, "Bo"), (late, "Di")):
        await ann.do("rename", person=me(player), name=name)
    await ann.do("end")
    await settle(bo)
    async with client.http.post(f"{client.url}/api/replay", data=await client.record(code)) as got:
        shown = await got.text()
    assert "Rude" not in shown and "Is it red?" in shown and '"Ann","Bo","Cy","Di"' in shown


async def test_the_coach_helps_anyone_who_plays_no_other_person(client):
    _, (ann, bo) = await client.table(SHUT, FOUR[:2], start=False, tumble_ms=0, pace="turns")
    await ann.do("add_bot", level="easy")
    await ann.do("start")
    await roll(ann, 4, 5)
    assert "coach is off" in (await ann.send(query="hints"))["error"]
    await bo.do("leave", person=me(bo))
    assert len((await ann.ask("hints"))["flips"]) == 5

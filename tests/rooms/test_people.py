"""People come and go, and the table never hangs."""

import pytest

from boxnight.rooms.model import requests, seating
from tests.rooms.playing import (
    SHUT,
    WHATS,
    actions,
    hidden_table,
    me,
    names,
    play,
    put,
    room,
    settle,
    shut,
    shut_table,
)


async def test_a_latecomer_watches_at_once_and_is_seated_from_the_next_round(client):
    code, (ann, bo) = await shut_table(client)
    cy = await client.sit(code, "Cy")
    assert (cy.view["seat"], cy.summary["round"], names(cy, "standing")) == (None, 1, ["Cy"])
    assert "watching" in await cy.refusal("roll")
    assert "host" in await cy.refusal("admit", person=me(cy))
    await ann.do("admit", person=me(cy))
    assert "play in the next" in await cy.refusal("roll")
    await shut(bo)
    await bo.do("next_round")
    await cy.do("roll")
    assert (cy.view["seat"], cy.summary["wins"]) == (2, [0, 1, 0])
    assert (await actions(client, code))[0] == {"do": "join", "name": "Cy"}


async def test_a_rematch_seats_those_who_wait_in_place_of_those_who_left(client):
    code, (ann, bo, cy) = await shut_table(client, ["Ann", "Bo", "Cy"])
    di = await client.sit(code, "Di")
    await bo.do("leave", person=me(bo))
    await ann.do("end")
    await ann.do("start")
    await settle(bo, cy, di)
    assert [player.view["seat"] for player in (ann, bo, cy, di)] == [0, None, 1, 2]


async def test_the_host_gives_a_seat_back_to_someone_on_a_new_phone(client):
    code, (ann, bo) = await shut_table(client, tiles=9)
    await bo.do("roll", id="a1")
    phone = await client.sit(code, "Bo again")
    assert "host" in await phone.refusal("give_seat", person=me(bo), newcomer=me(phone))
    assert "waiting" in await ann.refusal("give_seat", person=me(bo), newcomer=me(ann))
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    await settle(phone)
    assert (phone.view["seat"], names(phone), names(phone, "standing")) == (1, ["Ann", "Bo"], [])
    await phone.do("flip", tiles=play(phone)["flips"][-1], id="a1")
    assert phone.summary["dice"][1] == []
    assert "watching" in await bo.refusal("roll")
    assert (await client.connect(code, bo.token)).frames[0]["type"] == "refused"


async def test_in_the_lobby_a_new_phone_can_be_given_its_old_seat(client):
    _, (ann, bo, _, phone) = await client.table(SHUT, ["Ann", "Bo", "Cy", "Bo 2"], start=False)
    await ann.refusal("give_seat", person=me(bo), newcomer=me(bo))
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    await settle(phone)
    assert (phone.view["seat"], names(phone)) == (1, ["Ann", "Bo", "Cy"])


async def test_the_only_player_gets_their_seat_back_on_a_new_phone(client):
    code, (ann,) = await shut_table(client, ["Ann"])
    await ann.close()
    phone = await client.sit(code, "Ann")
    await phone.until(lambda: room(phone)["host"] == me(phone))
    await phone.do("give_seat", person=me(ann), newcomer=me(phone))
    await phone.do("roll")
    assert room(phone)["host"] == me(phone) == me(ann)


async def test_the_host_role_moves_on_while_the_host_is_away_and_comes_back(client):
    code, (ann, bo, cy) = await shut_table(client, ["Ann", "Bo", "Cy"])
    await bo.close()
    await ann.close()
    await cy.until(lambda: room(cy)["host"] == me(cy))
    await cy.do("skip", player=0)
    await client.connect(code, ann.token)
    await cy.until(lambda: room(cy)["host"] == me(ann))


async def test_a_host_who_leaves_passes_the_role_to_a_person_and_loses_their_token(client):
    code, (ann,) = await client.table(SHUT, ["Ann"], start=False)
    await ann.do("add_bot", level="easy")
    bo = await client.sit(code, "Bo")
    await ann.do("leave", person=me(ann))
    await bo.do("start")
    assert (bo.view["seat"], len(bo.summary["wins"])) == (1, 2)
    assert (await client.connect(code, ann.token)).frames[0]["type"] == "refused"


async def test_the_role_is_given_by_the_host_or_claimed_at_a_standstill(client, monkeypatch):
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    await ann.do("add_bot", level="easy")
    assert "A bot" in await ann.refusal("make_host", person=room(ann)["people"][2]["id"])
    await ann.do("make_host", person=me(bo))
    assert "Only the host" in await ann.refusal("make_host", person=me(ann))
    monkeypatch.setattr(seating, "STANDSTILL_SECONDS", 0)
    await ann.do("make_host", person=me(ann))
    await ann.do("start")


async def test_rulings_are_the_hosts_and_are_recorded_without_a_seat(client):
    code, (ann, bo, cy, _) = await hidden_table(client, ["Ann", "Bo", "Cy", "Di"])
    await put(bo, ann, "ask", False, text="Is it rude?")
    rulings = [
        {"do": "strike", "number": 1},
        {"do": "skip", "player": 2},
        {"do": "remove", "player": 3},
        {"do": "annul"},
        {"do": "award", "player": 1},
        {"do": "end"},
    ]
    for ruling in rulings:
        assert "Only the host" in await cy.refusal(**ruling)
        await ann.do(**ruling)
    assert (await actions(client, code))[3:] == rulings
    assert (ann.summary["winner"], room(ann)["tally"]) == (1, {str(me(bo)): 1})
    assert "text" not in play(ann)["exchanges"][0]


async def test_a_player_may_leave_and_then_only_watches(client):
    code, (ann, bo, _) = await hidden_table(client)
    assert "Only the host" in await bo.refusal("leave", person=me(ann))
    await bo.do("leave", person=me(bo))
    assert (bo.view["seat"], bo.summary["turn"]) == (None, 2)
    assert "watching" in await bo.refusal("ask")
    assert (await actions(client, code))[-1] == {"do": "remove", "player": 1}


@pytest.mark.parametrize("someone_left", [False, True])
async def test_an_award_reopens_a_game_only_while_everyone_is_still_there(client, someone_left):
    _, (ann, bo, cy) = await hidden_table(client, marble=1, things_to_win=2)
    await put(bo, ann, "guess", False)
    await ann.do("next_round")
    await ann.do("hide")
    await put(bo, ann, "guess", False)
    assert room(ann)["tally"] == {str(me(ann)): 1}
    if someone_left:
        await cy.do("leave", person=me(cy))
        assert "has left" in await ann.refusal("award", player=1)
    else:
        await ann.do("award", player=1)
        assert (ann.summary["game_over"], room(ann)["tally"]) == (False, {})


async def test_a_name_is_ones_own_in_the_lobby_and_the_hosts_to_change_in_a_game(client):
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    await bo.do("rename", person=me(bo), name="Rude")
    assert "host" in await bo.refusal("rename", person=me(ann), name="Rude")
    await ann.do("start")
    assert "blank" in await ann.refusal("rename", person=me(bo), name=" ")
    await ann.do("rename", person=me(bo), name="Polite")
    assert "host" in await bo.refusal("rename", person=me(bo), name="Rude")
    assert names(bo) == ["Ann", "Polite"]


async def test_two_players_cannot_have_one_colour(client):
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    await ann.do("pick_colour", person=me(ann), colour=5)
    assert "has that colour" in await bo.refusal("pick_colour", person=me(bo), colour=5)


async def test_any_player_may_skip_an_idle_one_even_the_host(client, monkeypatch):
    code, (_, bo, _) = await hidden_table(client)
    late = await client.sit(code, "Di")
    await bo.do("ask", text="Is it red?")
    assert "Only the host" in await bo.refusal("skip", player=0)
    monkeypatch.setattr(requests, "IDLE_SECONDS", 0)
    assert "Only the host" in await late.refusal("skip", player=0)
    await bo.do("skip", player=0)
    assert play(bo)["annulled"]


async def test_the_timer_skips_only_those_whom_play_waits_for(client):
    code, (ann, bo) = await shut_table(client, pace="turns")
    await shut(ann)
    assert "host" in await bo.refusal("set_timer", seconds=1)
    await ann.do("set_timer", seconds=1)
    await ann.until(lambda: ann.summary["round_over"])
    assert (await actions(client, code))[6:] == [{"do": "skip", "player": 1}]


async def test_the_timer_annuls_the_round_of_a_keeper_who_walked_away(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    await ann.do("set_timer", seconds=1)
    await bo.until(lambda: play(bo)["annulled"])
    assert play(bo)["can"] == ["next_round"]


async def test_a_host_may_stand_to_be_the_screen_and_sit_again(client):
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    assert "Only they" in await ann.refusal("stand", person=me(bo))
    await ann.do("stand", person=me(ann))
    await ann.do("start")
    assert (ann.view["seat"], names(ann)) == (None, ["Bo"])
    await ann.do("end")
    await ann.do("to_lobby")
    await ann.do("admit", person=me(ann))
    assert (ann.view["seat"], ann.summary) == (1, None)


async def test_only_so_many_can_stand(client, monkeypatch):
    monkeypatch.setattr(seating, "MOST_WAITING", 1)
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    await ann.do("stand", person=me(ann))
    assert "Too many" in await bo.refusal("stand", person=me(bo))


async def test_the_game_is_switched_under_the_same_code_and_the_tally_goes_on(client):
    code, (ann, bo) = await shut_table(client, rounds=1)
    assert "being played" in await ann.refusal("to_lobby")
    await shut(bo)
    assert "lobby" in await ann.refusal("set_table", game=WHATS)
    await ann.do("to_lobby")
    await ann.do("set_table", game=WHATS, rules={"things_to_win": 1})
    await ann.do("start")
    await ann.do("hide")
    await put(bo, ann, "guess", True)
    assert room(bo)["tally"] == {str(me(bo)): 2}
    assert SHUT in await client.record(code, game=1)
    assert WHATS in await client.record(code)


async def test_a_game_that_cannot_seat_everyone_cannot_be_chosen(client):
    _, (ann,) = await client.table(WHATS, ["Ann"], start=False)
    for _ in range(8):
        await ann.do("add_bot", level="easy")
    assert len(set(names(ann))) == 9
    assert "at most 8" in await ann.refusal("set_table", game=SHUT)

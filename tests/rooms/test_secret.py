import asyncio
import json
import logging

from boxnight.core.chance import UNPREDICTABLE
from boxnight.whats_in_the_box import bots
from tests.rooms.playing import WHATS, actions, hidden_table, me, play, put, settle

SEED = 271828182845904523536


def heard(*players):
    return json.dumps([player.frames for player in players], ensure_ascii=False).lower()


def shows(player):
    return [frame["show"] for frame in player.frames if frame["type"] == "show"]


async def test_nobody_else_learns_the_thing_until_the_reveal(client, caplog, capfd, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(UNPREDICTABLE.secrets, "getrandbits", lambda _: SEED)
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], start=False)
    await ann.do("add_bot", level="normal")
    await ann.do("start")
    screen, late = await client.connect(code, screen=True), await client.sit(code, "Di")
    await ann.ask("look_up", thing="corkscrew")
    await ann.ask("preview", thing="corkscrew")
    await ann.do("hide", thing="Corkscrew", picture="🍾")
    await ann.refusal("hide", thing="Corkscrew")
    await put(bo, ann, "ask_to_shake", True)
    await bo.ask("shake", stock="shake")
    await bo.do("put_down")
    await ann.until(lambda: "answer" in play(ann)["can"])
    others = (bo, screen, late)
    for other in others:
        for do in ("hide", "void", "take_back", "next_round", "annul"):
            await other.refusal(do)
        for query in ("recap", "preview", "shake", "highlights"):
            await other.send(query=query, stock="shake")
    assert all(len(shows(other)) == 1 for other in others)
    async with client.http.get(f"{client.url}/api/rooms/{code}") as glance:
        public = await glance.text() + await client.record(code)
    logged = caplog.text + "".join(capfd.readouterr())
    for telltale in ("corkscrew", "🍾", "known_as", str(SEED)):
        assert telltale not in (heard(*others) + public + logged).lower()
    assert (await actions(client, code))[0] == {"seat": 0, "do": "hide", "hidden": True}
    for player in (ann, bo, late):
        assert player.token.lower() not in heard(ann, *others) + (public + logged).lower()

    await ann.do("annul")
    await settle(*others)
    assert all(play(other)["secret"]["thing"] == "Corkscrew" for other in others)
    assert (await actions(client, code))[0]["thing"] == "Corkscrew"


async def test_only_the_holder_feels_the_weight(client):
    code, (ann, bo, cy) = await hidden_table(client)
    watcher = await client.connect(code)
    await put(bo, ann, "ask_to_shake", True)
    await settle(cy, watcher)
    assert play(bo)["weight"] in ("light", "medium", "heavy")
    assert [play(other)["weight"] for other in (ann, cy, watcher)] == [None] * 3
    caption = play(watcher)["exchanges"][0]["caption"]
    clue = (await actions(client, code))[-1]["clue"]
    assert clue == {"caption": caption, "meaning": "sound:slides:hard:large:rings"}
    await bo.do("put_down")
    await settle(cy)
    assert play(cy)["weight"] is None


async def test_an_earlier_round_is_open_while_this_one_stays_hidden(client):
    code, (ann, bo, cy) = await hidden_table(client)
    await put(bo, ann, "guess", True, text="an opener")
    await cy.do("next_round")
    await bo.do("hide", thing="giraffe", idea_card=True)
    await settle(ann, cy)
    hides = [line for line in await actions(client, code) if line["do"] == "hide"]
    assert hides[0]["thing"] == "corkscrew"
    assert hides[1] == {"seat": 1, "do": "hide", "hidden": True}
    assert "giraffe" not in heard(ann, cy)


async def test_a_player_cannot_write_what_the_table_works_out(client):
    _, (ann, _) = await client.table(WHATS, ["Ann", "Bo"])
    for field, value in (("hidden", True), ("known_as", "key"), ("meaning", "alive")):
        assert field in await ann.refusal("hide", thing="spoon", **{field: value})
    assert "at most 80" in await ann.refusal("hide", thing="x" * 81)


def hide_a_corkscrew(monkeypatch):
    monkeypatch.setattr(bots, "pick", lambda catalogue, *_: catalogue.find("corkscrew"))


async def test_a_bot_that_fails_is_skipped_and_its_words_stay_out_of_the_log(
    client, caplog, monkeypatch
):
    def fail(view, *_):
        raise KeyError(view.secret.thing)

    hide_a_corkscrew(monkeypatch)
    monkeypatch.setattr(bots, "judge", fail)
    _, (ann,) = await client.table(WHATS, ["Ann"], start=False, first_keeper=1)
    await ann.do("add_bot", level="easy")
    await ann.do("start")
    await ann.until(lambda: "ask" in play(ann)["can"])
    assert "corkscrew" not in heard(ann)
    await ann.do("ask", text="Is it red?")
    await ann.until(lambda: play(ann)["annulled"])
    assert "KeyError" in caplog.text
    assert "corkscrew" not in caplog.text


async def test_a_keepers_seat_on_a_new_phone_answers_but_is_not_told_the_thing(server, client):
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], first_keeper=1, keeper="fixed")
    await bo.do("hide", thing="corkscrew")
    phone = await client.sit(code, "Bo again")
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    await put(ann, phone, "ask", True, text="Is it metal?")
    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    ann, again = [await client.connect(code, player.token) for player in (ann, phone)]
    assert again.view["seat"] == 1
    assert "corkscrew" not in heard(phone, again)
    await put(ann, again, "guess", True, text="an opener")
    assert play(again)["secret"]["thing"] == "corkscrew"
    await again.do("next_round")
    await again.do("hide", thing="key")
    assert play(again)["secret"]["thing"] == "key"


async def test_a_bot_keeps_the_box_that_it_filled_when_its_seat_changes_phones(client, monkeypatch):
    hide_a_corkscrew(monkeypatch)
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], keeper="rotate")
    await ann.do("hand_to_bot", person=me(bo))
    await ann.do("annul")
    await ann.do("next_round")
    await ann.until(lambda: "guess" in play(ann)["can"])
    phone = await client.sit(code, "Bo again")
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    await settle(phone)
    assert "finishes the round" in await phone.refusal("take_seat_back", person=me(phone))
    assert "corkscrew" not in heard(ann, phone)
    await ann.do("guess", text="corkscrew")
    await ann.until(lambda: ann.summary["things"] == [1, 0])
    await phone.do("take_seat_back", person=me(phone))


async def test_a_removed_keeper_opens_the_box_and_hears_no_later_secret(client):
    _, (ann, bo, cy) = await client.table(WHATS, ["Ann", "Bo", "Cy"], first_keeper=1)
    await bo.do("hide", thing="key")
    await ann.do("remove", player=1)
    assert play(ann)["secret"]["thing"] == "key"
    await cy.do("next_round")
    await cy.do("hide", thing="corkscrew")
    await settle(ann, bo)
    assert "corkscrew" not in heard(ann, bo)


async def test_a_refused_shake_does_not_tell_that_the_bots_lack_the_thing(client, monkeypatch):
    moves = iter([{"do": "ask_to_shake"}, {"do": "ask", "text": "Is it red?"}])
    monkeypatch.setattr(bots, "next_move", lambda *_, **__: next(moves))
    code, (ann,) = await client.table(WHATS, ["Ann"], start=False, marble=1)
    await ann.do("add_bot", level="easy")
    await ann.do("start")
    await ann.do("hide", thing="zzyzx")
    await ann.until(lambda: "answer" in play(ann)["can"])
    await ann.do("answer", yes=False)
    assert (await actions(client, code))[2] == {"seat": 0, "do": "answer", "yes": False}

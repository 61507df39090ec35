import asyncio
from time import monotonic

import msgspec

from tests.rooms.playing import (
    SHUT,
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
from tests.support.records import replay


async def test_the_first_frame_is_a_view_with_no_summary_before_the_start(client):
    code, (_, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    watcher = await client.connect(code)
    for player, seat in ((bo, 1), (watcher, None)):
        first = player.frames[0]
        assert (first["type"], first["view"]["seat"], first["view"]["summary"]) == (
            "view",
            seat,
            None,
        )
    assert "not started" in await bo.refusal("roll")


async def test_an_unknown_token_is_refused_and_the_socket_closed(client):
    code = await client.open_room(SHUT)
    elsewhere = await client.sit(await client.open_room(SHUT), "Ann")
    for hello in ({"token": "nope"}, {"token": elsewhere.token}, {"token": 7}, {"do": "roll"}, []):
        async with client.http.ws_connect(f"{client.url}/api/rooms/{code}/ws") as socket:
            await socket.send_json(hello)
            assert [frame.json()["type"] async for frame in socket] == ["refused"]


async def test_only_the_host_adds_bots_and_starts_and_only_with_enough_players(client):
    code, (ann,) = await client.table(WHATS, ["Ann"], start=False)
    assert "2 to 13" in await ann.refusal("start")
    bo = await client.sit(code, "Bo")
    assert "host" in await bo.refusal("add_bot", level="easy")
    assert "host" in await bo.refusal("start")
    assert '"level"' in await ann.refusal("add_bot", level="grandmaster")
    await ann.do("add_bot", level="expert")
    await ann.do("start")
    assert ann.summary["cards"] == [0, 2, 2]
    assert "lobby" in await ann.refusal("add_bot", level="easy")


async def test_the_view_comes_before_its_ack_and_agrees_with_the_record(client):
    code, (ann, bo) = await shut_table(client)
    watcher = await client.connect(code)
    await shut(ann)
    view, ack = ann.frames[-2:]
    assert (ack["type"], view["view"]["summary"]["wins"]) == ("ack", [1, 0])
    await settle(bo, watcher)
    replayed = replay((await client.record(code)).encode()).summary()
    for player in (ann, bo, watcher):
        assert player.summary == msgspec.json.decode(msgspec.json.encode(replayed))
        seqs = [frame["seq"] for frame in player.frames if frame["type"] == "view"]
        assert seqs == sorted(seqs)


async def test_what_is_refused_changes_nothing_and_the_socket_goes_on(client):
    code, (ann, _) = await shut_table(client)
    watcher = await client.connect(code)
    assert "watching" in await watcher.refusal("roll")
    for message, why in [
        ({"do": "roll", "seat": 0}, "your own seat"),
        ({"do": "roll", "seat": 1}, "your own seat"),
        ({"do": "roll", "dice": [6, 6]}, "throws the dice"),
        ({"do": "roll", "count": 1}, "two dice"),
        ({"do": "roll", "count": 3}, '"count"'),
        ({"do": "flip", "tiles": [1]}, "Roll before"),
        ({"do": "flip", "tiles": "all"}, '"tiles"'),
        ({"do": "next_round"}, "still being played"),
        ({"do": "join", "name": "Ghost"}, "own phone"),
        ({"do": "dance"}, '"dance"'),
        ({"do": {}}, "no action"),
        ({}, '"do"'),
        ({"query": "cheat"}, '"cheat"'),
    ]:
        answer = await ann.send(**message)
        assert answer["type"] == "refused"
        assert why in answer["error"]
    seen = len(ann.frames)
    await ann.socket.send_str("{")
    await ann.socket.send_str("[]")
    await ann.socket.send_bytes(b"{}")
    await ann.socket.send_json({"id": {}, "do": "roll"})
    await settle(ann)
    assert [frame["type"] for frame in ann.frames[seen:]] == ["refused"] * 4 + ["ack"]
    assert await actions(client, code) == []


async def test_the_server_throws_two_dice_unless_one_is_asked_for_or_required(client):
    _, (ann, bo) = await shut_table(client, one_die="may_after_7")
    await ann.do("roll")
    await bo.do("roll", count=1)
    assert [len(board["dice"]) for board in play(bo)["boards"]] == [2, 1]
    _, (cy,) = await shut_table(client, ["Cy"], one_die="must_at_6")
    for tiles in ([5, 6], [3, 4]):
        await roll(cy, *tiles)
        await cy.do("flip", tiles=tiles)
    assert "one die" in await cy.refusal("roll", count=2)
    await cy.do("roll")
    assert len(play(cy)["boards"][0]["dice"]) == 1


async def test_four_rolls_at_once_all_count(client):
    code, players = await client.table(SHUT, "ABCD")
    await asyncio.gather(*(player.do("roll", id="a1") for player in players))
    assert sorted(line["seat"] for line in await actions(client, code)) == [0, 1, 2, 3]


async def test_a_roll_tapped_twice_or_sent_again_is_one_roll(client):
    code, (ann, _) = await shut_table(client, tiles=9)
    twin = await client.connect(code, ann.token)
    await asyncio.gather(ann.do("roll", id="r"), twin.do("roll", id="r"))
    assert "before you roll again" in await ann.refusal("roll")
    await ann.do("flip", tiles=play(ann)["flips"][0])
    await ann.close()
    await (await client.connect(code, ann.token)).do("roll", id="r")
    assert [line["do"] for line in await actions(client, code)] == ["roll", "flip"]


async def test_an_id_that_was_refused_can_be_used_again(client):
    code, (ann, _) = await shut_table(client)
    await ann.refusal("next_round", id=1)
    await ann.do("roll", id=1)
    assert len(await actions(client, code)) == 1


async def test_a_late_second_yes_cannot_answer_the_next_guess(client):
    _, (ann, bo, _) = await hidden_table(client)
    await bo.do("ask", text="Is it metal?")
    await settle(ann)
    moment = ann.view["moment"]
    await ann.do("answer", yes=True, moment=moment)
    await bo.do("guess", text="a spoon")
    assert (await ann.send(do="answer", yes=True, moment=moment))["stale"]
    assert not ann.summary["round_over"]


async def test_an_action_is_held_until_its_dice_have_stopped(client):
    _, (ann, _) = await client.table(SHUT, ["Ann", "Bo"], tumble_ms=300)
    rolled = monotonic()
    await ann.do("roll")
    await ann.do("flip", tiles=play(ann)["flips"][0])
    assert monotonic() - rolled > 0.29


async def test_a_held_action_delays_nobody_else(client):
    code, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], tumble_ms=5000)
    await ann.do("roll")
    await ann.socket.send_json({"id": "held", "do": "flip", "tiles": play(ann)["flips"][0]})
    await settle(bo)
    await bo.do("roll")
    assert [line["do"] for line in await actions(client, code)] == ["roll", "roll"]
    assert "held" not in [frame.get("id") for frame in ann.frames]


async def test_a_phone_that_comes_back_has_the_same_seat_and_dice(client):
    code, (_, bo) = await client.table(SHUT, ["Ann", "Bo"])
    await bo.do("roll")
    await bo.close()
    back = await client.connect(code, bo.token)
    assert (back.view["seat"], len(back.summary["dice"][1])) == (1, 2)
    assert back.summary == bo.summary


async def test_an_answer_given_while_a_guesser_is_offline_is_there_on_return(client):
    code, (ann, bo, _) = await hidden_table(client)
    await bo.do("ask", text="Is it red?")
    await bo.close()
    await ann.do("answer", yes=False)
    back = await client.connect(code, bo.token)
    assert (back.summary["marble"], play(back)["exchanges"][0]["reply"]) == (19, "no")


async def test_a_real_box_needs_no_words(client):
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    await ann.do("hide")
    await put(bo, ann, "ask", True)
    await put(bo, ann, "guess", True)
    assert bo.summary["things"] == [0, 1]
    assert (await actions(client, code))[0] == {"seat": 0, "do": "hide"}


async def test_after_a_restart_the_game_goes_on_and_ids_are_remembered(server, client):
    code, (ann, bo, _) = await hidden_table(client)
    await bo.do("ask", text="Is it red?", id="q")
    await ann.do("answer", yes=True)
    before = ann.frames[-2]
    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    ann, bo = [await client.connect(code, player.token) for player in (ann, bo)]
    assert (ann.frames[0]["seq"], play(ann)) == (before["seq"], before["view"]["play"])
    await bo.do("ask", text="Is it red?", id="q")
    await put(bo, ann, "guess", True, text="a corkscrew")
    assert len(play(bo)["exchanges"]) == 2

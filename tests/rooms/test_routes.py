import json

from boxnight.rooms.model import codes
from tests.rooms.playing import (
    SHUT,
    WHATS,
    actions,
    hidden_table,
    names,
    put,
    room,
    settle,
    shut,
    shut_table,
)


async def failure(client, method, path, **body):
    async with client.http.request(method, client.url + path, **body) as response:
        assert 400 <= response.status < 500
        return (await response.json())["error"]


async def test_health_and_the_pages(client):
    code = await client.open_room(SHUT)
    async with client.http.get(f"{client.url}/healthz") as response:
        assert response.status == 200
    for path in ("", code, code.lower(), f"{code}/tv"):
        async with client.http.get(f"{client.url}/{path}") as response:
            assert (response.status, response.content_type) == (200, "text/html")


async def test_a_room_that_cannot_be_made_says_why(client):
    for body, why in [
        ({}, "no game"),
        ({"game": "chess"}, '"chess"'),
        ({"game": [SHUT]}, "no game"),
        ({"game": SHUT, "rules": {"marble": 3}}, '"marble"'),
        ({"game": SHUT, "rules": {"tiles": 13}}, "6 to 12"),
        ({"game": WHATS, "rules": "printed"}, "JSON object"),
        ([SHUT], "JSON object"),
    ]:
        assert why in await failure(client, "POST", "/api/rooms", json=body)
    assert "valid JSON" in await failure(client, "POST", "/api/rooms", data=b"\xff{")


async def test_what_is_not_there_is_a_json_error(client):
    code = await client.open_room(SHUT)
    for path in ("/AAAA", "/AAAA/tv", "/api/rooms/AAAA/record", "/api/rooms/AAAA/ws"):
        assert "no room" in await failure(client, "GET", path)
    assert "no room" in await failure(client, "POST", "/api/rooms/AAAA/seats", json={"name": "A"})
    assert "No game" in await failure(client, "GET", f"/api/rooms/{code}/record")
    assert await failure(client, "GET", "/api/no/such/route")
    assert await failure(client, "DELETE", "/api/rooms")


async def test_seats_fill_in_order_until_the_table_is_full(client):
    path = f"/api/rooms/{await client.open_room(SHUT)}/seats"
    seats = [await client.post(path, {"name": "Sam"}) for _ in range(8)]
    assert [seat["seat"] for seat in seats] == list(range(8))
    assert len({seat["token"] for seat in seats}) == 8
    assert "at most 8" in await failure(client, "POST", path, json={"name": "Sam"})


async def test_names_are_kept_as_typed_and_namesakes_are_told_apart(client):
    typed = ["Sam", "Sam", "👩‍👩‍👧", "ليلى", "<b>", "'); DROP TABLE rooms; --"]
    code, (host, *_) = await shut_table(client, typed)
    assert names(host) == typed
    assert len({person["colour"] for person in room(host)["people"]}) == len(typed)
    assert json.loads(await client.record(code))["players"] == typed


async def test_a_name_must_be_one_short_visible_line(client):
    path = f"/api/rooms/{await client.open_room(SHUT)}/seats"
    for name in (None, 7, "", "  ", "\u200b", "two\nlines", "\x1b[2J", "x" * 41):
        assert "A name" in await failure(client, "POST", path, json={"name": name})


async def test_a_code_joins_in_lower_case_or_with_spaces(client):
    code = await client.open_room(SHUT)
    for seat, typed in enumerate([code.lower(), " ".join(code), f" {code[:2]}-{code[2:]} "]):
        assert (await client.sit(typed, "Ann")).view["seat"] == seat


def test_codes_have_no_look_alikes_or_vowels_and_rude_ones_are_drawn_again(monkeypatch):
    assert not set(codes.LETTERS) & set("AEIOUY01LQV")
    letters = iter("FCKRSHTBBCDF")
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(letters))
    assert codes.new_code() == "BCDF"


async def test_a_rematch_keeps_the_table_and_each_game_keeps_its_record(client):
    code, (ann, bo) = await shut_table(client, rounds=1)
    assert "being played" in await ann.refusal("start")
    await shut(bo)
    await ann.do("start")
    await ann.do("roll")
    await settle(bo)
    assert (bo.view["seat"], bo.summary["wins"], bo.summary["game_over"]) == (1, [0, 0], False)
    lengths = [len(await actions(client, code, **q)) for q in ({"game": 1}, {"game": 2}, {})]
    assert lengths == [6, 1, 1]
    for number in ("0", "3", "-1", "x"):
        assert await failure(client, "GET", f"/api/rooms/{code}/record?game={number}")


async def post_record(client, record, **query):
    async with client.http.post(f"{client.url}/api/replay", data=record, params=query) as response:
        return response.status, await response.json()


async def test_a_posted_record_is_stepped_through_as_a_spectator_saw_it(client):
    code, (ann, bo, _) = await hidden_table(client)
    await put(bo, ann, "guess", True, text="an opener")
    await bo.do("next_round")
    await bo.do("hide", thing="key")
    record = await client.record(code)
    _, first = await post_record(client, record)
    assert (first["rounds"], first["frames"][-1]["players"]) == (2, ["Ann", "Bo", "Cy"])
    assert [bool(frame["play"]["secret"]) for frame in first["frames"]] == [False] * 3 + [True]
    _, second = await post_record(client, record, round=2)
    assert second["frames"][-1]["summary"] == bo.summary
    assert (await post_record(client, record, round=3))[0] == 404


async def test_a_posted_record_that_is_bad_names_its_line(client):
    status, body = await post_record(client, json.dumps({"game": SHUT, "players": ["A"]}) + "\n{}")
    assert status == 400
    assert body["error"].startswith("line 2:")

"""Hints, opinions and unlisted things, over sockets."""

from tests.rooms.playing import WHATS, me, play


async def test_ideas_for_hints_reach_only_a_keeper_who_knows_the_thing(client):
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], first_keeper=1, hints=True)
    assert (await bo.send(query="hint_ideas", thing="spoon"))["code"] == "hint_ideas_not_now"
    await bo.do("hide", thing="spoon")
    assert 1 <= len(await bo.ask("hint_ideas", thing="spoon")) <= 3
    for other in (ann, await client.connect(code, screen=True)):
        assert (await other.send(query="hint_ideas", thing="spoon"))["code"] == "hint_ideas_not_now"
    phone = await client.sit(code, "Bo again")
    await ann.do("give_seat", person=me(bo), newcomer=me(phone))
    assert (await phone.send(query="hint_ideas"))["type"] == "refused"
    assert await phone.ask("hint_ideas", thing="qzxvbn") == []


async def test_a_typed_hint_is_bounded_and_read(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"], hints=True)
    await ann.do("hide", thing="spoon")
    await bo.do("ask_for_hint")
    assert "A hint" in await ann.refusal("hint", text="x" * 201)
    await ann.do("hint", text="Is it made of metal?")
    assert play(ann)["exchanges"][-1]["meaning"] == "made_of_metal"


async def test_with_a_real_box_the_keeper_enters_a_spoken_hint(client):
    _, (ann, _) = await client.table(WHATS, ["Ann", "Bo"], hints=True)
    await ann.do("hide", real_box=True)
    await ann.do("ask_for_hint")
    await ann.do("hint")
    assert (ann.summary["marble"], ann.summary["turn"]) == (17, 1)


async def test_a_person_cannot_pose_as_a_language_model(client):
    _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    await ann.do("hide", thing="spoon")
    await bo.do("ask")
    assert "opinion" in await ann.refusal("answer", yes=True, opinion=True)
    assert "opinion" in await ann.refusal("void", opinion=True)


async def test_bots_cannot_lose_to_an_unlisted_thing(client):
    _, (ann,) = await client.table(WHATS, ["Ann"], start=False, marble=1)
    await ann.do("add_bot", level="normal")
    await ann.do("start")
    await ann.do("hide", thing="spoon", unlisted=True)
    assert play(ann)["secret"]["known_as"] is None
    while not ann.summary["round_over"]:
        await ann.until(lambda: "answer" in play(ann)["can"])
        await ann.do("answer", yes=False)
    assert play(ann)["why_annulled"] == "unknown_thing"

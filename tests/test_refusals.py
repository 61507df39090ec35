"""A refusal is a code and its values, from which its sentence can be made in any language."""

import ast
import pickle
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import boxnight
from boxnight.core.errors import BLANK, SENTENCES, TERMS, BoxnightError
from tests.rooms.playing import SHUT, WHATS, roll

SOURCE = Path(boxnight.__file__).parent
# These speak only to whoever runs a command or writes a program.
NEVER_TO_A_PAGE = re.compile(
    r"(api|cli|envs|terminal|store)/|core/(bot|workers)|server/(listening|settings)"
    r"|.*/(arena|bots|analysis/engines|analysis/solitaire|catalogue/\w+|sentence_model)\.py"
)
TREES = {
    file.relative_to(SOURCE).as_posix(): ast.parse(file.read_text("utf-8"))
    for file in SOURCE.rglob("*.py")
}


def calls(pattern):
    for file, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and re.fullmatch(pattern, ast.unparse(node.func)):
                yield file, node


def test_whatever_can_reach_a_page_has_a_code():
    bare = [
        f"{file}:{call.lineno}"
        for file, call in calls(r"(?!Line|_NoRecord|Key|Type|Value|NotImplemented)\w+Error")
        if not NEVER_TO_A_PAGE.match(file)
        and not (file.endswith("box/table.py") and "There is no bot" in ast.unparse(call))
    ]
    assert bare == []


def test_every_code_is_given_the_values_of_its_sentence():
    checked = 0
    for file, call in calls(r"\w+Error\.of"):
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(code := call.args[0], ast.Constant) and None not in given:
            assert {blank[1] for blank in BLANK.finditer(SENTENCES[code.value])} <= given, file
            checked += 1
    assert checked > 100


def test_no_code_is_unused_or_given_twice():
    files = [tomllib.loads(file.read_text("utf-8")) for file in SOURCE.rglob("refusals.toml")]
    codes = Counter(code for file in files for code in file["refusals"])
    written = {n.value for t in TREES.values() for n in ast.walk(t) if isinstance(n, ast.Constant)}
    assert [code for code, count in codes.items() if count > 1 or code not in written] == []
    assert all(re.fullmatch("[a-z]+(_[a-z]+)*", code) for code in codes)


def test_every_term_that_the_code_names_has_its_words():
    last_arguments = {
        "what": r"read_object|read_message|read_struct|as_json_object|wire\.read_message",
        "deed": r"checks\.host|checks\.subject|_standing",
        "address_fault": "_refusal",
    }
    for table, functions in last_arguments.items():
        named = (call.args[-1] for _, call in calls(functions))
        terms = {each.value for each in named if isinstance(each, ast.Constant)}
        assert terms and terms <= TERMS[table].keys()
    described = [k.value for _, call in calls(r"(msgspec\.)?Meta") for k in call.keywords]
    texts = {each.value for each in described if isinstance(getattr(each, "value", 0), str)}
    assert texts and texts <= TERMS["expected"].keys()


def told(refusal):
    assert str(BoxnightError.of(refusal["code"], **refusal["args"])) == refusal["error"]
    return refusal["code"], refusal["args"]


async def test_a_socket_gives_the_code_and_its_values_beside_the_english(client):
    _, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], tumble_ms=0)
    await roll(ann, 4, 5)
    refusal = await ann.send(do="flip", tiles=[1, 2])
    assert refusal["error"] == "That makes 3, and you rolled 9."
    assert told(refusal) == ("wrong_total", {"made": 3, "rolled": 9})
    assert told(await bo.send(do="end")) == ("host_only", {"deed": "ruling"})
    code, args = told(await bo.send(do="roll", count=7))
    assert (code, args["field"], args["low"], args["high"]) == ("wrong_value", "count", 1, 2)
    _, (_, bo) = await client.table(WHATS, ["Ann", "Bo"])
    assert told(await bo.send(do="ask", text="Is it red?")) == ("nothing_hidden", {})
    assert told(await bo.send(do="ask", text="?" * 201)) == (
        "too_long",
        {"what": "question", "most": 200},
    )


@pytest.mark.parametrize(
    ("request_", "body", "status", "code"),
    [
        ("POST /api/rooms", '{"game": "chess"}', 400, "no_such_game"),
        ("POST /api/rooms", '{"gaem": "chess"}', 400, "unknown_field"),
        ("POST /api/rooms", "{", 400, "not_json"),
        ("POST /api/rooms", " " * 70_000, 413, "request_too_big"),
        ("POST /api/rooms/BCDF/seats", "{}", 404, "no_such_room"),
        ("GET /api/no/such/route", None, 404, "no_such_route"),
        ("DELETE /api/rooms", None, 405, "wrong_method"),
        ("POST /api/replay", "Dear diary", 400, "not_a_record"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_route_gives_them_too(client, request_, body, status, code):
    method, path = request_.split()
    async with client.http.request(method, client.url + path, data=body) as response:
        assert (response.status, told(await response.json())[0]) == (status, code)


async def test_a_records_bad_line_gives_its_cause_and_its_number(client):
    record = f'{{"game": "{SHUT}", "players": ["Ann"]}}\n{{"seat": 0, "do": "flip", "tiles": [1]}}'
    async with client.http.post(f"{client.url}/api/replay", data=record) as response:
        assert await response.json() == {
            "error": "line 2: Roll before you flip.",
            "code": "roll_first",
            "args": {"line": 2},
        }


def test_a_refusal_crosses_between_processes_and_a_programs_own_is_as_it_wrote_it():
    with pytest.raises(boxnight.LineError) as caught:
        boxnight.Game.from_record(f'{{"game": "{SHUT}", "players": []}}')
    assert pickle.loads(pickle.dumps(caught.value)).fields() == caught.value.fields()
    assert boxnight.IllegalError("game_over").args == ("game_over",)

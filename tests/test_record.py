import json

import pytest

from boxnight.core import record
from boxnight.core.errors import LineError
from boxnight.games import TABLES
from tests.support.records import replay

HEADER = '{"game": "shut-the-box", "players": ["Zoë", "Bo"]}'
ROLL = '{"seat": 0, "do": "roll", "dice": [4, 5]}'


def fault(data):
    with pytest.raises(LineError) as raised:
        replay(data)
    return raised.value.line, raised.value.why


def test_a_written_record_spells_out_its_header_and_leaves_defaults_off_its_actions():
    table = TABLES["whats-in-the-box"]
    lines = [
        {"seat": 0, "do": "hide", "hidden": True},
        {"seat": 1, "do": "ask", "text": "هل هو أحمر؟"},
        {"do": "skip", "player": 1},
    ]
    opening = table.game.start(["Ann", "Bo"], table.game.read_rules({}))
    text = "".join(record.lines(table, opening, [*map(table.game.read_action, lines)], reveal=True))
    header, *actions = text.splitlines()
    assert json.loads(header)["format"] == 1
    assert json.loads(header)["rules"]["marble"] == 20
    assert actions == [json.dumps(line, ensure_ascii=False) for line in lines]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_record_is_read_however_an_editor_saved_it(encoding, newline):
    state = replay(newline.join([HEADER, ROLL]).encode(encoding))
    assert (state.players[0], state.summary().dice[0]) == ("Zoë", (4, 5))


@pytest.mark.parametrize(
    ("header", "why"),
    [
        ("", "empty"),
        (f"[{HEADER}]", "JSON object"),
        (HEADER.replace('"', "\u201d"), "valid JSON"),
        (f"Friday\n{HEADER}", "valid JSON"),
        (HEADER[:-1], "valid JSON"),
        (ROLL, '"seat"'),
        ('{"game": "chess", "players": ["A"]}', '"chess"'),
        ('{"game": "shut-the-box"}', '"players"'),
        ('{"game": "shut-the-box", "players": "Ann"}', '"players"'),
        ('{"game": "shut-the-box", "players": [1]}', '"players"'),
        ('{"game": "whats-in-the-box", "players": ["A"]}', "2 to 13"),
        ('{"game": "shut-the-box", "players": ["A"], "rules": []}', "rules"),
        ('{"game": "shut-the-box", "players": ["A"], "rules": {"tile": 9}}', '"tile"'),
        ('{"game": "shut-the-box", "players": ["A"], "format": 0}', '"format"'),
        ('{"format": 3, "table": {}}', "Upgrade"),
    ],
)
def test_a_bad_header_is_line_one(header, why):
    line, said = fault(header.encode())
    assert line == 1
    assert why in said


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (b"roll", "valid JSON"),
        (b"7", "JSON object"),
        (b'{"seat": 1}', '"do"'),
        (b'{"seat": 1, "do": "hide"}', '"hide"'),
        (b'{"seat": 1, "do": ["roll"]}', "no action"),
        (b'{"do": "roll", "dice": [1, 2]}', '"seat"'),
        (b'{"seat": true, "do": "roll", "dice": [1, 2]}', '"seat"'),
        (b'{"seat": -1, "do": "roll", "dice": [1, 2]}', '"seat"'),
        (b'{"seat": 2, "do": "roll", "dice": [1, 2]}', "no seat 2"),
        (b'{"seat": 1, "do": "roll", "dice": [1, 7]}', '"dice"'),
        (b'{"seat": 1, "do": "roll", "dice": [1, 2, 3]}', '"dice"'),
        (b'{"seat": 0, "do": "flip", "tiles": []}', '"tiles"'),
        (b'{"seat": 0, "do": "skip", "player": 1}', '"seat"'),
        (b'{"do": "join", "name": "Zo\xeb"}', "UTF-8"),
        (b'{"do": "join", "name": "\\ud800"}', "valid JSON"),
        pytest.param(b'{"do": "skip", "player": ' + b"9" * 5000 + b"}", "JSON", id="huge"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
    ],
)
def test_the_first_bad_line_is_named_counting_blank_ones(action, why):
    line, said = fault(f"{HEADER}\n\n{ROLL}\n".encode() + action + b"\nalso bad\n")
    assert line == 4
    assert why in said

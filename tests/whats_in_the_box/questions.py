"""The shared cases for the Keeper, and a short way to write more."""

import json
from pathlib import Path

CASES_FILE = Path(__file__).parent.parent / "cases/keeper.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text("utf-8").splitlines()]


def expected(case):
    return case["reply"], case.get("correct")


def replied(keeper, case):
    said = keeper.reply_to(case["thing"], case["text"], guess=case.get("guess", False))
    return said.reply, said.correct


def understood_as(reader, text):
    return reader.wording.of(reader.understand(text))


def rows(lines):
    """Each line's cells, which have a | between them."""
    return [tuple(map(str.strip, line.split("|"))) for line in lines.strip().splitlines()]

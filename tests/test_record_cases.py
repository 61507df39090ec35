import json
from pathlib import Path

import msgspec
import pytest

from boxnight.core.errors import LineError
from tests.support import records

LINES = (Path(__file__).parent / "cases" / "records.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


def replay(case):
    return records.replay("\n".join(map(json.dumps, case["record"])).encode())


@pytest.mark.parametrize("case", [case for case in CASES if "expect" in case])
def test_a_good_record_gives_its_summary(case):
    assert json.loads(msgspec.json.encode(replay(case).summary())) == case["expect"]


@pytest.mark.parametrize("case", [case for case in CASES if "line" in case])
def test_a_bad_record_is_refused_at_its_first_bad_line(case):
    with pytest.raises(LineError) as refused:
        replay(case)
    assert refused.value.line == case["line"]

"""The Keeper with the real MiniLM, which these tests download once, and without it."""

import logging
import shutil
import subprocess
import sys

import pytest

from boxnight.whats_in_the_box.catalogue import load
from boxnight.whats_in_the_box.language.sentence_model import (
    FILES,
    MODEL_FOLDER,
    from_hub,
    load_model,
)
from boxnight.whats_in_the_box.resources import Resources
from tests.whats_in_the_box.questions import CASES, expected, replied


@pytest.fixture(scope="module")
def plain():
    return Resources(load())


@pytest.fixture(scope="module")
def clever():
    keeper = Resources(load())
    assert keeper.load_model()
    return keeper


def test_the_model_puts_the_near_questions_in_order_and_answers_none(plain, clever):
    texts = [f"does it {words}" for words in ("howl at planes", "have a grumpy wheel", "spit tea")]
    without, with_it = ([each.reply_to("wolf", text) for text in texts] for each in (plain, clever))
    assert {reply.why for reply in (*without, *with_it)} == {"not_understood"}
    assert [each.did_you_mean for each in without] != [each.did_you_mean for each in with_it]
    assert "howl" in with_it[0].did_you_mean[0]


def test_the_model_changes_none_of_the_cases(clever):
    assert [replied(clever, case) for case in CASES] == [*map(expected, CASES)]


def test_the_model_is_read_from_a_folder(tmp_path, monkeypatch):
    (tmp_path / "onnx").mkdir()
    for file, cached in zip(FILES, from_hub(), strict=True):
        shutil.copy(cached, tmp_path / file)
    monkeypatch.setenv(MODEL_FOLDER, str(tmp_path))
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    sofa, couch, volcano = load_model().embed(["sofa", "couch", "volcano"])
    assert sofa @ couch > sofa @ volcano + 0.3


@pytest.mark.parametrize("fault", ["not installed", "empty folder", "damaged files"])
def test_it_plays_without_the_model(tmp_path, monkeypatch, caplog, fault):
    monkeypatch.setenv(MODEL_FOLDER, str(tmp_path))
    if fault == "not installed":
        monkeypatch.delenv(MODEL_FOLDER)
        monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    elif fault == "damaged files":
        (tmp_path / "onnx").mkdir()
        for file in FILES:
            (tmp_path / file).write_text("half a download")
    plain = Resources(load())
    with caplog.at_level(logging.INFO):
        assert not plain.load_model() and not plain.load_model()
    (record,) = caplog.records
    assert "without its sentence model" in record.message
    assert record.levelname == ("INFO" if fault == "not installed" else "WARNING")
    assert plain.reply_to("spoon", "metal?").reply == "yes"


def test_python_exits_cleanly_while_the_model_is_at_work_in_the_background(clever):
    program = """
import threading, time
from boxnight.whats_in_the_box.language.sentence_model import load_model
model = load_model()
for _ in range(3):
    threading.Thread(target=model.embed, args=(["is it red"] * 10**6,), daemon=True).start()
time.sleep(0.05)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

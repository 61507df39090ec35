"""What every command offers: help with an example, a version and completion."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import typer

from boxnight import __version__
from boxnight.cli import app
from tests.support.command import boxnight

ROOT = typer.main.get_command(app)


def plain(text):
    return " ".join(re.sub(r"\x1b\[[\d;]*m", "", text).split())


@pytest.mark.parametrize("name", ROOT.commands)
def test_each_command_has_an_example_that_it_accepts(name):
    command = ROOT.commands[name]
    code, out, _ = boxnight(f"{name} --help")
    example = re.search(rf"Example: .*?boxnight {name}\b(.*)", command.help)
    assert code == 0 and example and plain(example[0]) in plain(out)
    command.make_context(name, shlex.split(re.split("[<>|]", example[1])[0]))


def test_the_version_is_printed():
    assert boxnight("--version") == (0, f"boxnight {__version__}\n", "")


def test_the_shell_can_complete_a_command_and_a_game():
    def completed(words):
        asking = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        environment = os.environ | asking | {"_BOXNIGHT_COMPLETE": "complete_bash"}
        return subprocess.check_output([sys.executable, "-m", "boxnight"], env=environment).split()

    assert completed("boxnight pl") == [b"play"]
    assert completed("boxnight play wh") == [b"whats-in-the-box"]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "boxnight", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "Example: boxnight" in plain(ran.stdout) and "boxnight.cli" in loaded
    assert not loaded & {"aiohttp", "numpy", "numba", "onnxruntime", "pymunk", "gymnasium"}

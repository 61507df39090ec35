"""A new server's threads all want the slow modules at once."""

import ast
import subprocess
import sys
from pathlib import Path

import boxnight

# The first bot is held as it begins on the Keeper's package, while the warm-up thread comes at
# that package from another side.
FIRST_BOT = """
import threading, time
from importlib.machinery import SourceFileLoader

import boxnight.whats_in_the_box.catalogue, numpy
from boxnight.games import WHATS_IN_THE_BOX as table

def held(loader, spec):
    if spec.name == "boxnight.whats_in_the_box.keeper":
        table.warm_up()
        time.sleep(1)
        print("held")

SourceFileLoader.create_module = held
table.bot("easy")
print(table.resources().reader.find_thing("corkscrew").name)
for thread in set(threading.enumerate()) - {threading.current_thread()}:
    thread.join()
"""


def test_the_first_bot_may_meet_the_keepers_warm_up(tmp_path, monkeypatch):
    monkeypatch.setenv("BOXNIGHT_MODEL", str(tmp_path))  # which has none, so none is downloaded
    ran = subprocess.run([sys.executable, "-c", FIRST_BOT], capture_output=True, text=True)
    assert "Traceback" not in ran.stderr and ran.stdout == "held\ncorkscrew\n", ran.stderr


def late_imports(tree):
    """The lines in functions that import from Boxnight, and whether each holds the lock."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for block in ast.walk(function):
            locked = ast.unparse(block).startswith("with IMPORTING:")
            for node in ast.iter_child_nodes(block):
                if isinstance(node, ast.ImportFrom) and (node.level or "boxnight" in node.module):
                    yield node.lineno, locked


def test_every_table_takes_its_turn_to_import():
    found = {
        f"{file}:{line}": locked
        for name in ("table", "queries", "shaking", "family")
        for file in Path(boxnight.__file__).parent.glob(f"*/{name}.py")
        for line, locked in late_imports(ast.parse(file.read_text("utf-8")))
    }
    assert found and [place for place, locked in found.items() if not locked] == []

"""tests/set_up.py, on a machine whose only programs are stand-ins."""

import importlib.util
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.test_launcher import COMMAND, new_checkout

SET_UP = Path(__file__).with_name("set_up.py")
EVERY_PROGRAM = {"chromium", "initdb", "nginx", "firefox-esr"}
EVERY_PROGRAM |= {"WebKitWebDriver", "xvfb-run", "xauth", "dbus-run-session"}


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """A machine with the Python packages, and no program but those put in tmp_path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    spec = importlib.util.spec_from_file_location("set_up", SET_UP)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.PYTHON = str(tmp_path / "python")
    module.install = lambda *_: None
    module.PROGRAMS = {marker: (names, []) for marker, (names, _) in module.PROGRAMS.items()}
    return module


def program(path, script=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_the_launcher_hands_over_in_a_fresh_checkout(tmp_path):
    checkout = new_checkout(tmp_path)
    (checkout.root / "tests").mkdir()
    shutil.copy(SET_UP, checkout.root / "tests")
    (checkout.root / "constraints.txt").touch()
    (checkout.root / "src/pytest.py").write_text(COMMAND)
    for name in EVERY_PROGRAM:
        program(tmp_path / "bin" / name)
    machine = {"PATH": str(tmp_path / "bin"), "BOXNIGHT_CHROMIUM": "", "PYTHONSAFEPATH": "1"}
    done = checkout.start("test", "--fail", "two words", CI="true", **machine)
    assert done.returncode == 7, done.stderr
    arguments, typed, folder, prefix, _ = json.loads(done.stdout)
    assert (arguments, typed) == (["-n", "auto", "--fail", "two words"], "typed")
    assert (Path(folder), Path(prefix)) == (checkout.root, checkout.root / ".venv")


def test_tests_whose_program_cannot_be_had_are_left_out_aloud(bare, tmp_path, capsys):
    for name in EVERY_PROGRAM - {"initdb", "nginx"}:
        program(tmp_path / name)
    assert bare.set_up_tests(["-x"]) == ["-n", "auto", "-x", "-m", "not postgres and not nginx"]
    assert "Leaving out the tests marked `postgres`" in capsys.readouterr().err
    program(tmp_path / "initdb")
    assert bare.set_up_tests(["-m", "a or b"])[-2:] == ["-m", "not nginx and (a or b)"]
    program(tmp_path / "nginx")
    assert bare.set_up_tests(["-x"]) == ["-n", "auto", "-x"]


@pytest.mark.parametrize(
    ("absent", "named"),
    [
        ("chromium", "Chromium"),
        ("initdb", "postgres"),
        ("nginx", "nginx"),
        ("firefox-esr", "firefox"),
        ("xauth", "webkit"),
    ],
)
def test_ci_fails_rather_than_leave_tests_out(bare, tmp_path, capsys, absent, named):
    os.environ["CI"] = "true"
    for name in EVERY_PROGRAM - {absent}:
        program(tmp_path / name)
    with pytest.raises(SystemExit, match="1"):
        bare.set_up_tests([])
    assert named in capsys.readouterr().err


def test_only_ci_insists_on_the_pinned_versions(bare, tmp_path):
    for name in EVERY_PROGRAM:
        program(tmp_path / name)

    def install(_part, _requirement, *pins):
        if pins:
            raise bare.InstallError("They clash.")

    bare.install = install
    assert bare.set_up_tests([]) == ["-n", "auto"]
    os.environ["CI"] = "true"
    with pytest.raises(SystemExit, match="1"):
        bare.set_up_tests([])


def test_the_tests_are_handed_a_chromium_that_runs(bare, tmp_path):
    program(tmp_path / "chromium", "exit 1")
    chrome = program(tmp_path / "google-chrome")
    bare.set_up_tests([])
    assert os.environ["BOXNIGHT_CHROMIUM"] == chrome


def test_a_named_chromium_comes_first_and_must_run(bare, tmp_path, capsys):
    program(tmp_path / "chromium")
    os.environ["BOXNIGHT_CHROMIUM"] = mine = str(tmp_path / "elsewhere/mine")
    with pytest.raises(SystemExit, match="1"):
        bare.get_chromium()
    assert f"{mine}, which does not run" in capsys.readouterr().err
    program(Path(mine))
    assert bare.get_chromium() == mine


@pytest.mark.parametrize("download_works", [True, False])
def test_chromium_is_downloaded_or_else_installed(bare, tmp_path, download_works):
    downloaded, packaged = tmp_path / "cache/chrome", tmp_path / "chromium"
    program(tmp_path / "python", f"echo '{downloaded}'")
    program(tmp_path / "apt-get")
    bare.run = lambda *_: download_works and program(downloaded)
    bare.run_as_root = lambda *command: "chromium" in command and program(packaged)
    assert bare.get_chromium() == str(downloaded if download_works else packaged)
    assert packaged.exists() != download_works


def test_a_server_installed_off_the_path_is_put_on_it(bare, tmp_path):
    initdb = tmp_path / "postgresql/15/bin/initdb"
    bare.PROGRAMS["postgres"] = (["initdb"], [str(tmp_path.relative_to("/") / "postgresql/*/bin")])
    program(tmp_path / "apt-get")
    bare.run_as_root = lambda *command: "postgresql" in command and program(initdb)
    assert bare.get_programs("postgres")
    assert shutil.which("initdb") == str(initdb)


@pytest.mark.parametrize("starts", [True, False])
def test_playwright_gets_its_library_only_if_it_does_not_start(bare, tmp_path, starts):
    for name in EVERY_PROGRAM:
        program(tmp_path / name)
    program(tmp_path / "python", "echo /cache/chrome" if starts else "exit 127")
    asked = []
    bare.install_package = asked.append
    bare.set_up_tests([])
    assert asked == ([] if starts else ["libatomic"])

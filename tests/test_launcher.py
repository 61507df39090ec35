"""run.py, on a tiny stand-in project that real pip installs without a network."""

import ast
import functools
import importlib.util
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

LAUNCHER = Path(__file__).parent.parent / "run.py"

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
# Each build leaves a line in `builds`. The `words` extra can never be had.
BACKEND = """
import os, sys, time, zipfile
from pathlib import Path

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    with open("builds", "a") as builds:
        print("built", file=builds)
    if "STALL" in os.environ:
        time.sleep(60)
    if "BROKEN" in os.environ:
        sys.exit("a fault of its own")
    name = "boxnight-1-py3-none-any.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        wheel.writestr("boxnight.pth", str(Path("src").resolve()))
        wheel.writestr("boxnight-1.dist-info/RECORD", "")
        wheel.writestr("boxnight-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(
            "boxnight-1.dist-info/METADATA",
            "Metadata-Version: 2.1\\nName: boxnight\\nVersion: 1\\nProvides-Extra: words\\n"
            "Requires-Dist: no-such-package; extra == 'words'",
        )
    return name
"""
NO_COMPILER = """
from pathlib import Path

def prepare_metadata_for_build_wheel(directory, config_settings=None):
    (info := Path(directory, "physics-1.dist-info")).mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\\nName: physics\\nVersion: 1")
    return info.name

def build_wheel(*_, **__):
    raise SystemExit("error: a C compiler is required")
"""
NO_CONFIG = {"PIP_CONFIG_FILE": os.devnull}
COMMAND = """
import json, os, sys
print(json.dumps([sys.argv[1:], sys.stdin.read(), os.getcwd(), sys.prefix, __file__]))
sys.exit(7 if "--fail" in sys.argv else 0)
"""


class Checkout:
    def __init__(self, root):
        self.root = root

    def command(self, *arguments, **variables):
        offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
        return {
            "args": [sys.executable, self.root / "run.py", *arguments],
            "env": {k: v for k, v in os.environ.items() if not k.startswith("PIP_")}
            | offline
            | variables,
            "cwd": self.root.parent,
            "text": True,
        }

    def start(self, *arguments, **variables):
        command = self.command(*arguments, **variables)
        return subprocess.run(**command, input="typed", capture_output=True)

    def builds(self):
        return len((self.root / "builds").read_text().split())

    def change(self):
        with (self.root / "pyproject.toml").open("a") as file:
            file.write("# changed\n")


def new_checkout(folder):
    root = folder.resolve() / "game night"
    (root / "src/boxnight").mkdir(parents=True)
    shutil.copy(LAUNCHER, root)
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    (root / "src/boxnight/__main__.py").write_text(COMMAND)
    return Checkout(root)


def without_ensurepip(folder):
    """The variables of a Python like Debian's, which has pip and no working ensurepip."""
    (folder / "ensurepip.py").write_text("raise SystemExit('No module named ensurepip')")
    return {"PYTHONPATH": str(folder)}


@pytest.fixture
def launcher(monkeypatch):
    """run.py as a module, with an environment of its own to change."""
    monkeypatch.setattr(os, "environ", {"PATH": ""})
    spec = importlib.util.spec_from_file_location("launcher", LAUNCHER)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_a_checkout_from_its_first_start_on(tmp_path):
    checkout = new_checkout(tmp_path)
    first = checkout.start("solve", "--json", "two words")
    assert first.returncode == 0, first.stderr
    arguments, typed, folder, prefix, _ = json.loads(first.stdout)
    assert (arguments, typed) == (["solve", "--json", "two words"], "typed")
    assert (Path(folder), Path(prefix)) == (checkout.root.parent, checkout.root / ".venv")
    assert "without the optional `words` extra" in first.stderr
    assert "pip finds no no-such-package for Python 3." in first.stderr

    # Nothing is installed again, not even the extra that failed.
    builds = checkout.builds()
    second = checkout.start("--fail")
    assert (second.returncode, second.stderr, checkout.builds()) == (7, "", builds)

    checkout.change()
    broken = checkout.start(BROKEN="1")
    assert (broken.returncode, checkout.builds()) == (0, builds + 1)
    assert "Could not update" in broken.stderr

    assert "Installing the `game`" in checkout.start().stderr
    assert checkout.start().stderr == ""

    moved = Checkout(checkout.root.rename(checkout.root.with_name("moved")))
    after = moved.start(BROKEN="1")
    assert "Installing the `game`" in after.stderr
    assert Path(json.loads(after.stdout)[-1]).is_relative_to(moved.root)


def test_a_first_start_that_goes_wrong_is_made_good_even_without_ensurepip(tmp_path):
    checkout = new_checkout(tmp_path)
    debian = without_ensurepip(tmp_path)
    (checkout.root / ".venv/bin").mkdir(parents=True)
    (checkout.root / ".venv/bin/python").write_text("half made")
    failed = checkout.start(BROKEN="1", **debian)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.endswith("The install failed. pip says why, above.\n")
    assert "a fault of its own" in failed.stderr

    (checkout.root / ".venv/half-installed").touch()
    again = checkout.start(**debian)
    assert again.returncode == 0, again.stderr
    assert not (checkout.root / ".venv/half-installed").exists()


def test_ctrl_c_while_setting_up_ends_with_a_plain_message(tmp_path):
    checkout = new_checkout(tmp_path)
    command = checkout.command(STALL="1", **without_ensurepip(tmp_path))
    with subprocess.Popen(
        **command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background of a shell would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (checkout.root / "builds").exists():
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        said = process.stderr.read()
    assert process.returncode == 130
    assert "The next start finishes setting up." in said
    assert "Traceback" not in said


@pytest.fixture
def failure(launcher, tmp_path):
    """The cause that is given when the real pip fails to install something."""
    launcher.PYTHON, launcher.ROOT = sys.executable, tmp_path

    def install(*arguments):
        with pytest.raises(launcher.InstallError) as failed, pytest.MonkeyPatch.context() as patch:
            patch.setattr(subprocess, "Popen", functools.partial(subprocess.Popen, env=NO_CONFIG))
            launcher.pip("install", "--quiet", "--target=site", *arguments)
        return str(failed.value)

    return install


def test_the_internet_is_blamed_when_the_index_cannot_be_reached(failure):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"--index-url=http://127.0.0.1:{deaf.getsockname()[1]}"
        assert failure(index, "--retries=1", "physics").endswith("needs the internet.")


def test_a_package_that_has_no_wheel_and_does_not_build_is_named(failure, tmp_path):
    (tmp_path / "pyproject.toml").write_text(PYPROJECT)
    (tmp_path / "backend.py").write_text(NO_COMPILER)
    assert failure("--no-index", ".").startswith("physics has no wheel for Python 3.")


def test_a_full_disk_is_named_though_it_also_broke_a_build(launcher):
    said = "OSError: [Errno 28] No space left on device\nERROR: Failed building wheel for physics"
    assert launcher.cause_in(said) == "The disk is full."


@pytest.mark.parametrize(
    ("system", "machine", "required"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_only_windows_on_arm_may_go_without_pymunk(launcher, system, machine, required):
    project = tomllib.loads(LAUNCHER.with_name("pyproject.toml").read_text())["project"]
    [pymunk] = (Requirement(each) for each in project["dependencies"] if "pymunk" in each)
    assert pymunk.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == required

    tried = []
    launcher.sys = SimpleNamespace(platform=system)
    launcher.platform = SimpleNamespace(machine=lambda: machine)
    launcher.install = lambda part, *_: tried.append(part)
    launcher.set_up_game([])
    assert ("sound" in tried) != required


def test_an_old_python_is_told_so(tmp_path):
    ast.parse(LAUNCHER.read_text(), feature_version=(3, 6))
    pretend = "import runpy, sys; sys.version_info = (3, 10, 9); runpy.run_path(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", pretend, LAUNCHER], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Boxnight needs Python 3.11 or newer")

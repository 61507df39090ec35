#!/usr/bin/env python3
"""Sets Boxnight up in `.venv`, then plays it. Needs only Python 3.11+ and pip.

python3 run.py                   serve, and open the browser
python3 run.py ARGUMENTS         run `boxnight ARGUMENTS`
python3 run.py test [ARGUMENTS]  hand over to tests/set_up.py, which runs `pytest ARGUMENTS`

On Windows, the command is `py` in place of `python3`.
"""

import sys

# An old Python gets this far only if the whole file parses, so it keeps to the syntax of 3.6.
if sys.version_info < (3, 11):
    sys.exit(
        f"Boxnight needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Get one from https://www.python.org/downloads/"
    )

import contextlib
import hashlib
import importlib.util
import os
import platform
import re
import runpy
import shutil
import signal
import subprocess
import sysconfig
import venv
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
UNFINISHED = VENV / "unfinished"

THIS_PYTHON = f"Python {sysconfig.get_python_version()} on {sysconfig.get_platform()}"
# What pip says, and what it means. The first that fits counts, since offline pip finds no package.
CAUSES = {
    r"No space left on device|Errno 28|WinError 112|Disk quota exceeded": "The disk is full.",
    r"Failed building wheel for ([\w.-]+)": (
        f"{{}} has no wheel for {THIS_PYTHON}, and did not build."
    ),
    r"CERTIFICATE_VERIFY_FAILED": "pip does not trust the package index's certificate.",
    r"connection broken by|ConnectionError|ProxyError|TimeoutError": (
        "pip cannot reach the package index. Installing needs the internet."
    ),
    r"Permission denied|WinError (?:5|32)\]": "A file is in use, or may not be written.",
    r"No matching distribution found for ([\w.-]+)": f"pip finds no {{}} for {THIS_PYTHON}.",
}


class InstallError(Exception):
    """Its message is the cause."""


def start(module: str, set_up: Callable[[list[str]], list[str]], arguments: list[str]) -> NoReturn:
    """Runs the module in `.venv`, with the arguments that `set_up` returns."""
    try:
        with one_at_a_time():
            make_venv()
            arguments = set_up(arguments)
    except KeyboardInterrupt:
        say("Stopped. The next start finishes setting up.")
        sys.exit(130)
    except OSError as error:
        fail(f"Cannot set up in {ROOT}: {error}")
    become(PYTHON, "-P", "-m", module, *arguments)


def set_up_game(arguments: list[str]) -> list[str]:
    # The code is found even if this folder has moved and there is no network to reinstall it.
    os.environ["PYTHONPATH"] = str(ROOT / "src")
    try:
        install("game", ".")
    except InstallError as cause:
        go_on_if_ever_installed("game", cause)
        return arguments
    install_if_possible("words")
    if sys.platform == "win32" and platform.machine() == "ARM64":
        install_if_possible("sound")
    return arguments


def install_if_possible(extra: str) -> None:
    try:
        install(extra, f".[{extra}]", "--only-binary=:all:")
    except InstallError as cause:
        remember(extra)
        say(
            f"Playing without the optional `{extra}` extra, which did not install. {cause} "
            f"To try it again, delete {stamp(extra)}"
        )


# The virtual environment


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps a second start from clearing away the `.venv` that the first is still making."""
    with (ROOT / "run.py").open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def make_venv() -> None:
    if not UNFINISHED.exists() and output(PYTHON, "-I", "-c", "import pip") is not None:
        return
    say(f"Making {VENV}")
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    UNFINISHED.touch()
    if output(PYTHON, "-m", "ensurepip", "--default-pip") is None:
        # Debian ships Python without ensurepip, and its pip installs only inside a venv.
        pip = importlib.util.find_spec("pip")
        if pip is None or pip.origin is None:
            fail("This Python has no pip. On Debian or Ubuntu, install the package python3-pip.")
        packages = sysconfig.get_path("purelib", "venv", {"base": str(VENV)})
        shutil.copytree(Path(pip.origin).parent, Path(packages, "pip"), dirs_exist_ok=True)


def install(part: str, requirement: str, *options: str) -> None:
    """Installs a part of the project, unless nothing has changed since the last time."""
    if stamp(part).exists():
        if stamp(part).read_bytes() == fingerprint(part):
            return
        options += ("--retries=1", "--timeout=10")  # With no network, get on to the game.
    say(f"Installing the `{part}` packages. This may take a minute.")
    pip("install", "--quiet", "--no-user", "--prefer-binary", *options, "--editable", requirement)
    remember(part)
    UNFINISHED.unlink(missing_ok=True)


def pip(*arguments: str) -> None:
    """Shows what pip says as it comes, and keeps it to explain a failure."""
    command = [PYTHON, "-I", "-X", "utf8", "-m", "pip", "--disable-pip-version-check", *arguments]
    said = ""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", file=sys.stderr, flush=True)
            said += line
    if process.returncode:
        raise InstallError(cause_in(said))


def cause_in(said: str) -> str:
    for sign, cause in CAUSES.items():
        found = re.search(sign, said)
        if found:
            return cause.format(*found.groups())
    return "pip says why, above."


def go_on_if_ever_installed(part: str, cause: InstallError) -> None:
    if not stamp(part).exists():
        fail(f"The install failed. {cause}")
    say(f"Could not update. {cause} Going on with what is installed.")


def stamp(part: str) -> Path:
    return VENV / f"{part}.stamp"


def remember(part: str) -> None:
    stamp(part).write_bytes(fingerprint(part))


def fingerprint(part: str) -> bytes:
    names = ["pyproject.toml", "constraints.txt"] if part == "tests" else ["pyproject.toml"]
    contents = b"".join((ROOT / name).read_bytes() for name in names)
    return hashlib.sha256(bytes(ROOT) + contents).digest()


# Processes. Standard input and output are left for `boxnight` alone.


def output(*command: str) -> str | None:
    """What the command prints, or None if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.decode(errors="replace").strip()


def become(*command: str) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl-C reaches the child too, which decides when both end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def fail(why: str) -> NoReturn:
    say(why)
    sys.exit(1)


if __name__ == "__main__":
    if sys.argv[1:2] == ["test"]:
        del sys.argv[1]
        sys.path.insert(0, str(ROOT))  # It imports this file, even under PYTHONSAFEPATH.
        runpy.run_path(str(ROOT / "tests/set_up.py"), run_name="__main__")
    else:
        start("boxnight", set_up_game, sys.argv[1:])

#!/usr/bin/env python3
"""Sets Boxnight up in `.venv`, then plays or tests it. Needs only Python 3.11+ and pip.

python3 run.py                   serve, and open the browser
python3 run.py ARGUMENTS         run `boxnight ARGUMENTS`
python3 run.py test [ARGUMENTS]  get what the tests need, and run `pytest ARGUMENTS`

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
import shutil
import signal
import subprocess
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
UNFINISHED = VENV / "unfinished"

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
# By pytest marker: the programs that such tests start, and where packages put them off the PATH.
PROGRAMS = {
    "postgres": (
        ["initdb"],
        [
            "usr/lib/postgresql/*/bin",
            "opt/homebrew/opt/postgres*/bin",
            "usr/local/opt/postgres*/bin",
        ],
    ),
    "nginx": (["nginx"], ["usr/sbin"]),
    "firefox": (["firefox-esr"], []),
    "webkit": (["WebKitWebDriver", "xvfb-run", "xauth", "dbus-run-session"], []),
}
PACKAGES = {
    "apt-get": {
        "chromium": "chromium",
        "libatomic": "libatomic1",
        "postgres": "postgresql",
        "nginx": "nginx-light",
        "firefox": "firefox-esr",
        "webkit": "webkit2gtk-driver xvfb xauth dbus-daemon",
    },
    "dnf": {
        "chromium": "chromium",
        "libatomic": "libatomic",
        "postgres": "postgresql-server",
        "nginx": "nginx",
    },
    "brew": {"postgres": "postgresql@17", "nginx": "nginx"},
}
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


def main(arguments: list[str]) -> NoReturn:
    try:
        with one_at_a_time():
            make_venv()
            if arguments[:1] == ["test"]:
                command = ["pytest", *set_up_tests(arguments[1:])]
            else:
                set_up_game()
                command = ["boxnight", *arguments]
    except KeyboardInterrupt:
        say("Stopped. The next start finishes setting up.")
        sys.exit(130)
    except OSError as error:
        fail(f"Cannot set up in {ROOT}: {error}")
    become(PYTHON, "-P", "-m", *command)


def set_up_game() -> None:
    # The code is found even if this folder has moved and there is no network to reinstall it.
    os.environ["PYTHONPATH"] = str(ROOT / "src")
    try:
        install("game", ".")
    except InstallError as cause:
        go_on_if_ever_installed("game", cause)
        return
    install_if_possible("words")
    if sys.platform == "win32" and platform.machine() == "ARM64":
        install_if_possible("sound")


def install_if_possible(extra: str) -> None:
    try:
        install(extra, f".[{extra}]", "--only-binary=:all:")
    except InstallError as cause:
        remember(extra)
        say(
            f"Playing without the optional `{extra}` extra, which did not install. {cause} "
            f"To try it again, delete {stamp(extra)}"
        )


def set_up_tests(arguments: list[str]) -> list[str]:
    """Gets what the tests need, and returns the arguments for pytest."""
    os.chdir(ROOT)
    add_to_path(Path(PYTHON).parent)
    try:
        install("tests", ".[test]", "--constraint=constraints.txt")
    except InstallError as cause:
        lack(f"The versions in constraints.txt did not install. {cause}", "Trying others.")
        try:
            install("tests", ".[test]")
        except InstallError as cause:
            go_on_if_ever_installed("tests", cause)
    if not playwright_chromium():  # Playwright itself won't start on the barest Linux.
        install_package("libatomic")
    chromium = get_chromium()
    if chromium:
        os.environ["BOXNIGHT_CHROMIUM"] = chromium
    else:
        lack("There is no Chromium: name one in BOXNIGHT_CHROMIUM.", "The page tests will fail.")
    missing = [marker for marker in PROGRAMS if not get_programs(marker)]
    for marker in missing:
        lack(f"Cannot find or install {marker}.", f"Leaving out the tests marked `{marker}`.")
    return ["-n", "auto", *deselect(missing, arguments)]


def deselect(markers: list[str], arguments: list[str]) -> list[str]:
    if not markers:
        return arguments
    terms = [f"not {marker}" for marker in markers]
    # pytest heeds only its last -m, so ours takes in the caller's.
    if "-m" in arguments[:-1]:
        terms.append(f"({arguments[arguments.index('-m') + 1]})")
    return [*arguments, "-m", " and ".join(terms)]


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
            fail("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-pip")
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


# Programs that the tests start


def get_chromium() -> str | None:
    named = os.environ.get("BOXNIGHT_CHROMIUM")
    if named:
        return browser(named) or fail(f"BOXNIGHT_CHROMIUM is {named}, which does not run.")
    found = browser(*BROWSERS) or download_chromium()
    if not found:
        install_package("chromium")
    return found or browser(*BROWSERS)


def playwright_chromium() -> str | None:
    """Where Playwright would keep its own Chromium, or None if Playwright does not start."""
    ask = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
    )
    return output(PYTHON, "-X", "utf8", "-c", ask)


def download_chromium() -> str | None:
    path = playwright_chromium()
    if not path:
        return None
    if not Path(path).exists():
        say("Downloading Chromium for the page tests.")
        run(PYTHON, "-m", "playwright", "install", "--no-shell", "chromium")
    if Path(path).exists() and not browser(path):  # A bare Linux lacks its libraries.
        run_as_root(PYTHON, "-m", "playwright", "install-deps", "chromium")
    return browser(path)


def browser(*names: str) -> str | None:
    """The first of these that runs. On Ubuntu, one may be a stub that asks for a snap."""
    for path in filter(None, map(shutil.which, names)):
        # On Windows, asking for the version opens a window.
        if sys.platform == "win32" or output(path, "--version") is not None:
            return str(Path(path).absolute())
    return None


def get_programs(marker: str) -> bool:
    if not find_programs(marker):
        install_package(marker)
    return find_programs(marker)


def find_programs(marker: str) -> bool:
    """Whether they are installed. If so, they are now on the PATH."""
    programs, patterns = PROGRAMS[marker]
    for pattern in patterns:
        for folder in sorted(Path("/").glob(pattern), reverse=True):
            if any(not shutil.which(name) and (folder / name).exists() for name in programs):
                add_to_path(folder)
    return all(map(shutil.which, programs))


def install_package(need: str) -> None:
    """Callers look for the program afterwards, since a service that won't start is no loss."""
    manager = next(filter(shutil.which, PACKAGES), None)
    if manager is None or need not in PACKAGES[manager]:
        return
    packages = PACKAGES[manager][need].split()
    say(f"The tests need, from {manager}: {', '.join(packages)}.")
    if manager == "apt-get":
        # The tests start their own servers, so systemd is told to start none.
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "SYSTEMD_OFFLINE=1", "apt-get", "-qq"]
        run_as_root(*apt, "update")
        run_as_root(*apt, "install", "--no-install-recommends", *packages)
    elif manager == "dnf":
        run_as_root("dnf", "install", "-y", *packages)
    else:
        run("brew", "install", *packages)


def lack(what: str, otherwise: str) -> None:
    if os.environ.get("CI", "").lower() in ("true", "1"):
        fail(f"{what} CI runs every test, with the pinned versions.")
    say(f"{what} {otherwise}")


# Processes. Standard input and output are left for `boxnight` alone.


def run(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def run_as_root(*command: str) -> None:
    if sys.platform != "win32" and os.geteuid() == 0:
        run(*command)
    elif shutil.which("sudo"):
        run("sudo", *([] if sys.stderr.isatty() else ["--non-interactive"]), *command)
    else:
        say(f"Only root may run: {' '.join(command)}")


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


def add_to_path(folder: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([str(folder), *os.get_exec_path()])


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def fail(why: str) -> NoReturn:
    say(why)
    sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])

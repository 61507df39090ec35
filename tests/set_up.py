"""`python3 run.py test`: gets the packages, browsers and servers that the tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import run as launcher
from run import PYTHON, ROOT, InstallError, fail, install, output, say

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
            launcher.go_on_if_ever_installed("tests", cause)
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


def run(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def run_as_root(*command: str) -> None:
    if sys.platform != "win32" and os.geteuid() == 0:
        run(*command)
    elif shutil.which("sudo"):
        run("sudo", *([] if sys.stderr.isatty() else ["--non-interactive"]), *command)
    else:
        say(f"Only root may run: {' '.join(command)}")


def add_to_path(folder: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([str(folder), *os.get_exec_path()])


if __name__ == "__main__":
    launcher.start("pytest", set_up_tests, sys.argv[1:])

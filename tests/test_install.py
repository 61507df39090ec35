"""A built wheel, installed away from the checkout, is the whole product."""

import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

import pytest

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src/boxnight"


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not re.search(r"^\.|/\.|__pycache__", str(path.relative_to(folder)))
    }


def fetch(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=60) as reply:
        return reply.read()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", folder / "site", *folder.glob("*.whl")], check=True)
    return folder / "site"


@pytest.fixture
def home(installed, tmp_path):
    """The address of a server started by the installed `boxnight` command."""
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}, "text": True}
    where = [sys.executable, "-c", "import boxnight; print(boxnight.__file__)"]
    assert Path(subprocess.check_output(where, **away).strip()).is_relative_to(installed)
    serve = [installed / "bin/boxnight", "serve", "--host=127.0.0.1", "--port=0", "--db=games.db"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **away) as server:
        try:
            ports = (re.search(r"http://\S+:(\d+)", line) for line in server.stdout)
            port = next(filter(None, ports), None)
            assert port, "The server ended without giving its address."
            yield f"http://127.0.0.1:{port[1]}/"
        finally:
            server.kill()


def test_the_wheel_holds_the_code_the_pages_and_the_data(installed):
    held = files(installed / "boxnight")
    assert {"py.typed", "web/index.html", "whats_in_the_box/catalogue/data/facts.toml"} <= {*held}
    assert held.keys() == files(SOURCE).keys()


def test_the_installed_command_serves_the_page_and_all_its_files(installed, home):
    links = re.findall(r'(?:src|href)="(?!data:|#)([^"]+)"', fetch(home).decode())
    assert any(link.endswith(".js") for link in links)
    for link in links:
        assert urljoin(home, link).startswith(home), "The page must need no internet."
        assert fetch(urljoin(home, link))
    for name, content in files(installed / "boxnight/web").items():
        if name != "index.html" and not name.endswith(".d.ts"):
            assert fetch(f"{home}static/{name}") == content

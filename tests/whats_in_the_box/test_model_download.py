"""What fetching the sentence model sends and writes, with a hub of our own and a new home."""

import asyncio
import hashlib
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

import boxnight
from boxnight.whats_in_the_box.language.sentence_model import FILES, REPOSITORY, REVISION, from_hub

NEWER = "b" * 40
LOAD = """
import huggingface_hub.file_download  # as a program that uses Boxnight may have
from boxnight.whats_in_the_box.language.sentence_model import load_model
print(load_model().embed(["sofa"]).shape)
"""
AS_RELEASED = f"""
from huggingface_hub import hf_hub_download
for file in {FILES}:
    hf_hub_download("{REPOSITORY}", file)
"""


class Hub:
    def __init__(self, home):
        self.home, self.requests = home, []
        self.commits = {REVISION: REVISION, "main": NEWER}
        self.files = {file: path.read_bytes() for file, path in zip(FILES, from_hub(), strict=True)}
        self.server = RawTestServer(self._answer)

    async def _answer(self, request):
        self.requests.append(request)
        revision, _, file = request.path.removeprefix(f"/{REPOSITORY}/resolve/").partition("/")
        if revision not in self.commits:
            return web.Response(status=404)
        body = self.files[file]
        headers = {
            "X-Repo-Commit": self.commits[revision],
            "ETag": hashlib.sha256(body).hexdigest(),
        }
        return web.Response(body=body, headers=headers)

    async def python(self, program, **variables):
        """All that the program prints, with none of this machine's settings."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", program),
            env={
                "HOME": str(self.home),
                "HF_ENDPOINT": str(self.server.make_url("")),
                "PYTHONPATH": str(Path(boxnight.__file__).parent.parent),
                **variables,
            },
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        return (await process.communicate())[0].decode()


@pytest.fixture
async def hub(tmp_path):
    hub = Hub(tmp_path)
    async with hub.server:
        yield hub


async def test_only_the_pinned_files_are_asked_for_and_only_they_are_written(hub, tmp_path):
    assert "(1, 384)" in await hub.python(LOAD, HF_TOKEN="hf_private", AI_AGENT="some-tool")
    asked = {request.path for request in hub.requests}
    assert asked == {f"/{REPOSITORY}/resolve/{REVISION}/{file}" for file in FILES}
    for request in hub.requests:
        assert request.headers["User-Agent"] == "boxnight"
        assert "Authorization" not in request.headers and "xet" not in str(request.headers)
    cache = tmp_path / ".cache/huggingface/hub"
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and not p.is_relative_to(cache)]

    hub.requests.clear()
    assert "(1, 384)" in await hub.python(LOAD)
    assert not hub.requests


async def test_a_mirror_without_the_revision_will_do_if_its_files_are_the_same(hub):
    del hub.commits[REVISION]
    assert "(1, 384)" in await hub.python(LOAD)


async def test_other_files_are_not_used_even_once_they_are_in_the_cache(hub):
    del hub.commits[REVISION]
    hub.files[FILES[0]] += b" "
    assert "of another revision" in await hub.python(LOAD)
    assert "(1, 384)" not in await hub.python(LOAD, HF_HUB_OFFLINE="1")


async def test_a_download_from_before_the_pin_is_used_offline(hub):
    await hub.python(AS_RELEASED)
    assert "(1, 384)" in await hub.python(LOAD, HF_HUB_OFFLINE="1")

"""Examples in docstrings, and the `pycon` and `python` blocks of the README and docs/, all run."""

import doctest
import importlib
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import boxnight

ROOT = Path(__file__).parent.parent
SOURCE = Path(boxnight.__file__).parent
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    fences = (token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.info)
    return [fence for fence in fences if fence.info.split()[0] in ("pycon", "python", "py")]


def run_page(page):
    """The blocks share their names, as if typed at one prompt."""
    names = {"__name__": "example"}
    for block in blocks(page):
        line = block.map[0] + 1
        if block.content.lstrip().startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block.content, names, "", str(page), line)
            check(test)
            names = test.globs
        else:
            exec(compile("\n" * line + block.content, page, "exec"), names)


def check(test):
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if blocks(page)]
MODULES = [
    ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(SOURCE.rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]


@pytest.fixture(autouse=True)
def _elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_python_does(page):
    run_page(page)


@pytest.mark.parametrize("module", MODULES)
def test_a_docstring_shows_what_python_does(module):
    finder = doctest.DocTestFinder()
    tests = finder.find(importlib.import_module(module), extraglobs={"boxnight": boxnight})
    assert any(test.examples for test in tests)
    for test in tests:
        check(test)


def test_a_wrong_example_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nx = 1\n```\n- item\n\n  ```pycon\n  >>> x + 1\n  3\n  ```\n")
    with pytest.raises(AssertionError, match=r"Got:\s+2"):
        run_page(page)


def test_the_api_page_names_all_that_is_exported():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    members = [name for name in vars(boxnight.Game) if not name.startswith("_")]
    assert [name for name in (*boxnight.__all__, *members) if name not in page] == []

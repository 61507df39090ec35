"""The pages keep to what Chromium 87 knows, and to what an iPhone needs.

tsconfig.json holds the JavaScript library to that year. This holds the styles, and the syntax.
"""

import re
from pathlib import Path

import pytest

import boxnight

WEB = Path(boxnight.__file__).parent / "web"
# What is too new, and an example of it.
STYLES = {
    r"@(container|layer|scope|starting-style)\b": "@container (min-width: 1px) {",
    r"@media[^{]*[<>]": "@media (width >= 1px) {",
    r"\d(cq(w|h|i|b|min|max)|[dsl]v(w|h|i|b|min|max)|r?lh|cap)\b": "height: 100dvh;",
    r":(has|is|where|modal|popover-open|user-invalid)\b": "li:has(b) {",
    r":not\([^)]*[,> ]|:nth-[\w-]+\([^)]* of ": "li:not(.a, .b) {",
    r"^ +(translate|rotate|scale|aspect-ratio|container[\w-]*|text-wrap[\w-]*):": "  scale: 2;",
    r"^ +(anchor-name|field-sizing|animation-timeline):": "  field-sizing: content;",
    r"^ +overflow[\w-]*: clip|\bsubgrid\b|contain: inline-size": "  overflow-x: clip;",
    r"\b(color-mix|oklch|oklab|lch|lab|hwb|light-dark|round|mod|sin|cos|tan|abs)\(": "lab(1 2 3)",
    r"^ +&|^[^@\s}][^{}]*\{[^{}]*\{": "a {\n  b {",
    r"flex;[^}]*(align|justify)-\w+: (start|end)": "display: flex; align-items: end",
}
SCRIPTS = {
    r"^((export )?(const|let) [^=]+= )?await ": "const a = await b;",
    r"\bstatic \{|#\w+ in ": "static {",
    r"[{,]\s*((rotate|scale): |translate: [`\"][-\d$])": "{ scale: 2 }",
    r":(has|is|where|modal)\(": 'closest(":is(a)")',
    r"\b(structuredClone|randomUUID|AbortSignal\.\w+|URL\.(canP|p)arse)\(": "URL.parse(",
    r"\.(inert|showPicker|showPopover|checkVisibility|startViewTransition|roundRect)\b": "el.inert",
}
# Safari knew these only with its prefix until lately, or still does.
PREFIXED = [
    "user-select",
    "backface-visibility",
    "mask-image",
    "text-size-adjust",
    "backdrop-filter",
]


def sources(suffix):
    paths = sorted(WEB.rglob(f"*{suffix}"))
    assert paths
    for path in paths:
        text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        yield path.relative_to(WEB).as_posix(), text


@pytest.mark.parametrize(("suffix", "too_new"), [(".css", STYLES), (".js", SCRIPTS)])
def test_nothing_is_newer_than_chromium_87(suffix, too_new):
    found = []
    for pattern, example in too_new.items():
        search = re.compile(pattern, re.MULTILINE).search
        assert search(example)
        found += [f"{name}: {hit[0]}" for name, text in sources(suffix) if (hit := search(text))]
    assert found == []


@pytest.mark.parametrize("name", PREFIXED)
def test_a_property_that_needs_a_prefix_has_both_spellings(name):
    for path, text in sources(".css"):
        assert text.count(f" {name}:") == text.count(f" -webkit-{name}:"), path


def test_the_script_that_says_a_browser_is_too_old_runs_in_any():
    text = re.sub(r"//.*", "", dict(sources(".js"))["boot.js"])
    assert not re.findall(
        r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(?:const|let|class|import|async|of)\b", text
    )

"""The few SVG shapes that both games need. Text goes in only through `label`, which escapes it."""

from collections.abc import Iterable
from html import escape

WIDTH = 560
MARGIN = 16
FELT, WOOD, SHADE, INK, CHALK, GOLD = "#17503a", "#ecd2a0", "#0e3627", "#2b1d0e", "#fff", "#ffd45e"

_LONGEST_LINE = 64
_NOT_XML = {0xFFFE: None, 0xFFFF: None}


def picture(headline: str, height: float, shapes: Iterable[str]) -> str:
    """`shapes` are drawn under the headline, from a height of 0."""
    whole = height + 56
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {whole}" width="{WIDTH}" '
        f'height="{whole}" role="img" font-family="sans-serif" style="max-width:100%;height:auto">'
        f"<title>{escaped(headline)}</title>{tile(0, 0, WIDTH, whole, FELT)}"
        f"{label(MARGIN, 28, headline, GOLD)}"
        f'<g transform="translate({MARGIN} 46)">{"".join(shapes)}</g></svg>'
    )


def tile(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}"/>'


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{fill}"/>'


def label(
    x: float, y: float, words: object, fill: str = CHALK, size: int = 14, anchor: str = "start"
) -> str:
    style = f'fill="{fill}" font-size="{size}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{escaped(clipped(str(words), _LONGEST_LINE))}</text>'


def clipped(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1] + "…"


def escaped(words: str) -> str:
    return escape(words.translate(_NOT_XML))

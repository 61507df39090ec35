"""The ways in which a file may write one of the catalogue's own words."""

import re
from collections.abc import Collection

from .model import name_key

_OTHER_SPELLINGS = {
    "aluminum": "aluminium",
    "color": "colour",
    "gramme": "gram",
    "gray": "grey",
    "jewelry": "jewellery",
    "maths": "math",
}
_OTHER_SPELLING = re.compile("|".join(_OTHER_SPELLINGS))


def plain(word: str) -> str:
    """The same for any case, spaces, hyphens or underscores, in British or American spelling."""
    return _OTHER_SPELLING.sub(lambda found: _OTHER_SPELLINGS[found[0]], name_key(word))


def respelt(word: str, known: Collection[str]) -> str:
    """The one known word that is meant, or else `word` as it stands."""
    if word in known:
        return word
    wanted = plain(word)
    meant = [each for each in known if plain(each) == wanted]
    return meant[0] if len(meant) == 1 else word

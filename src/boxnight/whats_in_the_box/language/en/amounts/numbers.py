"""Numbers and units, as people type them."""

import re

from ..lists import phrases, table

UNITS = {
    word: unit
    for unit, written in table("amounts")["units"].items()
    for word in (unit, *phrases(written))
}
_COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **{word: n for n, word in enumerate(_COUNTING.split(), 1)},
    **{word: n for n, word in enumerate(phrases("(fif|six|seven|eigh|nine)teen"), 15)},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
}
SIDES = {
    **dict.fromkeys(("more than", "longer than", "over", "above"), "more"),
    **dict.fromkeys(("less than", "fewer than", "shorter than", "under", "below"), "less"),
    "at least": "least",
}


def read_number(words: str) -> float | None:
    if re.fullmatch(r"\d{1,7}(\.\d{1,3})?|\.\d{1,3}", words, re.ASCII):
        return float(words)
    if words in ("a", "an", "half a", "half an", "half", "a half", "half of a"):
        return 0.5 if "half" in words else 1
    count = 0
    for word in words.removeprefix("a ").split():
        if word in NUMBERS:
            count += NUMBERS[word]
        elif word in ("hundred", "thousand") and count < 1000:
            count = max(count, 1) * (100 if word == "hundred" else 1000)
        else:
            return None
    return count

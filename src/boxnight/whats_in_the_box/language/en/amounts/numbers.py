"""Numbers and units, as people type them."""

import re
from typing import NamedTuple

from ..lists import phrases


class _Unit(NamedTuple):
    one: str
    many: str
    amount: float  # centimetres or grams
    weighs: bool


UNITS = {
    name: _Unit(one, many, amount, weighs)
    for one, many, others, amount, weighs in (
        ("mm", "mm", "millimet(er|re)[s]", 0.1, False),
        ("cm", "cm", "cms, centimet(er|re)[s]", 1, False),
        ("metre", "metres", "m, meter[s]", 100, False),
        ("km", "km", "kilomet(er|re)[s]", 100_000, False),
        ("inch", "inches", "in, ins", 2.54, False),
        ("foot", "feet", "ft", 30.48, False),
        ("yard", "yards", "yd[s]", 91.44, False),
        ("mile", "miles", "", 160_934, False),
        ("gram", "grams", "g, gramme[s]", 1, True),
        ("kg", "kg", "kgs, kilo[gram][s]", 1000, True),
        ("ounce", "ounces", "oz", 28.35, True),
        ("pound", "pounds", "lb[s]", 453.6, True),
        ("stone", "stone", "", 6350, True),
        ("ton", "tons", "tonne[s]", 1_000_000, True),
    )
    for name in (one, many, *phrases(others))
}
_COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **{word: n for n, word in enumerate(_COUNTING.split(), 1)},
    **{word: n for n, word in enumerate(phrases("(fif|six|seven|eigh|nine)teen"), 15)},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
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

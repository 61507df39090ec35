"""What the Keeper knows of single words: whether they exist, and their plain forms."""

import re
from functools import lru_cache

import simplemma

from .lists import replacements, word_list

DETERMINERS = word_list("determiners")
PREPOSITIONS = word_list("prepositions")

_NOT_VERBS = word_list("not_verbs")
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))


@lru_cache(maxsize=8192)
def is_word(word: str) -> bool:
    return bool(word) and simplemma.is_known(word, lang="en")


@lru_cache(maxsize=8192)
def _lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower() if is_word(word) else word


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """One form for "cut", "cuts" and "cutting", and for words listed as the same."""
    same = replacements("same")
    if word in same:
        return same[word]
    if word.endswith(("er", "est")) or word in _NOT_VERBS:
        return word  # "smaller" is not "small"
    plain = _lemma(word)
    if plain.endswith("ing") and plain not in _NOT_VERBS and re.search("[aeiouy]", plain[:-3]):
        plain = _verb_of(plain)
    return same.get(plain, plain)


def _verb_of(gerund: str) -> str:
    base = gerund[:-3]
    if re.search(r"([^aeiouslfz])\1$", base) and len(base) > 3:
        return base[:-1]
    # After one vowel and one consonant, as in "riding", an e was usually dropped.
    dropped_e = re.search(r"^[^aeiou]*[aeiou][^aeiouwxy]$|th$", base)
    options = (f"{base}e", base) if dropped_e else (base, f"{base}e")
    return next((verb for verb in options if _lemma(plurals(verb)[0]) == verb), gerund)


def singular(word: str) -> str:
    """As `stem`, but a building stays a building, and an object is not just any thing."""
    one = _lemma(word) if word.endswith("s") and not word.endswith("ings") else _one_of(word)
    same = replacements("same").get(word, one)
    return one if same == "thing" else same


def _one_of(word: str) -> str:
    irregular = {"feet": "foot", "teeth": "tooth", "men": "man", "women": "woman"}
    return irregular.get(word) or re.sub(r"(?<=ing)s$", "", word)


def singulars(word: str) -> list[str]:
    """What `word` may be the plural of. A lemma would not do: it turns a saw into "see"."""
    cut = [word.removesuffix(end) + new for end, new in _PLURAL_ENDINGS if word.endswith(end)]
    if is_word(word):
        # "Pliers" may be a plier, but "canes" are no cans and "brass" is no bras.
        cut = [one for one in cut if word in plurals(one)]
    return [*cut, _one_of(word)]


def plurals(word: str) -> list[str]:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return [f"{word}es"]
    special = (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("o", "oes"))
    return [f"{word}s", *(word.removesuffix(a) + b for a, b in special if word.endswith(a))]


def is_noun(word: str) -> bool:
    """Whether it has a plural. An adjective that is also a noun needs an article to tell."""
    return any(is_word(plural) for plural in plurals(word))


def is_participle(word: str) -> bool:
    return word in word_list("participles") or (word.endswith("ed") and _lemma(word) != word)


def with_article(name: str) -> str:
    if name.endswith("s") and not name.endswith(("ss", "us")):
        return name
    return f"{'an' if re.match('[aeio]|u(?!ni|s|k|t)|hour', name) else 'a'} {name}"

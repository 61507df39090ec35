"""The ways of saying each meaning, filed by the frame of the sentence that they fit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from boxnight.whats_in_the_box.catalogue import Catalogue
from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Question
from .inflection import DETERMINERS, singular, stem
from .lists import phrases, replacements, table
from .normalise import plain_words, respelt

Frame = Literal[
    "is", "a", "does", "you", "can", "for", "who", "where", "has", "about", "of", "shape", "ask"
]
# A whole question, under "ask", is only ever a feature.
FRAMES: tuple[Frame, ...] = tuple(frame for frame in get_args(Frame) if frame != "ask")

UNSAID = DETERMINERS | {"it", ","}
_COLOUR_WORDS = {"gold": "golden", "silver": "silvery", "purple": "violet", "brown": "tan"}


def key(frame: Frame, words: str) -> str:
    """What is left of a phrase for comparing. "Cooked" and "cooking" differ only after "is"."""
    said = [word for word in words.split() if word not in UNSAID]
    if frame == "is":
        return " ".join(replacements("same").get(word, word) for word in said)
    return " ".join(map(singular if frame == "a" else stem, said))


class Phrasebook:
    def __init__(self, meanings: Meanings, wordings: Mapping[str, str]) -> None:
        self._meanings, catalogue = meanings, meanings.catalogue
        # A kind that is worded like a fact, or like another meaning, is that meaning.
        worded = {wordings[name]: name for name in meanings.named if name in wordings}
        self.kinds = {
            kind.name: meanings[kind.fact or worded.get(wordings[own], own)]
            for kind in catalogue.kinds
            for own in [f"kind:{kind.name}"]
        }
        self.frames: dict[Frame, dict[str, Question]] = defaultdict(dict)
        self.words: set[str] = set()
        for frame, phrase, question in (*self.written(), *self._listed(catalogue)):
            self.frames[frame].setdefault(key(frame, phrase), question)
            self.words.update(phrase.split())

    def find(self, frame: Frame, words: str) -> Question | None:
        return self.frames[frame].get(key(frame, words))

    def written(self) -> Iterator[tuple[Frame, str, Question]]:
        for frame in FRAMES:
            for file in (frame, "job") if frame in ("does", "for") else (frame,):
                for name, written in table(f"phrases/{file}").items():
                    is_kind = name in self.kinds and name not in self._meanings.named
                    question = self.kinds[name] if is_kind else self._meanings[name]
                    yield from ((frame, phrase, question) for phrase in phrases(written))

    def _listed(self, catalogue: Catalogue) -> Iterator[tuple[Frame, str, Question]]:
        for kind in catalogue.kinds:
            for name in kind.names:
                yield "a", respelt(plain_words(name)), self.kinds[kind.name]
        for material in catalogue.materials:
            yield "of", material, self._meanings[f"made_of_{material}"]
        for colour in catalogue.colours:
            shades = f"({colour}|{_COLOUR_WORDS.get(colour, f'{colour}ish')})"
            for phrase in phrases(f"{shades} [in colour|colour|coloured], colour[ed] {shades}"):
                yield "is", phrase, self._meanings[f"colour_{colour}"]

"""How likely each thing is, given all that the table has heard this round."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..view import Exchange, Secret
from .deduction import Deduction, bare
from .knowledge import YES, Floats, Knowledge, Odds, echoes
from .questions import Question
from .readings import Named
from .repertoire import Repertoire, bits

# Each is a likelihood ratio, for the things that it concerns against the rest.
_HARDER = 0.55  # a step of difficulty
_ON_A_SHELF = 0.05  # hidden earlier in this game
_REFUSED = 1e-6  # guessed, and wrong
_STRICT = 0.2  # its plain name was guessed: not every Keeper takes "dog" for a poodle
_NAMED = 300.0  # a person said Yes to a question that named it
_SOUNDS_RIGHT = 40.0
_SOMETIMES = {"unsure": 12.0, None: 4.0}  # "sometimes" for a voided question, by the reason given
_CLOSE = 60.0  # a wrong guess at a neighbour was told "So close!"


@dataclass
class Heard:
    """A round's exchanges, by their meanings. One with no meaning teaches nothing."""

    answers: list[tuple[Odds, bool]] = field(default_factory=list)
    clues: list[Floats] = field(default_factory=list)  # log likelihoods
    tried: set[Question] = field(default_factory=set)  # bare, and voided ones too
    guessed: set[int] = field(default_factory=set)
    captions: set[str] = field(default_factory=set)


def hear(knowledge: Knowledge, exchanges: Iterable[Exchange]) -> Heard:
    heard = Heard()
    for exchange in exchanges:
        if exchange.meaning is None or exchange.reply is None:
            continue
        if exchange.meaning in knowledge.sounds and exchange.meaning not in heard.captions:
            heard.captions.add(exchange.meaning)
            sound = knowledge.sounds[exchange.meaning]
            heard.clues.append(sound * np.float32(np.log(_SOUNDS_RIGHT)))
        meaning = knowledge.meanings.find(exchange.meaning)
        if isinstance(meaning, Question):
            _hear_question(heard, knowledge.odds(meaning), exchange)
        elif isinstance(meaning, Named) and not meaning.denied:
            _hear_name(knowledge, heard, meaning, exchange)
    return heard


def _hear_question(heard: Heard, odds: Odds, exchange: Exchange) -> None:
    if exchange.reply != "void":
        heard.answers.append((odds, exchange.reply == "yes"))
    elif exchange.why in _SOMETIMES and bare(odds.question) not in heard.tried:
        heard.clues.append(odds.sometimes * np.float32(np.log(_SOMETIMES[exchange.why])))
    heard.tried.add(bare(odds.question))


def _hear_name(knowledge: Knowledge, heard: Heard, named: Named, exchange: Exchange) -> None:
    places = knowledge.places(named.things)
    thing = knowledge.catalogue.find(named.guess)
    itself = knowledge.places([thing.name]) if thing and thing.name in named.things else places
    if exchange.reply == "no" or (exchange.reply == "void" and exchange.kind == "guess"):
        heard.guessed.update(itself)
    if exchange.reply != "void":
        clue = np.zeros_like(knowledge.difficulty)
        clue[places] = np.log(_NAMED if exchange.reply == "yes" else _STRICT)
        clue[itself] = np.log(_NAMED if exchange.reply == "yes" else _REFUSED)
        if exchange.close:
            clue[list({near for at in places for near in knowledge.close_to(at)})] += np.log(_CLOSE)
        heard.clues.append(clue)


class Belief:
    """No answer rules a thing out, so a wrong one can be outweighed.

    A `memory` below 1 lets the older answers fade.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        exchanges: Iterable[Exchange],
        shelved: Iterable[Secret] = (),
        memory: float = 1.0,
    ) -> None:
        self.knowledge = knowledge
        self.heard = hear(knowledge, exchanges)
        answers = self.heard.answers
        self.deduction = Deduction(knowledge.catalogue, [(c.question, yes) for c, yes in answers])
        shape = len(answers), len(knowledge.difficulty)
        patterns = np.array([c.pattern for c, _ in answers], np.float32).reshape(shape)
        fits = np.array([c.yes if yes else 1 - c.yes for c, yes in answers], np.float32)
        # A Keeper who is wrong about "alive" is wrong about "breathes" too: they share one vote.
        votes = 1 / np.maximum(1, echoes(patterns[:, None], patterns).sum(axis=1))
        fading = memory ** np.arange(len(answers), dtype=np.float32)[::-1]
        score = np.einsum("a,at->t", votes * fading, np.log(fits.reshape(shape)))
        score += sum(self.heard.clues)
        score += knowledge.difficulty * np.log(_HARDER)
        score[knowledge.places(each.known_as for each in shelved if each.known_as)] += np.log(
            _ON_A_SHELF
        )
        weights = np.exp(np.maximum(score - score.max(), -60))
        self.chances: Floats = (weights / weights.sum()).astype(np.float32)

    @cached_property
    def winning(self) -> Floats:
        """The chance that a guess at each thing is right: "dog" is right for a poodle too."""
        plain, special = self.knowledge.versions
        versions = np.bincount(plain, self.chances[special], len(self.chances))
        return self.chances + (1 - _STRICT) * versions

    def favourite(self, luck: Floats) -> int | None:
        """The likeliest guess that nobody has made, once each chance is multiplied by `luck`."""
        ranked = map(int, np.argsort(-self.winning * luck, kind="stable"))
        return next((place for place in ranked if place not in self.heard.guessed), None)

    def chance_of(self, question: Question) -> Floats:
        """Of a Yes."""
        chance: Floats = np.vecdot(YES[question.values(self.knowledge.catalogue)], self.chances)
        return chance

    def prospects(self, repertoire: Repertoire) -> tuple[Floats, Floats]:
        """For each question, the chance of a Yes and the bits that its answer would teach."""
        yes = np.vecdot(repertoire.yes, self.chances)
        taught = np.maximum(0, bits(yes) - np.vecdot(repertoire.doubt, self.chances))
        said_already = sum(repertoire.echoes(odds) for odds, _ in self.heard.answers)
        return yes, taught / (1 + said_already)

    def shake_bits(self) -> float:
        """What a caption would teach."""
        shares = np.array([sound @ self.chances for sound in self.knowledge.sounds.values()])
        return float(-(shares * np.log2(np.maximum(shares, 1e-9))).sum())

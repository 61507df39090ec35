"""What the computer needs to play with one catalogue. This is where words meet meanings."""

import logging
import os
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from .catalogue import Catalogue
from .guesser.strategy import Script
from .keeper.conduct import SUGGESTIONS
from .keeper.hints import hints, is_close
from .keeper.verdict import verdict
from .language.en.hints import gives_away, statement
from .language.en.reader import Reader
from .language.sentence_model import MODEL_FOLDER, load_model
from .meaning.knowledge import Knowledge
from .meaning.questions import Question
from .meaning.readings import UNKNOWN, Named
from .meaning.repertoire import Repertoire, usual_questions
from .view import Exchange, KeeperReply, Secret, View

_log = logging.getLogger(__name__)


class Resources:
    """Safe to share between threads. It holds nothing about any round."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.reader = catalogue, Reader(catalogue)
        self.knowledge = Knowledge(self.reader.meanings)
        self._tried: set[bool] = set()

    @cached_property
    def script(self) -> Script:
        """What the computer usually asks and suggests."""
        usual = usual_questions(self.reader.meanings)
        texts = {question: text for question in usual if (text := self._spoken(question))}
        return Script(Repertoire(self.knowledge, texts), (*texts.values(),), worded=self._spoken)

    def _spoken(self, question: Question) -> str | None:
        """A question as a person would put it. One with an "or" in it sounds like a form."""
        text = self.reader.wording.question(question)
        return text if " or " not in text and self.reader.reads_back(question) else None

    def script_of(self, texts: Iterable[str]) -> Script:
        """Somebody else's wordings."""
        readings = {text: self.reader.read("ask", text.strip()) for text in texts}
        known = {text: each for text, each in readings.items() if isinstance(each, Question)}
        unread = tuple(text for text in readings if text not in known)
        return Script(Repertoire(self.knowledge, known.values()), tuple(known), unread)

    def load_model(self, *, download: bool = True) -> bool:
        """Tries once, and blocks. It never raises: without its model a reader still reads."""
        if not self.reader.has_model and download not in self._tried:
            self._tried.add(download)
            try:
                self.reader.use_model(load_model(download=download))
            except ImportError:
                _log.info("The Keeper reads without its sentence model: install boxnight[words].")
            except Exception as error:  # ONNX Runtime and tokenizers raise plain Exceptions
                # Being offline is normal, but a folder that someone named should have worked.
                level = logging.WARNING if os.environ.get(MODEL_FOLDER) else logging.INFO
                _log.log(level, "The Keeper reads without its sentence model: %s", error)
        return self.reader.has_model

    def reply_to(self, hidden: str, text: str, *, guess: bool = False) -> KeeperReply:
        """What the Keeper says about one thing, away from any table."""
        if not (thing := self.reader.find_thing(hidden)):
            return KeeperReply("unknown_thing")
        reading = self.reader.read_guess(text) if guess else self.reader.understand(text)
        said, words = verdict(reading, thing, self.catalogue), self.reader.wording.of(reading)
        if isinstance(reading, Named):
            close = said == "no" and is_close(reading, thing, self.knowledge)
            return KeeperReply("guess", words, said == "yes", close=close)
        if reading == UNKNOWN:
            near = [self.reader.wording.question(each) for _, each in self.reader.near(text)]
            return KeeperReply(said, why="not_understood", did_you_mean=tuple(near[:SUGGESTIONS]))
        return KeeperReply(said, words, why="sometimes" if said == "unsure" else None)

    def hint_ideas(self, view: View, most: int = 1) -> tuple[str, ...]:
        """True sentences about the secret that would be news to the table, best first."""
        thing = self.catalogue.find(view.secret.known_as or "") if view.secret else None
        if thing is None:
            return ()
        sentences = (
            said
            for question in hints(view, thing, self.script.repertoire)
            if (said := statement(self.reader.wording.question(question)))
            and not gives_away(said, thing)
            and self.reader.reads_back(question, said)
        )
        return tuple(islice(sentences, most))

    def with_ids(self, view: View) -> View:
        """The view with an id wherever it has only words, or an id that is not known here.

        Games of format 1 hold no ids, and nor does an action that a program applied itself.
        """
        return replace(
            view,
            exchanges=tuple(map(self._with_meaning, view.exchanges)),
            secret=view.secret and self._with_name(view.secret),
            shelves=tuple(tuple(map(self._with_name, shelf)) for shelf in view.shelves),
        )

    def _with_meaning(self, said: Exchange) -> Exchange:
        if said.caption and not said.meaning:
            return replace(said, meaning=self._sounds.get(said.caption))
        if said.text and not (said.meaning and self.reader.meanings.find(said.meaning)):
            return replace(said, meaning=self.reader.read(said.kind, said.text).id)
        return said

    def _with_name(self, secret: Secret) -> Secret:
        name = None if secret.unlisted else secret.known_as or secret.thing
        thing = self.reader.find_thing(name) if name else None
        return replace(secret, known_as=thing.name if thing else None)

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return {caption.sentence: caption.id for caption in self.knowledge.captions}

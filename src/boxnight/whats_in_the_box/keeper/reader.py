"""From typed words to a reading."""

from boxnight.whats_in_the_box.catalogue import Catalogue, Thing

from .minilm import MiniLM
from .questions import Is
from .readings import Asked, Named, NotUnderstood, NotYesNo, Reading


class Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._sentences = {f.question: Is(f.question, f.name) for f in catalogue.facts}
        self._model: MiniLM | None = None

    def use_model(self, model: MiniLM) -> None:
        self._model = model

    def understand(self, text: str) -> Reading:
        question = self._sentences.get(text)
        return Asked(question) if question else NotUnderstood()

    def read_guess(self, text: str) -> Named | NotYesNo:
        thing = self.find_thing(text)
        return Named(thing.name, frozenset({thing.name})) if thing else Named(text)

    def find_thing(self, text: str) -> Thing | None:
        bare = text.lower().removeprefix("is it ").removeprefix("a ").removeprefix("an ")
        return self.catalogue.find(text) or self.catalogue.find(bare)

"""From typed words to a reading."""

from boxnight.whats_in_the_box.catalogue import Catalogue

from .questions import Is
from .readings import Asked, NotUnderstood, Reading


class Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._sentences = {f.question: Is(f.question, f.name) for f in catalogue.facts}

    def understand(self, text: str) -> Reading:
        question = self._sentences.get(text)
        return Asked(question) if question else NotUnderstood()

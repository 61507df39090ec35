"""Simulated Keepers for the guesser's benchmarks. Each gives one round's `reply(question)`."""

import csv
from statistics import NormalDist

import numpy as np

from boxnight.core.files import lines
from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.meaning.questions import Question


class Keepers:
    def __init__(self, resources):
        self.read, self.catalogue = resources.reader.read, resources.catalogue
        self.knowledge = resources.knowledge
        rows = self.catalogue.matrix.astype(np.float32)
        rows -= rows.mean(axis=0)
        self.rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def values(self, text):
        question = self.read("ask", text.strip())
        return question.values(self.catalogue) if isinstance(question, Question) else None

    def slipping(self, place, rng, wrong=0.1, voids=True):
        """Answers from the catalogue, and gets a share of its answers wrong at random."""

        def reply(text):
            values = self.values(text)
            if values is None or (values[place] == Value.SOMETIMES and voids):
                return "void"
            yes = values[place] + rng.uniform(-0.5, 0.5) > Value.SOMETIMES
            return "yes" if yes != (rng.random() < wrong) else "no"

        return reply

    def exact(self, place, rng):
        return self.slipping(place, rng, wrong=0)

    def never_voiding(self, place, rng):
        """As `slipping`, and tosses a coin for "sometimes"."""
        return self.slipping(place, rng, voids=False)

    def patterned(self, place, rng):
        """Has its own picture of the thing, so its mistakes come in families.

        The picture is one part in four some similar thing, and is shifted by noise that is
        correlated as the questions are. It voids what is too close to call.
        """
        noise = np.random.default_rng(rng.getrandbits(64)).normal(size=len(self.rows))
        muddled_with = rng.choice(np.argsort(-(self.rows @ self.rows[place]))[1:21])
        leaning = np.array([NormalDist().inv_cdf(p) for p in (0.05, 0.25, 0.5, 0.78, 0.95)])

        def reply(text):
            values = self.values(text)
            if values is None:
                return "void"
            column = values - values.mean()
            shift = column @ noise / max(np.linalg.norm(column), 1e-9)
            picture = 0.75 * leaning[values[place]] + 0.25 * leaning[values[muddled_with]]
            feeling = picture + 0.9 * shift + rng.gauss(0, 0.44)
            return "void" if abs(feeling) < 0.1 else "yes" if feeling > 0 else "no"

        return reply


def peoples_answers(path, reader):
    """The file's questions, and its answers by the place of each thing that the catalogue has."""
    header, *rows = csv.reader(filter(None, lines(path.read_bytes())))
    answers = {}
    for name, *cells in rows:
        if thing := reader.catalogue.find(name):
            replies = dict(zip(header[1:], (cell or "void" for cell in cells), strict=True))
            answers.setdefault(reader.catalogue.thing_index[thing.name], replies)
    return header[1:], answers

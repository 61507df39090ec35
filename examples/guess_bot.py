"""A bot for What's in the Box?

boxnight arena examples.guess_bot:Halver easy --game whats-in-the-box --rounds 20
"""

from functools import cache
from random import Random

import boxnight
from boxnight.whats_in_the_box import View

TRAITS = (
    "alive, edible, sweet, electric, soft, round, long, flat, hollow, shiny, sharp, white, green, "
    "a toy, a tool, a vehicle, a container, worn, made of metal, made of plastic, made of wood, "
    "found in the kitchen, found in the bathroom, found outdoors, found at school, man-made, "
    "bigger than an egg, bigger than a shoe, bigger than a person, heavier than an apple"
)
QUESTIONS = [f"Is it {trait}?" for trait in TRAITS.split(", ")]


@cache
def reply(thing: str, question: str) -> str:
    return boxnight.ask_keeper(thing, question).reply


class Halver(boxnight.Bot):
    """Asks whatever best splits the things that still fit, and guesses when nothing does."""

    def choose(self, view: View, rng: Random) -> dict[str, object]:
        if view.seat == view.keeper:  # at a live table, the winner keeps the box
            return boxnight.WhatsInTheBox.bot("normal").choose(view, rng)
        tried = {each.text for each in view.exchanges}
        answers = [
            (each.text, each.reply)
            for each in view.exchanges
            if each.text and each.kind == "ask" and each.reply != "void"
        ]
        fit = {
            thing: sum(reply(thing, question) == answer for question, answer in answers)
            for thing in boxnight.things()
            if thing not in tried
        }
        best = max(fit.values())
        likely = [thing for thing in fit if fit[thing] == best]

        def split(question: str) -> int:
            replies = [reply(thing, question) for thing in likely]
            return min(replies.count("yes"), replies.count("no"))

        question = max((q for q in QUESTIONS if q not in tried), key=split, default=None)
        if "guess" in view.can and not (question and split(question)):
            return {"do": "guess", "text": rng.choice(likely)}
        return {"do": "ask", "text": question or f"Is it bigger than a {rng.choice(list(fit))}?"}

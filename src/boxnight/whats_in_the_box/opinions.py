"""The opinion of the host's language model, on a question that the Keeper did not understand.

Whether a question is put to it never depends on what is in the box.
"""

import asyncio
import re
from typing import Any

from .catalogue import Thing
from .chat_service import ChatService
from .family import LazyResources
from .meaning.readings import UNKNOWN
from .view import KeeperReply, View

_WORDS = ("yes", "no", "sometimes")
# It is the same for every thing, so a service can cache it. The first word tells SmolLM3 and Qwen3
# not to reason aloud.
_BRIEF = (
    "/no_think You answer questions about everyday things truthfully,"
    " with exactly one word: Yes, No or Sometimes."
)

_ABOUT_ITS_NAME = re.compile(
    r"\b(?:letters?|spel\w+|vowels?|consonants?|syllables?|alphabet\w*|initials?|rhym\w+"
    r"|pronounc\w+|anagram|palindrom\w+|dictionary|scrabble|hyphen\w*|synonym|words?|names?|named"
    r"|called|call it|known as|same (?:thing )?as|(?:start|begin|end)\w* (?:with|in)"
    r"|(?!(?:a|i)\b)[a-z](?<!'[a-z]))\b"
)
_A_LETTER = re.compile(r"\ban? [a-z](?![\w-])", re.I)  # which mending may take for text-speak
# What the thing is said to be: "a grey wolf" in "is it a grey wolf that howls".
_SAID_TO_BE = re.compile(
    r"\b(?=(?:is it|it is|it be|was it|(?:kind|sort|type|thinking) of|hid\w*|or) (.+?)"
    r"(?: (?:about|at|by|for|from|in|inside|near|of|on|than|that|to|under|which|with)\b|$))"
    r"(?!(?:is it|it is) (?:at|for|from|in|inside|near|on|under)\b)"
)
_LONGEST_NAME = 3  # words


class Opinions:
    def __init__(self, service: ChatService, resources: LazyResources) -> None:
        self._service, self._resources = service, resources

    async def at_a_table(self, view: View, choice: dict[str, Any]) -> dict[str, Any]:
        """What a computer Keeper does in place of `choice`, which is a void."""
        waiting = view.exchanges[-1]
        if (waiting.kind, waiting.meaning, choice.get("why")) != ("ask", UNKNOWN.id, "unsure"):
            return choice
        hidden = (view.secret and view.secret.known_as) or ""
        if not (case := await asyncio.to_thread(self._case, hidden, waiting.text or "")):
            return choice
        thing, question = case
        # The Keeper knows a repeat by its meaning, and this has none. A Yes would be free.
        if any(
            e.opinion and not e.taken_back and e.understood_as == question for e in view.exchanges
        ):
            return {"do": "void", "why": "repeat", "understood_as": question}
        marked = {"understood_as": question, "opinion": True}
        match await self._ask(thing, question):
            case None:
                return choice
            case "sometimes":
                return {"do": "void", "why": "unsure", "sometimes": True, **marked}
            case word:
                return {"do": "answer", "yes": word == "yes", **marked}

    async def reply_to(self, hidden: str, text: str) -> KeeperReply | None:
        """Away from any table. It blocks while it reads the question."""
        if not (case := self._case(hidden, text)):
            return None
        thing, question = case
        match await self._ask(thing, question):
            case None:
                return None
            case "sometimes":
                return KeeperReply("unsure", question, why="sometimes", opinion=True)
            case word:
                return KeeperReply("yes" if word == "yes" else "no", question, opinion=True)

    def _case(self, hidden: str, text: str) -> tuple[Thing, str] | None:
        """The thing and the question, if the model may be asked.

        A mended question is plain words, so it cannot hold the markup of a model's chat template.
        """
        reader = self._resources().reader
        thing, question = reader.find_thing(hidden), reader.mended(text)
        if not (thing and question) or reader.read("ask", text) != UNKNOWN:
            return None
        words = " ".join(re.findall(r"[\w']+", question.lower()))
        if _ABOUT_ITS_NAME.search(words) or _A_LETTER.search(text):
            return None
        return None if any(map(reader.find_thing, _possible_guesses(words))) else (thing, question)

    async def _ask(self, thing: Thing, question: str) -> str | None:
        prompt = f"Think of a typical {thing.name}. {question}"
        return await self._service.one_of(_WORDS, _BRIEF, prompt)


def _possible_guesses(words: str) -> set[str]:
    return {
        " ".join(phrase[start : start + length + 1])
        for phrase in map(str.split, _SAID_TO_BE.findall(words))
        for start in range(len(phrase))
        for length in range(_LONGEST_NAME)
    }

"""What's in the Box? at the terminal. All share one screen, so it shows a spectator's view."""

import re
from contextlib import AbstractContextManager, nullcontext
from random import Random
from typing import Any, ClassVar

from rich.console import Group
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from boxnight.core.bot import Level
from boxnight.core.errors import BoxnightError, MalformedError
from boxnight.core.phrases import counted
from boxnight.core.text import THING, printable, typed
from boxnight.games import WHATS_IN_THE_BOX
from boxnight.whats_in_the_box import actions, drawing
from boxnight.whats_in_the_box.questioning import HINT_COST
from boxnight.whats_in_the_box.rules import NAME, State
from boxnight.whats_in_the_box.view import Exchange
from .game import Options, TerminalGame

_YES_NO = {"y": True, "yes": True, "n": False, "no": False}
_KEEPER_WORDS = {"v": "void", "void": "void", "back": "take_back"}
_STYLES = {"yes": "bold green", "no": "bold red", "void": "yellow", None: ""}
_GUESS = re.compile(r"guess(?:[\s:]+|$)(.*)", re.IGNORECASE)
_BOT_SECONDS = 0.7


class WhatsInTheBoxTerminal(TerminalGame[State]):
    game = NAME
    how_to_play = (
        "Find out what the Keeper has hidden, by asking yes/no questions. "
        'Each No drops the marble, and a guess costs a "?" card.'
    )
    commands: ClassVar = {
        "Is it soft?": "ask any yes/no question",
        "guess a sock": 'guess, for a "?" card; three Yes answers in a row win one back',
        "shake": "ask to shake the box, which ends your turn",
        "hint": f"ask the Keeper for a hint, which drops the marble {HINT_COST}",
        "1, 2 or 3": "ask a question that the Keeper has offered",
        "y, n or void": "answer, as Keeper",
        "s or c": 'say "Sometimes" to a question, or "So close!" to a guess, as Keeper',
        "back": "take back your last answer, as Keeper",
    }

    def set_up(
        self, people: int, levels: list[Level], rules: Options
    ) -> tuple[list[Level], Options]:
        if people == 1 and not levels:
            levels, rules = ["normal"], {"keeper": "fixed"} | rules
        return levels, {"first_keeper": people if levels else 0, "hints": True} | rules

    def open_round(self) -> None:
        self.screen.show(self._panel())
        if self.state.rules.hints and self.state.round == 1:
            self.screen.say((f"Stuck? Type hint. It drops the marble {HINT_COST}.", "dim"))
        if self.levels:
            WHATS_IN_THE_BOX.resources().load_model(download=False)

    def person_moves(self, seat: int) -> None:
        can, name = self.state.legal(seat), self.names[seat]
        if "hide" in can:
            return self.ask(seat, f"{name}, type what you hide (unseen)", self._hide, unseen=True)
        if "put_down" in can:
            return self._feel(seat)
        if "hint" in can:
            return self._give_hint(seat)
        if "answer" in can:
            close = ", c (so close)" * self.state.rules.hints
            more = {"ask": ", s (sometimes)", "guess": close}
            kind = self.state.questioning.exchanges[-1].kind
            return self.ask(seat, f"{name}, answer y, n{more.get(kind, '')} or void", _read_answer)
        if "guess" in can and (offer := self._offer(seat)) and self._agrees(seat, offer):
            return self.do(
                seat, {"do": "guess", "text": self.state.questioning.exchanges[-1].offer}
            )
        if self.state.questioning.exchanges:
            self.screen.say(*self._marble(), "   ", self._cards(seat))
        if self.hints:
            self.hint(seat)
        latest = self.state.questioning.exchanges[-1:]
        offered = latest[0].suggestions if latest and latest[0].seat == seat else ()
        prompt = f"{name}, ask, guess or shake"
        return self.ask(seat, prompt, lambda line: _read_move(line, offered))

    def is_move(self, word: str, seat: int) -> bool:
        return word == "hint" and self.state.rules.hints and seat == self.state.turn

    def tell(self) -> None:
        action, now = self.play.actions[-1], self.state.questioning
        match action:
            case actions.Hide(seat):
                self.screen.say(self.name(seat), " has put something in the box.")
            case actions.Ask() | actions.Guess() | actions.AskToShake() | actions.AskForHint():
                if action.seat not in self.people:
                    self.screen.pause(_BOT_SECONDS)
                    self.screen.say(self.name(action.seat), f": {drawing.said(now.exchanges[-1])}")
                if not now.waiting:
                    self._tell_reply(now.exchanges[-1])
            case actions.Answer() | actions.Void() | actions.Hint():
                self._tell_reply(now.exchanges[-1])
            case actions.TakeBack(seat):
                words = drawing.said(now.exchanges[-1])
                self.screen.say(self.name(seat), f" takes back the answer to: {words}")

    def close_round(self) -> None:
        winner = self.state.questioning.winner
        self.screen.show(self._panel())
        if winner is None:
            self.screen.say("The bots could not have known that thing, so nobody scores.")
        else:
            how = " names it" if winner != self.state.keeper else " has outlasted the marble"
            self.screen.say(self.name(winner), f"{how}, and keeps the thing.")

    def next_round(self) -> None:
        keeper = self.state.keeper
        if not self.state.keeper_chooses or keeper not in self.people:
            return super().next_round()
        stay = self._agrees(keeper, f"{self.names[keeper]}, keep the box again?")
        return self.do(keeper, {"do": "next_round", "stay": stay})

    def hint(self, seat: int) -> None:
        if seat == self.state.keeper:
            return self.screen.say("A hint for the Keeper could give the thing away.")
        expert = self.play.table.bot("expert", self.play.sitting())
        # Not the bots' own source, or asking for a hint would change a seeded game.
        move = expert.choose(self.state.view(seat), Random(self.state.actions))
        words = {"guess": "guess ", "ask_to_shake": "shake", "ask_for_hint": "hint"}
        advice = words.get(move["do"], "") + move.get("text", "")
        return self.screen.say(("The expert would type: ", "dim"), (printable(advice), "green"))

    def show_table(self) -> None:
        self.screen.show(self._panel())
        for each in self.state.questioning.exchanges:
            reply = drawing.reply(each), _STYLES[each.reply]
            self.screen.say(self.name(each.seat), f": {drawing.said(each)} - ", reply)

    def _hide(self, line: str) -> dict[str, Any]:
        keeper, thing = self.state.keeper, typed(line, *THING)
        known = WHATS_IN_THE_BOX.resources().reader.find_thing(thing)
        if known and self._is_meant(known.name, thing):
            return {"do": "hide", "thing": thing, "idea_card": known.idea_card}
        if self.levels and not self._agrees(keeper, "The bots do not know it. Hide it anyway?"):
            raise MalformedError("Choose another thing. `boxnight things` lists what they know.")
        too_big = self._agrees(keeper, "Is it too big for the box? (unseen)", unseen=True)
        return {"do": "hide", "thing": thing, "idea_card": too_big, "unlisted": bool(known)}

    def _is_meant(self, name: str, thing: str) -> bool:
        if not self.levels or name.lower() == thing.lower() or not self._can_confide():
            return True
        with self._in_confidence():
            question = f'The bots take that for "{printable(name)}". Is that right?'
            return self._agrees(self.state.keeper, question)

    def _give_hint(self, seat: int) -> None:
        resources, view = WHATS_IN_THE_BOX.resources(), self.state.view(seat)
        ideas = resources.hint_ideas(resources.with_ids(view))[:3] if self._can_confide() else ()
        with self._in_confidence() if ideas else nullcontext():
            self._offer_each(ideas)
            ways = "a hint, its number" if ideas else "a hint"
            line = self.read(seat, f"{self.names[seat]}, type {ways}, aloud or void")
        try:
            self.do(seat, _read_hint(line, ideas))
        except BoxnightError as error:
            self.screen.say((str(error), "red"))

    def _can_confide(self) -> bool:
        """Whether the Keeper can be shown something that no guesser will see."""
        return len(self.people) == 1 or self.screen.can_wipe

    def _in_confidence(self) -> AbstractContextManager[None]:
        if len(self.people) == 1:
            return nullcontext()
        keeper = self.state.keeper
        self.read(keeper, f"Everyone but {self.names[keeper]}, look away. Press Enter")
        return self.screen.wiped()

    def _offer_each(self, sentences: tuple[str, ...]) -> None:
        for number, sentence in enumerate(sentences, start=1):
            self.screen.say((f"  Type {number} for: ", "dim"), printable(sentence))

    def _feel(self, seat: int) -> None:
        """The weight is for the holder alone, so it is shown only if no rival is looking."""
        weight = self.state.view(seat).weight
        if weight and not set(self.people) - {seat, self.state.keeper}:
            self.screen.say(f"  Its weight feels {weight}.")
        self.do(seat, {"do": "put_down"})

    def _offer(self, seat: int) -> str | None:
        latest = self.state.questioning.exchanges[-1:]
        if not latest or latest[0].seat != seat or not latest[0].offer:
            return None
        return f'Guess {printable(latest[0].offer)}, for a "?" card?'

    def _agrees(self, seat: int, question: str, *, unseen: bool = False) -> bool:
        while (word := self.read(seat, f"{question} y or n", unseen=unseen).lower()) not in _YES_NO:
            self.screen.say(("Type y or n.", "red"))
        return _YES_NO[word]

    def _tell_reply(self, exchange: Exchange) -> None:
        read_as = exchange.understood_as or ""
        answered = exchange.kind == "ask" and (exchange.reply != "void" or exchange.sometimes)
        reworded = read_as.lower().strip("?") not in ("", (exchange.text or "").lower().strip("?"))
        aside = f"  ({printable(read_as)})" if answered and reworded else ""
        reply = drawing.reply(exchange), _STYLES[exchange.reply]
        keeper = self.state.keeper
        self.screen.say("  ", self.name(keeper), ": ", reply, (aside, "dim"))
        if exchange.kind == "shake" and exchange.reply == "yes" and not exchange.caption:
            self.screen.say("  The computer has no sound for it. Keeper, say how it would sound.")
        if exchange.seat in self.people:
            if exchange.kind == "shake" and exchange.reply == "no" and keeper in self.levels:
                from boxnight.whats_in_the_box.language.en.wording import SHAKE_RULE

                self.screen.say((f"  {SHAKE_RULE}", "dim"))
            self._offer_each(exchange.suggestions)
        if exchange.card_won:
            self.screen.say("  ", self.name(exchange.seat), ' wins a "?" card back.')
        # A person on turn is shown the marble anyway.
        drops = (exchange.kind, exchange.reply) in (("ask", "no"), ("guess", "no"), ("hint", "yes"))
        if self.state.turn in self.levels and drops:
            self.screen.say((f"  The marble drops to {self.state.questioning.marble}.", "dim"))

    def _marble(self) -> tuple[str | tuple[str, str], ...]:
        marble, start = self.state.questioning.marble, self.state.rules.marble
        length = min(start, 20)
        place = -(-marble * length // start)
        rail, ball, gone = self.screen.either(("━", "●", "·"), ("=", "O", "."))
        track = (rail * place + ball, "bold blue"), (gone * (length - place), "dim")
        return "Marble ", *track, f" {marble}"

    def _cards(self, seat: int) -> tuple[str, str]:
        held = self.state.questioning.cards[seat]
        return (" ".join(["[?]"] * held), "bold yellow") if held else ("no cards", "dim")

    def _panel(self) -> Panel:
        view = self.state.view(None)
        table = Table.grid(*(Column(overflow="fold") for _ in range(3)), padding=(0, 3))
        for seat, shelf in enumerate(view.shelves):
            hand = Text("Keeper") if seat == view.keeper else Text(*self._cards(seat))
            kept = ", ".join(printable(secret.thing or "?") for secret in shelf)
            count = f"{len(shelf)} of {counted(view.rules.things_to_win, 'thing')}"
            table.add_row(Text(*self.name(seat)), hand, f"{count}: {kept}" if kept else count)
        lines = [Text.assemble(*self._marble())]
        if view.secret:
            lines.insert(0, Text.assemble("In the box: ", (drawing.thing(view.secret), "bold")))
        return Panel.fit(Group(*lines, table), self.screen.box, border_style="green")


def _chosen(line: str, offered: tuple[str, ...]) -> str:
    """The offer that a digit stands for, or else the line itself."""
    if not re.fullmatch("[0-9]", line):
        return line
    if not 1 <= int(line) <= len(offered):
        raise MalformedError(f"Nothing is on offer as number {line}.")
    return offered[int(line) - 1]


def _read_move(line: str, offered: tuple[str, ...]) -> dict[str, Any]:
    if line.lower() in ("shake", "hint"):
        return {"do": "ask_to_shake" if line.lower() == "shake" else "ask_for_hint"}
    guess = _GUESS.fullmatch(line)
    text = guess[1] if guess else re.sub(r"(?i)^ask(\s+|$)", "", line)
    if not text:
        raise MalformedError(
            'Type a question such as "Is it soft?", or "guess a sock", or "shake".'
        )
    return {"do": "guess" if guess else "ask", "text": text if guess else _chosen(text, offered)}


def _read_answer(line: str) -> dict[str, Any]:
    word = line.lower()
    if word in _YES_NO:
        return {"do": "answer", "yes": _YES_NO[word]}
    if word in ("s", "sometimes"):
        return {"do": "void", "sometimes": True}
    if word in ("c", "close", "so close"):
        return {"do": "answer", "yes": False, "close": True}
    if word in _KEEPER_WORDS:
        return {"do": _KEEPER_WORDS[word]}
    raise MalformedError("Type y or n, void if you cannot say, or back to undo your last answer.")


def _read_hint(line: str, ideas: tuple[str, ...]) -> dict[str, Any]:
    word = line.lower()
    if word in _KEEPER_WORDS:
        return {"do": _KEEPER_WORDS[word]}
    if not word or word in _YES_NO:
        raise MalformedError("Type the hint itself, aloud if you said it, or void to give none.")
    return {"do": "hint"} if word == "aloud" else {"do": "hint", "text": _chosen(line, ideas)}

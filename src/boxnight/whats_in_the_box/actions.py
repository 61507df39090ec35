"""What a player can do in What's in the Box? Words left out were spoken aloud."""

from boxnight.game import Move
from boxnight.reading import Flag, Words


class Hide(Move, frozen=True, tag="hide"):
    thing: Words = None
    idea_card: Flag = False
    picture: Words = None
    hidden: Flag = False  # stands in for the other fields while the round is on


class Ask(Move, frozen=True, tag="ask"):
    text: Words = None


class Guess(Move, frozen=True, tag="guess"):
    text: Words = None


class AskToShake(Move, frozen=True, tag="ask_to_shake"):
    pass


class PutDown(Move, frozen=True, tag="put_down"):
    pass


class Answer(Move, frozen=True, tag="answer"):
    yes: Flag


class Void(Move, frozen=True, tag="void"):
    pass


class TakeBack(Move, frozen=True, tag="take_back"):
    pass


class NextRound(Move, frozen=True, tag="next_round"):
    stay: Flag = True


Action = Hide | Ask | Guess | AskToShake | PutDown | Answer | Void | TakeBack | NextRound

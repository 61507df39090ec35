"""How fast one network address may do things. A whole party may be behind it."""

import contextlib
import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

from boxnight.core.errors import BusyError

_MOST_ADDRESSES = 20_000
_CODES_REMEMBERED = 200


class Rate(NamedTuple):
    at_once: float
    a_second: float


class Rates(NamedTuple):
    requests: Rate = Rate(3000, 100)
    rooms: Rate = Rate(120, 0.5)
    seats: Rate = Rate(500, 2)
    wrong_codes: Rate = Rate(60, 0.2)
    messages: Rate = Rate(20_000, 500)
    idle_messages: Rate = Rate(1000, 50)  # on one socket; those that store nothing
    slow_seconds: Rate = Rate(60, 0.5)  # of the processor, on queries, records and QR codes
    sockets: int = 1000  # open at once


class Allowance:
    """A bucket of tokens. It may run into debt, for costs that are known only afterwards."""

    __slots__ = ("_at", "_left", "_rate", "_what")

    def __init__(self, rates: Rates | None, what: str) -> None:
        """`what` names one of the rates."""
        rate: Rate | None = getattr(rates, what, None)
        self._rate, self._what = rate, what
        self._left, self._at = rate.at_once if rate else 0, time.monotonic()

    def check(self, patience: float = 0) -> float:
        """Seconds until there is a token. Raises BusyError if that is beyond `patience`."""
        wait = max(0, (1 - self._refilled(self._rate)) / self._rate.a_second) if self._rate else 0
        if wait > patience:
            raise BusyError.of("too_fast", counted=self._what, seconds=math.ceil(wait))
        return wait

    def spend(self, tokens: float = 1) -> None:
        if self._rate:
            self._left = self._refilled(self._rate) - tokens

    def take(self, patience: float = 0) -> float:
        wait = self.check(patience)
        self._left -= 1
        return wait

    def _refilled(self, rate: Rate) -> float:
        now = time.monotonic()
        self._left = min(rate.at_once, self._left + (now - self._at) * rate.a_second)
        self._at = now
        return self._left


class Visitor:
    """All the clients at one address."""

    def __init__(self, rates: Rates | None) -> None:
        self._rates = rates
        self.requests = Allowance(rates, "requests")
        self.rooms = Allowance(rates, "rooms")
        self.seats = Allowance(rates, "seats")
        self.wrong_codes = Allowance(rates, "wrong_codes")
        self.messages = Allowance(rates, "messages")
        self.slow_seconds = Allowance(rates, "slow_seconds")
        self.sockets = 0
        self._codes: dict[str, None] = {}

    def idle_messages(self) -> Allowance:
        return Allowance(self._rates, "idle_messages")

    def may_try(self, code: str) -> None:
        """A guesser learns nothing once stopped, while the party's own rooms stay open to it."""
        if code not in self._codes:
            self.wrong_codes.check()

    def knows(self, code: str) -> None:
        self._codes.pop(code, None)
        self._codes[code] = None
        if len(self._codes) > _CODES_REMEMBERED:
            del self._codes[next(iter(self._codes))]

    @contextlib.contextmanager
    def socket(self) -> Iterator[None]:
        if self._rates and self.sockets >= self._rates.sockets:
            raise BusyError.of("too_many_connections", most=self._rates.sockets)
        self.sockets += 1
        try:
            yield
        finally:
            self.sockets -= 1


class Visitors:
    """Those seen most recently, and all who are connected."""

    def __init__(self, rates: Rates | None) -> None:
        self._rates = rates
        self._known: OrderedDict[str, Visitor] = OrderedDict()

    def at(self, address: str) -> Visitor:
        if address not in self._known:
            if len(self._known) >= _MOST_ADDRESSES:
                oldest, visitor = self._known.popitem(last=False)
                if visitor.sockets:
                    self._known[oldest] = visitor
            self._known[address] = Visitor(self._rates)
        self._known.move_to_end(address)
        return self._known[address]

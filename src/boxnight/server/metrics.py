"""Counts for Prometheus. They are plain numbers until someone asks, so play pays almost nothing."""

from bisect import bisect_left
from collections.abc import Iterator, Sized
from itertools import accumulate
from typing import TYPE_CHECKING

from boxnight.core.errors import BoxnightError, BusyError, StoreError
from boxnight.rooms.bugs import BugError
from boxnight.rooms.live.registry import Registry
from boxnight.store.log import DamagedError

if TYPE_CHECKING:
    from prometheus_client import Metric

_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)
_CAUSES = {BusyError: "limit", StoreError: "database", DamagedError: "damage", BugError: "bug"}


class Meter:
    def __init__(self, registry: Registry, sockets: Sized) -> None:
        self.slow_clients = 0
        self._registry = registry
        self._sockets = sockets
        self._refusals = dict.fromkeys(["input", *_CAUSES.values()], 0)
        self._waits = [0] * (len(_BOUNDS) + 1)
        self._waited = 0.0

    def acknowledged(self, seconds: float) -> None:
        self._waits[bisect_left(_BOUNDS, seconds)] += 1
        self._waited += seconds

    def refused(self, error: BoxnightError) -> None:
        causes = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        self._refusals[next(causes, "input")] += 1

    def text(self) -> bytes:
        from prometheus_client import generate_latest

        return generate_latest(self)

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client import PROCESS_COLLECTOR
        from prometheus_client.core import CounterMetricFamily as Counter
        from prometheus_client.core import GaugeMetricFamily as Gauge
        from prometheus_client.core import HistogramMetricFamily as Histogram

        registry, commits = self._registry, self._registry.store.commits
        yield Gauge("boxnight_sockets", "Open sockets.", len(self._sockets))
        yield Gauge(
            "boxnight_rooms_in_memory", "Rooms in this server's memory.", len(registry.live)
        )
        yield Gauge("boxnight_rooms_stored", "Rooms in the database.", registry.stored)
        yield Counter("boxnight_commits", "Group commits.", commits.made)
        yield Counter("boxnight_failed_commits", "Group commits that failed.", commits.failed)
        yield Counter("boxnight_slow_clients", "Sockets dropped as unread.", self.slow_clients)
        refusals = Counter("boxnight_refusals", "Refused requests and messages.", labels=["cause"])
        for cause, count in self._refusals.items():
            refusals.add_metric([cause], count)
        yield refusals
        yield Histogram(
            "boxnight_action_seconds",
            "From reading an action to acknowledging it, with any wait for tumbling dice.",
            list(zip([*map(str, _BOUNDS), "+Inf"], accumulate(self._waits), strict=True)),
            self._waited,
        )
        yield from PROCESS_COLLECTOR.collect()

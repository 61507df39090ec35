"""The bots that `boxnight arena` is given: built in, or `module:Class`."""

import importlib
import pickle
import sys
import traceback
from pathlib import Path
from typing import cast

from boxnight.core.bot import Bot, Level
from boxnight.core.errors import MalformedError
from boxnight.core.table import Table
from boxnight.core.text import quote


def entrant(name: str, table: Table, *, for_workers: bool) -> Bot:
    if ":" not in name:
        try:
            return table.bot(cast(Level, name))
        except MalformedError as error:
            raise MalformedError(f"{error} Name your own as module:Class.") from None
    kind = _find(name)
    try:
        bot = kind()
    except Exception as error:
        raise MalformedError(f"Cannot make the bot {name}: {_cause(error)}") from None
    if for_workers:
        try:
            pickle.dumps(bot)
        except Exception as error:
            why = f"For --workers, the bot {name} must be one that can be pickled: {error}"
            raise MalformedError(why) from None
    return bot


def _find(name: str) -> type[Bot]:
    module_name, _, class_name = name.rpartition(":")
    if module_name.endswith(".py") or not all(
        part.isidentifier() for part in (*module_name.split("."), class_name)
    ):
        example = "bots.mine:Greedy for the class Greedy in bots/mine.py"
        raise MalformedError(f"{quote(name)} is not module:Class, such as {example}.")
    if (here := str(Path.cwd())) not in sys.path:
        # Last, so that a stray random.py or numpy.py here cannot stand in for the real one.
        sys.path.append(here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            why = f"There is no module {module_name} in this folder, or installed."
            raise MalformedError(why) from None
        raise MalformedError(f"Cannot import {module_name}: {_cause(error)}") from None
    kind = getattr(module, class_name, None)
    if kind is None:
        where = getattr(module, "__file__", None) or module_name
        raise MalformedError(f"There is no {class_name} in {where}.")
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise MalformedError(f"{name} must be a subclass of boxnight.Bot.")
    return kind


def _cause(error: BaseException) -> str:
    """The error, and the last line of the bot's own code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    theirs = [frame for frame in frames if "importlib" not in frame.filename]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{where}"

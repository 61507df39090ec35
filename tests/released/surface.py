"""Prints a line for each thing that a program may rely on, in whichever Boxnight is on the path.

At a release: python tests/released/surface.py > tests/released/COMMIT.txt
"""

import inspect
from importlib import import_module
from typing import Literal, get_args, get_origin

import typer

from boxnight.cli import app

MODULES = [
    "boxnight",
    "boxnight.shut_the_box",
    "boxnight.whats_in_the_box",
    "boxnight.envs",
    "boxnight.envs.shut_the_box_v0",
    "boxnight.envs.whats_in_the_box_v0",
]


def parameters(path, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        where = "" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f" {place}"
        yield f"{path}({each.name}{default}) {each.kind.description}{where}"


def members(path, kind):
    for base in kind.__mro__[1:-1]:
        if base in (ValueError, tuple) or base.__name__ in import_module("boxnight").__all__:
            yield f"{path} is a {base.__name__}"
    if not issubclass(kind, Exception | tuple) and inspect.isfunction(kind.__init__):
        yield from parameters(path, kind.__init__)
    for name in set(dir(kind)) - set(dir(tuple)) - set(dir(Exception)):
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(kind, name)):
                yield from parameters(f"{path}.{name}", member)


def python():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield (path := f"{module.__name__}.{name}")
            if inspect.isclass(value):
                yield from members(path, value)
            elif callable(value):
                yield from parameters(path, value)


def commands():
    program = typer.main.get_command(app)
    for name, command in {"": program, **program.commands}.items():
        for flag in command.params:
            for spelling in flag.opts:
                yield f"boxnight {name} {spelling} default {flag.default!r}"
            if flag.envvar:
                yield f"boxnight {name} {flag.opts[0]} from {flag.envvar}"
            kind = flag.type_descriptor.annotation
            for choice in get_args(kind) if get_origin(kind) is Literal else ():
                yield f"boxnight {name} {flag.opts[0]} takes {choice}"


def surface():
    return {*python(), *commands()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")

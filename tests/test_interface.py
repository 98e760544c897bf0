"""What was released keeps working. The sample loses a line only with an upgrade step."""

import dataclasses
import inspect
import re
import typing
from pathlib import Path

import click
import pytest
from support.serving import serving

import bitsleft
from bitsleft.cli.main import group

TOP = Path(__file__).parent.parent
RELEASED = TOP / "tests" / "samples" / "interface-v1.txt"


def arguments_of(name, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        by_place = argument.kind is argument.POSITIONAL_OR_KEYWORD
        yield f"argument {name}({argument.name})" + (f" at {place}" if by_place else "")


def fields_of(kind, seen):
    """The fields of a result, and of the results inside it."""
    if dataclasses.is_dataclass(kind) and kind not in seen:
        seen.add(kind)
        hints = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield f"field {kind.__name__}.{field.name}"
            yield from fields_of(hints[field.name], seen)
    for inner in typing.get_args(kind):
        yield from fields_of(inner, seen)


def options_of(name, command):
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield from (f"option {name} {flag}" for flag in parameter.opts)
    if isinstance(command, click.Group):
        for inner in command.list_commands(None):
            yield from options_of(f"{name} {inner}", command.get_command(None, inner))


def interface():
    lines, seen = set(options_of("bitsleft", group)), set()
    for name in bitsleft.__all__:
        value = getattr(bitsleft, name)
        lines.add(f"name {name}")
        if inspect.isfunction(value) or name in ("Game", "Work", "Optimal", "Lookahead", "Curve"):
            lines.update(arguments_of(name, value))
        elif inspect.isclass(value) and issubclass(value, bitsleft.Result):
            lines.update(fields_of(value, seen))
    with serving() as client:
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            for method, route in methods.items():
                names = (f"?{parameter['name']}" for parameter in route.get("parameters", []))
                lines.update(f"route {method} {path}{query}" for query in ("", *names))
    return lines


def test_nothing_that_was_released_is_gone():
    assert set(RELEASED.read_text().splitlines()) - interface() == set()


def test_the_members_that_the_manual_lists_exist():
    game = bitsleft.Game(guesses=["cat", "bat"])
    values = {
        "Game": game,
        "Position": game.start,
        "Boards": bitsleft.Boards.start(game, 2),
        "Clue": bitsleft.Clue.parse("cat=bgg"),
        "Tree": bitsleft.Tree("cat"),
    }
    manual = (TOP / "docs" / "api.md").read_text()
    for name, value in values.items():
        (row,) = re.findall(rf"^\| `{name}` \|(.*?)[;|]", manual, re.MULTILINE)
        for member in re.findall(r"`(?:\w+\.)?(\w+)[^`]*`", row):
            assert hasattr(value, member), f"{name}.{member}"


def test_only_public_names_are_found():
    assert set(bitsleft.__all__) < set(dir(bitsleft))
    with pytest.raises(AttributeError, match="no attribute 'Search'"):
        _ = bitsleft.Search

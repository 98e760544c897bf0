"""What the command line says on standard error."""

from collections import Counter
from collections.abc import Iterator

import click

from bitsleft.errors import BitsleftError, respelt
from bitsleft.parameters import hyphenated
from bitsleft.render.printable import printable

_OTHER_NAMES = {"seconds": "--time", "since": "--from", "until": "--to"}


def say(message: str) -> None:
    """Print a message, in which what the user typed stays text."""
    click.echo(printable(message), err=True)


def with_flags(error: BitsleftError | str) -> str:
    """Return an error's message, with flags in place of Python's arguments."""

    def spell(name: str, value: str | None) -> str:
        if (name, value) == ("won", "False"):
            return "--lost"
        flag = _OTHER_NAMES.get(name, f"--{hyphenated(name)}")
        return flag if value is None else f"{flag} {value}"

    return respelt(str(error), spell)


def repeated_options(command: click.Command, arguments: list[str]) -> Iterator[str]:
    """Yield a note for each option that takes one value and was given several."""
    context = click.Context(command, resilient_parsing=True)
    values, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option, count in Counter(given).items():
        if (
            count > 1
            and isinstance(option, click.Option)
            and not (option.multiple or option.is_flag)
        ):
            last = values[option.name or ""]
            yield f"{option.opts[0]} was given {count} times, and only the last counts: {last!r}."
    if (
        isinstance(command, click.Group)
        and rest
        and (inner := command.get_command(context, rest[0]))
    ):
        yield from repeated_options(inner, rest[1:])

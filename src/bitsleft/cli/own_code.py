"""Room for a user's own module within a command."""

import sys
from contextlib import redirect_stdout
from typing import TextIO

import click

_RESULTS = "bitsleft.results"


def admit_own_code() -> None:
    """Until the command ends, find modules in the working folder, as `python -m` does, and keep
    what they print out of the JSON.
    """
    context = click.get_current_context()
    sys.path.insert(0, "")
    context.call_on_close(lambda: sys.path.remove(""))
    if context.params.get("as_json"):
        context.meta.setdefault(_RESULTS, sys.stdout)
        context.with_resource(redirect_stdout(sys.stderr))


def json_stream() -> TextIO:
    """Return where the running command's JSON goes."""
    stream: TextIO = click.get_current_context().meta.get(_RESULTS) or sys.stdout
    return stream

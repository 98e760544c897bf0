"""A user's own functions: finding one by its name, and naming one in a message."""

import runpy
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from bitsleft.errors import InputError

FAILURES = (Exception, SystemExit)
"""What a user's code may raise that is its own fault. Ctrl-C is not."""


def names_function(text: object) -> bool:
    """Return whether something is `MODULE:FUNCTION` or `FILE.py:FUNCTION`."""
    return isinstance(text, str) and all(text.rpartition(":"))


def load_function(text: str) -> Any:
    """Return what `MODULE:FUNCTION` or `FILE.py:FUNCTION` names, or None if it is not there."""
    source, _, name = text.rpartition(":")
    try:
        is_file = Path(source).suffix == ".py"
        return (runpy.run_path(source) if is_file else vars(import_module(source))).get(name)
    except FAILURES as error:
        raise InputError(
            f"Cannot load {source!r}: {described(error)}. "
            "Name a module that Python can import from this folder, or a .py file."
        ) from error


def no_such_function(text: str) -> InputError:
    """Return the error for a name that leads to nothing of use."""
    source, _, name = text.rpartition(":")
    return InputError(f"{source!r} has no function {name!r}. Check the name after the colon.")


def name_of(function: Callable[..., Any] | str) -> str:
    """Return what output calls a function: the name that it was given by, or else its own."""
    if isinstance(function, str):
        return function
    return str(getattr(function, "__name__", type(function).__name__))


def described(error: BaseException) -> str:
    """Return an exception in a few words."""
    return type(error).__name__ + (f" ({error})" if str(error) else "")

"""What a command asks, where its arguments leave a game open and somebody is there to answer."""

import sys

import click

from bitsleft.errors import OpenResultError
from bitsleft.rules import capitals


def can_ask() -> bool:
    """Return whether somebody is at a terminal."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def asked_whether_won(error: OpenResultError) -> bool:
    """Return whether a game's last word won. Without a terminal, raise the error."""
    if not can_ask():
        raise error
    return click.confirm(f"Did {capitals(error.last)} win the game?", default=None, err=True)


def asked_for_answer() -> str:
    """Return the answer of a lost game."""
    return str(click.prompt("What was the answer?", prompt_suffix=" ", err=True))

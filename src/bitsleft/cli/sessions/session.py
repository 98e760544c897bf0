"""The loop that `assist` and `play` share: read a line, obey it, and survive any mistake in it."""

import contextlib
import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from bitsleft.cli.messages import with_flags
from bitsleft.cli.output import Output
from bitsleft.cli.sessions.coaches import Coach
from bitsleft.errors import InputError
from bitsleft.game.state import State, numbered_in_play
from bitsleft.player.coaching import letter_colours
from bitsleft.render.blocks import Block, Line, Table
from bitsleft.render.printable import printable
from bitsleft.render.terminal.draw import draw, new_console
from bitsleft.render.terminal.keyboard import Keyboard
from bitsleft.render.wording.phrases import (
    footer,
)

_WORDS_LISTED = 40


class Session(ABC):
    """A game in the terminal. A line is a command, or else a move.

    When `quiet`, it spoils nothing unless it is asked to.
    """

    def __init__(self, start: State, coach: Coach[Any], output: Output, *, quiet: bool) -> None:
        self.quiet = quiet
        self.coach, self.output, self.console = coach, output, new_console()
        self.state = start
        self.ended = False
        self._hints_given = 0
        self._commands: dict[str, tuple[Callable[[str], None], str, str]] = {
            "hint": (self._hint, "", "a hint that spoils nothing; ask again for more"),
            "left": (self._left, " [N]", "the words left, likeliest first"),
            "best": (self._best, "", "the best guesses"),
            "why": (self._why, " [WORD]", "how a word, or the best guess, splits the words left"),
            "undo": (self._undo, "", "take the last guess back"),
            "help": (self._help, "", "this list"),
            "quit": (self._quit, "", "stop"),
        }

    @abstractmethod
    def moves(self) -> list[tuple[str, str]]:
        """Return each way to type a move, with what it does. The usual one comes first."""

    @abstractmethod
    def move(self, typed: str) -> None:
        """Act on a line that is no command."""

    def prompt(self) -> str:
        """Return what stands before the cursor."""
        turn, limit = len(self.state.clues) + 1, self.state.game.max_guesses
        return (
            "> " if self.state.guesses_left == 0 else f"{turn}/{limit}> " if limit else f"{turn}> "
        )

    def run(self, state: State | None = None, notes: Sequence[str] = ()) -> None:
        """Play from a state, or from the start, until the game, the player or the input ends."""
        state = state or self.state
        example, meaning = self.moves()[0]
        settings = footer(state.game.settings, self.coach.description)[1:]
        self.say(*settings, *map(Line, notes))
        self.say(Line(f"Type {example}: {meaning}. Or {', '.join(self._names())}."))
        self.go_to(state)
        prepare_input()
        while not self.ended and (typed := ask(self.prompt())) is not None:
            try:
                self._obey(typed.strip())
            except InputError as error:
                self.say(Line(with_flags(error), "alarm"))

    def go_to(self, state: State) -> None:
        """Make a state the current one, and show it."""
        self.state, self._hints_given = state, 0
        if not state.clues:
            return
        self.say(Line(), *self.coach.board(state))
        if not state.solved and state.guesses_left != 0:
            # Each letter has its best colour on a board that is still in play.
            clues = [clue for _, at in numbered_in_play(state) for clue in at.clues]
            self.console.print(Keyboard(state.game.lists.alphabet, letter_colours(clues)))
            if warning := self.coach.warning(state, self.quiet):
                self.say(Line(), Line(warning, "strong"))

    def say(self, *blocks: Block) -> None:
        """Print, once any progress bar is out of the way."""
        self.output.progress.close()
        self.console.print(draw(blocks))

    def is_word(self, typed: str) -> bool:
        """Return whether text is one of the game's guesses."""
        lists = self.state.game.lists
        with contextlib.suppress(InputError):
            return lists.tiles(typed) in lists.index
        return False

    def check_guesses_left(self) -> None:
        """Refuse what makes no sense once the game is lost."""
        if self.state.guesses_left == 0:
            raise InputError("No guess is left. You can undo the last one, or quit.")

    def agrees(self, question: str) -> bool:
        """Return whether the player says yes."""
        return (ask(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")

    def _obey(self, typed: str) -> None:
        first, _, rest = " ".join(typed.split()).partition(" ")
        name = {"?": "help", "exit": "quit", "q": "quit"}.get(first.lower(), first.lower())
        # In a game of four letters HINT is a guess, and then only /hint is the command.
        if name.removeprefix("/") in self._commands and not self.is_word(first):
            action, takes, _ = self._commands[name.removeprefix("/")]
            if rest and not takes:
                raise InputError(f"Type {first} alone.")
            action(rest)
        elif name.startswith("/") and not self.is_word(first):
            raise InputError(f"There is no command {first[:40]}. Type /help for the list.")
        elif typed:
            self.check_guesses_left()
            self.move(typed)

    def _names(self) -> list[str]:
        return [f"/{name}" if self.is_word(name) else name for name in self._commands]

    def _hint(self, _: str) -> None:
        self.check_guesses_left()
        hints = self.coach.hints(self.state)
        if self._hints_given == len(hints):
            self.say(Line("Any more would spoil it."))
            return
        self._hints_given += 1
        self.say(Line(f"Hint {self._hints_given} of {len(hints)}. {hints[self._hints_given - 1]}"))

    def _left(self, count: str) -> None:
        if count and not (count.isdecimal() and len(count) < 10 and int(count) > 0):
            raise InputError("Give the number of words to list, as in: left 100")
        self.say(*self.coach.left(self.state, int(count or _WORDS_LISTED)))

    def _best(self, _: str) -> None:
        self.check_guesses_left()
        self.say(*self.coach.advice(self.state, asked=True))

    def _why(self, word: str) -> None:
        self.check_guesses_left()
        self.say(*self.coach.why(self.state, word or self.coach.best(self.state)))

    def _undo(self, _: str) -> None:
        if self.state.previous is None:
            raise InputError("There is no guess to take back.")
        self.say(Line(f"Took back {self.state.clues[-1]}."))
        self.go_to(self.state.previous)

    def _help(self, _: str) -> None:
        commands = zip(self._names(), self._commands.values(), strict=True)
        rows = [*self.moves(), *((name + takes, does) for name, (_, takes, does) in commands)]
        self.say(Table(["type", "for"], rows))

    def _quit(self, _: str) -> None:
        self.ended = True


def ask(prompt: str) -> str | None:
    """Return the next line, or None at the end of the input."""
    try:
        if sys.stdin is None:
            raise EOFError
        typed = input(prompt)
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():
        # Nobody typed it, so show it, or the answers would stand without their questions.
        print(printable(typed.strip()))
    return typed.replace("\ufeff", "")


def prepare_input() -> None:
    """Let no byte break the input, and give a terminal its arrow keys."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty() and sys.stdout.isatty():
            with contextlib.suppress(ImportError):
                import_module("readline")

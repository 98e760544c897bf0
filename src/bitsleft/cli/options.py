"""The options that commands share. Each group reaches its command as one ready value."""

import datetime
import functools
import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

import click

from bitsleft.cli.output import Output, ProgressBar
from bitsleft.game.boards import MOST_BOARDS, SPARE_GUESSES
from bitsleft.game.game import Game
from bitsleft.priors.prior import PRIORS
from bitsleft.proof.search import DEFAULT_MEMORY
from bitsleft.rules import MODES, capitals_of
from bitsleft.strategies.curve import Curve
from bitsleft.strategies.named import STRATEGIES, as_strategy
from bitsleft.words.letters import language_code
from bitsleft.words.sources import BUILT_IN
from bitsleft.work import Work

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]

FILE = click.Path(dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
"""The type of an option whose file is written. `output` keeps it from replacing another."""
_MEGABYTE = 1_000_000


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a date such as 2025-01-31.") from None


def _limit(text: str) -> int | str:
    return "none" if text.lower() == "none" else int(click.INT(text))


def day(*names: str, **settings: Any) -> Decorator:
    """Add an option that takes a date."""
    return click.option(*names, type=_date, metavar="YYYY-MM-DD", **settings)


top = click.option("--top", type=int, default=10, show_default=True, help="Rows to show.")
first = click.option("--first", metavar="WORD", help="Fix the next guess.")
clues = click.argument("clues", nargs=-1, metavar="[CLUE]...")
allow_unlisted = click.option(
    "--allow-unlisted", is_flag=True, help="Accept a clue whose word is not on the list."
)
memory = click.option(
    "--memory",
    type=click.IntRange(1, 1_000_000),
    default=DEFAULT_MEMORY // _MEGABYTE,
    callback=lambda _context, _option, megabytes: megabytes * _MEGABYTE,
    show_default=True,
    metavar="MB",
    help="The most that the exact search's table of solved sets may take.",
)
encoding = click.option("--encoding", metavar="NAME", help="Of the files read, such as cp1252.")

_LISTS = {
    "words": click.option(
        "--words", type=click.Choice(BUILT_IN), help="Built-in lists.  [default: nyt]"
    ),
    "guesses": click.option("--guesses", type=FILE, help="Your own list of legal guesses."),
    "answers": click.option("--answers", type=FILE, help="Your own list of answers."),
    "language": click.option(
        "--language", metavar="CODE", help="Letter rules and frequencies, such as es."
    ),
    "length": click.option("--length", type=int, help="Letters in a word, 3 to 10."),
    "encoding": encoding,
}
_PRIOR = {
    "prior": click.option(
        "--prior", metavar="NAME|FILE", help=f"How likely each word is: {', '.join(PRIORS)}."
    ),
    "common": click.option(
        "--common", type=int, help="For frequency: likely words.  [default: 3000]"
    ),
    "width": click.option("--width", type=float, help="For frequency: steepness.  [default: 10]"),
    "date": day("--date", help="For daily: the day.  [default: today]"),
    "history": click.option("--history", type=FILE, help="For daily: past answers."),
}
_RULES = {
    "mode": click.option(
        "--mode", type=click.Choice(MODES), help="What may be guessed.  [default: normal]"
    ),
    "max_guesses": click.option(
        "--max-guesses", type=_limit, metavar="N|none", help="The limit.  [default: 6]"
    ),
}
_BOARDS = click.option(
    "--boards",
    type=click.IntRange(1, MOST_BOARDS),
    default=1,
    help="Boards played at once. The default limit is their number + 5.",
)
_STRATEGY = {
    "effort": click.option(
        "--effort", type=float, help="For optimal: times the work.  [default: 1]"
    ),
    "loss_penalty": click.option(
        "--loss-penalty", type=float, help="For optimal: guesses charged for a loss.  [default: 5]"
    ),
    "breadth": click.option(
        "--breadth", type=int, help="For lookahead: guesses tried.  [default: 25]"
    ),
    "curve": click.option("--curve", type=FILE, help="A bits-to-guesses curve from `lab fit`."),
}


def was_given(name: str) -> bool:
    """Return whether the user typed an option of the running command."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


def refuse(reason: str, *names: str) -> None:
    """Refuse any of these options that the user typed, since it would be ignored."""
    for name in filter(was_given, names):
        raise click.UsageError(f"--{name.replace('_', '-')} does not apply {reason}.")


def game_options(*, prior: bool = True, rules: bool = True, boards: bool = False) -> Decorator:
    """Add the options of lists, prior and rules, and pass them as a dictionary, `game_options`.

    It holds what was typed, as arguments for `Game`.
    """
    options = _LISTS | (_PRIOR if prior else {}) | (_RULES if rules else {})

    def gather(values: dict[str, Any]) -> None:
        given = {name: value for name in options if (value := values.pop(name)) is not None}
        if values.get("boards", 1) > 1:
            given.setdefault("max_guesses", values["boards"] + SPARE_GUESSES)
        if given.get("max_guesses") == "none":
            given["max_guesses"] = None
        if "language" in given:
            click.get_current_context().with_resource(capitals_of(language_code(given["language"])))
        if "encoding" in given and not _files_read():
            refuse("when no file is read", "encoding")
        values["game_options"] = given

    return _group([*options.values(), *([_BOARDS] if boards else [])], gather)


def game(*, players: bool = False, **groups: bool) -> Decorator:
    """As `game_options`, but pass `game`. For `players` the default prior is the real game's."""

    def load(values: dict[str, Any]) -> None:
        values["game"] = (Game.for_players if players else Game)(**values.pop("game_options"))

    return lambda command: game_options(**groups)(_group([], load)(command))


def strategy(default: str) -> Decorator:
    """Add `--strategy` and the options of the strategies, and pass `strategy`."""
    choice = click.option(
        "--strategy",
        type=click.Choice(list(STRATEGIES)),
        default=default,
        show_default=True,
        help="How guesses are chosen.",
    )

    def make(values: dict[str, Any]) -> None:
        given = {name: values.pop(name) for name in _STRATEGY}
        given["curve"] = given["curve"] and Curve.load(given["curve"])
        values["strategy"] = as_strategy(values["strategy"], **given)

    return _group([choice, *_STRATEGY.values()], make)


def output(*, json: bool = True, threads: bool = True, plot: bool = False) -> Decorator:
    """Add `--json`, `--threads` and `--plot`, and pass `output`."""
    options = [
        (plot, click.option("--plot", type=NEW_FILE, help="Draw it, as .png, .svg or .pdf.")),
        (threads, click.option("--threads", type=int, help="Cores to use.  [default: all]")),
        (json, click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")),
    ]

    def make(values: dict[str, Any]) -> None:
        _refuse_overwriting()
        if path := values.pop("plot", None):
            import_module("bitsleft.render.plots.pictures").check_plot_file(path)
        progress = ProgressBar()
        click.get_current_context().call_on_close(progress.close)
        work = Work(values.pop("threads", None), progress)
        values["output"] = Output(values.pop("as_json", False), path, work, progress)

    return _group([option for wanted, option in options if wanted], make)


def _files(kind: click.Path) -> dict[str, Path]:
    """Return the files of one kind that the running command was given, by option."""
    context = click.get_current_context()
    given = (one for one in context.command.params if one.type is kind)
    return {one.opts[0]: path for one in given if (path := context.params[one.name or ""])}


def _files_read() -> dict[str, Path]:
    typed = click.get_current_context().params
    named = {f"--{name}": typed.get(name) for name in ("prior", "share")}
    return _files(FILE) | {
        name: Path(text) for name, text in named.items() if text and text not in PRIORS
    }


def _refuse_overwriting() -> None:
    taken = {os.path.realpath(path): name for name, path in _files_read().items()}
    for name, path in _files(NEW_FILE).items():
        if (other := taken.setdefault(os.path.realpath(path), name)) != name:
            raise click.UsageError(
                f"{name} would overwrite the file of {other}. Give it another name."
            )


def _group(options: list[Any], convert: Callable[[dict[str, Any]], None]) -> Decorator:
    """Return a decorator that adds options, and lets `convert` rewrite the command's arguments."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def converted(**values: Any) -> Any:
            convert(values)
            return command(**values)

        decorated: Command = converted
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate

"""The `bitsleft` command. It loads only the subcommand that is asked for."""

import io
import os
import re
import sys
import time
from importlib import import_module
from pathlib import Path

import click

from bitsleft.cli.messages import repeated_options, say, with_flags
from bitsleft.errors import BitsleftError, InvalidClueError, shortage

_DASHED_COLOURS = re.compile(r"-[-gyb]{2,9}", re.IGNORECASE)
_PICTURE_NAME = re.compile(r"\.(png|jpe?g|webp|heic)$", re.IGNORECASE)
_CLOSED_PIPE = 141
_COMMANDS = Path(__file__).parent / "commands"


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem for path in _COMMANDS.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = cmd_name.replace("practice", "practise")
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"bitsleft.cli.commands.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            for note in repeated_options(command, rest):
                say(f"Note: {note}")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> object:
        # Click and Rich would answer a closed pipe with status 1, which here means a fault found.
        try:
            return super().invoke(ctx)
        except (BrokenPipeError, SystemExit) as error:
            if not isinstance(error.__context__ or error, BrokenPipeError):
                raise
            return _abandon_output(_CLOSED_PIPE)


def _show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        from bitsleft.core.native import VECTOR_PATH
        from bitsleft.version import VERSION

        click.echo(f"bitsleft {VERSION} ({VECTOR_PATH} vectors)")
        context.exit()


@click.group("bitsleft", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and the vector path in use.",
)
def group() -> None:
    """Play and analyse Wordle. Start with: bitsleft suggest crane=bbybg

    In a clue, g is green, y is yellow and b is grey.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    typed = arguments or sys.argv
    try:
        status = group.main(arguments, "bitsleft", standalone_mode=False, obj=time.monotonic())
        sys.stdout.flush()
    except click.ClickException as error:
        error.show(shown := io.StringIO())
        say(shown.getvalue().rstrip())
        if isinstance(error, click.NoSuchOption) and any(map(_DASHED_COLOURS.fullmatch, typed)):
            click.echo("Join colours that begin with - to their word: crane=-y--g.", err=True)
        return 2
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        return 130
    except BitsleftError as error:
        say(f"Error: {with_flags(error)}")
        named = any(map(_PICTURE_NAME.search, typed)) and {"--picture", "--plot"}.isdisjoint(typed)
        if named and isinstance(error, InvalidClueError):
            say("Give a screenshot to read, or as --picture to suggest, assist, review or log add.")
        return 2
    except (MemoryError, RuntimeError) as error:
        if not (message := shortage(error)):
            raise
        say(f"Error: {with_flags(message)}")
        return 2
    except BrokenPipeError:
        return _abandon_output(_CLOSED_PIPE)
    except OSError as error:
        say(f"Error: {error.filename or 'The output'}: {error.strerror or error}.")
        return _abandon_output(2)
    return status if isinstance(status, int) else 0


def _abandon_output(status: int) -> int:
    """Drop what cannot be written, or Python would try again as it ends, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def main() -> None:
    """Run the command line as a program."""
    # NumPy would start a pool of threads for linear algebra, which nothing here needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its old code page, which has no squares.
            encoding = stream.encoding if stream.encoding.lower().startswith("utf") else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    sys.exit(run())

"""`bitsleft pattern`."""

import json

import click

from bitsleft.cli.messages import say
from bitsleft.cli.own_code import admit_own_code, json_stream
from bitsleft.game.named_rules import pattern
from bitsleft.rules import WORDLE
from bitsleft.words.letters import as_tiles, language_code


@click.command("pattern")
@click.argument("guess")
@click.argument("answer")
@click.option("--language", metavar="CODE", help="Whose letter rules apply, such as es.")
@click.option(
    "--rule",
    metavar="NAME|MODULE:FUNCTION",
    default=WORDLE,
    help="wordle, tagged (a historic mistake), or your function(guess, answer).",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(guess: str, answer: str, language: str | None, rule: str, as_json: bool) -> None:
    """Colour a guess against an answer.

    They may be any two strings of one length.
    """
    language = language and language_code(language)
    admit_own_code()
    colours = pattern(as_tiles(guess, language), as_tiles(answer, language), rule)
    named = {} if rule == WORDLE else {"rule": rule}
    if as_json:
        click.echo(json.dumps({"pattern": colours, **named}), json_stream())
    else:
        click.echo(colours)
        if named:
            say(f"Note: by the rule {rule}.")

"""`bitsleft pattern`."""

import json

import click

from bitsleft import rules
from bitsleft.words.letters import as_tiles, language_code


@click.command("pattern")
@click.argument("guess")
@click.argument("answer")
@click.option("--language", metavar="CODE", help="Whose letter rules apply, such as es.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(guess: str, answer: str, language: str | None, as_json: bool) -> None:
    """Colour a guess against an answer.

    They may be any two strings of one length.
    """
    language = language and language_code(language)
    pattern = rules.pattern(as_tiles(guess, language), as_tiles(answer, language))
    click.echo(json.dumps({"pattern": pattern}) if as_json else pattern)

"""`bitsleft play`."""

from dataclasses import replace
from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.errors import InputError
from bitsleft.game.game import Game, Position
from bitsleft.game.state import check_guesses_left, start_of
from bitsleft.history.puzzles import today
from bitsleft.player.review import review_position
from bitsleft.player.secret_answers import answer_of_day, choose_secret_answers
from bitsleft.proof.adversary.reply import TIE_RULE
from bitsleft.render.wording.review import describe
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.named import FOR_ADVICE


@click.command("play")
@options.clues
@click.option("--answer", metavar="WORD[,WORD...]", help="Hide this word, or one a board.")
@click.option("--seed", type=int, help="The same seed hides the same words.")
@click.option("--adversary", is_flag=True, help="Hide no word, and keep the largest bucket.")
@options.rows(5)
@options.familiar
@options.strategy(FOR_ADVICE)
@options.game_options(boards=True)
@options.output(json=False)
def command(
    clues: tuple[str, ...],
    answer: str | None,
    seed: int | None,
    adversary: bool,
    top: int,
    familiar: bool,
    strategy: Strategy,
    game_options: dict[str, Any],
    boards: int,
    output: Output,
) -> None:
    """Play against the program, then see the review of your game.

    Given clues, it plays on from them. Given a --date that is over, and no --seed, it
    hides that day's answer.
    """
    from bitsleft.cli.sessions.coaches import coach_for
    from bitsleft.cli.sessions.play import Play
    from bitsleft.render.wording.coaching import ending

    if answer is not None:
        options.refuse("when --answer names the word", "seed")
    if boards > 1:
        options.refuse("to several boards", "adversary")
    if adversary:
        options.refuse("to the adversary, who hides no word", "answer", "seed")
    # The adversary counts words and not weights, so under `daily` it would hide among the rarest.
    game = Game(**game_options) if adversary else Game.for_players(**game_options)
    start = start_of(game, boards).after(*clues)
    if start.solved:
        raise InputError("These clues have won the game. To mark it, use `bitsleft review`.")
    check_guesses_left(start)
    given, notes = [] if answer is None else answer.split(","), [TIE_RULE] * adversary
    day = game_options.get("date") if (answer, seed, boards) == (None, None, 1) else None
    if day and day < today() and not adversary:
        given = [answer_of_day(start.positions[0], day)]
        notes = [f"The hidden word is the answer of {day}."]
    answers = () if adversary else choose_secret_answers(start, seed=seed, given=given)

    coach = coach_for(boards, strategy, top, output.work, familiar)
    session = Play(start, coach, output, answers)
    session.run(notes=notes)
    end = session.state
    if not (isinstance(end, Position) and end.clues):
        session.say(ending(end, answers))
        return
    hidden = answers[0] if answers else None
    review = review_position(end, hidden, strategy, familiar=familiar, work=output.work)
    if adversary:
        # The bot's game is against one answer, which the adversary would not have kept for it.
        review = replace(review, bot=())
    if adversary and not end.solved:
        session.say(*session.coach.left(end, 10))
    output.show(review, describe)

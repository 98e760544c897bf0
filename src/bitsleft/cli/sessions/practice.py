"""Drills in the terminal: a position, the player's word, its mark, and the next."""

from collections.abc import Sequence

from bitsleft.cli.messages import with_flags
from bitsleft.cli.output import Output
from bitsleft.cli.sessions.session import ask, prepare_input
from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.player.practice.drills import Drill
from bitsleft.player.practice.moves import MarkedMove, best_word, mark_move
from bitsleft.render.blocks import Block, Line
from bitsleft.render.terminal.draw import draw, new_console
from bitsleft.render.wording import practice
from bitsleft.render.wording.phrases import plural


def run_drills(game: Game, drills: Sequence[Drill], familiar: bool, output: Output) -> None:
    """Set each drill, until they or the input end."""
    console, marks = new_console(), list[MarkedMove]()

    def say(*blocks: Block) -> None:
        output.progress.close()
        console.print(draw(blocks))

    def answered(drill: Drill) -> bool:
        # Before the prompt, so that the mark follows the word at once.
        position = drill.position(game).for_advice(familiar)
        best = best_word(position, output.work.part())
        while (typed := ask("> ")) is not None:
            if (word := typed.strip().lower()) in ("quit", "q", "exit"):
                break
            if not word:
                continue
            try:
                guess = best if word == "skip" else word
                move = mark_move(position, guess, best, familiar=familiar)
            except InputError as error:
                say(Line(with_flags(error), "alarm"))
                continue
            marks.extend([move] * (word != "skip"))
            say(*([Line(move.reason)] if word == "skip" else practice.mark(move)))
            say(*map(Line, filter(None, [practice.recollection(drill)])), Line())
            return True
        return False

    say(Line("Type the word that you would play next. Or skip, or quit."), Line())
    prepare_input()
    for number, drill in enumerate(drills, 1):
        say(*practice.question(drill, number, len(drills)))
        if not answered(drill):
            break
    if marks:
        good = sum(move.verdict != "poor" for move in marks)
        say(
            Line(
                f"You were right or close in {good} of {plural(len(marks), 'position')}.", "strong"
            )
        )

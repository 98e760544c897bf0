"""What follows a game that `assist` saw to its end: its review, and the offer to log it."""

from bitsleft.cli.messages import with_flags
from bitsleft.cli.sessions.session import Session
from bitsleft.errors import InputError
from bitsleft.game.position import Position
from bitsleft.history.puzzles import puzzle_number
from bitsleft.player.log.games import LIMIT
from bitsleft.player.log.upkeep import log_game
from bitsleft.player.review import found_day, replay, review_position
from bitsleft.render.blocks import Line
from bitsleft.render.wording import log, review
from bitsleft.rules import capitals
from bitsleft.strategies.base import Strategy


def review_and_offer_log(session: Session, strategy: Strategy, familiar: bool) -> None:
    """Review a finished game on one board. If it was the real game, offer to keep it."""
    end = session.state
    if not (isinstance(end, Position) and (end.solved or end.guesses_left == 0)):
        return
    game, answer, notes = end.game, end.clues[-1].guess if end.solved else None, list[str]()
    if odd := [clue.guess for clue in end.clues if clue.guess not in game.lists.index]:
        session.say(Line(f"There is no review, since {capitals(odd[0])} is not on the list."))
        return
    if day := found_day(game, answer, notes):
        end = replay(game.on(day), end.clues)
    work = session.output.work
    marked = review_position(end, answer, strategy, date=day, familiar=familiar, work=work)
    session.say(Line())
    session.output.show(marked.noting(*notes), review.describe)
    if (day := end.game.prior.date) and game.max_guesses == LIMIT:
        question = f"Keep it in your log, as puzzle {puzzle_number(day):,} of {day}? [y/N] "
        session.say(Line())
        if (session.ask(question) or "").strip().lower() in ("y", "yes"):
            _log(session, end, answer)


def _log(session: Session, end: Position, answer: str | None) -> None:
    while answer is None:
        if not (typed := (session.ask("What was the answer? ") or "").strip().lower()):
            return
        if typed in end.words:
            answer = typed
        else:
            session.say(Line("That word does not fit your clues. Try again, or press Enter."))
    words, game = [clue.guess for clue in end.clues], end.game
    try:
        change = log_game(words, answer, date=game.prior.date, mode=game.mode)
    except InputError as error:
        command = f"bitsleft log add {' '.join(words)} --answer {answer} --mode {game.mode}"
        session.say(
            Line(with_flags(error), "alarm"),
            Line(f"The command for this game: {command} --date {game.prior.date}"),
        )
    else:
        session.output.show(change, log.describe)

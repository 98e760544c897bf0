"""New positions in which a habit would cost something."""

import random

import numpy as np

from bitsleft.game.clues import Clue
from bitsleft.game.game import Position
from bitsleft.player.comments import HABITS
from bitsleft.player.practice.moves import AT_A_GLANCE, mark_move
from bitsleft.player.secret_answers import choose_secret_answers
from bitsleft.strategies.base import Suggestion, bits_of
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.work import Work

_MOST_GAMES, _MOST_SEARCHED = 60, 5
_TEMPTING_ANSWERS, _TEMPTING_PROBES = 12, 30
_LEAST_LOSS = 0.05
_LIKELIEST_PLAYED = 5


def fresh_position(
    like: Position, habit: str | None, taken: set[tuple[Clue, ...]], dice: random.Random, work: Work
) -> Position | None:
    """Return a position from the same opener and at about the same turn, if one is soon found.

    With a `habit`, some word that shows it must give away guesses there. `taken` has the clues of
    the positions that will not do.
    """
    searches = 0
    for number in range(_MOST_GAMES):
        work.check()
        # Some habits need a later turn to show, and after three clues there is seldom a choice.
        position = _drawn(like, min(len(like.clues), 2) + (number % 3 == 2), dice)
        if position is None or position.clues in taken:
            continue
        if habit is None:
            return position
        if _tempting(position, habit, ExpectedScore().rank(position, 1, work).suggestions[0], dice):
            if _costs(position, habit, dice, work):
                return position
            if (searches := searches + 1) == _MOST_SEARCHED:
                break
    return None


def _drawn(like: Position, turns: int, dice: random.Random) -> Position | None:
    """Return a game of someone who tries likely words, unless it leaves nothing to think about."""
    position, word = like.game.start, like.clues[0].guess
    answer = choose_secret_answers(position, seed=dice.getrandbits(32))
    for _ in range(turns):
        position = position.play(position.clue_for(word, answer))
        if position.remaining < 3 or not position.guesses_left:
            return None
        likeliest = position.game.vocabulary.answers(position.candidates)[:_LIKELIEST_PLAYED]
        word = position.game.lists.guesses[dice.choice(likeliest.tolist())]
    return position if position.chances[0] < 0.9 else None


def _tempting(position: Position, habit: str, best: Suggestion, dice: random.Random) -> str | None:
    """Return a word that a person might well play, and that shows a habit beside the best one."""
    familiar = position.with_familiar(True)
    answers = familiar.game.vocabulary.answers(position.candidates)[:_TEMPTING_ANSWERS].tolist()
    probes = familiar.suggestible.tolist()
    numbers = np.array(answers + dice.sample(probes, min(len(probes), _TEMPTING_PROBES)))
    words = position.game.lists.spell(numbers)
    bits, chances = bits_of(position, numbers).tolist(), position.chances_of(numbers).tolist()
    rows = sorted(map(Suggestion, words, bits, chances, bits), key=lambda row: -row.bits)
    return next((row.word for row in rows if HABITS[habit](position, row, best)), None)


def _costs(position: Position, habit: str, dice: random.Random, work: Work) -> bool:
    best = AT_A_GLANCE.rank(position, 1, work).suggestions[0]
    if (word := _tempting(position, habit, best, dice)) is None:
        return False
    marked = mark_move(
        position, word, best.word, familiar=position.game.settings.familiar, work=work
    )
    return habit in marked.habits and marked.loss >= _LEAST_LOSS

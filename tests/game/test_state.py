"""One board and several, through the interface that they share."""

import pytest

from bitsleft.errors import IllegalGuessError, InputError
from bitsleft.game.boards import Boards
from bitsleft.game.contradictions import ContradictionError
from bitsleft.game.game import Game
from bitsleft.game.state import check_guesses_left, start_of
from bitsleft.player.advice import suggest, suggest_boards
from bitsleft.strategies.curve import Curve
from bitsleft.strategies.greedy import Entropy
from bitsleft.studies.simulation import simulate, simulate_boards

WORDS = ["crane", "slate", "moist", "fudge", "drill", "grill"]
GAME = Game(guesses=WORDS, max_guesses=9)


@pytest.mark.parametrize("boards", [1, 3])
def test_the_same_loop_plays_any_number_of_boards(boards):
    answers, start = WORDS[-boards:], start_of(GAME, boards)
    state = start
    while not state.solved:
        check_guesses_left(state)
        state = state.play(state.clue_for(suggest(state).suggestions[0].word, answers))
    assert [at.words for at in state.positions] == [(answer,) for answer in answers]
    assert start.after(*map(str, state.clues)).clues == state.clues
    with pytest.raises(IllegalGuessError):
        state.check_guess("crane")


@pytest.mark.parametrize(("boards", "board"), [(1, None), (2, 0)])
def test_one_error_tells_of_a_contradiction(boards, board):
    with pytest.raises(ContradictionError) as refused:
        start_of(GAME, boards).after("drill=" + ",".join(["ygggg"] * boards))
    assert refused.value.board == board
    assert str(refused.value.corrections[0].clue).startswith("drill=bgggg")


def test_the_twin_functions_give_the_same():
    boards = Boards.start(GAME, 2)
    assert suggest(boards, Entropy()) == suggest_boards(boards, "entropy")
    assert simulate(GAME, boards=2, games=5) == simulate_boards(GAME, 2, games=5)
    with pytest.raises(InputError, match="`curve` does not apply"):
        suggest(boards, Entropy(Curve(2, 2)))

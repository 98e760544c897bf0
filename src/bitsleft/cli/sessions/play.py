"""A game against the program."""

from collections.abc import Sequence

from bitsleft import rules
from bitsleft.cli.output import Output
from bitsleft.cli.sessions.session import Adviser, Session, State
from bitsleft.game.boards import Boards
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.proof.adversary import adversary_reply


class Play(Session):
    """Colours the player's guesses: against `answers`, or as the adversary if there are none."""

    def __init__(self, game: Game, coach: Adviser, output: Output, answers: Sequence[str]) -> None:
        super().__init__(game, coach, output, quiet=True)
        self.answers = answers

    def moves(self) -> list[tuple[str, str]]:
        return [("WORD", f"your guess, of {self.state.game.lists.length} letters")]

    def go_to(self, state: State) -> None:
        super().go_to(state)
        self.ended = state.solved or state.guesses_left == 0

    def move(self, typed: str) -> None:
        state = self.state
        word = state.check_guess(typed)
        if isinstance(state, Boards):
            self.go_to(state.play(state.clue_for(word, self.answers)))
        elif isinstance(state, Position) and not self.answers:
            self.go_to(state.play(adversary_reply(state, word)))
        else:
            self.go_to(state.play(Clue(word, rules.pattern(word, self.answers[0]))))

"""The review of a game on several boards. Its marks add up as those of one board do."""

from collections.abc import Sequence
from dataclasses import replace

from bitsleft.errors import InputError
from bitsleft.game.boards import Boards
from bitsleft.game.clues import BoardsClue, Clue
from bitsleft.game.state import check_guesses_left
from bitsleft.game.widening import with_guesses
from bitsleft.player.advice import only
from bitsleft.player.appraisal import Appraisal, beside, rounded
from bitsleft.player.marks import Numbers, Turn, numbers_of
from bitsleft.player.played import possible_answer
from bitsleft.player.skill import BEST_SKILL, game_skill, skill_of
from bitsleft.player.summary import Review, summed_up
from bitsleft.rules import capitals
from bitsleft.strategies.base import AnyStrategy, Ranking, Suggestion
from bitsleft.strategies.boards.player import BoardsPlayer
from bitsleft.strategies.optimal import PRICE_OF_A_LOSS, Optimal
from bitsleft.words.word_lists import as_words, different_words
from bitsleft.work import Work


def end_of_boards(
    start: Boards, words: Sequence[str], answer: str | None
) -> tuple[Boards, tuple[str, ...]]:
    """Return where a game ended, and its answers if they are known.

    It is given as clues with their colours, or as words and the answers, joined by commas.
    """
    game, count = start.game, len(start.positions)
    coloured = bool(start.told) or not words or any("," in word for word in words)
    if coloured:
        end = start.after(*words)
        words = [clue.guess for clue in end.told]
        if answer is None:
            return end, ()
    words = [*map(game.admit, words)]
    answers = different_words(possible_answer(game, one) for one in as_words(answer or ""))
    if answer is None and len(words) == count != game.max_guesses:
        answers = different_words(possible_answer(game, word) for word in words)
    if answers and len(answers) != count:
        raise InputError(f"`answer` needs a word for each board: {count}, not {len(answers)}.")
    if not answers:
        raise InputError(
            f"The words do not tell which solved a board. Give `answer` all {count} answers, "
            "joined by commas, or give each word with its colours."
        )
    played = Boards.start(with_guesses(game, words), count)
    for word in words:
        played = played.play(played.clue_for(word, answers))
    if coloured and played.clues != end.clues:
        raise InputError("These answers would give other colours. Check them, and their order.")
    return played, answers


def review_boards(
    end: Boards,
    answers: Sequence[str] = (),
    strategy: AnyStrategy | None = None,
    *,
    familiar: bool = False,
    work: Work | None = None,
) -> Review:
    """Return the review of the clues that led to some boards. Only the bot needs the answers."""
    work, words = work or Work(), [clue.guess for clue in end.told]
    if not words:
        raise InputError("There is nothing to review. Give the words that were played.")
    if end.solved:
        answers = [at.clues[-1].guess for at in end.positions]
    states = [Boards.start(with_guesses(end.game, words), len(end.positions)).for_advice(familiar)]
    for clue in end.told:
        if not states[-1].solved:
            check_guesses_left(states[-1])
        states.append(states[-1].play(clue))
    player = BoardsPlayer(states[0].game, strategy, work.part())
    bot: list[BoardsClue] = []
    rankings: dict[int, Ranking] = {}
    rows: dict[int, Suggestion] = {}

    def appraise(turn: int) -> None:
        rankings[turn] = player.rank(states[turn], 1)
        if turn < len(words):
            rows[turn] = _valued(player, states[turn], words[turn], rankings[turn].suggestions[0])
        if turn == 1 and answers:
            bot.extend(player.play_out(states[0], answers, _bots_opening(words, rankings)).clues)

    # The bot sets out from the second turn. That comes last, so that it finds the others ranked.
    unsolved = range(len(states) - end.solved)
    work.map(appraise, sorted(unsolved, key=lambda turn: turn == 1), "Reviewing")

    appraisals = [beside(rows[turn], rankings[turn]) for turn in range(len(words))]
    numbers, to_come = numbers_of(appraisals, rankings.get(len(words)))
    price = player.strategy.price if isinstance(player.strategy, Optimal) else PRICE_OF_A_LOSS
    turns = tuple(
        _turn(states[n], clue, states[n + 1], appraisals[n], numbers[n], price)
        for n, clue in enumerate(states[-1].clues)
    )
    choices = [all(at.remaining > 1 for at in state.in_play) for state in states[:-1]]
    skill = game_skill([turn.skill for turn in turns], choices)
    review = summed_up(states[-1], turns, to_come, skill, player.strategy, states[-1].settings)
    return replace(
        review,
        answer=",".join(answers) or None,
        bot=tuple(Clue(clue.guess, ",".join(clue.patterns)) for clue in bot),
    )


def _bots_opening(words: Sequence[str], rankings: dict[int, Ranking]) -> list[str]:
    """Return the opener, and the best words for as long as they lead to turns that are ranked."""
    opening = [words[0]]
    while (turn := len(opening)) in rankings and opening == words[:turn]:
        opening.append(rankings[turn].suggestions[0].word)
    return opening


def _valued(player: BoardsPlayer, state: Boards, word: str, best: Suggestion) -> Suggestion:
    """Return a word's value, on the same footing as the best word's."""
    if word == best.word:
        return best
    played = player.rank(state, 1, only(state, word)).suggestions[0]
    if played.proven == best.proven:
        return played
    # An estimate may be some way off a proven value, but is about as far off for both words.
    ours, theirs = (player.estimate(state, only(state, one)) for one in (word, best.word))
    more, riskier = ours.expected - theirs.expected, (ours.risk or 0) - (theirs.risk or 0)
    risk = min(max((best.risk or 0) + riskier, 0), 1)
    return replace(ours, expected=best.expected + more, risk=risk)


def _turn(
    before: Boards,
    clue: BoardsClue,
    after: Boards,
    appraisal: Appraisal,
    numbers: Numbers,
    price: float,
) -> Turn:
    played, best, skill = appraisal.played, appraisal.best, skill_of(appraisal, 0, price)
    gave_up = bool(best.sure) and played.sure is False
    return Turn(
        **numbers,
        pattern=",".join(clue.patterns),
        remaining=sum(at.remaining for at in after.in_play),
        words=(),
        gave_up_sure_win=gave_up,
        safe_guess=best.word if gave_up else None,
        skill=skill,
        comment=" ".join([*_what_it_did(before, after), *_what_was_better(appraisal, skill)]),
        bits_left=rounded(sum((at.bits_left for at in after.in_play), 0.0)),
    )


def _what_it_did(before: Boards, after: Boards) -> list[str]:
    if solved := [board for board in before.unsolved if board not in after.unsolved]:
        earlier = (f"An earlier guess had solved board {board + 1}." for board in solved[1:])
        return [f"It solved board {solved[0] + 1}.", *(earlier if before.hidden else ())]
    known = sum(at.remaining == 1 for at in after.in_play)
    revealed = f", and revealed {'an answer' if known == 1 else f'{known} answers'}"
    return [f"It solved no board{revealed * bool(known)}."]


def _what_was_better(appraisal: Appraisal, skill: int) -> list[str]:
    played, best = appraisal.played, appraisal.best
    if skill == BEST_SKILL:
        return []
    if best.chance == 1:
        reason = "was sure to solve a board, and its colours come free"
    elif not appraisal.loss:
        reason = "was safer"
    elif best.chance > played.chance and best.bits <= played.bits:
        reason = "was likelier to solve a board"
    elif best.bits > played.bits:
        reason = "would have told more"
    else:
        reason = "would have revealed a word sooner"
    return [f"{capitals(best.word)} {reason}."]

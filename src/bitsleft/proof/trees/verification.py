"""A tree replayed against the rules.

Colours and legality come from `rules` alone, so that no fault of the core or the search can
vouch for itself.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bitsleft import rules
from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.game.clues import Clue
from bitsleft.game.fingerprint import as_stored
from bitsleft.game.game import Game, Position, Start, admitting_any_word, as_position
from bitsleft.proof.trees.readers import StatedGame, StatedTree, read_tree, stated_games
from bitsleft.proof.trees.recorded_game import departures, recorded_game
from bitsleft.proof.trees.tree import Tree
from bitsleft.results import Result, Settings
from bitsleft.words.letters import as_tiles
from bitsleft.words.word_lists import WordLists

_NAMED = 10


@dataclass(frozen=True)
class Verification(Result):
    """What a replay found. The figures count the possible answers that have a game."""

    valid: bool
    games: int
    total: float
    """Weight times guesses, summed; a whole number under equal weights."""
    mean: float | None
    worst: int
    problems: tuple[str, ...]
    missing: tuple[str, ...]
    """Every possible answer that has no game."""
    clues: tuple[str, ...]
    settings: Settings


def verify(
    tree: Tree | FilePath,
    position: Start | None = None,
    *,
    clues: Iterable[Clue | str] = (),
    **options: Any,
) -> Verification:
    """Replay a tree, or a file of one, from a game or position.

    Without `position`, the game is the one that a JSON file records, and `options`, which are those
    of `Game`, win over the record. So do `clues`.
    """
    if isinstance(tree, Tree):
        stated = StatedTree(list(stated_games(tree)))
    else:
        stated = read_tree(read_text(tree, options.get("encoding")))
    clues, recorded = tuple(clues), stated.recorded
    if position is None:
        position = recorded_game(recorded, options) if recorded else Game(**options)
    elif options.keys() - {"encoding"} or (clues and isinstance(position, Position)):
        raise InputError("Give verify a game or position, or the options of one, but not both.")
    as_position(position).game.need_true_rule("A tree")
    clues = (clues or stated.clues) if isinstance(position, Game) else position.clues
    game = as_stored(as_position(position).game, partial(_is_for, stated))
    if isinstance(position, Game) or game is not position.game:
        position = admitting_any_word(game).after(*clues)
    if recorded:
        stated = stated.noting(*departures(recorded, position.game))
    return _replay(_after_clues(stated, position), position.game, position.clues)


def weights_after(game: Game, clues: Sequence[Clue]) -> dict[str, float]:
    """Return the weight of each possible answer that fits some clues, by the plain rules."""
    return {
        word: weight
        for word, weight in zip(game.lists.guesses, game.prior.weights.tolist(), strict=True)
        if weight and all(rules.pattern(clue.guess, word) == clue.pattern for clue in clues)
    }


def _is_for(stated: StatedTree, lists: WordLists) -> bool:
    if stated.recorded:
        return bool(stated.recorded["lists_digest"] == lists.digest)
    words = {word.strip() for game in stated.games for word in game.guesses}
    return all(as_tiles(word, lists.language) in lists.index for word in words)


def _after_clues(tree: StatedTree, position: Position) -> StatedTree:
    """Return a file's games without the clues, which Selby's trees may begin by repeating."""
    if (before := tree.turns_before) is None:
        return tree
    games = tree.games
    clues, language = position.clues[before:], position.game.lists.language
    if before > len(position.clues):
        raise InputError(
            f"The tree begins at turn {before + 1}. Give the clue of every turn before that, as in "
            "crane=bbybg."
        )
    count = len(clues)

    def repeats_clues(game: StatedGame) -> bool:
        words = [as_tiles(word, language) for word in game.guesses[:-1][:count]]
        colours = zip(game.patterns, clues, strict=False)
        return words == [clue.guess for clue in clues] and all(p == c.pattern for p, c in colours)

    if clues and all(map(repeats_clues, games)):
        rest = [StatedGame(words[count:], colours[count:], line) for words, colours, line in games]
        note = "The tree begins with the clues, so its guesses were counted from there on."
        return replace(tree, games=rest).noting(note)
    starts = {(game.guesses[0], *game.patterns[:1]) for game in games}
    if not position.clues and len(games) > 1 and len(starts) == 1 and games[0].patterns:
        clue = "=".join(starts.pop())
        note = f"Every game begins with {clue}. If the tree is for that clue, give it too."
        return tree.noting(note)
    return tree


def _replay(tree: StatedTree, game: Game, clues: tuple[Clue, ...]) -> Verification:
    weights, referee, problems = weights_after(game, clues), _Referee(game, clues), []
    lengths: dict[str, int] = {}
    for stated in tree.games:
        guesses = tuple(as_tiles(word.strip(), game.lists.language) for word in stated.guesses)
        played, answer = stated._replace(guesses=guesses), guesses[-1]
        faults = list(referee.faults(played))
        if answer not in lengths:
            lengths[answer] = len(guesses)
            turns = len(clues) + len(guesses)
            if answer in weights and turns > (game.max_guesses or math.inf):
                faults.append(f"it takes {turns} guesses, past the limit of {game.max_guesses}")
        problems += [f"In {_name(played)}, {fault}." for fault in faults]

    if missing := tuple(word for word in weights if word not in lengths):
        problems.insert(0, f"Answers are missing: no game finds {_some(missing)}.")
    if spare := tuple(word for word in lengths if word not in weights):
        tree = tree.noting(f"Not counted, since they cannot be the answer here: {_some(spare)}.")
    counted = {word: length for word, length in lengths.items() if word in weights}
    total = math.fsum(weights[word] * length for word, length in counted.items())
    whole = total < 2**53 and all(weight % 1 == 0 for weight in weights.values())
    return Verification(
        valid=not problems,
        games=len(counted),
        total=round(total) if whole else total,
        mean=total / math.fsum(map(weights.__getitem__, counted)) if counted else None,
        worst=max(counted.values(), default=0),
        problems=tuple(dict.fromkeys(problems)),
        missing=missing,
        clues=tuple(map(str, clues)),
        settings=game.settings.noting(*tree.notes),
    )


@dataclass
class _Turn:
    """What the games so far have guessed after some clues, and where each clue led them."""

    guessed_by: dict[str, StatedGame] = field(default_factory=dict)
    after: dict[Clue, "_Turn"] = field(default_factory=dict)


class _Referee:
    """Follows games one by one. A guess that many games share is faulted in the first alone."""

    def __init__(self, game: Game, clues: tuple[Clue, ...]) -> None:
        self._game, self._clues, self._first_turn = game, clues, _Turn()

    def faults(self, played: StatedGame) -> Iterator[str]:
        length, answer = self._game.lists.length, played.guesses[-1]
        if odd := [word for word in played.guesses if len(word) != length]:
            yield f"{odd[0][:40]!r} is an illegal guess: the words have {length} letters"
            return
        turn, clues = self._first_turn, list(self._clues)
        for number, guess in enumerate(played.guesses):
            if guess not in turn.guessed_by:
                yield from self._faults_of_guess(guess, turn, clues)
                turn.guessed_by[guess] = played
            clue = Clue(guess, rules.pattern(guess, answer))
            if number < len(played.patterns) and played.patterns[number] != clue.pattern:
                yield f"{guess} gets the colours {clue.pattern}, not {played.patterns[number][:40]}"
            if guess == answer and number < len(played.guesses) - 1:
                yield f"play goes on after the win at guess {len(clues) + 1}"
                return
            clues.append(clue)
            turn = turn.after.setdefault(clue, _Turn())

    def _faults_of_guess(self, guess: str, turn: _Turn, clues: list[Clue]) -> Iterator[str]:
        mode = self._game.mode
        if guess not in self._game.lists.index:
            yield f"{guess!r} is an illegal guess: it is not on the list"
        for clue in clues:
            if reason := rules.objection(mode, guess, clue.guess, clue.pattern):
                yield f"{guess} is an illegal guess in {mode} mode after {clue}: {reason}"
                break
        if turn.guessed_by:
            other_guess, other = next(iter(turn.guessed_by.items()))
            when = f"after the same clues, {' '.join(map(str, clues))}" if clues else "at the start"
            yield f"{guess} differs from {other_guess}, which {_name(other)} plays {when}"


def _name(played: StatedGame) -> str:
    return f"the game of {played.guesses[-1][:40]}" + (f" (line {played.line})" * bool(played.line))


def _some(words: tuple[str, ...]) -> str:
    more = f" and {len(words) - _NAMED:,} more" if len(words) > _NAMED else ""
    return ", ".join(word[:40] for word in words[:_NAMED]) + more

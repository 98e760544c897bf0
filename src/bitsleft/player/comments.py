"""Why a played word was good or poor, in one sentence, and the habits that it shows.

A fault counts only where the word cost something and the best word does not share it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from bitsleft.game.game import Position
from bitsleft.player.appraisal import Appraisal
from bitsleft.player.coaching import letter_colours
from bitsleft.player.skill import BEST_SKILL
from bitsleft.player.traps import trap_behind
from bitsleft.proof.exact.families import families
from bitsleft.results import percent
from bitsleft.rules import GREEN, GREY, YELLOW, capitals, pattern
from bitsleft.strategies.base import Suggestion

# A smaller cost shows as 0.00.
_LEAST_LOSS = 0.005
_GOOD_SKILL = 90
_FAR_LIKELIER = 3
_WORTH_TRYING = 0.2
# A family is worth telling apart when this many of its words hold this share of all the chance.
_FAMILY_WORDS, _FAMILY_SHARE = 3, 0.5

_Fault = Callable[[Position, Suggestion, Suggestion], str | None]


def comment_on(position: Position, appraisal: Appraisal, skill: int) -> tuple[str, tuple[str, ...]]:
    """Return what is said of a word, and the names of its faults. The text gives one."""
    played, best = appraisal.played, appraisal.best
    word, found = capitals(played.word), {}
    if skill == BEST_SKILL and (appraisal.loss < _LEAST_LOSS or appraisal.added_risk < 0):
        reason = _praise(position, appraisal)
    else:
        found = {
            name: text for name, fault in HABITS.items() if (text := fault(position, played, best))
        }
        reason = _chief(found, best, skill) or _plain_reason(position, played, best)
    return " ".join([f"{word} {reason}.", *_on_risk(position, appraisal)]), tuple(found)


def _chief(faults: Mapping[str, str], best: Suggestion, skill: int) -> str | None:
    """Return the first fault that accounts for a word's skill."""
    if skill >= _GOOD_SKILL:
        return next(iter(faults.values()), None)
    # Skill forgives a used answer. A poor word is shown beside the best one, which needs a reason.
    telling = (text for name, text in faults.items() if name != "used_answer")
    return next((text for text in telling if capitals(best.word) in text), None)


def _on_risk(position: Position, appraisal: Appraisal) -> Iterator[str]:
    """Yield the risk that a word took out of a trap, and any that it ran beyond the best word's."""
    played, best = appraisal.played, appraisal.best
    if played.risk is None:
        return
    ours, theirs = percent(played.risk), percent(best.risk or 0)
    trap = trap_behind(position, played.word) if position.clues else None
    if trap and played.risk < trap.risk and ours != percent(trap.risk):
        yield (
            f"It cut the risk of losing to {ours}, from {percent(trap.risk)} for trying the "
            f"{capitals(trap.shape)} words in turn."
        )
    if appraisal.added_risk > 0 and ours != theirs:
        yield f"Its risk of losing was {ours}, and that of {capitals(best.word)} {theirs}."


def _praise(position: Position, appraisal: Appraisal) -> str:
    played, best = appraisal.played, appraisal.best
    if position.remaining == 1:
        return "was the only word left"
    if played.word != best.word and appraisal.loss >= _LEAST_LOSS:
        return f"was slower than {capitals(best.word)}, but safer"
    if played.word != best.word:
        return f"was all but as good as {capitals(best.word)}"
    rank = "was the best choice" if appraisal.best_proven else "was the best choice found"
    if played.chance >= _WORTH_TRYING:
        return f"{rank}, with {_chance(played)} of being the answer"
    return f"{rank}, and typically leaves {_doubt(position, played)} likely words"


def _plain_reason(position: Position, played: Suggestion, best: Suggestion) -> str:
    other, twice = capitals(best.word), _doubled(played.word)
    if played.expected < best.expected + _LEAST_LOSS:
        return f"was as quick as {other}, but a gamble"
    ours, theirs = _doubt(position, played), _doubt(position, best)
    if best.chance >= max(_WORTH_TRYING, 1.5 * played.chance):
        ours = "was less likely to be" if played.chance else "could not be"
        return f"{ours} the answer, while {other} had {_chance(best)}"
    if played.bits < best.bits and ours != theirs:
        cause = f"repeats {_listed(twice)}, and " if twice and not _doubled(best.word) else ""
        return f"{cause}typically leaves {ours} likely words, where {other} leaves {theirs}"
    if best.chance > played.chance + 0.01:
        return f"narrows things down about as well as {other}, which was likelier to win at once"
    return f"narrows things down about as well as {other}, whose groups are quicker to finish"


def _used_answer(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    prior = position.game.prior
    if not (prior.past and prior.date and (rival := _far_likelier(position, played, best))):
        return None
    # Of several days with one word, the latest stays.
    used = {word: day for day, word in sorted(prior.past.answers.items()) if day < prior.date}
    if (last := used.get(played.word)) is None or used.get(rival, last) > last:
        return None
    if rival in used:
        return f"had been the answer as recently as {last}, so {capitals(rival)} was far likelier"
    return f"had been the answer before, on {last}, so {capitals(rival)} was far likelier"


def _unlikely_word(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    if (rival := _far_likelier(position, played, best)) and not _used_answer(
        position, played, best
    ):
        return f"fitted the clues, but {capitals(rival)} was far likelier to be the answer"
    return None


def _far_likelier(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    """Return the word that should have been tried, if the played one was a long shot at a win."""
    # Before any clue every word fits, and nobody plays one for its chance.
    if not (position.clues and played.chance):
        return None
    if best.chance >= max(_FAR_LIKELIER * played.chance, _WORTH_TRYING / 2):
        return best.word
    if position.chances[0] >= max(_FAR_LIKELIER * played.chance, _WORTH_TRYING):
        return position.words[0]
    return None


def _one_by_one(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    if not (position.clues and played.chance):
        return None
    chances = dict(zip(position.words, position.chances.tolist(), strict=True))
    for family in families(position, _FAMILY_WORDS):
        shape, words = family.template, family.words
        if played.word in words and best.word not in words:
            groups = len({pattern(best.word, word) for word in words})
            if sum(map(chances.__getitem__, words)) >= _FAMILY_SHARE and groups > 2:
                return (
                    f"tried just one of the {len(words)} words that fit {capitals(shape)}, which "
                    f"{capitals(best.word)} would have split {groups} ways"
                )
    return None


def _grey_letters(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    grey = {letter for letter, seen in letter_colours(position.clues).items() if seen == GREY}
    again = grey & set(played.word)
    if len(again) <= len(grey & set(best.word)):
        return None
    return f"retested {_listed(again)}, known to be grey, {_instead(position, best)}"


def _ignored_yellow(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    def put_back(word: str) -> set[str]:
        tiles = (zip(word, clue.guess, clue.pattern, strict=True) for clue in position.clues)
        return {now for row in tiles for now, then, seen in row if (now, seen) == (then, YELLOW)}

    if len(stuck := put_back(played.word)) > len(put_back(best.word)):
        return f"put {_listed(stuck)} back in a place already ruled out, {_instead(position, best)}"
    yellow = {letter for letter, seen in letter_colours(position.clues).items() if seen == YELLOW}
    if dropped := (yellow & set(best.word)) - set(played.word):
        return f"left out the yellow {_listed(dropped)}, {_instead(position, best)}"
    return None


def _ignored_green(position: Position, played: Suggestion, best: Suggestion) -> str | None:
    tiles = (zip(played.word, one.guess, one.pattern, strict=True) for one in position.clues)
    moved = {then for row in tiles for now, then, seen in row if seen == GREEN and now != then}
    if moved and best.chance >= _WORTH_TRYING:
        return f"did not keep the green {_listed(moved)}, {_instead(position, best)}"
    return None


HABITS: Mapping[str, _Fault] = {
    "used_answer": _used_answer,
    "one_by_one": _one_by_one,
    "grey_letters": _grey_letters,
    "ignored_yellow": _ignored_yellow,
    "ignored_green": _ignored_green,
    "unlikely_word": _unlikely_word,
}


def _instead(position: Position, best: Suggestion) -> str:
    other = capitals(best.word)
    if position.remaining == 1:
        return f"while {other} was the only word left"
    if best.chance >= _WORTH_TRYING:
        return f"while {other} had {_chance(best)} of being the answer"
    return f"so {other} was the better test"


def _chance(guess: Suggestion) -> str:
    if guess.chance == 1:
        return "every chance"
    share = min(round(100 * guess.chance), 99)
    return f"{'an' if 80 <= share < 90 else 'a'} {share}% chance"


def _doubt(position: Position, guess: Suggestion) -> str:
    """Return the bits that a guess leaves, as so many equally likely words."""
    words = 2 ** (position.bits_left - guess.bits)
    return f"{words:,.{int(words < 9.95)}f}"


def _doubled(word: str) -> list[str]:
    return [letter for letter, count in Counter(word).items() if count > 1]


def _listed(letters: Iterable[str]) -> str:
    *others, last = sorted(map(capitals, letters))
    return f"{', '.join(others)} and {last}" if others else last

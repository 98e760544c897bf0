"""The keyboard, and the words around advice that is given turn by turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from rich.console import Console, ConsoleOptions
from rich.text import Text

from bitsleft.player.advice import Candidate
from bitsleft.player.appraisal import Appraisal
from bitsleft.player.familiar import FamiliarAdvice
from bitsleft.render.text import TILE_STYLES, line, percent, plural, printable, some_words
from bitsleft.rules import GREY, capitals

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_IN_A_ROW = 10


@dataclass(frozen=True)
class Keyboard:
    """The letters in the colours that they have had, or in two lists where there is no colour."""

    alphabet: str
    colours: Mapping[str, str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        if console.no_color or console.color_system is None:
            found = [one for one in self.alphabet if self.colours.get(one, GREY) != GREY]
            untried = [one for one in self.alphabet if one not in self.colours]
            yield line(f"Found:   {capitals(' '.join(found)) or 'none'}")
            yield line(f"Untried: {capitals(' '.join(untried)) or 'none'}")
            return
        for indent, row in enumerate(self._rows()):
            keys = ((f" {printable(capitals(key))} ", self._style(key)) for key in row)
            yield Text.assemble(" " * indent if row in _QWERTY else "", *keys)

    def _rows(self) -> Sequence[str]:
        if self.alphabet == ascii_lowercase:
            return _QWERTY
        starts = range(0, len(self.alphabet), _KEYS_IN_A_ROW)
        return [self.alphabet[start : start + _KEYS_IN_A_ROW] for start in starts]

    def _style(self, key: str) -> str:
        if key not in self.colours:
            return "bold"
        return "dim strike grey42" if self.colours[key] == GREY else TILE_STYLES[self.colours[key]]


def words_left(candidates: Sequence[Candidate], count: int) -> Text:
    """Return the likeliest possible answers, with their chances if those differ."""
    if candidates[0].chance == candidates[-1].chance:
        return line(some_words([one.word for one in candidates], count))
    shown = ", ".join(f"{capitals(one.word)} {percent(one.chance)}" for one in candidates[:count])
    return line(shown + (f" and {len(candidates) - count:,} more" if candidates[count:] else ""))


def verdict(appraisal: Appraisal) -> Text:
    """Return how a word compares with the best guess."""
    played, best = appraisal.played, appraisal.best
    word, other = capitals(played.word), capitals(best.word)
    risk = f" and loses {percent(played.risk)} of games" if played.risk else ""
    value = f"{word} takes {played.expected:.3f} guesses on average{risk}."
    if played.word == best.word:
        return line(f"{value} No word {'is' if appraisal.best_proven else 'was found'} better.")
    if appraisal.gives_up_sure_win:
        return line(f"{value} {other} takes {best.expected:.3f}, and cannot lose.")
    other_risk = f" and loses {percent(best.risk)}" if best.risk else ""
    return line(f"{value} {other} takes {best.expected:.3f}{other_risk}.")


def cost_of_familiar(familiar: FamiliarAdvice) -> Text:
    """Return what keeping to familiar words costs on this turn."""
    kept, best = familiar.advice.suggestions[0], familiar.best
    risk = extra_risk(kept.risk, best.risk)
    if not familiar.cost and not risk:
        return line("Keeping to familiar words costs nothing here.")
    risk = risk and f", and {risk}"
    return line(
        f"Keeping to familiar words costs {familiar.cost:.3f} guesses here{risk}: "
        f"the best of all is {capitals(best.word)}."
    )


def extra_risk(risk: float | None, best: float | None) -> str:
    """Return words for a risk that is greater than the best word's, and none if it is not."""
    if round((risk or 0) - (best or 0), 12) <= 0:
        return ""
    if percent(risk) == percent(best):
        return "a slightly greater risk"
    return f"a risk of {percent(risk)} against {percent(best)}"


def ending(turns: int, solved: bool, guesses_left: int | None, answers: Sequence[str]) -> Text:
    """Return how a game ended that gets no review."""
    guesses = plural(turns, "guess", "guesses")
    if solved:
        return line(f"Every board solved in {guesses}.", "bold")
    hidden = f" Hidden: {some_words(answers, len(answers))}." if answers else ""
    return line(f"{'Lost' if guesses_left == 0 else 'Stopped'} after {guesses}.{hidden}", "bold")

"""The rules of the game, written the boring way: the oracle for everything else."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypeAlias

from bitsleft.errors import InvalidClueError

GREY, YELLOW, GREEN = "b", "y", "g"

Mode: TypeAlias = Literal["normal", "hard", "ultra"]
MODES: tuple[Mode, ...] = ("normal", "hard", "ultra")

WORDLE = "wordle"
"""The name of the true colouring rule."""

DOTLESS_I = ("az", "tr")
"""The languages in which Unicode pairs I with ı, and İ with i."""

_shown_language: ContextVar[str | None] = ContextVar("shown_language", default=None)


def check_lengths(guess: str, answer: str) -> None:
    """Refuse two words that cannot be compared."""
    if len(guess) != len(answer):
        raise InvalidClueError(
            f"{guess!r} has {len(guess)} letters but {answer!r} has {len(answer)}: "
            "they must be of one length."
        )


def pattern(guess: str, answer: str) -> str:
    """Return the colours of a guess: `g` green, `y` yellow and `b` grey."""
    check_lengths(guess, answer)
    colours = [GREY] * len(guess)
    unused = list(answer)
    for place, letter in enumerate(guess):
        if letter == answer[place]:
            colours[place] = GREEN
            unused.remove(letter)
    for place, letter in enumerate(guess):
        if colours[place] != GREEN and letter in unused:
            colours[place] = YELLOW
            unused.remove(letter)
    return "".join(colours)


def tagged(guess: str, answer: str) -> str:
    """Return the colours by the historic mistake.

    Greens are right, but the guess's k-th copy of a letter turns yellow whenever the answer has k
    copies, even if greens used them up.
    """
    colours = ""
    for place, (letter, wanted) in enumerate(zip(guess, answer, strict=True)):
        held = answer.count(letter) > guess[:place].count(letter)
        colours += GREEN if letter == wanted else YELLOW if held else GREY
    return colours


def known_copies(guess: str, colours: str) -> Counter[str]:
    """Return how many copies of each letter one clue has coloured."""
    return Counter(letter for letter, colour in zip(guess, colours, strict=True) if colour != GREY)


def objection(
    mode: Mode, word: str, guess: str, colours: str, rule: Callable[[str, str], str] = pattern
) -> str | None:
    """Return why the mode forbids `word` after a clue, or None if it allows it."""
    # Another rule may colour more copies than the answer has, and must not forbid the answer.
    if mode == "normal" or (rule is not pattern and rule(guess, word) == colours):
        return None
    for place, (letter, colour) in enumerate(zip(guess, colours, strict=True)):
        if colour == GREEN and word[place] != letter:
            return f"letter {place + 1} must be {capitals(letter)}"
    for letter, copies in known_copies(guess, colours).items():
        if word.count(letter) < copies:
            if copies == 1:
                return f"it must hold {capitals(letter)}"
            number = {2: "two", 3: "three"}.get(copies, copies)
            return f"{number} {capitals(letter)}s are known, and it must hold them"
    if mode == "ultra" and rule(guess, word) != colours:
        return f"it does not fit the clue {guess}={colours}"
    return None


def capitals(word: str) -> str:
    """Return a word in capitals for show, tile for tile: ß stays ß, where `upper` makes it SS."""
    if _shown_language.get() in DOTLESS_I:
        word = word.replace("i", "İ").replace("ı", "I")
    return "".join(
        letter.upper() if letter.upper().lower() == letter else letter for letter in word
    )


def in_capitals(words: Iterable[str]) -> str:
    """Return words for show, with a space between them."""
    return " ".join(map(capitals, words))


def shown_language() -> str | None:
    """Return the language that `capitals_of` has set."""
    return _shown_language.get()


@contextmanager
def capitals_of(language: str | None) -> Iterator[None]:
    """Make `capitals` follow a language for a while. In Turkish, I reads back as ı and not as i."""
    token = _shown_language.set(language)
    try:
        yield
    finally:
        _shown_language.reset(token)

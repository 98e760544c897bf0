"""The checker's plain twin, which is the specification of the format. It is for small games.

It uses nothing else of bitsleft: gzip -dc FILE | python plain_checker.py
docs/reference/certificate-format.md has the proof of each numbered rule.
Of the limits there, it keeps those on numbers and leaves out those on size.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

INFINITE = 2**60
_MOST_COST = 2**56
"""Far below `INFINITE`, so that no finite cost is taken for that."""
_MOST_GUESSES = 100


class UnreadableError(Exception):
    """The text breaks the format."""


class RefutedError(Exception):
    """The proof fails."""


class Position(NamedTuple):
    """All that the cost of the rest of a game depends on."""

    answers: frozenset[str]
    left: int
    demands: frozenset[tuple[str, str, int]]


@cache
def colours(guess: str, answer: str) -> str:
    """Return a guess's tiles: b for grey, y for yellow and g for green."""
    unused = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    tiles = ""
    for letter, wanted in zip(guess, answer, strict=True):
        tiles += "g" if letter == wanted else "y" if unused[letter] else "b"
        unused[letter] -= tiles[-1] == "y"
    return tiles


def demands_of(mode: str, guess: str, tiles: str) -> Iterator[tuple[str, str, int]]:
    """Yield what a clue demands of every later guess: a kind, a letter, and a place or a count."""
    coloured = Counter(letter for letter, tile in zip(guess, tiles, strict=True) if tile != "b")
    for place, (letter, tile) in enumerate(zip(guess, tiles, strict=True)):
        if mode != "normal":
            yield from (("at least", letter, n + 1) for n in range(coloured[letter]))
            yield from [("at", letter, place)] * (tile == "g")
        if mode == "ultra":
            yield from [("not at", letter, place)] * (tile != "g")
            yield from [("at most", letter, coloured[letter])] * (tile == "b")


def allows(at: Position, word: str) -> bool:
    """Return whether a word is a legal guess."""
    meets: dict[str, Callable[[str, int], bool]] = {
        "at": lambda letter, place: word[place] == letter,
        "not at": lambda letter, place: word[place] != letter,
        "at least": lambda letter, count: word.count(letter) >= count,
        "at most": lambda letter, count: word.count(letter) <= count,
    }
    return all(meets[kind](letter, number) for kind, letter, number in at.demands)


def buckets(answers: frozenset[str], guess: str) -> dict[str, frozenset[str]]:
    """Return the answers by the colours that they give a guess, without the one that wins."""
    rest = answers - {guess}
    # As numbers in base 3, with the first tile lowest and b < y < g.
    order = sorted({colours(guess, a) for a in rest}, key=lambda t: [*map("byg".find, t[::-1])])
    return {tiles: frozenset(a for a in rest if colours(guess, a) == tiles) for tiles in order}


def is_idle(at: Position, guess: str) -> bool:
    """Return whether a guess can neither win nor rule a word out."""
    return at.answers in buckets(at.answers, guess).values()


def tells_as_much(at: Position, fine: str, coarse: str) -> bool:
    """Return whether, letter by letter, one guess's tiles settle what another's would be."""

    def tiles(guess: str, letter: str, answer: str) -> tuple[str, ...]:
        return tuple(t for g, t in zip(guess, colours(guess, answer), strict=True) if g == letter)

    return all(
        len({(tiles(fine, letter, a), tiles(coarse, letter, a)) for a in at.answers})
        == len({tiles(fine, letter, a) for a in at.answers})
        for letter in coarse
    )


class Certificate:
    """A text that has been read, but not checked."""

    def __init__(self, text: str) -> None:
        head = re.match("[ \n]*bitsleft-certificate[ \n]+1[ \n]+note +[^ \n].*", text)
        if not head:
            raise UnreadableError
        self._tokens = iter(re.findall("[^ \n]+", text[head.end() :]))
        self.mode = self._after("mode")
        limit = _number(self._after("limit"), infinite=True)
        self.prices = _number(self._after("prices")), _number(self._token(), infinite=True)
        words = [(self._token(), _number(self._token())) for _ in self._count("words")]
        self.weights = dict(words)
        answers = frozenset(word for word, weight in words if weight)
        _need(
            self.mode in ("normal", "hard", "ultra")
            and min(limit, self.prices[0]) > 0
            and bool(answers)
        )
        _need(len(self.weights) == len(words) and len(set(map(len, self.weights))) == 1)

        _need(limit <= _MOST_GUESSES or limit == INFINITE)
        dearest_game = self.prices[0] * (len(answers) + 2) + self.prices[1] % INFINITE
        _need(sum(self.weights.values()) * dearest_game < _MOST_COST)

        clues = [(self._token(), self._token()) for _ in self._count("clues")]
        _need(all(len(g) == len(a) and colours(g, a) == t for g, t in clues for a in answers))
        _need(all(set(tiles) != {"g"} for _, tiles in clues))
        _need("".join([*self.weights, *(guess for guess, _ in clues)]).isprintable())
        demands = frozenset(one for clue in clues for one in demands_of(self.mode, *clue))
        left = limit if limit == INFINITE else max(limit - len(clues), 0)
        self.start = Position(answers, left, demands)
        self.first, self.strategy = (
            self._words(self._after("first")),
            self._words(self._after("strategy")),
        )
        _need(len(self.first) <= 1)
        self.bound = _number(self._after("bound"), infinite=True)
        self.among = self._words(self._after("among")) or [*answers]
        self.traps = [
            (_number(self._token()), self._words(self._token())) for _ in self._count("traps")
        ]
        self.claims = [self._claim(1 + len(self.traps) + n) for n in self._count("claims")]
        _need([*self._tokens] == ["end"] and all(left <= _MOST_GUESSES for left, _ in self.traps))

    def _claim(self, number: int) -> tuple[int, str, str, int]:
        parent, (guess,), tiles = _number(self._token()), self._words("1"), self._token()
        _need(parent < number and len(tiles) == len(guess) and set(tiles) <= set("byg"))
        return parent, guess, tiles, _number(self._token(), infinite=True)

    def _token(self) -> str:
        _need(bool(token := next(self._tokens, "")))
        return token

    def _after(self, name: str) -> str:
        _need(self._token() == name)
        return self._token()

    def _count(self, name: str) -> range:
        return range(_number(self._after(name)))

    def _words(self, count: str) -> list[str]:
        words = [self._token() for _ in range(_number(count))]
        _need(all(word in self.weights for word in words))
        return words


def _need(holds: bool) -> None:
    if not holds:
        raise UnreadableError


def _number(token: str, *, infinite: bool = False) -> int:
    if infinite and token == "inf":
        return INFINITE
    _need(bool(re.fullmatch("0*[0-9]{1,17}", token)) and int(token) <= _MOST_COST)
    return int(token)


class Checker:
    """The rules, for one certificate."""

    def __init__(self, file: Certificate) -> None:
        self.file = file
        self.goal = self.listed(file.start.left, file.among)
        self.traps = [self.listed(*trap) for trap in file.traps]
        self.claims = [(self.goal, file.bound), *((trap, INFINITE) for trap in self.traps)]
        for parent, guess, tiles, bound in file.claims:
            at = self.claims[parent][0]
            answers = frozenset(a for a in at.answers if colours(guess, a) == tiles)
            self.claims.append((self.after(at, guess, tiles, answers), bound))
        if not all(at.answers for at, _ in self.claims):
            raise RefutedError("A claim is about no words.")
        # The goal may be about one first guess alone, so no other claim can lean on it.
        self.bounds = dict(sorted(self.claims[1:], key=lambda claim: claim[1]))

    def check(self) -> int:
        """Check every claim, and return the cost of the strategy: infinite if there is none."""
        file = self.file
        for number, (at, bound) in enumerate(self.claims):
            if number == 0 and file.first:
                holds = allows(at, file.first[0]) and self.least_after(at, file.first[0]) >= bound
            else:
                holds = self.holds(at, bound)
            if not holds:
                raise RefutedError(f"Claim {number} is not shown.")
        if not file.strategy:
            return INFINITE
        guesses = iter(file.strategy)
        cost = self.play(file.start, guesses, is_first=True)
        if cost >= INFINITE or [*guesses] or file.first not in ([], file.strategy[:1]):
            raise RefutedError("The strategy loses, has guesses left over, or starts wrongly.")
        return cost

    def listed(self, left: int, words: list[str]) -> Position:
        """Return the position of the goal or of a trap."""
        if len(set(words)) < len(words) or not set(words) <= self.file.start.answers:
            raise RefutedError("A claim lists a word twice, or one that cannot be the answer.")
        return Position(frozenset(words), left, self.file.start.demands)

    def after(
        self, at: Position, guess: str, tiles: str, answers: frozenset[str], *, relax: bool = True
    ) -> Position:
        """Return a bucket's position. A loss is paid for once, and `relax` drops an idle limit."""
        free = at.left in (0, INFINITE) or (relax and at.left > len(answers))
        demands = at.demands | {*demands_of(self.file.mode, guess, tiles)}
        return Position(answers, INFINITE if free else at.left - 1, demands)

    def charge(self, at: Position, nth: int, words: frozenset[str]) -> int:
        """Return what some words pay for the nth guess from a position."""
        price = self.file.prices[0] + self.file.prices[1] * (nth == at.left + 1)
        return price * sum(self.file.weights[word] for word in words)

    def play(self, at: Position, guesses: Iterator[str], *, is_first: bool = False) -> int:
        """Return the cost of the strategy from a position."""
        guess = next(guesses, None)
        if not guess or not allows(at, guess) or (is_idle(at, guess) and not is_first):
            raise RefutedError("The strategy leaves answers out, or has an illegal or idle guess.")
        return self.charge(at, 1, at.answers) + sum(
            self.play(self.after(at, guess, tiles, bucket, relax=False), guesses)
            for tiles, bucket in buckets(at.answers, guess).items()
        )

    def holds(self, at: Position, bound: int) -> bool:
        """Rule 1: every legal guess that is not idle costs the bound or more. And rule 6."""
        guesses = [g for g in self.file.weights if allows(at, g) and not is_idle(at, g)]
        shown = [guess for guess in guesses if self.least_after(at, guess) >= bound]
        return all(
            self.file.mode == "normal"
            and guess not in at.answers
            and any(tells_as_much(at, fine, guess) for fine in shown)
            for guess in set(guesses) - set(shown)
        )

    def floor(self, at: Position, guess: str) -> int:
        """Rule 2: one word can win at once, and the heaviest of each bucket at the next guess."""
        second = at.answers - {guess}
        lucky = {
            max(b, key=self.file.weights.__getitem__) for b in buckets(at.answers, guess).values()
        }
        return (
            self.charge(at, 1, at.answers)
            + self.charge(at, 2, second)
            + self.charge(at, 3, second - lucky)
        )

    def by_own_words(self, at: Position) -> int:
        """Rule 3: the next guess is one of a position's own words, or it cannot win at once."""
        other = self.charge(at, 1, at.answers) + self.charge(at, 2, at.answers)
        return min(other, *(self.floor(at, word) for word in at.answers))

    def least_after(self, at: Position, guess: str) -> int:
        """Rules 4 and 5: a guess costs its price and its buckets', unless it springs a trap."""
        cost = self.charge(at, 1, at.answers)
        for tiles, answers in buckets(at.answers, guess).items():
            if at.left and any(
                len(trap.answers) > 1 and trap.answers <= answers and at.left - 1 <= trap.left
                for trap in self.traps
            ):
                return INFINITE
            bucket = self.after(at, guess, tiles, answers)
            cost += max(self.by_own_words(bucket), self.bounds.get(bucket, 0))
        return cost


def main() -> int:
    """Check standard input. Return 0 for a proof, 1 for anything less, and 2 if unreadable."""
    try:
        file = Certificate(sys.stdin.buffer.read().decode())
        cost = Checker(file).check()
    except (UnreadableError, UnicodeDecodeError):
        sys.stderr.write("cannot be read\n")
        return 2
    except RefutedError as fault:
        sys.stdout.write(f"not valid: {fault}\n")
        return 1
    strategy, bound = ("inf" if figure == INFINITE else figure for figure in (cost, file.bound))
    if strategy != bound:
        sys.stdout.write(f"not valid: It proves no optimum: strategy {strategy}, bound {bound}.\n")
        return 1
    sys.stdout.write(f"strategy {strategy}\nbound {bound}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

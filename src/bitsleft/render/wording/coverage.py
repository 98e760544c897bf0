"""Covering sets and fixed openers."""

from itertools import islice

from bitsleft.render.blocks import Block, Cell, Line, Page, Table
from bitsleft.render.wording.phrases import ROWS, footer, lists_footer, plural, some_words
from bitsleft.results import percent
from bitsleft.rules import in_capitals
from bitsleft.studies.coverage.cover import Coverage
from bitsleft.studies.coverage.fixed import FixedOpeners
from bitsleft.studies.coverage.given_set import GivenCover
from bitsleft.studies.coverage.monte_carlo import Sampling
from bitsleft.words.offensive import decent


def describe(result: Coverage | GivenCover | FixedOpeners, top: int = ROWS) -> Page:
    """Return what a search for sets of words found, with `top` of the sets that it lists."""
    if isinstance(result, GivenCover):
        return _given(result)
    return _coverage(result, top) if isinstance(result, Coverage) else _fixed(result)


def _coverage(result: Coverage, top: int) -> Page:
    """Return how many sets there are, the listed ones, and a Monte Carlo search's yield."""
    parts: list[Block] = [Line(_headline(result), "strong")]
    if len(result.by_letters) > 1:
        counts = (f"{count:,} with {letters}" for letters, count in result.by_letters.items())
        parts.append(Line(f"Of these, {', '.join(counts)}."))
    if result.letters and not result.count:
        most = "possible" if result.proven else "seen"
        parts.append(Line(f"The most {most} is {result.letters}."))
    parts.append(Line(_standing(result)))
    if result.sets:
        # One text, since a table of very many rows takes minutes to lay out.
        shown = islice((s for s in result.sets if len(decent(s)) == len(s)), top)
        rows = [f"{len(set(''.join(s))):>2}  {in_capitals(s)}" for s in shown]
        parts += [Line(), Line("\n".join(rows))]
        if more := result.count - len(rows):
            parts.append(Line(f"and {more:,} more", tip=": --top N shows more of them."))
    if result.sampling:
        parts += [Line(), *_sampling(result.sampling)]
    return [*parts, *lists_footer(result.settings)]


def _given(result: GivenCover) -> Page:
    """Return the letters of a set, and those that it lacks or wastes."""
    verb = "cover" if result.words[1:] else "covers"
    lists = {"Missing": result.missing, "Repeated": result.repeated}
    return [
        Line(
            f"{in_capitals(result.words)} {verb} {plural(result.letters, 'letter')}.",
            "strong",
        ),
        *(Line(f"{name}: {in_capitals(some) or 'none'}.") for name, some in lists.items()),
        *lists_footer(result.settings),
    ]


def _headline(result: Coverage) -> str:
    sets = plural(result.count, "set") if result.count else "No set"
    verb = "cover" if result.count > 1 else "covers"
    least = "at least " if result.letters > result.at_least else ""
    merged = result.up_to_anagrams
    anagrams = "" if merged in (None, result.count) else f" ({merged:,} up to anagrams)"
    claim = f"{sets} of {plural(result.size, 'word')} {verb} {least}{result.at_least} letters"
    return f"{claim}{anagrams}." if result.proven else f"{claim}, of those tried."


def _standing(result: Coverage) -> str:
    if result.proven:
        return f"Proven: {'there are no others, and ' * bool(result.count)}no set covers more."
    if result.sampling:
        return "Not proven: a random search can miss sets."
    return "Not proven: the search was stopped early."


def _sampling(sampling: Sampling) -> Page:
    heading = Line(
        f"Yield of {plural(sampling.samples, 'sample')} "
        f"(seed {sampling.seed}, threshold {sampling.threshold}):"
    )
    if not sampling.yields:
        return [
            heading,
            Line("None.", tip=" Give more --samples or --time, or a lower --threshold."),
        ]
    rounds = [f">round {number}" for number in range(1, sampling.rounds + 1)]
    rows: list[list[Cell]] = [
        [f"{n:,}" for n in (y.letters, y.drawn, *y.improved)] for y in sampling.yields
    ]
    return [heading, Table([">letters", ">drawn", *rounds], rows)]


def _fixed(result: FixedOpeners) -> Page:
    """Return what the words leave, and the worst groups."""
    parts: list[Block] = [
        Line(in_capitals(result.words), "strong"),
        Line(
            f"{result.expected_left:.4f} of {plural(result.remaining, 'answer')} left on average, "
            f"in {plural(result.groups, 'group')}; {result.bits:.4f} bits."
        ),
        Line(
            f"The answer is then known in {percent(result.known)} of games."
            if result.worst
            else "Every answer is told apart."
        ),
    ]
    if result.proven:
        kept = " with the words given" if result.searched < len(result.words) else ""
        parts.append(Line(f"Proven: no other choice{kept} leaves fewer."))
    elif result.searched and result.worst:
        parts.append(Line("Not proven: the best that a local search found."))
    words = ",".join(result.words)
    if result.searched and result.worst:
        tip = f" To count them, add your lists and prior to: bitsleft solve --opening {words}"
        parts.append(Line("Fewer words left need not mean fewer guesses.", tip=tip))
    if result.worst:
        rows: list[list[Cell]] = [
            [f"{len(g.words):,}", percent(g.chance), " ".join(g.patterns), some_words(g.words, 5)]
            for g in result.worst
        ]
        parts += [Line(), Table([">left", ">chance", "colours", "worst groups"], rows)]
    return [*parts, *footer(result.settings)]

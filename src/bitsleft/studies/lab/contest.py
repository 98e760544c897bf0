"""The best openers by three objectives under a colouring rule, beside the true rule's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bitsleft import rules
from bitsleft.errors import check_top
from bitsleft.game.game import Game, variant
from bitsleft.results import Settings, Tabular
from bitsleft.strategies.base import AnyStrategy
from bitsleft.strategies.named import as_strategy
from bitsleft.studies.opener_rows import Opener
from bitsleft.studies.openers import DEFAULT_SHORTLIST, openers
from bitsleft.studies.playing import playable_answers
from bitsleft.studies.simulation import Simulation, simulate
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

OBJECTIVES = ("bits", "two_step", "simulated")
_EXAMPLES = 3


@dataclass(frozen=True)
class Entrant:
    """An opener's bits or total, under the rule of its ranking and under the true one."""

    word: str
    value: float
    true_value: float


@dataclass(frozen=True)
class Rankings:
    """The openers, best first: by bits, by the bits of two guesses, and by simulated total."""

    bits: tuple[Entrant, ...]
    two_step: tuple[Entrant, ...]
    simulated: tuple[Entrant, ...]


@dataclass(frozen=True)
class Slip:
    """A real game, up to the guess whose colours make the bot rule out the answer."""

    answer: str
    guesses: tuple[str, ...]
    seen: str
    believed: str
    """The colours that the answer would give, as the bot believes."""


@dataclass(frozen=True)
class Believer:
    """A bot that believes the rule, playing the real game from that rule's best opener."""

    first: str
    games: int
    ruled_out: int
    """The games in which it rules out the answer, and so can never find it."""
    examples: tuple[Slip, ...]


@dataclass(frozen=True)
class Contest(Rankings, Tabular):
    """The rankings under a rule, and the `true` ones."""

    rule: str
    true: Rankings
    believer: Believer
    strategy: str
    settings: Settings

    def _records(self) -> Iterable[object]:
        for by in OBJECTIVES:
            places = zip(getattr(self, by), getattr(self.true, by), strict=True)
            for rank, (ours, true) in enumerate(places, 1):
                beside = {"true_ranking_word": true.word, "true_ranking_value": true.value}
                yield {"by": by, "rank": rank, **vars(ours), **beside}


def contest(
    game: Game,
    strategy: AnyStrategy = "expected-score",
    *,
    top: int = 10,
    only: Iterable[str] | None = None,
    shortlist: int = DEFAULT_SHORTLIST,
    work: Work | None = None,
) -> Contest:
    """Rank every opener, or `only` some, under the game's rule and under the true one.

    Without `only`, the strategy plays just each rule's `shortlist` best by two-step, or the
    `top` best if those are more.
    """
    check_top(top)
    playable_answers(game)
    player, work = as_strategy(strategy), work or Work()
    given = None if only is None else as_words(only)

    def ranked(under: Game, by: str, top: int | None, words: Sequence[str] | None) -> list[Opener]:
        measure = by.replace("_", "-")
        return [*openers(under, measure, top=top, only=words, strategy=player, work=work).openers]

    def rankings(under: Game) -> dict[str, list[Opener]]:
        two_step = ranked(under, "two_step", None if given else max(top, shortlist), given)
        finalists = [opener.word for opener in two_step]
        return {
            "bits": ranked(under, "bits", top, given),
            "two_step": two_step,
            "simulated": ranked(under, "simulated", None, finalists),
        }

    real, ours = variant(game, options=replace(game.options, rule=rules.WORDLE)), rankings(game)
    true = ours if game.colouring.is_true else rankings(real)

    def entrants(ranking: dict[str, list[Opener]], by: str) -> tuple[Entrant, ...]:
        shown, known = ranking[by][:top], {opener.word: opener.value for opener in true[by]}
        if unknown := [opener.word for opener in shown if opener.word not in known]:
            known |= {opener.word: opener.value for opener in ranked(real, by, None, unknown)}
        return tuple(Entrant(one.word, one.value or 0, known[one.word] or 0) for one in shown)

    played = simulate(game, player, first=ours["simulated"][0].word, work=work)
    slips = sorted(_slips(played, game), key=lambda slip: len(slip.guesses))
    return Contest(
        **{by: entrants(ours, by) for by in OBJECTIVES},
        rule=game.colouring.name,
        true=Rankings(*(entrants(true, by) for by in OBJECTIVES)),
        believer=Believer(played.first, played.games, len(slips), tuple(slips[:_EXAMPLES])),
        strategy=player.name,
        settings=game.settings,
    )


def _slips(played: Simulation, game: Game) -> Iterator[Slip]:
    """Yield the real games in which the bot of a simulation rules out the answer.

    While the real colours are those that it believes, the bot plays just as in its own world. At
    the first that are not, the answer no longer fits.
    """
    for answer, path in played.paths.items():
        for turn, guess in enumerate(path, 1):
            seen, believed = rules.pattern(guess, answer), game.colouring.colours(guess, answer)
            if seen != believed:
                yield Slip(answer, path[:turn], seen, believed)
                break

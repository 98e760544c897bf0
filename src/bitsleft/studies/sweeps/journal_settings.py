"""What a journal records of its job, and how that differs from another job."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from bitsleft import version
from bitsleft.game.fingerprint import fingerprint, recorded_options
from bitsleft.game.game import Game
from bitsleft.game.options import RULES
from bitsleft.own_code import name_of
from bitsleft.results import plain
from bitsleft.rules import WORDLE
from bitsleft.strategies.base import Strategy
from bitsleft.studies.playing import play_out, playable_answers
from bitsleft.studies.sweeps.job import Job
from bitsleft.work import Work


def settings_of(job: Job, work: Work) -> dict[str, Any]:
    """Return all that the values of a job depend on, as JSON."""
    game = job.game
    settings = fingerprint(game) | {"rule": game.colouring.name, "familiar": game.settings.familiar}
    if (strategy := job.strategy) is None:
        clues = " ".join(map(str, job.clues)) or None
        return settings | {"by": "optimal", "clues": clues, "loss_penalty": job.loss_penalty}
    options: Any = plain(strategy) if is_dataclass(strategy) else {}
    colouring = game.colouring
    return settings | {
        "by": "simulated",
        "weighted": job.is_weighted,
        "strategy": strategy.name,
        "strategy_options": json.loads(json.dumps(options, default=name_of)),
        "bitsleft": version.VERSION,
        "rule_digest": None if colouring.is_true else colouring.identity(game.start.unranked, work),
        "play_digest": _play_digest(game, strategy, work) if strategy.runs_own_code else None,
    }


def migrated(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """Return a journal's settings in today's form. Earlier ones left out those that were usual."""
    stored = {"rule": WORDLE, "familiar": False, **stored}
    if stored["by"] in ("optimal", "solve"):
        return {"clues": None, "loss_penalty": None, **stored, "by": "optimal"}
    options = stored["strategy_options"]
    if "ties" in wanted.get("strategy_options", ()):
        options = {"ties": "likely"} | options
    usual = {"rule_digest": None, "play_digest": None, "weighted": False}
    return {**usual, **stored, "strategy_options": options}


def _play_digest(game: Game, strategy: Strategy, work: Work) -> str:
    """Return a digest of every game from one opener: a function can change, and keep its name."""
    paths = play_out(game.start, playable_answers(game), strategy, game.lists.answers[0], work)
    return hashlib.sha256(json.dumps(paths).encode()).hexdigest()


def differences(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> Iterator[str]:
    """Yield what would make the values differ. The name of a file of words would not."""
    rules = recorded_options(wanted).part(RULES)
    stored, wanted = {**stored, **recorded_options(stored).part(RULES)}, {**wanted, **rules}

    def differs(name: str) -> bool:
        return bool(stored[name] != wanted[name])

    def contrast(label: str, form: str) -> str:
        old, new = (
            form.format_map({name: "none" if item is None else item for name, item in each.items()})
            for each in (stored, wanted)
        )
        return f"{label} {old}, not {new}" if old != new else f"{label} {old} of other content"

    if differs("lists_digest"):
        yield contrast("the lists", "{words} ({guesses:,} guesses, {answers:,} answers)")
    # Other words make other weights, which then goes without saying.
    if differs("prior_digest") and (differs("prior") or not differs("lists_digest")):
        yield contrast(
            "the prior",
            "{prior} on {date}" if stored["date"] and wanted["date"] else "{prior}",
        )
    plain_ones = [*rules, "by", "familiar"]
    if stored["by"] == wanted["by"] == "optimal":
        plain_ones += ["loss_penalty"]
        if differs("clues"):
            yield contrast("the clues", "{clues}")
    # An optimum is a fact, but a strategy's play depends on its code and on how it breaks ties.
    if stored["by"] == wanted["by"] == "simulated":
        plain_ones += ["strategy", "language"]
        if differs("rule_digest"):
            yield contrast("the rule", "{rule}")
        if differs("bitsleft"):
            yield contrast("bitsleft", "{bitsleft}")
        elif differs("strategy_options") and not differs("strategy"):
            yield contrast("the strategy's options", "{strategy_options}")
        elif differs("play_digest") and not any(map(differs, ("rule_digest", *plain_ones))):
            yield contrast("the strategy", "{strategy}")
    for name in filter(differs, plain_ones):
        yield contrast(f"`{name}`", f"{{{name}}}")

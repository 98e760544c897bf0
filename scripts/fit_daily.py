"""Fits the constants of the prior `daily`, and prints them with the log losses that chose them.

    python scripts/fit_daily.py HISTORY_FILE

It reads only the days up to `FITTED_UNTIL`, so that later days stay a fair test. Copy the
constants into priors/editor_taste.py and priors/daily.py: the last table uses those that are there.
"""

import datetime
import sys

import numpy as np

from bitsleft.priors.daily import FITTED_UNTIL, DailyModel
from bitsleft.priors.editor_taste import logistic, outside_traits, struck, traits
from bitsleft.priors.prior import read_past
from bitsleft.words.sources import built_in

# Until this day the answers came in a fixed, shuffled order, which shows nobody's taste.
EDITED_FROM = datetime.date(2022, 11, 7)

FOLDS = 4
LEAST_GAIN = 0.002
"""Bits a day that a trait must save on the days that it was not fitted to."""

LIKENESS_TRAITS = (
    *("base", "zipf", "zipf_over_3", "kin_zipf"),
    *("listed", "usual", "spelt", "name", "plural", "past", "comparative"),
)


def fit_choices(table, offered, picked):
    """Return the slopes of a conditional logit, by Newton's method, with a unit normal prior."""
    slopes = np.zeros(table.shape[1])
    for _ in range(8):
        chances = offered * np.exp(table @ slopes)
        chances /= chances.sum(axis=1, keepdims=True)
        means = chances @ table
        gradient = table[picked].sum(axis=0) - means.sum(axis=0) - slopes
        curvature = (table.T * chances.sum(axis=0)) @ table - means.T @ means
        slopes += np.linalg.solve(curvature + np.eye(len(slopes)), gradient)
    return slopes


def cross_validated(table, offered, picked):
    """Return the bits a day of a conditional logit, on days that it was not fitted to."""
    bits = 0.0
    for fold in range(FOLDS):
        test = np.arange(len(picked)) % FOLDS == fold
        weights = np.exp(table @ fit_choices(table, offered[~test], picked[~test]))
        bits -= np.log2(weights[picked[test]] / (offered[test] @ weights)).sum()
    return bits / len(picked)


def fit_taste(lists, known, answers):
    """Return the slopes of the traits that best tell which unused word is picked next."""
    place = {word: number for number, word in enumerate(lists.answers)}
    unused, offered, picked = np.ones(len(place)), [], []
    for day, word in answers.items():
        if word in place and unused[place[word]]:
            if day >= EDITED_FROM:
                offered.append(unused.copy())
                picked.append(place[word])
            unused[place[word]] = 0
    days = np.array(offered), np.array(picked)

    def table(names):
        return np.column_stack([known[name][lists.answer_indices] for name in names])

    chosen, best = [], np.log2(days[0].sum(axis=1)).mean()
    print(f"Unused list words, {len(picked)} days: {best:.3f} bits with equal weights")
    while others := [name for name in known if name not in chosen]:
        bits, name = min((cross_validated(table([*chosen, n]), *days), n) for n in others)
        if bits > best - LEAST_GAIN:
            break
        chosen, best = [*chosen, name], bits
        print(f"  {bits:.3f} with {name}")
    return dict(zip(chosen, fit_choices(table(chosen), *days).round(2).tolist(), strict=True))


def fit_likeness(known, on_list, rows):
    """Return the slopes of a logistic regression for being on the answer list."""
    table = np.column_stack([known[name][rows] for name in LIKENESS_TRAITS])
    slopes, ridge = np.zeros(table.shape[1]), 0.3
    for _ in range(25):
        chances = logistic(table @ slopes)
        curvature = (table.T * (chances * (1 - chances))) @ table + ridge * np.eye(len(slopes))
        slopes += np.linalg.solve(curvature, table.T @ (on_list[rows] - chances) - ridge * slopes)
    return dict(zip(LIKENESS_TRAITS, slopes.round(2).tolist(), strict=True))


def fit_outside(known, outside, picked):
    """Return the slopes that best tell which outside words are picked."""
    table = np.column_stack(list(known.values()))
    days = np.tile(outside, (len(picked), 1)), np.array(picked)
    print(f"Outside words, {len(picked)} days:")
    for count, name in enumerate(known, 1):
        print(f"  {cross_validated(table[:, :count], *days):.2f} bits with {name}")
    return dict(zip(known, fit_choices(table, *days).round(2).tolist(), strict=True))


def fit_change_chance(lists, answers):
    """Return the days between changes of habit that give the whole model its least log loss."""
    days = [day for day in answers if day >= EDITED_FROM]
    print(f"The whole model, {len(days)} days:")
    bits = {}
    for span in (30, 100, 300, 1000):
        model = DailyModel(lists, answers, 1 / span)
        chances = [model.forecast(day).chances[lists.index[answers[day]]] for day in days]
        bits[span] = -np.log2(chances).mean()
        print(f"  {bits[span]:.3f} bits with a change every {span} days")
    return min(bits, key=bits.get)


def main(history):
    lists = built_in("nyt")
    answers = read_past(history).answers
    answers = {day: word for day, word in answers.items() if day <= FITTED_UNTIL}
    known, decent = traits(lists), ~lists.offensive
    on_list = np.isin(np.arange(len(lists.guesses)), lists.answer_indices)
    print("TASTE =", fit_taste(lists, known, answers))
    slopes = fit_likeness(known, on_list, decent)
    print("LIKENESS =", slopes)
    outside = decent & ~on_list & ~struck(lists)
    picked = [number for number in lists.indices(answers.values()) if outside[number]]
    print("OUTSIDE =", fit_outside(outside_traits(known, slopes), outside, picked))
    print("CHANGE_CHANCE = 1 /", fit_change_chance(lists, answers))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])

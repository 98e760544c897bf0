"""Covering sets by plain enumeration, and random words to find them in."""

import random
import string
from itertools import combinations

LETTERS = string.ascii_lowercase + "абвгдежзиклмнопрстуфхцчшщыэюя" + "αβγδεζηθικλμνξ"


def random_words(seed, count, length, alphabet):
    """Words with no repeated letter, some anagrams of them, and one word that repeats a letter."""
    rng = random.Random(seed)
    words = ["".join(rng.sample(LETTERS[:alphabet], length)) for _ in range(count)]
    anagrams = ["".join(rng.sample(word, length)) for word in words[:3] * 2]
    return sorted({*words, *anagrams, "a" * length})


def covered(words):
    return len(set("".join(words)))


def plain_sets(words, size, require=(), forbid=()):
    """Every set, most letters first."""
    usable = [word for word in words if len(set(word)) == len(word) and word not in forbid]
    sets = [s for s in combinations(usable, size) if set(require) <= set(s)]
    return sorted(sets, key=lambda s: (-covered(s), s))


SHAPES = [(3, 5, 4), (3, 12, 4), (4, 14, 3), (5, 26, 4), (6, 32, 3), (7, 33, 3), (10, 64, 4)]

"""The words that a covering set is chosen from, as sets of letters."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Codes, Indices
from bitsleft.core.coverage import MOST_LETTERS, LetterMasks, MaskPool, Sets
from bitsleft.errors import InputError
from bitsleft.rules import capitals
from bitsleft.words.word_lists import WordLists

_VOWELS = "aeiouyæøœıαεηιουωаеиоуыэюяіє"


@dataclass(frozen=True, eq=False)
class Pool:
    """The required words, and the others with no repeated letter in the order of their masks."""

    lists: WordLists
    required: Indices
    words: Indices
    core: MaskPool
    alphabet: int
    """How many letters these words hold. The required words' letters have the lowest bits."""

    @cached_property
    def ceiling(self) -> int:
        """The letters that a set would cover if it repeated none needlessly."""
        fresh = self.core.size * self.lists.length
        return min(self.alphabet, self.core.required.bit_count() + fresh)

    def check_within_reach(self, option: str, letters: int | None) -> None:
        """Refuse a number of letters that counting alone rules out."""
        if letters is None or 1 <= letters <= self.ceiling:
            return
        if letters < 1:
            raise InputError(f"`{option}` is at least 1, not {letters}.")
        if self.ceiling == self.alphabet:
            reason = f"the usable words hold only {self.alphabet} different letters"
        else:
            size = self.core.size + len(self.required)
            given = ", with the required ones," if len(self.required) else ""
            reason = (
                f"{size} word{'s' * (size > 1)} of {self.lists.length} letters{given} "
                f"can hold at most {self.ceiling}"
            )
        raise InputError(
            f"No set covers {letters} letters: {reason}. Give `{option}={self.ceiling}` or less."
        )

    def covered(self, sets: Sets) -> NDArray[np.uint8]:
        """Return how many letters each set covers."""
        used = np.bitwise_or.reduce(self.core.masks[sets], axis=1) | np.uint64(self.core.required)
        return np.asarray(np.bitwise_count(used))

    def spell(self, sets: Sets, top: int | None) -> tuple[tuple[str, ...], ...]:
        """Return the first sets as words: most letters first, and otherwise alphabetical."""
        required = np.broadcast_to(self.required, (len(sets), len(self.required)))
        words = np.sort(np.hstack([required, self.words[sets]]), axis=1)
        # As big-endian bytes, a row sorts in one pass where a pass a column would take seconds.
        keys = np.column_stack([MOST_LETTERS - self.covered(sets), words]).astype(">u4")
        order = np.argsort(keys.view(f"S{keys.itemsize * keys.shape[1]}")[:, 0], kind="stable")
        shown = words[order[:top]]
        if shown.size < len(self.lists.guesses) // 8:
            return tuple(map(self.lists.spell, shown))
        guesses = np.array(self.lists.guesses, object)
        return tuple(zip(*guesses[shown.T].tolist(), strict=True))


def letter_masks(codes: Codes, places: Indices) -> LetterMasks:
    """Return each word's letters as bits, given each letter's place."""
    bits = np.uint64(1) << places.astype(np.uint64)
    masks = np.zeros(len(codes), np.uint64)
    for column in codes.T:
        masks |= bits.take(column)
    return masks


def word_pool(lists: WordLists, size: int, require: Iterable[str], forbid: Iterable[str]) -> Pool:
    """Return the pool for sets of `size` words, or raise the reason why there is no such set."""
    required, forbidden = (sorted(set(map(lists.find, words))) for words in (require, forbid))
    usable = np.ones(len(lists.guesses), bool)
    for place in range(lists.length):
        for earlier in range(place):
            usable &= lists.codes[:, place] != lists.codes[:, earlier]
    for number in required:
        word = capitals(lists.guesses[number])
        if number in forbidden:
            raise InputError(f"{word} is both required and forbidden. Leave one of them out.")
        if not usable[number]:
            raise InputError(f"{word} repeats a letter, so no set holds it. Require another word.")
    if len(required) >= size:
        raise InputError(
            f"The required words leave no room in a set of {size}. "
            f"Give `size={len(required) + 1}` or more, or require fewer. To judge a whole set, run "
            "bitsleft cover WORD WORD..."
        )
    usable[required + forbidden] = False
    words = np.flatnonzero(usable)
    if len(words) + len(required) < size:
        raise InputError(
            f"A set needs {size} words with no repeated letter, but only "
            f"{len(words) + len(required)} can be used. Give a smaller `size` or a longer list."
        )

    codes, required_codes = lists.codes.take(words, axis=0), lists.codes[required]
    holders = np.bincount(codes.ravel(), minlength=len(lists.alphabet))
    holders[required_codes] = len(words) + 1
    alphabet = int(np.count_nonzero(holders))
    if alphabet > MOST_LETTERS:
        raise InputError(
            f"The words use {alphabet} different letters, and cover takes at most {MOST_LETTERS}. "
            "Leave out the words with the rarest letters."
        )
    places = np.argsort(np.argsort(-holders, kind="stable")) % MOST_LETTERS
    masks = letter_masks(codes, places)
    order = _descending(masks, alphabet)
    held = int(np.bitwise_or.reduce(letter_masks(required_codes, places)))
    bare = (unicodedata.normalize("NFD", letter)[0] for letter in lists.alphabet)
    vowels = {int(place) for letter, place in zip(bare, places, strict=True) if letter in _VOWELS}
    core = MaskPool(masks[order], held, size - len(required), sum(1 << n for n in vowels))
    return Pool(lists, np.array(required, np.int64), words[order], core, alphabet)


def _descending(masks: LetterMasks, alphabet: int) -> Indices:
    """Return the order in which masks descend, with equal ones as they stand."""
    low = len(masks).bit_length()
    if alphabet + low > MOST_LETTERS:
        return np.argsort(~masks, kind="stable")
    # Each carries its place in its low bits, since sorting numbers is ten times quicker.
    keys = ~masks << np.uint64(low) | np.arange(len(masks), dtype=np.uint64)
    return np.asarray(np.sort(keys) & np.uint64((1 << low) - 1), np.int64)

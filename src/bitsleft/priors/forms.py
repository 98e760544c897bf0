"""What a dictionary and word frequencies say of English words. No answer list is consulted."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.words import wordfreq_files

_DICTIONARY = [
    Path(__file__).parent / "dictionary" / f"{kind}.txt"
    for kind in ("base_forms", "inflected_forms", "names")
]
SOURCES: tuple[str | Path, ...] = (__file__, *_DICTIONARY, *wordfreq_files.SOURCES)
"""What a cache of anything made from `Forms` depends on."""

# wordfreq's rarest words are at 1.0, and those that it lacks lie below.
_UNSEEN_ZIPF = 0.5


@dataclass(frozen=True, eq=False)
class Forms:
    """An entry for each word. A Zipf value is the logarithm, base 10, of uses in a billion."""

    zipf: Floats
    kin_zipf: Floats
    """Of the word's commonest inflection. Names and foreign words seldom have one."""
    listed: Mask
    """In the dictionary, and not only as a name."""
    name: Mask
    plural: Mask
    """Or a verb in -s."""
    past: Mask
    """A regular past tense, in -ed."""
    comparative: Mask


def word_forms(words: Sequence[str]) -> Forms:
    """Return the forms of words of one length."""
    shares = wordfreq_files.shares_of("en")
    bases, inflections, names = (set(path.read_text("utf-8").split()) for path in _DICTIONARY)

    def zipf(*spellings: Sequence[str]) -> Floats:
        commonest = np.max([[shares.get(word, 0) for word in some] for some in spellings], axis=0)
        values: Floats = np.log10(np.maximum(commonest * 1e9, 10**_UNSEEN_ZIPF))
        return values

    def inflected(word: str, ending: str) -> bool:
        if not word.endswith(ending):
            return False
        if word in bases or word in inflections:
            # TRIED is also listed as an adjective, but CHAOS and SPEED come from no other word.
            return word in inflections
        return ending != "er" and not word.endswith(("ss", "us", "eed"))

    def having(ending: str) -> Mask:
        return np.array([inflected(word, ending) for word in words])

    roots = [word.removesuffix("e") for word in words]
    return Forms(
        zipf=zipf(words),
        kin_zipf=zipf(
            [word + "s" for word in words],
            [root + "ed" for root in roots],
            [root + "ing" for root in roots],
        ),
        listed=np.array([word in bases or word in inflections for word in words]),
        name=np.array([word.capitalize() in names for word in words]),
        plural=having("s"),
        past=having("ed"),
        comparative=having("er"),
    )

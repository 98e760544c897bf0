"""A prior for a setter who picks well-known words in their plain form.

No answer list has a say here. Each number is a round guess, made once from what the Zipf scale
means and from the habit of word games to avoid inflections, and none was tuned on a score.
"""

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.files.cache import cached_floats
from bitsleft.priors import forms
from bitsleft.words.word_lists import WordLists

# Nearly everyone knows a word at Zipf 3.5, and few know one at 1.5.
_HALF_KNOWN_ZIPF, _STEEPNESS = 2.5, 2.5
# Frequency overstates names, brands and foreign words, which a dictionary leaves out.
_UNLISTED, _ALSO_A_NAME = 0.1, 0.5
_PLURAL, _PAST, _COMPARATIVE = 0.01, 0.05, 0.5


def blind_weights(lists: WordLists) -> Floats:
    """Return each guess's weight. Outside English, frequency alone decides it."""
    if lists.language not in (None, "en"):
        return _known(np.log10(np.maximum(lists.frequencies * 1e9, 1)))

    def make() -> Floats:
        found = forms.word_forms(lists.guesses)
        weights = _known(found.zipf)
        weights[~found.listed] *= _UNLISTED
        weights[found.name] *= _ALSO_A_NAME
        weights[found.plural] *= _PLURAL
        weights[found.past] *= _PAST
        weights[found.comparative] *= _COMPARATIVE
        return weights

    return cached_floats("blind", " ".join(lists.guesses), (__file__, *forms.SOURCES), make)


def _known(zipf: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(_STEEPNESS * (_HALF_KNOWN_ZIPF - zipf)))
    return chances

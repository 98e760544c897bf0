"""wordfreq's files, as we read them, against wordfreq itself."""

import pytest
import wordfreq

from bitsleft.words import wordfreq_files


def test_each_language_has_the_file_that_wordfreq_would_read():
    ours = {code: str(file) for code, file in wordfreq_files.language_files().items()}
    assert ours == wordfreq.available_languages()


@pytest.mark.parametrize("code", ["en", "tr"])
def test_the_shares_are_the_same_to_the_last_bit(code):
    assert wordfreq_files.shares_of(code) == wordfreq.get_frequency_dict(code)

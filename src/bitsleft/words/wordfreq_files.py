"""wordfreq's data, read without wordfreq: it imports compiled packages that a browser lacks."""

import gzip
from pathlib import Path

from bitsleft.files.cache import package_file

SOURCES = (__file__, package_file("wordfreq"))
"""What a cache of anything made from this data depends on."""

_FOLDER = Path(package_file("wordfreq")).with_name("data")


def language_files() -> dict[str, Path]:
    """Return the longest list of each language, by its code."""
    files = (*_FOLDER.glob("small_*.msgpack.gz"), *_FOLDER.glob("large_*.msgpack.gz"))
    return {file.name.removesuffix(".msgpack.gz").partition("_")[2]: file for file in files}


def shares_of(code: str) -> dict[str, float]:
    """Return the share of running text that each word of a language has."""
    import msgpack

    # After a header, each list has the words that are a hundredth of a power of ten rarer.
    _, *bands = msgpack.unpackb(gzip.decompress(language_files()[code].read_bytes()))
    shares: dict[str, float] = {}
    for rarity, words in enumerate(bands):
        shares |= dict.fromkeys(words, 10 ** (-rarity / 100))
    return shares

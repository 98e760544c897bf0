"""Rebuild the shipped English dictionary from the package LemmInflect, and check its digest."""

import csv
import gzip
import hashlib
import sys
import tempfile
from pathlib import Path

from make_word_lists import download

FOLDER = Path(__file__).parent.parent / "src" / "bitsleft" / "priors" / "dictionary"
DIGEST = "fd6f807e796da07f2a430d073cefae17004f7147abda065bb48b129dc29a850f"


def word_classes(table: str) -> dict[str, set[str]]:
    """Sort the words of rows such as `tried,verb,try`, whose last cell lists the base forms."""
    bases: dict[str, set[str]] = {}
    for word, _, forms in csv.reader(table.splitlines(), quoting=csv.QUOTE_NONE):
        if 3 <= len(word) <= 10 and word.isalnum():
            bases.setdefault(word, set()).update(forms.split("/"))
    common = {word for word in bases if word == word.lower()}
    inflected = {word for word in common if bases[word] != {word}}
    return {
        "base_forms": common - inflected,
        "inflected_forms": inflected,
        "names": {word for word in bases if word == word.capitalize()},
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        package = download("lemminflect==0.2.3", Path(folder))
        table = (package / "lemminflect" / "resources" / "lemma_lu.csv.gz").read_bytes()
        licence = (package / "lemminflect-0.2.3.dist-info" / "LICENSE").read_bytes()
    if hashlib.sha256(table).hexdigest() != DIGEST:
        sys.exit("The table does not match its digest.")
    for name, words in word_classes(gzip.decompress(table).decode()).items():
        (FOLDER / f"{name}.txt").write_bytes("".join(f"{w}\n" for w in sorted(words)).encode())
    (FOLDER / "LICENSE.txt").write_bytes(licence)


if __name__ == "__main__":
    main()

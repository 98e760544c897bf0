"""Rebuild the shipped five-letter words of SCOWL from Debian's packages, and check their digest."""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "src" / "bitsleft" / "priors" / "dictionary"
VERSION = "2020.12.07-2"
DIGEST = "9a487c26bb98344ab0245136b66a18ec6d32a77b9c9f9bced1a95be922a6f82f"


def unpack(package: str, folder: Path) -> None:
    """Put a package's files in a folder. It is never installed."""
    subprocess.run(["apt-get", "download", "-qq", f"{package}={VERSION}"], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "-x", f"{package}_{VERSION}_all.deb", "."], cwd=folder, check=True)


def lower_case_words(path: Path) -> set[str]:
    return set(re.findall("^[a-z]{5}$", path.read_text("utf-8"), re.MULTILINE))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        share = Path(name) / "usr" / "share"
        for package in ("wamerican", "wamerican-large"):
            unpack(package, Path(name))
        usual = lower_case_words(share / "dict" / "american-english")
        rare = lower_case_words(share / "dict" / "american-english-large") - usual
        licence = (share / "doc" / "wamerican" / "copyright").read_bytes()
    lists = {"usual": usual, "rare": rare}
    texts = {kind: "".join(f"{w}\n" for w in sorted(ws)).encode() for kind, ws in lists.items()}
    if (found := hashlib.sha256(b"".join(texts.values())).hexdigest()) != DIGEST:
        sys.exit(f"The words have the digest {found}, which is not the expected one.")
    for kind, text in texts.items():
        (FOLDER / f"scowl_{kind}.txt").write_bytes(text)
    (FOLDER / "SCOWL_LICENSE.txt").write_bytes(licence)


if __name__ == "__main__":
    main()

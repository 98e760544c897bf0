"""Which file a new certificate may replace."""

import gzip
import zlib
from pathlib import Path

from bitsleft.files.result_files import ResultFile
from bitsleft.proof.certificates.reading import NAME


def _is_certificate(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(NAME)) == NAME.encode()
    except zlib.error:
        return False


CERTIFICATE_FILE = ResultFile("an earlier certificate", _is_certificate)

"""How a certificate is known. It needs no checker, which the site's core lacks."""

import gzip
import zlib
from pathlib import Path

from bitsleft.files.result_files import ResultFile

NAME, VERSION = "bitsleft-certificate", 1


def _is_certificate(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(NAME)) == NAME.encode()
    except zlib.error:
        return False


CERTIFICATE_FILE = ResultFile("an earlier certificate", _is_certificate)

"""Results that can be saved as CSV."""

import csv
from pathlib import Path
from typing import ClassVar

from bitsleft.files.csv_text import csv_text
from bitsleft.files.result_files import ResultFile
from bitsleft.files.storage import FilePath
from bitsleft.results import Tabular


class CsvResult(Tabular):
    """A table with at least one row."""

    _CSV_NOUN: ClassVar[str]
    _CSV_HEADERS: ClassVar[tuple[str, ...]]
    """The first lines by which an earlier file of this kind is known."""

    @classmethod
    def check_csv(cls, path: FilePath) -> None:
        """Refuse a file that `save_csv` would not write, before the work that fills it."""
        cls._csv_file().check(path)

    def save_csv(self, path: FilePath) -> None:
        """Write `rows` as CSV. None is an empty cell."""
        rows = self.rows()
        text = csv_text([rows[0].keys(), *(row.values() for row in rows)])
        self._csv_file(",".join(rows[0])).save(path, text)

    @classmethod
    def _csv_file(cls, *own_header: str) -> ResultFile:
        def is_ours(path: Path) -> bool:
            with path.open(encoding="utf-8") as file:
                header = file.readline(1000).removesuffix("\n")
                # A row of another width is somebody's note.
                return header in (*cls._CSV_HEADERS, *own_header) and all(
                    len(row) == header.count(",") + 1 for row in csv.reader(file)
                )

        return ResultFile(cls._CSV_NOUN, is_ours)

"""Stands for openpyxl on the site, where it is fetched only when a workbook is first read."""

import sys
from importlib import import_module
from pathlib import Path

archive = Path(__file__).with_name("workbooks.zip")
# This fails until the file has been fetched, and the worker then makes the request again.
archive.open("rb").close()
sys.path.insert(0, str(archive))
del sys.modules[__name__]
import_module(__name__)

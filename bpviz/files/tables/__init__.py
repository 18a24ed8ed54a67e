"""Users' tables. What is left out is reported, and what is unclear is refused with its line.

A file becomes a grid of text, the grid a scan of typed columns, and the scan a reading.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bpviz.errors import InputError
from bpviz.files.tables.columns import Scan, scan_grid
from bpviz.files.tables.delimited import delimited_grid, one_line_ending
from bpviz.files.tables.options import SEPARATORS, ReadOptions, Task
from bpviz.files.tables.reading import Reading, interpret
from bpviz.files.tables.roles import Roles, choose_roles
from bpviz.files.tables.sheets import is_workbook, sheet_grid, sheet_names
from bpviz.files.tables.weka import arff_grid, is_arff
from bpviz.files.text import read_text

__all__ = [
    "SEPARATORS",
    "ReadOptions",
    "Reading",
    "Roles",
    "Scan",
    "Task",
    "choose_roles",
    "interpret",
    "is_workbook",
    "naming",
    "read_table",
    "scan_file",
    "scan_text",
    "sheet_names",
]


def scan_text(text: str, options: ReadOptions) -> Scan:
    if options.sheet is not None:
        raise InputError("sheet is for xlsx and ods files, and this is text")
    text = one_line_ending(text).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"line {line} holds a zero byte, so this is damaged or not a text file; save it as "
            "UTF-8 CSV or as xlsx"
        )
    grid = arff_grid(text) if is_arff(text) else delimited_grid(text, options)
    return scan_grid(grid, options.decimal)


def scan_file(path: Path, options: ReadOptions) -> Scan:
    if is_workbook(path):
        return scan_grid(sheet_grid(path, options), options.decimal)
    return scan_text(read_text(path), options)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A refusal begins with the file's name, once."""
    try:
        yield
    except InputError as failure:
        if str(failure).startswith(f"{path} "):
            raise
        raise InputError(f"{path}: {failure}") from None


def read_table(path: Path, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    with naming(path):
        scan = scan_file(path, options)
        return interpret(scan, choose_roles(scan, options), options.task)

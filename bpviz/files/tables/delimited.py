"""Text whose columns are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bpviz import limits
from bpviz.errors import InputError
from bpviz.files.tables.cells import looks_numeric
from bpviz.files.tables.grid import HEAD, Grid, Row, gather, not_blank, usual_width
from bpviz.files.tables.options import SEPARATORS, ReadOptions

_LINE = re.compile(r".+\n?|\n")
_FILLED_LINE = re.compile(r'[^\s,;|"].*')
_LONGEST_LINE = 500 * limits.TABLE_COLUMNS


def one_line_ending(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def delimited_grid(text: str, options: ReadOptions) -> Grid:
    separator = options.separator or max(SEPARATORS, key=lambda each: _fit(text, each))
    return gather(_rows(text, separator), options.header, separator, count_if_many(text))


def count_if_many(text: str) -> int:
    """The lines with something on them, counted only where and as far as the limit needs."""
    if text.count("\n") < limits.TABLE_ROWS:
        return 0
    return sum(1 for _ in islice(_FILLED_LINE.finditer(text), limits.TABLE_ROWS + 2 * HEAD))


def _lines(text: str, separator: str) -> Iterator[str]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0]
        if len(line) > _LONGEST_LINE:
            raise InputError(
                f"line {number} is too long for the limit of {limits.TABLE_COLUMNS:,} columns"
            )
        yield line.replace("\t", " ").strip() + "\n" if separator == " " else line


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Unless it is strict, the reader lets a stray quote swallow the rows below it.
    reader = csv.reader(
        _lines(text, separator), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"line {line} has a quote that is not closed at the end of its cell, or a cell that "
            "is too long"
        ) from None


def _fit(text: str, separator: str) -> float:
    """The right separator gives rows of one length, and leaves the most numbers whole."""
    head: list[Row] = []
    with suppress(InputError):
        head.extend(islice(not_blank(_rows(text, separator)), HEAD))
    width = usual_width(head) if head else 0
    if width < 2:
        return 0.0
    rows = [row.filled[:50] for row in head if len(row.cells) == width]
    numeric = sum(sum(map(looks_numeric, row)) / len(row) for row in rows)
    # Spaces also occur inside cells, so they have to fit better than the others.
    return (len(rows) / 2 + numeric) * (0.9 if separator == " " else 1)

"""What can be shown of a file in which no table was found."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bpviz.errors import InputError
from bpviz.files.tables.columns import SHOWN_ROWS
from bpviz.files.tables.delimited import one_line_ending
from bpviz.files.tables.grid import Row
from bpviz.files.tables.options import ReadOptions
from bpviz.files.tables.sheets import first_rows, is_workbook
from bpviz.files.text import read_text

_LONGEST_LINE = 200


class Excerpt(NamedTuple):
    rows: tuple[Row, ...] = ()  # a line of text is one cell
    blamed: frozenset[int] = frozenset()  # the lines that the refusal names


def excerpt(origin: Path | str, options: ReadOptions, refusal: str) -> Excerpt:
    """The first lines and the blamed ones, of a file or of pasted text."""
    blamed = frozenset(map(int, re.findall(r"\bline ([0-9]{1,9})\b", refusal)))
    count = max(blamed | {SHOWN_ROWS})
    try:
        if isinstance(origin, Path) and is_workbook(origin):
            rows: Iterable[Row] = first_rows(origin, options, count)
        else:
            rows = _lines(read_text(origin) if isinstance(origin, Path) else origin, count)
    except InputError:  # which the refusal has explained already
        return Excerpt()
    return Excerpt(
        tuple(row for row in rows if row.line <= SHOWN_ROWS or row.line in blamed), blamed
    )


def _lines(text: str, count: int) -> Iterable[Row]:
    lines = one_line_ending(text).rstrip().split("\n", count)
    for number, line in enumerate(islice(lines, count), 1):
        yield Row(number, [line[:_LONGEST_LINE].replace("\t", " → ")])

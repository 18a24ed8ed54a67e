"""Spreadsheets: xlsx and ods."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from bpviz import limits
from bpviz.errors import InputError
from bpviz.files.tables.grid import HEAD, Grid, Row, check_size, gather
from bpviz.files.tables.options import ReadOptions
from bpviz.files.text import check_file

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_UNPACKED_BYTES = 10 * limits.TABLE_BYTES
_EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as book:
        return book.sheet_names


def sheet_grid(path: Path, options: ReadOptions) -> Grid:
    with _opened(path) as book:
        names, sheet = book.sheet_names, _chosen(book, options.sheet)
        if not sheet.height:
            raise InputError(f"sheet {sheet.name} is empty")
        check_size(sheet.height - HEAD, sheet.width)
        grid = gather(_rows(sheet, options), options.header)
    grid.sheet = sheet.name
    if others := [name for name in names if name != sheet.name]:
        grid.notes.append(f"Only sheet {sheet.name} was read, not {', '.join(others)}.")
    return grid


def first_rows(path: Path, options: ReadOptions, count: int) -> list[Row]:
    with _opened(path) as book:
        sheet = _chosen(book, options.sheet)
        return list(islice(_rows(sheet, options), count)) if sheet.height else []


def _rows(sheet: "CalamineSheet", options: ReadOptions) -> Iterator[Row]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        yield Row(line, [_written(value, options.decimal or ".") for value in values])


@contextmanager
def _opened(path: Path) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineWorkbook

    check_file(path)
    try:
        _check_extent(path)
        with CalamineWorkbook.from_path(path) as book:
            yield book
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as failure:  # a panic in the library's Rust is not an Exception
        raise InputError(f"the workbook is damaged, locked or unreadable ({failure})") from None


def _check_extent(path: Path) -> None:
    """The library loads a whole sheet at once, so its size is looked up beforehand."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
            raise InputError(f"unpacked, it is over the limit of {_UNPACKED_BYTES // 10**6:,} MB")
        for name in archive.namelist():
            with archive.open(name) as part:
                extent = _EXTENT.search(part.read(2000))
            if extent:
                letters = enumerate(reversed(extent[1]))
                columns = sum((letter - ord("A") + 1) * 26**place for place, letter in letters)
                check_size(int(extent[2]) - HEAD, columns)


def _chosen(book: "CalamineWorkbook", wanted: str | None) -> "CalamineSheet":
    names = book.sheet_names
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if wanted is None:  # the first that is more than a cover page
        sheets = map(load, names)
        tables = (sheet for sheet in sheets if sheet.height > 2 and sheet.width > 1)
        return next(tables, None) or load(names[0])
    if wanted in names:
        return load(wanted)
    if wanted in map(str, range(1, len(names) + 1)):
        return load(names[int(wanted) - 1])
    raise InputError(f"sheet must be one of {', '.join(names)}, not {wanted}")


def _written(value: object, mark: str) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A fourth decimal keeps 1.234 from ever being taken for thousands.
    return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", mark)

"""Turns each column of a grid into numbers or categories, and settles its decimal mark."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from bpviz import limits
from bpviz.arrays import Floats
from bpviz.files.tables import cells as spelled
from bpviz.files.tables.cells import MISSING, MISSING_NUMBER, PROVES, TWO_WAYS, quoted, words
from bpviz.files.tables.grid import Grid
from bpviz.files.tables.options import MARKS, Mark

SHOWN_ROWS = 50
_AS_NAN = dict.fromkeys(MISSING_NUMBER, "nan")
_FEW_VALUES = 12
_SAMPLED = 200
_LONGEST_CODE = 2


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # by the file, and not by its position
    values: Floats  # NaN where missing; for text, indices into `categories`
    categories: tuple[str, ...] | None = None  # None for numbers
    problem: str = ""  # what is wrong with it, which matters only if it is used
    note: str = ""

    @property
    def present(self) -> Floats:
        return np.asarray(self.values[~np.isnan(self.values)])


@dataclass(frozen=True, eq=False)
class Scan:
    columns: tuple[Column, ...]
    lines: list[int]
    shown: list[list[str]]  # the first rows, as written
    skipped: list[int]
    header: bool
    separator: str | None
    decimal: Mark
    sheet: str | None
    notes: list[str]


class _Cells:
    """One column's text. It is also kept joined, as one search is far faster than many."""

    def __init__(self, name: str, named: bool, cells: list[str], lines: list[int]) -> None:
        self.name, self.named, self.lines = name, named, lines
        self.cells = list(map(str.strip, cells))
        self.text = "\n".join(self.cells)
        if self.text.count("\n") >= len(cells):
            self.cells = [cell.replace("\n", " ") for cell in self.cells]
            self.text = "\n".join(self.cells)
        self.written, self.note = self.cells, ""
        for unit in spelled.UNITS:
            if unit in self.text:
                self._take_off(unit)
        first = next((cell for cell in self.cells if cell not in MISSING_NUMBER), "")
        if (found := spelled.MEASURED.match(first)) and self._all_measured_in(found[1]):
            self._take_off(found[1])

    def _all_measured_in(self, unit: str) -> bool:
        return all(
            cell.endswith(unit) and spelled.looks_numeric(cell.removesuffix(unit))
            for cell in set(self.cells) - MISSING_NUMBER
        )

    def _take_off(self, unit: str) -> None:
        """Only if every cell has it: 12% beside 0.12 must not become 12 beside 0.12."""
        if all(unit in cell or cell in MISSING_NUMBER for cell in self.cells):
            self.cells = [
                cell if cell in MISSING_NUMBER else cell.replace(unit, "").strip()
                for cell in self.cells
            ]
            self.text = "\n".join(self.cells)
            self.note = f"The numbers in {self.name} are taken as written, without their {unit}."

    def mostly_numbers(self) -> bool:
        spread = self.cells[:: len(self.cells) // _SAMPLED + 1]
        present = (cell for cell in chain(spread, self.cells) if cell not in MISSING_NUMBER)
        sample = list(islice(present, len(spread)))
        return 2 * sum(map(spelled.looks_numeric, sample)) >= max(1, len(sample))

    def proofs(self) -> dict[Mark, re.Match[str]]:
        """For each decimal mark, a cell that can be read only with it."""
        found = {mark: PROVES[mark].search(self.text) for mark in MARKS if self._may_prove(mark)}
        return {mark: match for mark, match in found.items() if match}

    def _may_prove(self, mark: Mark) -> bool:
        other: Mark = "," if mark == "." else "."
        return mark in self.text or bool(_TWICE[other].search(self.text))

    def at(self, row: int) -> str:
        return f"line {self.lines[row]}, {self.name}: {quoted(self.written[row])}"

    def at_match(self, match: re.Match[str]) -> str:
        return self.at(self.text.count("\n", 0, match.start()))


_TWICE = {mark: re.compile(rf"\{mark}\d{{3}}\{mark}") for mark in MARKS}


def scan_grid(grid: Grid, decimal: Mark | None) -> Scan:
    width, names = grid.width, _names(grid)
    raw = [
        _Cells(name, named, grid.cells[at::width], grid.lines)
        for at, (name, named) in enumerate(names)
    ]
    numeric = [at not in grid.nominal and each.mostly_numbers() for at, each in enumerate(raw)]
    proofs = [each.proofs() if numeric[at] else {} for at, each in enumerate(raw)]
    proven = {mark for each in proofs for mark in each}
    columns = []
    for each, is_numeric, own in zip(raw, numeric, proofs, strict=True):
        if not is_numeric:
            columns.append(_as_text(each))
            continue
        mark, doubt = (decimal, "") if decimal else _mark(each, own, proven, grid.separator)
        columns.append(_as_numbers(each, mark, doubt))
    shown = [
        grid.cells[row * width : (row + 1) * width]
        for row in range(min(SHOWN_ROWS, len(grid.lines)))
    ]
    return Scan(
        tuple(columns),
        grid.lines,
        shown,
        grid.skipped,
        grid.names is not None,
        grid.separator,
        decimal or ("," if "," in proven else "."),
        grid.sheet,
        grid.notes,
    )


def _names(grid: Grid) -> list[tuple[str, bool]]:
    names: dict[str, bool] = {}
    for at, written in enumerate(map(words, grid.names or [""] * grid.width), 1):
        name = written or f"column {at}"
        while name in names:
            name += f" ({at})"
        names[name] = bool(written)
    return list(names.items())


def _mark(
    column: _Cells, own: dict[Mark, re.Match[str]], proven: set[Mark], separator: str | None
) -> tuple[Mark, str]:
    """The column's decimal mark, by its own cells or else the other columns', and any doubt."""
    if len(own) > 1:
        return ".", (
            f"{column.at_match(own[','])} has a decimal comma, but "
            f"{column.at_match(own['.'])} has a decimal point"
        )
    if len(known := set(own) or proven) == 1:
        return next(iter(known)), ""
    # Semicolons suggest a country where points group thousands.
    doubtful = "," in column.text or separator == ";" or "," in proven
    if doubtful and (match := TWO_WAYS.search(column.text)):
        return ".", (
            f"{column.at_match(match)} could have decimals or thousands; set decimal to point or "
            "comma"
        )
    return ".", ""


def _plain_numbers(column: _Cells, mark: Mark) -> Floats | None:
    """The quick way, for a column with nothing but plain numbers and gaps."""
    if "_" in column.text or (mark == "," and "." in column.text):  # float() would accept these
        return None
    cells = column.text.replace(",", ".").split("\n") if mark == "," else column.cells
    for spelling in (cells, map(_AS_NAN.get, cells, cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, spelling), float, len(cells))
    return None


def _as_numbers(column: _Cells, mark: Mark, doubt: str) -> Column:
    values, problem = _plain_numbers(column, mark), doubt
    if values is None:
        read = {
            cell: np.nan if cell in MISSING_NUMBER else spelled.number(cell, mark)
            for cell in dict.fromkeys(column.cells)
        }
        strays = [row for row, cell in enumerate(column.cells) if read[cell] is None]
        if strays:
            misspelt = spelled.looks_numeric(column.cells[strays[0]])
            # Doors: 2, 3, 4, "5 or more". A slip of the keyboard is rarer than that.
            common = len(strays) > max(2, len(column.cells) // 10)
            if common and len(read) <= _FEW_VALUES and not misspelt:
                return _as_text(column)
            how = f" written with a decimal {MARKS[mark]} like the others" if misspelt else ""
            problem = problem or f"{column.at(strays[0])} is not a number{how}"
        values = np.array([read[cell] or 0.0 for cell in column.cells])
    for row in np.flatnonzero(np.abs(values) > limits.DATA_MAGNITUDE)[:1]:
        problem = problem or f"{column.at(row)} is not within ±{limits.DATA_MAGNITUDE:g}"
    values = np.clip(values, -limits.DATA_MAGNITUDE, limits.DATA_MAGNITUDE)
    return Column(column.name, column.named, values, None, problem, column.note)


def _usual_spellings(names: list[str], heading: str) -> tuple[dict[str, str], str]:
    """Yes, yes and YES are one value, spelt as the first. In codes like Aa, capitals count."""
    first = {name.casefold(): name for name in reversed(names)}
    usual = {name: first[name.casefold()] for name in names}
    clashing = {each for pair in usual.items() if pair[0] != pair[1] for each in pair}
    if not clashing:
        return usual, ""
    note = f"Some values of {heading} differ only in capitals, and are"
    cases = (str.lower, str.upper, str.title, str.capitalize)
    plain = all(any(case(name) == name for case in cases) for name in clashing)
    if plain and max(map(len, names)) > _LONGEST_CODE:
        return usual, f"{note} read as one."
    return {name: name for name in names}, f"{note} kept apart, as codes."


def _as_text(column: _Cells) -> Column:
    commonest_first = Counter(column.written).most_common()
    tidied = {cell: words(cell) for cell, _ in commonest_first if cell not in MISSING}
    usual, note = _usual_spellings(list(tidied.values()), column.name)
    tidied = {cell: usual[name] for cell, name in tidied.items()}
    categories = sorted(set(tidied.values()))
    index = {name: float(at) for at, name in enumerate(categories)}
    codes = {cell: index[name] for cell, name in tidied.items()}
    values = np.array([codes.get(cell, np.nan) for cell in column.written])
    return Column(column.name, column.named, values, tuple(categories), note=note)

"""Rows to predict from, turned into a table's inputs."""

from typing import Any

import numpy as np

from bpviz.api.array_table import as_numbers
from bpviz.arrays import Floats
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.files.categories import InputColumn, input_columns
from bpviz.files.tables.cells import words


def input_rows(given: Any, table: Table) -> Floats:
    """From the table's own columns, or with its text already coded as 0 and 1."""
    columns, width = input_columns(table), len(table.input_names)
    names = [column.name for column in columns]
    if set(names) <= set(getattr(given, "columns", ())):  # a data frame, in any order
        given = given[names]
    if any(column.values for column in columns):
        cells = _in_rows(np.array(given, dtype=object), len(columns))
        if cells.ndim == 2 and cells.shape[1] == len(columns):
            return np.column_stack(list(map(_coded, columns, cells.T)))
        if cells.ndim != 2 or cells.shape[1] != width:
            raise InputError(f"each row must have a value for each of {', '.join(names)}")
    rows: Floats = _in_rows(as_numbers("inputs", given), width)
    if rows.shape[1] != width:
        raise InputError(f"each row must have {width} inputs, not {rows.shape[1]}")
    return rows


def _in_rows(cells: np.ndarray, width: int) -> np.ndarray:
    """A flat list is one row, unless rows have only one cell."""
    if cells.ndim != 1:
        return cells
    return cells[:, None] if width == 1 else cells[None]


def _coded(column: InputColumn, cells: np.ndarray) -> Floats:
    if not column.values:
        return as_numbers(column.name, cells)
    spelled = [words(str(cell)) for cell in cells]
    for word in spelled:
        if word not in column.values:
            raise InputError(f"{column.name} must be one of {', '.join(column.values)}, not {word}")
    return np.array([[word == value for value in column.values] for word in spelled], np.float64)

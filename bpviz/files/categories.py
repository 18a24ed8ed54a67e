"""A text column becomes one 0-or-1 input for each of its values, and is known by their names.

The names are all that saved work and exported data keep of it.
"""

from itertools import groupby
from typing import NamedTuple

from bpviz.data.table import Table

_IS = " = "


class InputColumn(NamedTuple):
    name: str
    values: tuple[str, ...] = ()  # empty for numbers


def unit_name(column: str, value: str) -> str:
    return f"{column}{_IS}{value}"


def input_columns(table: Table) -> list[InputColumn]:
    """As its file had them."""
    columns: list[InputColumn] = []
    start = 0
    for (column, coded), group in groupby(table.input_names, lambda name: name.partition(_IS)[:2]):
        names = list(group)
        units = table.inputs[:, start : start + len(names)]
        start += len(names)
        if coded and ((units == 0) | (units == 1)).all() and (units.sum(axis=1) == 1).all():
            columns.append(InputColumn(column, tuple(name.partition(_IS)[2] for name in names)))
        else:
            columns += map(InputColumn, names)
    return columns

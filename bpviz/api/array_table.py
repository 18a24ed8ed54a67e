"""A table from arrays, lists or data frames."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bpviz import limits
from bpviz.arrays import Floats
from bpviz.data.table import Table, numbered
from bpviz.errors import InputError
from bpviz.files.tables.reading import most_numbered_classes


def as_numbers(name: str, values: ArrayLike) -> Floats:
    """A copy, since a table locks its arrays."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be numbers, in rows of equal length") from None
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(f"{name} must have a row for each pattern, not shape {array.shape}")
    if not (np.abs(array) <= limits.DATA_MAGNITUDE).all():
        raise InputError(f"{name} must be within ±{limits.DATA_MAGNITUDE:g}, with none missing")
    return array


def _names(values: ArrayLike, letter: str, count: int) -> tuple[str, ...]:
    return tuple(map(str, getattr(values, "columns", ()))) or numbered(letter, count)


def _classes(targets: ArrayLike, task: str | None) -> tuple[NDArray[Any], Floats] | None:
    """The different labels, and each pattern's index among them; None for regression."""
    try:
        given = np.asarray(targets)
    except ValueError:
        raise InputError("targets must be in rows of equal length") from None
    one_column = given.ndim > 0 and given.size == len(given)
    if task == "regress" or (task is None and (given.dtype.kind == "f" or not one_column)):
        return None
    if not one_column:
        raise InputError("to classify, targets must be one label for each pattern")
    if any(each is None or each != each for each in given.ravel().tolist()):
        raise InputError("targets must have none missing")
    given = given.astype(str) if given.dtype.kind == "O" else given
    labels, indices = np.unique(given, return_inverse=True)
    if (
        task is None
        and given.dtype.kind in "iu"
        and len(labels) > most_numbered_classes(len(given))
    ):
        return None
    if not 2 <= len(labels) <= limits.CLASSES:
        raise InputError(f"there must be from 2 to {limits.CLASSES} classes, not {len(labels):,}")
    return labels, indices.reshape(-1, 1).astype(np.float64)


def table_from(
    inputs: ArrayLike, targets: ArrayLike, task: str | None
) -> tuple[Table, NDArray[Any] | None]:
    """With classes, also their labels as they were given."""
    x = as_numbers("inputs", inputs)
    x = x.reshape(len(x), -1)
    if len(x) > limits.TABLE_ROWS or x.shape[1] > limits.TABLE_COLUMNS:
        raise InputError(
            f"the limits are {limits.TABLE_ROWS:,} rows and {limits.TABLE_COLUMNS:,} columns"
        )
    labels, y = _classes(targets, task) or (None, as_numbers("targets", targets))
    if len(y) != len(x):
        raise InputError(f"there are {len(x):,} rows of inputs, but {len(y):,} of targets")
    y = y.reshape(len(y), -1)
    names = _names(inputs, "x", x.shape[1]), _names(targets, "y", y.shape[1])
    return Table(x, y, *names, () if labels is None else tuple(map(str, labels))), labels

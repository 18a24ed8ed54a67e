"""Which rows train, which validate and which test."""

from typing import NamedTuple

import numpy as np

from bpviz.arrays import Floats, Indices
from bpviz.data.table import Table
from bpviz.errors import InputError


class Split(NamedTuple):
    """Row numbers, each part in the rows' own order."""

    train: Indices
    validation: Indices
    test: Indices


PARTS = Split._fields


def rows_of(values: Floats, part: Indices) -> Floats:
    """A part's rows. Those that follow each other, as in most applications, are not copied."""
    unbroken = len(part) and (np.diff(part) == 1).all()
    return values[part[0] : part[-1] + 1] if unbroken else values[part]


def split_rows(
    table: Table, validation: float, test: float, seed: int, fold: tuple[int, int] | None = None
) -> Split:
    """A random split in which every class keeps its share of each part.

    With `fold`, that fold of a cross-validation is the test part, and the rest is split as usual.
    """
    if table.lots is not None and not fold:
        parts = np.searchsorted([1 - validation - test, 1 - test], table.lots, "right")
        if parts.min() > 0:
            raise InputError("at least one pattern must be left for training")
        return Split(*(np.flatnonzero(parts == part) for part in range(len(PARTS))))
    order = np.random.default_rng([seed, 1]).permutation(len(table))
    held_out = order[:0]
    if fold:
        number, folds = fold
        if folds > len(table):
            raise InputError(f"folds must be from 2 to the {len(table):,} patterns, not {folds:,}")
        if number > folds:
            raise InputError(f"fold must be from 1 to {folds:,}, not {number:,}")
        if table.classes:
            order = order[np.argsort(table.labels[order], kind="stable")]
        dealt = np.arange(len(order)) % folds == number - 1
        order, held_out, test = order[~dealt], order[dealt], 0.0
    held = [max(1, round(len(order) * share)) if share else 0 for share in (validation, test)]
    training = len(order) - sum(held)
    if training < 1:
        raise InputError(
            f"validation ({validation:g}) and test ({test:g}) leave none of the {len(order):,} "
            "patterns for training; together they must be well below 1"
        )
    if table.classes:
        order = order[np.argsort(_depth_in_class(table.labels[order]), kind="stable")]
    return Split(
        *map(np.sort, np.split(np.concatenate([order, held_out]), [training, training + held[0]]))
    )


def _depth_in_class(labels: Indices) -> np.ndarray:
    """How far through its own class each row comes, from 0 to below 1."""
    sizes = np.bincount(labels)
    rank = np.empty(len(labels))
    rank[np.argsort(labels, kind="stable")] = np.arange(len(labels))
    return np.asarray((rank - (np.cumsum(sizes) - sizes)[labels]) / sizes[labels])

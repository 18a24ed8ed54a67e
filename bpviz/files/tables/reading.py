"""Patterns made from the chosen columns, with an account of all that was left out."""

from dataclasses import dataclass

import numpy as np

from bpviz import limits
from bpviz.arrays import Floats
from bpviz.data.table import Table, numbered
from bpviz.errors import InputError
from bpviz.files.categories import unit_name
from bpviz.files.tables.cells import looks_numeric, quoted
from bpviz.files.tables.columns import Column, Scan
from bpviz.files.tables.grid import line_list
from bpviz.files.tables.options import Task
from bpviz.files.tables.roles import Roles
from bpviz.numbers import counted

_CLASSES_BY_DEFAULT = 12
_MOST_NUMBERS = limits.TABLE_BYTES // 2  # as many as the largest file could spell out


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    scan: Scan
    inputs: tuple[str, ...]  # columns; one of text is several of the table's inputs
    targets: tuple[str, ...]
    ignored: tuple[str, ...]
    dropped_lines: tuple[int, ...]
    first_row: tuple[float | str, ...]
    notes: tuple[str, ...]

    @property
    def task(self) -> Task:
        return "classify" if self.table.classes else "regress"

    @property
    def summary(self) -> str:
        classes, targets = self.table.classes, ", ".join(self.targets)
        goal = f"{len(classes)} classes of {targets}" if classes else f"regression on {targets}"
        return f"{counted(len(self.table), 'row')}, {counted(len(self.inputs), 'input')}, {goal}"


def most_numbered_classes(rows: int) -> int:
    """Whole numbers are taken as classes only if they are few, and repeat."""
    return min(_CLASSES_BY_DEFAULT, max(2, rows // 2))


def interpret(scan: Scan, roles: Roles, task: Task | None) -> Reading:
    inputs = [scan.columns[at] for at in roles.inputs]
    targets = [scan.columns[at] for at in roles.targets]
    if not targets:
        raise InputError("no column is chosen as the target")
    if not inputs:
        raise InputError(" ".join(["no column is left as an input.", *_ignoring(scan, roles)]))
    complete = np.ones(len(scan.lines), bool)
    for column in inputs + targets:
        if column.problem:
            raise InputError(column.problem)
        complete &= ~np.isnan(column.values)
        if not complete.any():
            raise InputError(f"no row is complete: those left have no value for {column.name}")
    dropped = tuple(np.array(scan.lines)[~complete].tolist())
    answers, classes = _answers(scan, targets, complete, task)
    points, input_names = _points(inputs, complete)
    target_names = tuple(column.name for column in targets)
    if not scan.header:
        target_names = numbered("y", len(targets))
        if all(column.categories is None for column in inputs):
            input_names = numbered("x", len(inputs))

    omissions = _ignoring(scan, roles)
    if dropped:
        rows = counted(len(dropped), "row")
        omissions.append(f"Dropped {rows} with missing values: {line_list(dropped)}.")
    if scan.skipped:
        omissions.append(f"Skipped titles, comments or totals: {line_list(scan.skipped)}.")
    notes = omissions + scan.notes + [each.note for each in inputs + targets if each.note]
    if coded := [column.name for column in inputs if column.categories is not None]:
        notes.append(f"Text inputs get one unit for each value: {', '.join(coded)}.")
    if classes and task is None and targets[0].categories is None:
        notes.append(f"The few whole numbers in {targets[0].name} are taken as classes.")
    first = int(complete.argmax())
    return Reading(
        Table(points, answers, input_names, target_names, classes, omissions=tuple(omissions)),
        scan,
        tuple(column.name for column in inputs),
        tuple(column.name for column in targets),
        tuple(scan.columns[at].name for at in roles.ignored if _is_there(scan.columns[at])),
        dropped,
        tuple(_cell(column, first) for column in inputs),
        tuple(notes),
    )


def _is_there(column: Column) -> bool:
    """A column with neither a name nor a value is only a margin."""
    return column.named or bool(len(column.present))


def _ignoring(scan: Scan, roles: Roles) -> list[str]:
    named = [
        f"{scan.columns[at].name} ({reason})"
        for at, reason in roles.ignored.items()
        if _is_there(scan.columns[at])
    ]
    return [f"Ignored {counted(len(named), 'column')}: {', '.join(named)}."] if named else []


def _cell(column: Column, row: int) -> float | str:
    value = float(column.values[row])
    return value if column.categories is None else column.categories[int(value)]


def _points(inputs: list[Column], complete: np.ndarray) -> tuple[Floats, tuple[str, ...]]:
    names: list[str] = []
    parts = []
    for column in inputs:
        values = column.values[complete][:, None]
        if column.categories is None:
            names.append(column.name)
        else:
            codes = np.unique(values)
            names += [unit_name(column.name, column.categories[int(code)]) for code in codes]
            if len(names) > min(limits.TABLE_COLUMNS, _MOST_NUMBERS // len(values)):
                raise InputError(
                    f"a unit for each of the {len(codes):,} values of {column.name} is over the "
                    f"limit of {limits.TABLE_COLUMNS:,} inputs or {_MOST_NUMBERS:,} numbers"
                )
            values = values == codes
        parts.append(values)
    return np.hstack(parts, dtype=float), tuple(names)


def _answers(
    scan: Scan, targets: list[Column], complete: np.ndarray, task: Task | None
) -> tuple[Floats, tuple[str, ...]]:
    if task == "classify" and len(targets) > 1:
        raise InputError("task classify takes one target column, which holds the class")
    values = np.column_stack([column.values[complete] for column in targets])
    if task == "regress" or len(targets) > 1:
        for column in targets:
            if column.categories is not None:
                raise InputError(_not_for_regression(scan, column, column.categories))
        return values, ()
    target = targets[0]
    distinct, labels = np.unique(values[:, 0], return_inverse=True)
    few = 2 <= len(distinct) <= most_numbered_classes(len(values))
    if target.categories is None and task is None and not (few and (distinct % 1 == 0).all()):
        return values, ()
    if not 2 <= len(distinct) <= limits.CLASSES:
        raise InputError(
            f"the target, {target.name}, has {counted(len(distinct), 'distinct value')}; classes "
            f"must number from 2 to the limit of {limits.CLASSES}"
        )
    classes = tuple(
        f"{value:z.15g}" if target.categories is None else target.categories[int(value)]
        for value in distinct
    )
    return labels[:, None].astype(float), classes


def _not_for_regression(scan: Scan, column: Column, categories: tuple[str, ...]) -> str:
    code = next((at for at, name in enumerate(categories) if not looks_numeric(name)), 0)
    line = scan.lines[int((column.values == code).argmax())]
    return (
        f"line {line}, {column.name}: {quoted(categories[code])} is a category, but regression "
        "and several targets need numbers"
    )

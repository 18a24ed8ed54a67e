import numpy as np

from bpviz.data.table import Table, numbered
from bpviz.training import undo
from bpviz.training.experiment import Experiment
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot

ROWS, COLUMNS = 1000, 100
TABLE_BYTES = 8 * ROWS * COLUMNS


def steps_kept(lots, changes, monkeypatch):
    monkeypatch.setattr(undo, "_MOST_BYTES", 5 * TABLE_BYTES)
    table = Table(np.ones((ROWS, COLUMNS)), np.ones((ROWS, 1)), numbered("x", COLUMNS), lots=lots)
    first, stack = Setup.build(Experiment(scale="none", validation=0.3), table), undo.UndoStack()
    for settings in changes:
        step = undo.Step("", Snapshot.unmeasured(first.changed(**settings)), 1.0, ())
        stack.push(step)
    return sum(stack.swap(False, step) is not None for _ in changes)


def test_undo_counts_the_copies_that_each_new_split_makes(monkeypatch):
    assert steps_kept(None, [{"data_seed": n} for n in range(20)], monkeypatch) == 3


def test_undo_counts_shared_data_once(monkeypatch):
    assert steps_kept(None, [{"seed": n} for n in range(20)], monkeypatch) == 20
    in_order = np.arange(ROWS) / ROWS
    assert steps_kept(in_order, [{"validation": n / 50} for n in range(20)], monkeypatch) == 20

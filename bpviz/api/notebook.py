"""bpviz from Python: `bpviz.train`, `bpviz.load`, and the `Result` that they return."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bpviz.api.array_table import table_from
from bpviz.api.input_rows import input_rows
from bpviz.api.opening import open_source
from bpviz.api.results import outcome, step_outcome
from bpviz.api.sources import Request
from bpviz.arrays import Floats
from bpviz.errors import InputError
from bpviz.files.categories import input_columns
from bpviz.files.exports import export_data, export_weights
from bpviz.files.saved import HANDOVER, SUFFIX, Work, is_saved
from bpviz.files.saved.reading import read_work
from bpviz.files.saved.writing import save_work
from bpviz.files.script import export_script
from bpviz.files.tables.options import typed_options
from bpviz.nn.kernel import records
from bpviz.nn.predictor import Predictor, decide
from bpviz.training.checkpoint import Status
from bpviz.training.run import Run
from bpviz.training.trace import trace_next
from bpviz.training.typed_settings import SETTINGS

FileName = str | os.PathLike[str]


class Result:
    """One moment of a run. It never changes."""

    def __init__(self, work: Work, labels: NDArray[Any] | None = None) -> None:
        self._work, self._snapshot = work, work.snapshot
        self._dataset = work.snapshot.setup.dataset
        self._labels = np.array(self._dataset.table.classes) if labels is None else labels

    def __repr__(self) -> str:
        name, wiring = self._snapshot.experiment.data, self._snapshot.setup.wiring
        return f"<bpviz.Result {name}: {wiring} network, {self.status} at epoch {self.epochs}>"

    @property
    def status(self) -> str:
        return self._snapshot.status.value

    @property
    def epochs(self) -> int:
        return self._snapshot.epoch

    @property
    def input_names(self) -> list[str]:
        """With a 0-or-1 input for each value of a text column."""
        return list(self._dataset.table.input_names)

    @property
    def columns(self) -> list[str]:
        """Those that `predict` takes."""
        return [column.name for column in input_columns(self._dataset.table)]

    @property
    def classes(self) -> list[Any]:
        return list(self._labels.tolist())

    def _curve(self, column: int) -> Floats:
        return self._snapshot.history.rows[: self.epochs + 1, column].copy()

    @property
    def train_error(self) -> Floats:
        """For each epoch; index 0 is before training."""
        return self._curve(records.TRAIN_ERROR)

    @property
    def validation_error(self) -> Floats | None:
        return self._curve(records.VALIDATION_ERROR) if self._snapshot.setup.validates else None

    @property
    def accuracy(self) -> dict[str, float]:
        """For each part of the data; empty for regression."""
        scores = self._snapshot.scores if self.classes else {}
        return {part: score.accuracy for part, score in scores.items()}

    @property
    def weights(self) -> list[Floats]:
        """For each layer, [from][to]; or [tap][map] where they are shared."""
        network = self._snapshot.network
        return [network.parts(layer)[1].copy() for layer in network.wiring.layers]

    @property
    def biases(self) -> list[Floats]:
        network = self._snapshot.network
        return [network.parts(layer)[0].copy() for layer in network.wiring.layers]

    def as_dict(self) -> dict[str, Any]:
        """What `bpviz train --json` prints."""
        return outcome(self._snapshot)

    def outputs(self, inputs: ArrayLike) -> Floats:
        """The output units' values, for rows of inputs in the data's own units."""
        rows = input_rows(inputs, self._dataset.table)
        return Predictor(self._snapshot.network).outputs(self._dataset.network_inputs(rows)).copy()

    def predict(self, inputs: ArrayLike) -> NDArray[Any]:
        """A class for each row, or [row][target] in the targets' own units."""
        outputs = self.outputs(inputs)
        if self._dataset.target_scaling:
            return self._dataset.target_scaling.undo(outputs)
        return self._labels[decide(outputs, self._snapshot.setup.wiring.output)]

    def trace(self) -> dict[str, Any]:
        """Every number of the next pattern, as a step of `bpviz trace --json`."""
        return step_outcome(trace_next(self._snapshot))

    def at(self, epoch: int) -> "Result":
        """The same run at another of its epochs."""
        last = self._snapshot.history.row_count - 1
        if not 0 <= epoch <= last:
            raise InputError(f"epoch must be from 0 to {last:,}, not {epoch}")
        run = Run.resume(self._snapshot)
        run.seek(epoch * run.setup.epoch_length)
        return Result(self._work._replace(snapshot=run.snapshot()), self._labels)

    def save(self, path: FileName) -> None:
        if not is_saved(Path(path)):
            raise InputError(f"the name of a saved file must end in {SUFFIX}, and {path} does not")
        save_work(Path(path), self._work)

    def export_weights(self, path: FileName) -> None:
        export_weights(Path(path), self._snapshot.network)

    def export_data(self, path: FileName) -> None:
        export_data(Path(path), self._dataset.table)

    def export_script(self, path: FileName) -> None:
        export_script(Path(path), self._snapshot.network, self._dataset)

    def show(self) -> "subprocess.Popen[bytes]":
        """Open the window in a process of its own, so that the notebook stays free."""
        folder = tempfile.TemporaryDirectory(prefix=HANDOVER)
        path = Path(folder.name, f"result{SUFFIX}")
        self.save(path)
        window = subprocess.Popen([sys.executable, "-m", "bpviz", str(path)])

        def tidy_up() -> None:
            with folder:
                window.wait()

        # Not a daemon: a script that ends here must not delete the file under its window.
        threading.Thread(target=tidy_up, name="bpviz window").start()
        return window


def _setting(name: str, value: Any) -> Any:
    """Text is read as on the command line, and so is one number for a list of layers."""
    read = SETTINGS[name].read if name in SETTINGS else None
    one_layer = name in ("hidden", "windows") and isinstance(value, int | np.integer)
    return read(str(value)) if read and (one_layer or isinstance(value, str)) else value


def train(
    source: FileName | ArrayLike,
    targets: ArrayLike | None = None,
    *,
    weights: FileName | None = None,
    target: str | int | list[str | int] | None = None,
    task: Literal["classify", "regress"] | None = None,
    reading: dict[str, Any] | None = None,
    **settings: Any,
) -> Result:
    """Train on any SOURCE of the command line, or on arrays of inputs and targets.

    The settings are those of `bpviz train`, with _ for -. Bad ones raise `InputError`.
    """
    chosen = {"target": target, "task": task}
    options = typed_options(
        (reading or {}) | {name: value for name, value in chosen.items() if value is not None}
    )
    settings = {name: _setting(name, value) for name, value in settings.items()}
    start, labels = None if weights is None else Path(weights), None
    if isinstance(source, str | os.PathLike):
        if targets is not None:
            raise InputError("targets go with an array of inputs; target= picks a table's column")
        request = Request(os.fspath(source), settings, start, options)
    elif targets is None or target is not None:
        raise InputError("an array of inputs needs an array of targets: train(inputs, targets)")
    else:
        table, labels = table_from(source, targets, options.task)
        request = Request("arrays", settings, start, table=table)
    opening = open_source(request)
    opening.check_trainable()
    run = opening.run()
    while run.status is Status.RUNNING:
        run.advance(run.setup.chunk)  # in pieces, so that an interrupt is noticed
    return Result(opening.work_at(run.snapshot()), labels)


def load(path: FileName) -> Result:
    """A saved file as it stood, with no more training."""
    work = read_work(Path(path))
    return Result(work._replace(snapshot=Run.resume(work.snapshot).snapshot()))

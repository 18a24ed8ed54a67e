"""The ZIP code reader's exhibit: one digit, all the mistakes, or pruning."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtWidgets import QFileDialog

from bpviz.api.sources import Request, resolve
from bpviz.apps.application import Metrics
from bpviz.apps.zip import DENSE, SHARED
from bpviz.numbers import counted
from bpviz.training import presets
from bpviz.training.setup import Setup
from bpviz.ui.exhibits.exhibit import Exhibit, stacked
from bpviz.ui.exhibits.zip.judge import Judge
from bpviz.ui.exhibits.zip.pruner import Pruner
from bpviz.ui.exhibits.zip.reader import Reader
from bpviz.ui.exhibits.zip.rejection import Rejection
from bpviz.ui.kit.buttons import Button, Segments
from bpviz.ui.kit.file_chooser import file_chooser
from bpviz.ui.kit.layout import STRETCH, Chrome, column, row
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.errands import Errands
from bpviz.ui.state.viewing import Viewing

_NETWORKS = {
    "app:zip": ("Shared weights", "The 1989 network, whose units share their weights"),
    "app:zip:dense": ("Dense", "A plain network with about as many weights"),
}


class ZipExhibit(Exhibit):
    parts: ClassVar = {
        "read": ("Read a digit", "Draw a digit, and follow it through the detectors"),
        "mistakes": ("Mistakes", "What it gets wrong, and rejecting digits with no clear winner"),
        "prune": ("Pruning", "Optimal brain damage, beside cutting the smallest weights"),
    }

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__(run, viewing)
        self._judge, self._files = Judge(), Errands()
        self.chooser: QFileDialog | None = None
        self.networks = Segments("Network", _NETWORKS, small=True)
        tip = "Train on a table of your own, with a label and 256 pixels in each row"
        self.own_table = Button("Own table…", tip, self._choose_table, "chip")
        self.reader = Reader(run, Chrome(row(self.networks, STRETCH, self.own_table)))
        self.rejection, self.pruner = Rejection(), Pruner(run)
        self._stack = stacked(self.reader, self.rejection, self.pruner)
        self.setLayout(column(self._stack))
        self.networks.chosen.connect(self._choose_network)
        self.rejection.gallery.row_chosen.connect(self._follow_mistake)

    @property
    def _network(self) -> str:
        return "app:zip" if self.run.experiment.windows else "app:zip:dense"

    def _choose_network(self, data: str) -> None:
        """Only the shape changes, so a user's table and settings stay."""
        self.run.change("network", data=data, **SHARED if data == "app:zip" else DENSE)

    def _follow_mistake(self, number: int) -> None:
        if self.metrics:  # or the row is one of another run's table
            self.reader.show_row(number)
            self.viewing.show(part="read")

    def _choose_table(self) -> None:
        title = "Open a table of a label and 256 pixels"
        self.chooser = self.chooser or file_chooser(self, title, "", self.open_table)
        self.chooser.show()

    def open_table(self, path: Path) -> None:
        request = Request(self._network, own_digits=path)
        self.told.emit(f"Reading {path.name}…")
        self._files.send(
            lambda: resolve(request).setup, partial(self._take_table, path), self.run.refused.emit
        )

    def _take_table(self, path: Path, setup: Setup) -> None:
        table = setup.dataset.table
        self.run.open("table", setup, presets.pace_for(setup.experiment))
        news = f"{path.name}: {counted(len(table), 'picture')} with {len(table.classes)} labels."
        self.told.emit(" ".join([news, *table.omissions]))

    @property
    def metrics(self) -> Metrics:
        """While the run plays, those of a moment ago."""
        latest = self._judge.latest
        current = latest and self.is_current(latest[0].snapshot)
        return {**latest[0].metrics, **self.pruner.metrics} if latest and current else {}

    @property
    def at_rest(self) -> bool:
        pruned = self.part != "prune" or self.pruner.at_rest
        return pruned and not (self._judge.busy or self._files.busy)

    def begin(self) -> None:
        for view in (self.reader, self.rejection, self.pruner):
            view.begin()

    def refresh(self) -> None:
        index = list(self.parts).index(self.part)
        self._stack.setCurrentIndex(index)
        self.networks.show_value(self._network)
        self._judge.ask(self.run.snapshot, compared=self.part == "mistakes")
        if self.part == "read":
            self.reader.refresh()
        elif self.part == "prune":
            self.pruner.refresh()
        elif not self.run.playing:
            self.rejection.show_verdicts(self._judge.latest)

    def frame(self) -> None:
        self._files.collect()
        if self._judge.pull(self.run.playing) and self.part == "mistakes":
            self.rejection.show_verdicts(self._judge.latest)
        if self.part == "prune":
            self.pruner.frame()

    def shut_down(self) -> None:
        self._judge.close()
        self.pruner.shut_down()
        self._files.close()
        if self.chooser:
            self.chooser.close()


EXHIBIT = ZipExhibit

"""What the Exhibit view asks of each application's own panel."""

from collections.abc import Mapping
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from bpviz.apps.application import Metrics
from bpviz.apps.catalogue import app_setup, names_of
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.training import presets
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing


class Exhibit(QWidget):
    """Draws `run.snapshot`. It is refreshed only when that is a measured run of its application."""

    told = Signal(str)  # news for the status line; refusals go to `run.refused`
    parts: ClassVar[Mapping[str, tuple[str, str]]] = {}  # by name: words and tooltip

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__()
        self.run, self.viewing = run, viewing

    @property
    def part(self) -> str:
        wanted = self.viewing.display.part
        return wanted if wanted in self.parts else next(iter(self.parts), "")

    @property
    def metrics(self) -> Metrics:
        """Those that have been measured for the weights on show."""
        return {}

    @property
    def at_rest(self) -> bool:
        """No measurement or picture is on its way. An endless animation does not count."""
        return True

    def is_current(self, measured: Snapshot) -> bool:
        """It is the moment on show or, while that keeps changing, one of the same run."""
        shown = self.run.snapshot
        return measured is shown or (measured.setup is shown.setup and not self.run.idle)

    def refresh(self) -> None:
        """The run, the part or the theme has changed. At most once a frame."""
        raise NotImplementedError

    def redraw(self) -> None:
        """For the exhibit's own controls. A field also fires as another run takes its place."""
        name = (names_of(self.run.snapshot.setup) or [""])[0]
        if self.run.snapshot.scores and type(self).__module__.endswith(f".{name}"):
            self.refresh()

    def frame(self) -> None:
        """Once a frame while on show: for animation, and for collecting background work."""

    def begin(self) -> None:
        """A scene has opened: put back whatever the user has set or drawn."""

    def open_variant(self, data: str) -> None:
        with self.run.opening(data):
            setup = app_setup(data)
        self.run.open("variant", setup, presets.pace_for(setup.experiment))

    def shut_down(self) -> None:
        """Stop any threads and processes."""


def stacked(*parts: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for part in parts:
        stack.addWidget(part)
    return stack


def retrain(run: RunController, label: str, table: Table, **settings: Any) -> bool:
    """From the start on another table, with the user's settings. Undo brings the old run back."""
    try:
        run.load(label, Setup.build(run.experiment.changed(**settings), table))
    except InputError as failure:
        run.refused.emit(str(failure))
        return False
    run.play()
    return True

"""One run of a race: its regions, under a label that names what sets it apart."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy

from bpviz.training.checkpoint import Status
from bpviz.training.snapshot import Snapshot
from bpviz.ui.kit import paint
from bpviz.ui.kit.buttons import Button, Painted
from bpviz.ui.kit.layout import Chrome, column, row
from bpviz.ui.kit.theme import BODY, look
from bpviz.ui.state.surveys import Surveys
from bpviz.ui.views.regions import RegionsPlot

LETTERS = "ABCD"
_LIVE_SIDE = 64


class _LaneTitle(Painted):
    colour = ""

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(23))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        theme, font = look.theme, look.font(BODY, True)
        outline = theme.accent if self.hasFocus() else None
        paint.box(
            painter, rect, self.colour if self.isChecked() else theme.well, outline, look.px(5), 2
        )
        words = paint.elided(self.text(), font, rect.width() - look.px(14))
        paint.text(
            painter,
            look.px(8),
            rect.center().y(),
            words,
            theme.card if self.isChecked() else self.colour,
            font,
        )

    def nextCheckState(self) -> None:
        """The controller decides which run the sidebar edits."""


class LaneCard(QFrame):
    def __init__(
        self, index: int, choose: Callable[[], object], remove: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        letter = LETTERS[index]
        self.title = _LaneTitle(
            f"Run {letter}", f"Let the settings on the left change run {letter}", choose
        )
        self.title.setCheckable(True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.remove = Button("×", f"Take run {letter} out of the race", remove, "chip")
        self.plot, self.surveys = (
            RegionsPlot(f"Regions of run {letter}", bare=True),
            Surveys(_LIVE_SIDE),
        )
        header = row((self.title, 1), Chrome(row(self.remove)), gap=4)
        self.setLayout(column(header, (self.plot, 1), gap=3, margin=(7, 7)))
        self.remove.setHidden(index == 0)
        self._shown: Snapshot | None = None
        self._surveyed: Snapshot | None = None
        self._lines = False

    def show_lane(self, lane: Snapshot, words: str, colour: str, edited: bool) -> None:
        if colour != self.title.colour:
            self.title.update()
        self._shown, self.title.colour = lane, colour
        self.title.setText(words + " · diverged" * (lane.status is Status.DIVERGED))
        self.title.setChecked(edited)

    @property
    def at_rest(self) -> bool:
        return self._shown is self._surveyed and self.surveys.done

    def frame(self, resting: bool, unit_lines: bool) -> None:
        lane = self._shown
        if lane is not None and (lane, unit_lines) != (self._surveyed, self._lines):
            self._surveyed, self._lines = lane, unit_lines
            self.plot.show_data(lane.setup, self.surveys.plane_for(lane.setup))
            self.surveys.ask(lane, unit_maps=False, unit_lines=unit_lines)
        if self.surveys.pull(resting):
            self.plot.show_survey(self.surveys.latest)

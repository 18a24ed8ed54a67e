"""The curves against time: error, the adaptive rate, and the history of a chosen weight."""

from collections.abc import Mapping

from PySide6.QtGui import QAction

from bpviz.lessons.notation import Notation
from bpviz.lessons.wording import loss_words
from bpviz.nn.kernel.records import RATE, UPDATES
from bpviz.numbers import fixed, significant
from bpviz.training import trail
from bpviz.training.trail import Trail
from bpviz.ui.kit.buttons import ActionButton, Button, Switch
from bpviz.ui.kit.fields import NumberField
from bpviz.ui.kit.layout import Card, Chrome, column, frame, row
from bpviz.ui.kit.series import Series
from bpviz.ui.kit.theme import look
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.throttle import Throttle
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.curves import CurvesPlot, time_axis
from bpviz.ui.views.errors import ErrorPlot, cursor_of, times
from bpviz.ui.views.scores import Scores


def _scrub(run: RunController, viewing: Viewing, time: float) -> None:
    rows = run.snapshot.history.rows
    if len(rows):
        run.seek_epoch(Series("", "", rows[:, UPDATES], times(rows, viewing.display)).nearest(time))


class ErrorCard(Card):
    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        self.plot, self.scores = ErrorPlot(), Scores()
        self.best = ActionButton(actions["best"], "Go to best weights", "good")
        chips = {"accuracy": "Accuracy", "by_update": "Updates", "log_x": "Log x", "log_y": "Log y"}
        self.chips = {
            name: ActionButton(actions[name], words, "chip") for name, words in chips.items()
        }
        super().__init__("Error", self.plot, *self.chips.values())
        self._aside = frame(column((self.scores, 1), Chrome(row(self.best)), gap=2))
        self.set_aside(self._aside)
        self._numbers = Throttle()
        self._run, self._viewing = run, viewing
        self.plot.scrubbed.connect(lambda time: _scrub(run, viewing, time))

    def make_room(self, cramped: bool) -> None:
        """Beside another card in a narrow window, there is room only for the curves."""
        for part in (*self.chips.values(), self._aside):
            part.setVisible(not cramped)

    def refresh(self) -> None:
        snapshot, display = self._run.snapshot, self._viewing.display
        accuracy = display.accuracy and snapshot.setup.dataset.table.classes
        self.title.setText("Accuracy" if accuracy else "Error")
        self.plot.show_run(snapshot, display, self._viewing.pins)
        if self._numbers.due(self._run.report):
            self.scores.show_run(snapshot, with_test=not self._run.report.playing)
        words = "" if accuracy else loss_words(snapshot.experiment)
        if self._aside.isHidden() and not accuracy:
            shown = list(self.scores.lines.items())[:2]
            words = " · ".join(f"{part} {each[0]}" for part, each in shown)
        self.subtitle.set_words(words)
        self.best.setVisible(snapshot.marked_epoch is not None)


class RateCard(Card):
    def __init__(self, run: RunController, viewing: Viewing) -> None:
        self.plot = CurvesPlot("Adaptive rate", labelled=False)
        super().__init__("Adaptive rate", self.plot)
        self._run, self._viewing = run, viewing
        self.plot.scrubbed.connect(lambda time: _scrub(run, viewing, time))

    def refresh(self) -> None:
        snapshot, display = self._run.snapshot, self._viewing.display
        rows, name = snapshot.history.rows, Notation(snapshot.setup.wiring, display.notation).rate
        self.subtitle.set_words(f"{name} = {significant(snapshot.now.progress.rate)}")
        self.plot.cursor_x = cursor_of(snapshot, display)
        series = Series("", look.theme.ink, rows[:, RATE], times(rows, display))
        self.plot.show_series(
            [series], time_axis([snapshot], display.by_update, display.log_x), name
        )


class WeightCard(Card):
    """One weight: its path so far, and a field to set it."""

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        self.plot = CurvesPlot("The chosen weight's history", labelled=False)
        self.field = NumberField("Weight", "Type an exact value for this weight", width=92)
        self.field.setObjectName("boxed")
        self.freeze = Switch("Freeze", "Keep this weight where it is")
        close = Button("×", "Close the weight's history", lambda: viewing.set(link=None), "chip")
        super().__init__("", self.plot, self.field, self.freeze, close, chrome=False)
        self._run, self._viewing = run, viewing
        self._trail: tuple[int, Trail] | None = None
        self.plot.scrubbed.connect(lambda time: _scrub(run, viewing, time))
        self.freeze.clicked.connect(self._freeze)

    def _freeze(self) -> None:
        if self._viewing.link and self._run.setup.wiring.holds(self._viewing.link):
            frozen = {*self._run.experiment.frozen} ^ {
                self._run.setup.wiring.canonical(self._viewing.link)
            }
            self._run.change("freeze", frozen=sorted(frozen))

    def refresh(self) -> None:
        snapshot, display, link = self._run.snapshot, self._viewing.display, self._viewing.link
        assert link
        wiring, history = snapshot.setup.wiring, snapshot.history
        notation = Notation(wiring, display.notation)
        self.title.setText(str(notation.weight(*link)))
        self.subtitle.set_words(notation.route(link))
        self.field.show_text(fixed(snapshot.network[link], 6))
        self.freeze.setChecked(wiring.canonical(link) in self._run.experiment.frozen)
        index = wiring.index(link)
        if self._trail is None or self._trail[0] != index:
            self._trail = (index, Trail(lambda weights: weights[:, [index]]))
        path = self._trail[1].of(snapshot, future=True)
        at = (
            path[:, trail.UPDATES]
            if display.by_update
            else path[:, trail.POSITION] / history.epoch_length
        )
        series = Series("", look.theme.ink, path[:, trail.PLACE][:, 0], at)
        self.plot.cursor_x = cursor_of(snapshot, display)
        self.plot.show_series(
            [series], time_axis([snapshot], display.by_update, display.log_x), "weight"
        )

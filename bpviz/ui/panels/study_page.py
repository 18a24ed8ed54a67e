"""The Study view: many runs at once. Results stream in, and any of them opens in Train."""

import time
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QWidget

from bpviz.errors import InputError
from bpviz.lessons.design import Design, Kind
from bpviz.lessons.display import Display, Panel
from bpviz.lessons.measures import Evidence
from bpviz.lessons.scene import Scene
from bpviz.numbers import brief, counted
from bpviz.training.study import Study, goal_for
from bpviz.ui.kit.buttons import Button, Segments
from bpviz.ui.kit.layout import STRETCH, Card, Chrome, column, frame, label, row
from bpviz.ui.panels.display_choices import STUDIES
from bpviz.ui.panels.goal_field import GoalField
from bpviz.ui.panels.page import Page
from bpviz.ui.panels.study_form import StudyForm
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.studies import GALLERY, Sketch, begin
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.restarts import Fan, Gallery
from bpviz.ui.views.study_plot import Plan, StudyPlot, result_words
from bpviz.ui.views.sweeps import MapPlot, SpreadPlot

_SCENE_SECONDS = 12.0  # so that a class can watch the results come in
_REDRAW_SECONDS = 0.2  # while results stream in; drawing them competes with making them


class StudyPage(Page):
    has_own_status = True

    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(run, viewing)
        self.kinds, self.form, self.goal = (
            Segments("Study", STUDIES),
            StudyForm(),
            GoalField(run, viewing),
        )
        self.start = Button("Run", "Run the study, or cancel it (Space)", self.toggle, "primary")
        self.plots: dict[Kind, list[StudyPlot]] = {
            "restarts": [Fan(), Gallery()],
            "folds": [SpreadPlot()],
            "sweep": [SpreadPlot()],
            "map": [MapPlot()],
        }
        self._stack = QStackedWidget()
        for plots in self.plots.values():
            self._stack.addWidget(frame(row(*((plot, 1) for plot in plots), gap=12)))
            for plot in plots:
                plot.show_rulers(False)
                plot.opened.connect(self.open_result)
                plot.hovered.connect(self._mark)
        self._waiting = label("The results will come in here.", "note")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._waiting)
        self.card = Card("", self._stack)
        self.setLayout(
            column(
                Chrome(column(row(self.kinds, STRETCH, self.goal, self.start), self.form, gap=7)),
                (self.card, 1),
                gap=7,
            )
        )
        self.studies: dict[Kind, tuple[Study[Sketch], Design]] = {}
        self._planned: dict[Display, tuple[Plan, Design]] = {}  # a scene's, until it is run
        self._marked: int | None = None
        self._drawn: tuple[object, int, bool] = (None, 0, False)
        self._drawn_at = 0.0
        self._wanted = False  # a study is to start as soon as the engine has loaded
        self.kinds.chosen.connect(lambda kind: viewing.show(study=kind))

    @property
    def kind(self) -> Kind:
        return self.viewing.display.study

    @property
    def study(self) -> Study[Sketch] | None:
        return self.studies[self.kind][0] if self.kind in self.studies else None

    @property
    def playing(self) -> bool:
        return self.study is not None and self.study.running

    def _goal(self) -> float:
        snapshot = self.run.snapshot
        return self.goal.follow(goal_for(snapshot.setup, snapshot.experiment))

    def toggle(self, seconds: float = 0.0) -> None:
        cancelling = self.playing
        self.shut_down()
        self._wanted = not (cancelling or self.run.ready)
        if not cancelling and self.run.ready:
            try:
                self.run.pause()
                self.viewing.show(**self.form.options(self.kind))
                setup = self.run.current_setup()
                wanted = Design.of(self.viewing.display, setup)
                self.studies[self.kind] = (begin(setup, wanted, seconds), wanted)
                self._mark(None)
            except InputError as failure:
                self.run.refused.emit(str(failure))

    def replay(self) -> None:
        self.shut_down()
        self.toggle()

    def step(self, count: int) -> None:
        """From result to result."""
        if self.study:
            self._mark(((-1 if count > 0 else 0) if self._marked is None else self._marked) + count)

    def turn(self, forward: bool, scene: Scene | None) -> bool:
        if self.study is None and forward:
            self.toggle(_SCENE_SECONDS if scene else 0.0)
        elif scene:
            if not (forward and self.playing):
                return False
            self.finish(scene)
        else:
            self.step(1 if forward else -1)
        return True

    def begin(self, scene: Scene | None = None) -> None:
        self._planned.clear()
        if scene:
            self.shut_down()
            self.studies.clear()
            design = Design.of(scene.display, scene.setup)
            self._planned[scene.display] = (Plan(*design.planned(scene.setup)), design)
            self.form.show_display(scene.display)
            self.invalidate()

    def finish(self, scene: Scene) -> None:
        self._wanted = self.study is None
        if self.study:
            self.study.hurry()

    def has_finished(self, scene: Scene) -> bool:
        study = self.study
        return study is not None and study.finished == len(study.trials) and self._is_current(study)

    def _is_current(self, study: Study[Sketch]) -> bool:
        different = study.setup.experiment.differences(self.run.experiment).keys()
        return different <= {"goal", *study.trials[0].settings}

    def evidence(self) -> Evidence:
        outcomes = [each for each in self.study.outcomes if each] if self.study else []
        return super().evidence()._replace(outcomes=outcomes)

    @property
    def panels(self) -> dict[Panel, QWidget]:
        return {"study": self.card}

    def _mark(self, index: int | None) -> None:
        self._marked = (
            None if index is None or self.study is None else index % len(self.study.trials)
        )
        for plot in self.plots[self.kind]:
            plot.mark(self._marked)

    def open_result(self, index: int | None = None) -> None:
        study, index = self.study, self._marked if index is None else index
        if study and index is not None and index < len(study.trials):
            self.run.load("study result", study.setup.changed(**study.trials[index].settings))
            self.run.finish()
            self.viewing.show(view="train")

    @property
    def guidance(self) -> str:
        if self.study is None:
            return "Space runs the study, on the settings at the left."
        study, wanted = self.studies[self.kind]
        if study.running:
            return f"{study.finished:,} of {len(study.trials):,} runs done. Space cancels."
        if self._marked is not None and (
            outcome := study.outcomes[self._marked % len(study.trials)]
        ):
            return ";  ".join(result_words(outcome, wanted)) + ".  Ctrl+Enter opens it."
        if study.finished < len(study.trials):
            return f"Cancelled after {study.finished:,} of {len(study.trials):,} runs."
        if not self._is_current(study):
            return "The settings have changed since this study. Space runs it again."
        return "Click any result to open that very run in Train."

    def frame(self) -> None:
        if self._wanted and self.run.ready:
            self.toggle()
        study = self.study
        progress = (study, study.finished if study else 0, self.playing)
        if progress != self._drawn and (
            progress[::2] != self._drawn[::2] or time.monotonic() - self._drawn_at > _REDRAW_SECONDS
        ):
            self._drawn, self._drawn_at = progress, time.monotonic()
            self.invalidate()
        if study and study.failure:
            self.run.refused.emit(f"the study stopped: {study.failure}")
            study.failure = None
        super().frame()

    def refresh(self) -> None:
        kind = self.kind
        self.kinds.show_value(kind)
        self.form.show_kind(kind)
        planned = self._planned.get(self.viewing.display)
        drawn = self.study or planned
        self._stack.setCurrentIndex(list(self.plots).index(kind) if drawn else len(self.plots))
        self.start.setText("Cancel" if self.playing else "Run")
        self.goal.setVisible(kind in ("restarts", "map"))
        if self.run.ready:
            self._goal()
        title, words = STUDIES[kind]
        for plot in self.plots[kind] if drawn else ():
            plot.show_rulers(not isinstance(plot, Gallery))
            if self.study:
                plot.show_study(*self.studies[kind])
            elif planned:
                plot.show_plan(*planned)
        if self.study:
            title, words = self._headline(*self.studies[kind])
        self.card.title.setText(title)
        self.card.subtitle.set_words(words)

    def _headline(self, study: Study[Sketch], wanted: Design) -> tuple[str, str]:
        done, plot = [each for each in study.outcomes if each], self.plots[wanted.kind][0]
        if isinstance(plot, SpreadPlot):
            if wanted.kind == "folds":
                return plot.summary(), f"mean ± sd over {counted(len(done), 'fold')}"
            repeats = f"{wanted.folds} folds" if wanted.folds else f"{wanted.restarts} seeds"
            return "Sweep", f"lines are means over {repeats}"
        successes = sum(map(wanted.succeeded, done))
        title = f"{successes:,} of {len(done):,} reach error {brief(wanted.goal)}"
        crowded = wanted.kind == "restarts" and len(study.trials) > GALLERY
        return (
            title,
            f"within {study.setup.experiment.epochs:,} epochs"
            + f"; the first {GALLERY} are drawn" * crowded,
        )

    @property
    def at_rest(self) -> bool:
        return super().at_rest and not (self.playing or self._drawn[2] or self._wanted)

    def shut_down(self) -> None:
        for study, _ in self.studies.values():
            study.cancel()

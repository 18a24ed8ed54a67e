"""What the pictures of a study share: any result can be pointed at, and opened."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QPainter

from bpviz.lessons.design import Design
from bpviz.lessons.wording import setting_words
from bpviz.numbers import counted, significant
from bpviz.training.setup import Setup
from bpviz.training.study import Outcome, Study, Trial
from bpviz.ui.kit.plot import Plot
from bpviz.ui.state.studies import Sketch


class Plan(NamedTuple):
    """As much of a study as its empty axes need."""

    setup: Setup
    trials: list[Trial]


class StudyPlot(Plot):
    opened = Signal(int)  # a trial's index
    hovered = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.study: Plan | None = None
        self.design = Design("restarts", 1.0)
        self.results: dict[int, Outcome[Sketch]] = {}
        self.marked: int | None = None

    def show_study(self, study: Study[Sketch], design: Design) -> None:
        self.show_plan(Plan(study.setup, study.trials), design, study.outcomes)

    def show_plan(
        self, plan: Plan, design: Design, outcomes: Sequence[Outcome[Sketch] | None] = ()
    ) -> None:
        self.study, self.design = plan, design
        self.results = {index: each for index, each in enumerate(outcomes) if each}
        self.arrange(plan)
        self.redraw()

    def restyle(self) -> None:
        super().restyle()
        if self.study:
            self.arrange(self.study)

    def arrange(self, study: Plan) -> None:
        """Set the axes, and whatever else follows from the results so far."""

    def result_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def mark(self, index: int | None) -> None:
        self.marked = index
        self.redraw()

    def pointed(self) -> None:
        self.hovered.emit(
            None if self.pointer is None or not self.results else self.result_at(self.pointer)
        )

    def pressed(self, point: QPointF, first: bool) -> None:
        if first and self.results and (index := self.result_at(point)) is not None:
            self.opened.emit(index)

    def paint_over(self, painter: QPainter) -> None:
        if self.marked in self.results and self.marked is not None:
            self.paint_readout(
                painter,
                [
                    *result_words(self.results[self.marked], self.design),
                    "Click to open it in Train",
                ],
            )


def result_words(outcome: Outcome[Sketch], design: Design) -> list[str]:
    varied = (
        [sweep.name for sweep in design.sweeps]
        + ["fold"] * bool(design.folds)
        + ["seed"] * (design.restarts > 1)
    )
    return [
        ", ".join(
            setting_words(name, getattr(outcome.experiment, name)) for name in varied or ["seed"]
        ),
        f"{outcome.status.value.replace('-', ' ')} after {counted(outcome.epochs, 'epoch')}",
        ",  ".join(f"{part} {significant(score.error)}" for part, score in outcome.scores.items()),
    ]

"""Many seeds: a fan of their error curves, and a gallery of what each one learnt."""

import math

import numpy as np
from pyqtgraph.functions import arrayToQPath
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from bpviz.numbers import brief
from bpviz.training.survey import Survey, join
from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis, covering
from bpviz.ui.kit.colours import as_image
from bpviz.ui.kit.theme import SMALL, look, mix
from bpviz.ui.state.studies import GALLERY
from bpviz.ui.views.shading import shade, target_range
from bpviz.ui.views.study_plot import Plan, StudyPlot

_FIRST_REACH = 20  # times the goal, until there is a curve to go by
_FEW_FAILURES = 25  # up to this many are drawn thick; more would be slow, and a blur


class Fan(StudyPlot):
    def __init__(self) -> None:
        super().__init__("Error curves of the restarts")
        self._lines = {True: self.add_line(), False: self.add_line(1)}
        self._marked_line = self.add_line(2)

    def _curve(self, index: int) -> np.ndarray:
        sketch = self.results[index].extra
        return np.column_stack(
            [sketch.epochs, self.y_axis.place(sketch.errors).clip(None, self.y_axis.span[1] + 9)]
        )

    def _drawn(self) -> list[int]:
        return [index for index, each in self.results.items() if len(each.extra.epochs)]

    def arrange(self, study: Plan) -> None:
        sketches = [self.results[index].extra for index in self._drawn()]
        planned = study.setup.experiment.epochs
        low = min([self.design.goal, *(each.errors.min() for each in sketches)])
        high = max([self.design.goal, *(each.errors[0] * 1.3 for each in sketches)])
        high = high if sketches else _FIRST_REACH * high
        epochs = max(1, max((each.epochs[-1] for each in sketches), default=planned))
        self.set_axes(
            Axis("epoch", 0, epochs, whole=True), covering("training error", low, high, log=True)
        )
        colours = {True: mix(look.theme.card, look.theme.good, 0.6), False: look.theme.bad}
        for success, line in self._lines.items():
            chosen = [
                index
                for index in self._drawn()
                if self.design.succeeded(self.results[index]) == success
            ]
            line.trace(
                join([self._curve(index) for index in chosen]),
                colours[success],
                1 if success or len(chosen) > _FEW_FAILURES else 1.8,
            )

    def mark(self, index: int | None) -> None:
        super().mark(index)
        if index is not None and index in self._drawn():
            self._marked_line.trace(self._curve(index), look.theme.ink, 2.6)
        else:
            self._marked_line.erase()

    def result_at(self, point: QPointF) -> int | None:
        epoch = self.values_at(point)[0]
        gaps = {
            index: abs(
                self.pixel(epoch, float(np.interp(epoch, sketch.epochs, sketch.errors))).y()
                - point.y()
            )
            for index in self._drawn()
            if (sketch := self.results[index].extra).epochs[-1] >= epoch
        }
        return min(
            (index for index in gaps if gaps[index] < look.px(8)),
            key=gaps.__getitem__,
            default=None,
        )

    def paint_over(self, painter: QPainter) -> None:
        if self.study:
            x, y = self.area.right(), self.area.top() + look.px(9)
            for words, colour in (
                ("× ends above it", look.theme.bad),
                ("ends below the goal", look.theme.good),
            ):
                x -= look.px(12) + paint.text(
                    painter, x, y, words, colour, look.font(SMALL, True), paint.RIGHT
                )
            left, right = (self.pixel(x, self.design.goal) for x in self.x_axis.span)
            paint.line(painter, left, right, look.theme.ink, dashed=True)
            words = f"goal {brief(self.design.goal)}"
            rect = paint.pill_rect(right, words, look.font(SMALL))
            paint.pill(
                painter,
                paint.kept_inside(rect, self.area),
                words,
                look.font(SMALL),
                look.theme.ink,
                look.theme.card,
                look.theme.line,
            )
        super().paint_over(painter)


class Gallery(StudyPlot):
    """A run that missed the goal is framed and crossed."""

    grid = False

    def __init__(self) -> None:
        super().__init__("What each restart learnt")
        self.show_rulers(False)
        self._images: dict[Survey, QImage] = {}
        self.cells: list[QRectF] = []
        self._images_for: tuple[object, object] = (None, None)

    def arrange(self, study: Plan) -> None:
        if (study.trials is not self._images_for[0]) or look.theme != self._images_for[1]:
            self._images, self._images_for = {}, (study.trials, look.theme)
        count, area = min(GALLERY, len(study.trials)), self.area
        side, fewer = max(
            (min(area.width() / n, area.height() / math.ceil(count / n)), -n)
            for n in range(1, count + 1)
        )
        columns = -fewer
        left = area.center().x() - side * columns / 2
        self.cells = [
            QRectF(
                left + index % columns * side, area.top() + index // columns * side, side, side
            ).adjusted(2, 2, -2, -2)
            for index in range(count)
        ]

    def result_at(self, point: QPointF) -> int | None:
        return next(
            (n for n, cell in enumerate(self.cells) if cell.contains(point) and n in self.results),
            None,
        )

    def paint_under(self, painter: QPainter) -> None:
        theme = look.theme
        for index, cell in enumerate(self.cells):
            outcome = self.results.get(index)
            if outcome is None or outcome.extra.survey is None:
                paint.box(painter, cell, theme.well)
                continue
            self._paint_survey(painter, cell, outcome.extra.survey)
            if not self.design.succeeded(outcome):
                paint.box(painter, cell, None, theme.bad, width=2.4)
                paint.text(
                    painter,
                    cell.left() + 3,
                    cell.top() + look.px(7),
                    "×",
                    theme.bad,
                    look.font(SMALL + 3, True),
                )
            if index == self.marked:
                paint.box(painter, cell, None, theme.ink, width=3)

    def _paint_survey(self, painter: QPainter, cell: QRectF, survey: Survey) -> None:
        plane, extent = survey.plane, target_range(survey.setup)
        if plane.is_line:
            paint.box(painter, cell, look.theme.page)
            x = np.linspace(0, 1, len(survey.outputs))
            y = (0.1 + 0.8 * (survey.outputs[:, 0] - extent[0]) / (extent[1] - extent[0])).clip(
                0, 1
            )
        else:
            if survey not in self._images:
                self._images[survey] = as_image(shade(survey.outputs, survey.setup, extent))
            painter.drawImage(cell, self._images[survey])
            x, y = ((survey.outline - plane.low) / (plane.high - plane.low)).T
        path = arrayToQPath(
            cell.left() + x * cell.width(), cell.bottom() - y * cell.height(), connect="finite"
        )
        painter.strokePath(path, look.pen(look.theme.ink))

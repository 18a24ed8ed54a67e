"""Results against a setting or a fold, and against two settings as a map."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bpviz.lessons.wording import SETTING_NAMES, spread_words, value_words
from bpviz.numbers import brief
from bpviz.training.study import Sweep, spread
from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import SHARE_RIGHT, Axis, covering
from bpviz.ui.kit.colours import as_image, ramp
from bpviz.ui.kit.theme import SMALL, look, mix
from bpviz.ui.views.study_plot import Plan, StudyPlot

_PATTERNS_PER_WEIGHT = 10


def _values(study: Plan, sweep: Sweep, which: int) -> list[object]:
    """As the settings understood them."""
    return list({trial.cell[which]: trial.settings[sweep.name] for trial in study.trials}.values())


def _categories(name: str, labels: list[str]) -> Axis:
    return Axis(
        SETTING_NAMES.get(name, name.replace("_", " ")),
        -0.5,
        len(labels) - 0.5,
        labels=tuple(labels),
    )


class SpreadPlot(StudyPlot):
    """A dot for each run, in training and held out; their means as lines, or as bands for folds."""

    margin_top, margin_right = 14, 58

    def __init__(self) -> None:
        super().__init__("Results of the study")
        self._dots: list[tuple[int, str, float, float]] = []
        self._parts: dict[str, str] = {}
        self.rule_of_thumb: float | None = None

    @property
    def measure(self) -> str:
        return "accuracy" if self.study and self.study.setup.dataset.table.classes else "error"

    def arrange(self, study: Plan) -> None:
        design, theme = self.design, look.theme
        found = {part for each in self.results.values() for part in each.scores}
        held_out = [part for part in ("test", "validation") if part in found][:1]
        self._parts = {"train": theme.ink} | dict.fromkeys(held_out, theme.accent)
        self._dots = []
        for index, outcome in self.results.items():
            column = outcome.trial.cell[0] if design.sweeps else index
            for shift, part in zip((-0.09, 0.09), self._parts, strict=False):
                if part in outcome.scores:
                    self._dots.append(
                        (
                            index,
                            part,
                            column + shift * bool(held_out),
                            getattr(outcome.scores[part], self.measure),
                        )
                    )
        values = [
            y for index, _, _, y in self._dots if self.results[index].status != "diverged"
        ] or [0.0, 1.0]
        if design.sweeps:
            across = _categories(
                design.sweeps[0].name,
                [value_words(each) for each in _values(study, design.sweeps[0], 0)],
            )
        else:
            across = _categories("fold", [str(n + 1) for n in range(len(study.trials))])
        up = (
            covering(SHARE_RIGHT, max(0, min(*values, 0.9) - 0.005), 1)
            if self.measure == "accuracy"
            else covering("error", 0, max(values))
        )
        self.set_axes(across, up)
        self.rule_of_thumb = self._rule_of_thumb(study)

    def _rule_of_thumb(self, study: Plan) -> float | None:
        """Where on the axis the network has a tenth as many weights as training patterns."""
        if [sweep.name for sweep in self.design.sweeps] != ["hidden"] or not self.results:
            return None
        wiring, first = study.setup.wiring, next(iter(self.results.values()))
        shapes = {trial.cell[0]: trial.settings["hidden"] for trial in study.trials}.values()
        below = wiring.sizes[: 1 + len(wiring.windows)]
        counts = [
            replace(wiring, sizes=(*below, *each, wiring.sizes[-1])).weight_count for each in shapes
        ]
        self._thumb_weights = first.training_patterns / _PATTERNS_PER_WEIGHT
        if counts != sorted(counts):
            return None
        return float(
            np.interp(
                self._thumb_weights, counts, range(len(counts)), left=-0.4, right=len(counts) - 0.6
            )
        )

    def _at(self, x: float, y: float) -> QPointF:
        return self.pixel(x, min(y, self.y_axis.high))

    def result_at(self, point: QPointF) -> int | None:
        gap, index = min(
            ((self._at(x, y) - point).manhattanLength(), index) for index, _, x, y in self._dots
        )
        return index if gap < look.px(12) else None

    def paint_under(self, painter: QPainter) -> None:
        for part, (mean, sd) in spread(list(self.results.values()), self.measure).items():
            if part in self._parts and not self.design.sweeps:
                left, right = self.x_axis.span
                band = QRectF(self._at(left, mean + (sd or 0)), self._at(right, mean - (sd or 0)))
                wash = QColor(self._parts[part])
                wash.setAlphaF(0.09)
                painter.fillRect(band & self.area, wash)
                paint.line(
                    painter, self._at(left, mean), self._at(right, mean), self._parts[part], 2
                )

    def paint_over(self, painter: QPainter) -> None:
        theme, font = look.theme, look.font(SMALL, True)
        columns: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for index, part, x, y in self._dots:
            columns[part][round(x)].append(y)
            colour = (
                self._parts[part]
                if not self.design.sweeps
                else mix(theme.card, self._parts[part], 0.45)
            )
            radius = look.px(7 if index == self.marked else 3.5 if self.design.sweeps else 5)
            paint.disc(
                painter,
                self._at(x, y),
                radius,
                colour if part == "train" else theme.card,
                colour,
                1.6,
            )
        floor = -1e9
        for part, by_column in sorted(
            columns.items(), key=lambda each: -self._label_level(each[1])
        ):
            means = [self._at(x, float(np.mean(ys))) for x, ys in sorted(by_column.items())]
            for start, end in zip(means, means[1:] if self.design.sweeps else (), strict=False):
                paint.line(painter, start, end, self._parts[part], 2.4)
            floor = max(self._at(0, self._label_level(by_column)).y(), floor + look.px(14))
            name = {"train": "training", "test": "held out" if self.design.folds else "test"}.get(
                part, "validation"
            )
            paint.text(painter, self.width(), floor, name, self._parts[part], font, paint.RIGHT)
        if self.rule_of_thumb is not None:
            top, bottom = (self.pixel(self.rule_of_thumb, y) for y in reversed(self.y_axis.span))
            words = f"weights ≈ patterns / 10 = {brief(self._thumb_weights, 3)}"
            paint.line(painter, top, bottom, theme.good, 1.6, dashed=True)
            rect = paint.kept_inside(paint.pill_rect(top, words, font), QRectF(self.rect()))
            paint.pill(painter, rect, words, font, theme.card, theme.good)
        super().paint_over(painter)

    def _label_level(self, by_column: dict[int, list[float]]) -> float:
        """Where a line ends: at the last value of a sweep, or the mean of all folds."""
        columns = [max(by_column)] if self.design.sweeps else by_column
        return float(np.mean([y for column in columns for y in by_column[column]]))

    def summary(self) -> str:
        found = spread(list(self.results.values()), self.measure)
        names = {"train": "training", "test": "held out"}
        return ",  ".join(
            f"{names[part]} {spread_words(*found[part], self.measure)}"
            for part in names
            if part in found
        )


class MapPlot(StudyPlot):
    """The sooner a run reaches the goal, the stronger its cell."""

    grid = False
    margin_top = 30

    def __init__(self) -> None:
        super().__init__("Epochs to the goal")
        self._reach = (1, 1)

    def arrange(self, study: Plan) -> None:
        sweeps = enumerate(self.design.sweeps)
        self.set_axes(
            *(
                _categories(sweep.name, [value_words(each) for each in _values(study, sweep, n)])
                for n, sweep in sweeps
            )
        )
        epochs = [
            max(1, each.epochs) for each in self.results.values() if self.design.succeeded(each)
        ]
        self._reach = (min(epochs, default=1), max(epochs, default=1))

    def cell(self, index: int) -> QRectF:
        assert self.study
        x, y = self.study.trials[index].cell
        return QRectF(self.pixel(x - 0.5, y + 0.5), self.pixel(x + 0.5, y - 0.5))

    def result_at(self, point: QPointF) -> int | None:
        x, y = self.values_at(point)
        rows = len(self.y_axis.labels)
        index = min(int(x + 0.5), len(self.x_axis.labels) - 1) * rows + min(int(y + 0.5), rows - 1)
        return index if index in self.results else None

    def _colours(self, speeds: np.ndarray) -> np.ndarray:
        return ramp(0.16 + 0.84 * speeds, look.theme.good, 1.0)

    def paint_under(self, painter: QPainter) -> None:
        if self.study is None:
            return
        theme, (fewest, most) = look.theme, np.log(self._reach)
        pixels = np.full(
            (len(self.y_axis.labels), len(self.x_axis.labels)), QColor(theme.card).rgb(), np.uint32
        )
        epochs = np.log([max(1, each.epochs) for each in self.results.values()])
        colours = self._colours(((most - epochs) / ((most - fewest) or 1)).clip(0, 1))
        failed = {
            True: QColor(mix(theme.card, theme.bad, 0.55)).rgb(),
            False: QColor(theme.line).rgb(),
        }
        for outcome, colour in zip(self.results.values(), colours, strict=True):
            pixels[outcome.trial.cell[::-1]] = (
                colour if self.design.succeeded(outcome) else failed[outcome.status == "diverged"]
            )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(self.area, as_image(pixels[::-1]))

    def paint_over(self, painter: QPainter) -> None:
        theme, px = look.theme, look.px
        if self.study is None:
            return
        for index, outcome in self.results.items():
            if outcome.status == "diverged" and not self.design.succeeded(outcome):
                centre = self.cell(index).center()
                paint.text(painter, centre.x(), centre.y(), "×", theme.ink, anchor=paint.CENTRE)
        if self.marked in self.results and self.marked is not None:
            paint.box(painter, self.cell(self.marked), None, theme.ink, width=2.4)
        x, y = self.area.left(), px(13)
        if any(map(self.design.succeeded, self.results.values())):
            x += paint.text(painter, x, y, f"{self._reach[0]:,}") + px(5)
            painter.drawImage(
                QRectF(x, y - px(5), px(110), px(10)),
                as_image(self._colours(np.linspace(1, 0, 64)[None])),
            )
            x += (
                px(115) + paint.text(painter, x + px(115), y, f"{self._reach[1]:,} epochs") + px(18)
            )
        for colour, mark, words in (
            (theme.line, "", "not reached"),
            (mix(theme.card, theme.bad, 0.55), "×", "diverged"),
        ):
            paint.box(painter, QRectF(x, y - px(6), px(12), px(12)), colour)
            paint.text(painter, x + px(6), y - 1, mark, theme.ink, anchor=paint.CENTRE)
            x += px(30) + paint.text(painter, x + px(17), y, words)
        super().paint_over(painter)

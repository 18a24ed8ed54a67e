"""Curves against time, labelled at their ends, with a crosshair and a cursor to drag."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter

from bpviz.nn.kernel.records import UPDATES
from bpviz.numbers import brief, round_up, significant
from bpviz.training.snapshot import Snapshot
from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import ZERO_ON_LOG, Axis, covering
from bpviz.ui.kit.line import Line, corners
from bpviz.ui.kit.plot import Plot
from bpviz.ui.kit.series import Buckets, Reducer, Series
from bpviz.ui.kit.theme import SMALL, look, mix

_BUCKET_PIXELS = 4
_SHOWN_WHOLE = 5000  # a run of up to this many epochs has its whole axis from the start


def time_axis(
    snapshots: Sequence[Snapshot], by_update: bool = False, log: bool = False, former: bool = True
) -> Axis:
    ends = [1.0]
    for snapshot in snapshots:
        experiment, length = snapshot.experiment, snapshot.setup.epoch_length
        per_epoch = -(-length // experiment.batch_size(length)) if by_update else 1
        last = snapshot.history.row_count - 1 if snapshot.history.closed else experiment.epochs
        planned = min(experiment.epochs, round_up(max(1, last))) * per_epoch
        for rows in (snapshot.history.rows, snapshot.former if former else None):
            if rows is not None:
                reached = rows[-1, UPDATES] if by_update and len(rows) else len(rows) - 1
                step = round_up(max(reached, _SHOWN_WHOLE * per_epoch))
                ends.append(min(step, planned) if reached <= planned else round_up(max(1, reached)))
    return Axis("update" if by_update else "epoch", ZERO_ON_LOG if log else 0, max(ends), log, True)


class CurvesPlot(Plot):
    scrubbed = Signal(float)  # a value on the time axis

    def __init__(self, name: str, labelled: bool = True) -> None:
        super().__init__(name)
        self.margin_right = 76 if labelled else 18
        self.series: Sequence[Series] = ()
        self.cursor_x: float | None = None  # the moment on show, when it is not the newest
        self.goal: float | None = None
        self.spell: Callable[[float], str] = lambda value: significant(value, 4)
        self._parts: list[tuple[Reducer, Line, Line]] = []
        self._buckets: list[Buckets] = []

    def show_series(
        self,
        series: Sequence[Series],
        x_axis: Axis,
        y_name: str,
        log_y: bool = False,
        y_range: tuple[float, float] | None = None,
        ceiling: float = np.inf,
    ) -> None:
        """Without `y_range`, the axis takes in zero and every strong curve, up to `ceiling`."""
        self.series = series = [each for each in series if len(each.values)]
        while len(self._parts) < len(series):
            self._parts.append((Reducer(), self.add_line(-1), self.add_line()))
        count = max(8, self.width() // look.px(_BUCKET_PIXELS))
        pairs = list(zip(series, self._parts, strict=False))
        self._buckets = [parts[0].reduce(each, x_axis, count) for each, parts in pairs]

        strong = [
            found for each, found in zip(series, self._buckets, strict=True) if not each.faint
        ]
        high = min(ceiling, max((found.high.max() for found in strong), default=1.0))
        low = min((found.low.min() for found in strong), default=0.01)
        if log_y:
            low = min((each.low[each.low > 0].min(initial=high) for each in strong), default=low)
            low = min(low, self.goal or low)
        else:
            low, high = y_range or (min(low, 0.0), max(high, 0.0))
        self.set_axes(x_axis, covering(y_name, low, high, log_y))
        self._draw_lines()

    def _draw_lines(self) -> None:
        low, high = self.y_axis.span
        pixel = (high - low) / self.area.height()
        across = np.ptp(self.x_axis.span) / self.area.width()
        for index, (_, envelope, line) in enumerate(self._parts):
            if index >= len(self.series):
                envelope.erase()
                line.erase()
                continue
            series, found = self.series[index], self._buckets[index]
            x = self.x_axis.place(found.x)
            mean, floor, ceiling = (
                self.y_axis.place(each).clip(2 * low - high, 2 * high - low) for each in found[1:]
            )
            pale = mix(look.theme.card, series.colour, 0.5 if series.faint else 0.32)
            kept = corners(x / across, mean / pixel)
            line.draw(x[kept], mean[kept], *(pale, 1) if series.faint else (series.colour, 2.2))
            noisy = ceiling - floor > 3 * pixel
            if series.faint or not noisy.any():
                envelope.erase()
            else:
                zigzag = np.where(noisy, [floor, ceiling], np.nan).T.ravel()
                envelope.draw(x.repeat(2), zigzag, pale)
        self.redraw()

    def pressed(self, point: QPointF, first: bool) -> None:
        x = self.values_at(point)[0]
        self.scrubbed.emit(0.0 if self.x_axis.log and x < 0.75 else x)

    def upright(
        self, painter: QPainter, x: float, colour: str, width: float = 1, dashed: bool = False
    ) -> None:
        top, bottom = QPointF(x, self.area.top()), QPointF(x, self.area.bottom())
        paint.line(painter, top, bottom, colour, width, dashed)

    def _paint_goal(self, painter: QPainter) -> None:
        if self.goal and self.goal < self.y_axis.high:
            y = self.pixel(1, self.goal).y()
            left, right = (QPointF(x, y) for x in (self.area.left(), self.area.right()))
            paint.line(painter, left, right, look.theme.muted, dashed=True)

    def paint_over(self, painter: QPainter) -> None:
        if self.cursor_x is not None:
            x, veil = self.pixel(self.cursor_x, 1).x(), QColor(look.theme.card)
            veil.setAlphaF(0.62)
            painter.fillRect(QRectF(QPointF(x, self.area.top()), self.area.bottomRight()), veil)
            self.upright(painter, x, look.theme.ink, 1.5)
        self._paint_goal(painter)
        self._paint_end_labels(painter)
        self.paint_notes(painter)
        self._paint_crosshair(painter)

    def paint_notes(self, painter: QPainter) -> None:
        pass

    def _end_of(self, series: Series, found: Buckets) -> QPointF:
        """Or where it leaves the top of the plot for good."""
        inside = np.flatnonzero(found.mean <= self.y_axis.high)
        if len(inside) and inside[-1] + 1 < len(found.x):
            return self.pixel(found.x[inside[-1] + 1], self.y_axis.high)
        return self.pixel(series.last_x, found.mean[-1])

    def _paint_end_labels(self, painter: QPainter) -> None:
        font, gap = look.font(SMALL, bold=True), look.px(14)
        ends = [
            (self._end_of(each, found), each)
            for each, found in zip(self.series, self._buckets, strict=True)
            if each.label
        ]
        ends.sort(key=lambda end: -end[0].y())
        floor = self.area.bottom() - gap / 4
        for index, (point, series) in enumerate(ends):
            # A curve that has stopped is labelled below its end, clear of those that go on.
            stopped = point.x() < max(end.x() for end, _ in ends) - gap
            y = max(min(point.y() + stopped * gap * 0.7, floor), gap * (len(ends) - index - 0.5))
            floor, x = y - gap, point.x() + look.px(7)
            words = paint.elided(series.label, font, self.width() - x)
            paint.text(painter, x, y, words, series.colour, font)

    def _paint_crosshair(self, painter: QPainter) -> None:
        shown = [each for each in self.series if not each.faint]
        if self.pointer is None or not shown:
            return
        longest = max(shown, key=lambda each: each.last_x)
        x = longest.x(longest.nearest(self.values_at(self.pointer)[0]))
        self.upright(painter, self.pixel(x, 1).x(), look.theme.muted)
        left, right = (
            QPointF(edge, self.pointer.y()) for edge in (self.area.left(), self.area.right())
        )
        paint.line(painter, left, right, look.theme.line)
        lines = [f"{self.x_axis.name} {brief(x, 9)}"]
        for series in shown:
            if x <= series.last_x:
                value = float(series.values[series.nearest(x)])
                paint.disc(
                    painter, self.pixel(x, value), look.px(4), series.colour, look.theme.card
                )
                lines.append(f"{series.label or self.y_axis.name}  {self.spell(value)}")
        self.paint_readout(painter, lines)

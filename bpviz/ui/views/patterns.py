"""Patterns as markers: a shape and colour for each class, hollow for validation."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QTransform

from bpviz.arrays import Floats
from bpviz.data.plane import Plane
from bpviz.training.setup import Setup
from bpviz.ui.kit import paint
from bpviz.ui.kit.colours import diverging_colour
from bpviz.ui.kit.theme import look
from bpviz.ui.views.shading import numbered_classes, share_of, target_range

_SHAPES = ("s", "o", "t1", "d", "t", "p", "star", "+")
_VALUE_STEPS = 8


def marker_style(colour: str, hollow: bool, outline: str | None = None) -> tuple[QPen, QBrush]:
    if hollow:
        return pg.mkPen(colour, width=1.3 * look.scale), QBrush(Qt.BrushStyle.NoBrush)
    return pg.mkPen(outline or look.theme.card, width=1), QBrush(QColor(colour))


def class_shape(label: int) -> str:
    return _SHAPES[label % len(_SHAPES)]


def paint_marker(
    painter: QPainter,
    centre: QPointF,
    shape: str,
    colour: str,
    hollow: bool = False,
    size: float = 8.5,
) -> None:
    painter.save()
    _draw_marker(painter, centre, shape, look.px(size), *marker_style(colour, hollow))
    painter.restore()


def _draw_marker(
    painter: QPainter, centre: QPointF, shape: str, size: float, pen: QPen, brush: QBrush
) -> None:
    painter.setPen(look.pen(pen.color().name(), pen.widthF() / look.scale))
    painter.setBrush(brush)
    painter.drawPath(QTransform(size, 0, 0, size, centre.x(), centre.y()).map(Symbols[shape]))


class Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    """Stamped from pixmaps on the screen, and drawn as outlines in a figure."""

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        if not look.recording:
            super().paint(painter, option, widget)
            return
        to_pixels = painter.transform()
        painter.resetTransform()
        painter.setRenderHints(paint.SMOOTH)
        styles = self._style(["symbol", "size", "pen", "brush"])
        for x, y, *style in zip(
            self.data["x"].tolist(), self.data["y"].tolist(), *styles, strict=True
        ):
            _draw_marker(painter, to_pixels.map(QPointF(x, y)), *style)


def marker_size(plane: Plane, side: float) -> float:
    """Larger when there are few points and much room."""
    fitting = side / look.scale / 2.1 / np.sqrt(len(plane.rows) + 30)
    return round(look.scale * float(np.clip(fitting, 5, 20 if len(plane.rows) < 10 else 10)))


def markers(setup: Setup, plane: Plane, size: float) -> dict[str, Any]:
    """Arguments for a scatter plot of the drawn patterns. Markers of one kind share their pen."""
    dataset, theme = setup.dataset, look.theme
    looks: dict[int, tuple[str, str, str | None]]
    if dataset.table.classes or numbered_classes(setup):
        kinds = dataset.table.targets[plane.rows, 0].astype(int)
        looks = {
            kind: (class_shape(kind), theme.class_colour(kind), None)
            for kind in set(kinds.tolist())
        }
    elif plane.is_line:
        kinds, looks = np.zeros(len(plane.rows), int), {0: ("o", theme.positive, None)}
    else:
        shares = share_of(dataset.targets[plane.rows, 0], target_range(setup)).clip(-1, 1)
        kinds = (shares * _VALUE_STEPS).round().astype(int)
        looks = {
            kind: ("o", diverging_colour(kind / _VALUE_STEPS), theme.muted)
            for kind in set(kinds.tolist())
        }
    styles = {
        (kind, hollow): (
            shape,
            *marker_style(colour, hollow, outline),
            size * (0.72 if hollow else 1) * (0.9 if shape == "s" else 1.1),
        )
        for kind, (shape, colour, outline) in looks.items()
        for hollow in (False, True)
    }
    chosen = [
        styles[kind, index >= plane.training_count] for index, kind in enumerate(kinds.tolist())
    ]
    # Training points go last, on top.
    columns = zip(*reversed(chosen), strict=True)
    return dict(zip(("symbol", "pen", "brush", "size"), map(list, columns), strict=True))


def dashed(polylines: Floats, extent: Floats, dashes: int) -> Floats:
    """Cut polylines into dashes, about `dashes` of them to the width of a plot of this extent."""
    if len(polylines) < 2:
        return polylines
    steps = np.hypot(*(np.diff(polylines, axis=0) / extent).T).clip(0, 1)
    along = np.concatenate([[0], np.cumsum(np.where(np.isnan(steps), 1 / dashes, steps))])
    starts = np.arange(0, along[-1], 1 / dashes)[: 40 * dashes]
    samples = (starts[:, None] + np.array([0, 0.22, 0.44, 0.44]) / dashes).ravel()
    points = np.column_stack([np.interp(samples, along, each) for each in polylines.T])
    points[3::4] = np.nan
    return points


def thinned(polylines: Floats, every: int) -> Floats:
    """Every so many points, but always both ends of each polyline."""
    gaps = np.isnan(polylines[:, 0])
    keep = gaps | np.roll(gaps, 1) | np.roll(gaps, -1)
    keep[::every] = True
    return polylines[keep]

"""Patterns as markers: a shape and colour for each class, hollow for validation."""

from typing import NamedTuple

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from bpviz.arrays import Floats
from bpviz.data.plane import Plane
from bpviz.training.setup import Setup
from bpviz.ui.kit.colours import diverging_colour
from bpviz.ui.kit.theme import look
from bpviz.ui.views.shading import numbered_classes, share_of, target_range

_SHAPES = ("s", "o", "t1", "d", "t", "p", "star", "+")
_VALUE_STEPS = 8


class Marker(NamedTuple):
    shape: str
    size: float  # in pixels
    fill: str | None
    outline: str
    width: float = 1

    def paint(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(look.pen(self.outline, self.width))
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        place = QTransform(self.size, 0, 0, self.size, centre.x(), centre.y())
        painter.drawPath(place.map(Symbols[self.shape]))


def marker(shape: str, size: float, colour: str, hollow: bool, outline: str = "") -> Marker:
    if hollow:
        return Marker(shape, size, None, colour, 1.3)
    return Marker(shape, size, colour, outline or look.theme.card)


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
    marker(shape, look.px(size), colour, hollow).paint(painter, centre)


def marker_size(plane: Plane, side: float) -> float:
    """Larger when there are few points and much room."""
    fitting = side / look.scale / 2.1 / np.sqrt(len(plane.rows) + 30)
    return round(look.scale * float(np.clip(fitting, 5, 20 if len(plane.rows) < 10 else 10)))


def markers(setup: Setup, plane: Plane, size: float) -> list[Marker]:
    """One for each drawn pattern."""
    dataset, theme = setup.dataset, look.theme
    looks: dict[int, tuple[str, str, str]]
    if dataset.table.classes or numbered_classes(setup):
        kinds = dataset.table.targets[plane.rows, 0].astype(int)
        looks = {
            kind: (class_shape(kind), theme.class_colour(kind), "") for kind in set(kinds.tolist())
        }
    elif plane.is_line:
        kinds, looks = np.zeros(len(plane.rows), int), {0: ("o", theme.positive, "")}
    else:
        shares = share_of(dataset.targets[plane.rows, 0], target_range(setup)).clip(-1, 1)
        kinds = (shares * _VALUE_STEPS).round().astype(int)
        looks = {
            kind: ("o", diverging_colour(kind / _VALUE_STEPS), theme.muted)
            for kind in set(kinds.tolist())
        }
    styles = {
        (kind, hollow): marker(
            shape,
            size * (0.72 if hollow else 1) * (0.9 if shape == "s" else 1.1),
            colour,
            hollow,
            outline,
        )
        for kind, (shape, colour, outline) in looks.items()
        for hollow in (False, True)
    }
    return [styles[kind, at >= plane.training_count] for at, kind in enumerate(kinds.tolist())]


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

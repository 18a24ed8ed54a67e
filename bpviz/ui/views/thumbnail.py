"""A data set as a small picture to click."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from bpviz.arrays import Floats
from bpviz.data.generators import DATA_SETS
from bpviz.ui.kit import paint
from bpviz.ui.kit.buttons import Painted
from bpviz.ui.kit.colours import diverging_colour
from bpviz.ui.kit.theme import Theme, look


@cache
def _sample(name: str) -> tuple[Floats, Floats, bool]:
    """Points in the unit square, each one's class or value, and whether there are classes."""
    family = DATA_SETS[name].family
    table = DATA_SETS[name].make(
        260 if family == "Surfaces" else 130, 0.04, np.random.default_rng(0)
    )
    points = np.column_stack([table.inputs, table.targets])[:, :2]
    values = table.targets[:, 0]
    if not table.classes:
        values = np.ones(len(values)) if family == "Curves" else 1.5 * values / np.abs(values).max()
    return (points - points.min(axis=0)) / np.ptp(points, axis=0), values, bool(table.classes)


@lru_cache(maxsize=64)
def _dots(name: str, side: int, ratio: float, theme: Theme, scale: float) -> QPixmap:
    pixmap = QPixmap(QSize(side, side) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    points, values, classes = _sample(name)
    few = len(points) < 10
    places = side / 2 + (points - 0.5) * (1, -1) * (side - scale * (24 if few else 11))
    with QPainter(pixmap) as painter:
        painter.setRenderHints(paint.SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        radius = scale * (4 if few else 1.5)
        for value in np.unique(values).tolist():
            colour = theme.class_colour(int(value)) if classes else diverging_colour(value)
            painter.setBrush(QColor(colour))
            for x, y in places[values == value].tolist():
                painter.drawEllipse(QPointF(x, y), radius, radius)
    return pixmap


class Thumbnail(Painted):
    def __init__(self, name: str) -> None:
        super().__init__(DATA_SETS[name].title, DATA_SETS[name].title)
        self.name = name
        self.setCheckable(True)

    def nextCheckState(self) -> None:
        """The run decides which data set is current."""

    def sizeHint(self) -> QSize:
        return QSize(look.px(48), look.px(48))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        theme = look.theme
        edge = theme.accent if self.hasFocus() else theme.ink if self.isChecked() else theme.line
        paint.box(painter, rect, theme.card, edge, look.px(6), 2 if self.isChecked() else 1)
        side = round(min(rect.width(), rect.height()))
        dots = _dots(self.name, side, self.devicePixelRatioF(), theme, look.scale)
        painter.drawPixmap(rect.center() - QPointF(side, side) / 2, dots)

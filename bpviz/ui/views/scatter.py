"""Markers on a plot. pyqtgraph's own scatter plot takes most of a frame to restyle."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from bpviz.arrays import Floats
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import look
from bpviz.ui.views.patterns import Marker

_FAR = 1e5  # pixels: off any screen, and within Qt's reach
_MANY = 400  # this many that keep still are drawn as one pixmap


def _blank(width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(max(1, width), max(1, height))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=256)
def _stamp(marker: Marker, ratio: float, scale: float) -> QPixmap:
    # Always even, so that a ring and its marker share their centre.
    side = 2 * ceil((marker.size + marker.width * scale + 1) * ratio / 2)
    stamp = _blank(side, side, ratio)
    with QPainter(stamp) as painter:
        painter.setRenderHints(paint.SMOOTH)
        marker.paint(painter, QPointF(side, side) / (2 * ratio))
    return stamp


class Scatter(pg.GraphicsObject):  # type: ignore[misc]
    """Stamped from pixmaps on the screen, and drawn as outlines in a figure."""

    def __init__(self, bounds: QRectF) -> None:
        """`bounds` is the plot's own rectangle, which it keeps up to date."""
        self._bounds = bounds
        super().__init__()
        self._points: Floats = np.empty((0, 2))
        self._markers: Sequence[Marker] = ()
        self._placed_for: tuple[QTransform, float] | None = None
        self._stamps: list[tuple[QPointF, QPixmap]] = []
        self._sheet: QPixmap | None = None

    def draw(self, points: Floats, markers: Sequence[Marker]) -> None:
        """In plot coordinates. The first is on top."""
        self._points, self._markers, self._placed_for = points[::-1], markers[::-1], None

    def boundingRect(self) -> QRectF:
        return self._bounds

    def _centres(self, to_pixels: QTransform) -> Floats:
        stretch, shift = (to_pixels.m11(), to_pixels.m22()), (to_pixels.dx(), to_pixels.dy())
        return np.asarray((self._points * stretch + shift).clip(-_FAR, _FAR))

    def _place(self, to_pixels: QTransform, ratio: float) -> None:
        kinds = {each: _stamp(each, ratio, look.scale) for each in set(self._markers)}
        sides = {each: stamp.width() for each, stamp in kinds.items()}
        halves = np.array([sides[each] / 2 for each in self._markers])[:, None]
        corners = (self._centres(to_pixels) * ratio - halves).round() / ratio
        pairs = zip(corners.tolist(), self._markers, strict=True)
        self._stamps = [(QPointF(x, y), kinds[each]) for (x, y), each in pairs]
        self._placed_for = (to_pixels, ratio)

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        to_pixels, ratio = painter.transform(), painter.device().devicePixelRatioF()
        painter.resetTransform()
        if look.recording:
            painter.setRenderHints(paint.SMOOTH)
            for (x, y), each in zip(self._centres(to_pixels).tolist(), self._markers, strict=True):
                each.paint(painter, QPointF(x, y))
            return
        if moved := self._placed_for != (to_pixels, ratio):
            self._place(to_pixels, ratio)
            self._sheet = None
        if moved or len(self._stamps) < _MANY:
            self._stamp_all(painter)
            return
        if self._sheet is None:
            reach = to_pixels.mapRect(self._bounds)
            self._sheet = _blank(ceil(reach.right() * ratio), ceil(reach.bottom() * ratio), ratio)
            with QPainter(self._sheet) as onto_sheet:
                self._stamp_all(onto_sheet)
        painter.drawPixmap(0, 0, self._sheet)

    def _stamp_all(self, painter: QPainter) -> None:
        for corner, stamp in self._stamps:
            painter.drawPixmap(corner, stamp)

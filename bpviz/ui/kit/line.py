"""A plot's curve."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from bpviz.arrays import Flags, Floats
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import look

_NOTHING = np.empty(0)
_SLIGHT_TURN, _STRETCH = 0.02, 48  # radians and pixels; together, under half a pixel astray


def corners(x: Floats, y: Floats) -> Flags:
    """The points, given in pixels, without which a polyline would look any different."""
    across, down = np.diff(x), np.diff(y)
    keep = np.ones(len(x), bool)
    turned = np.cumsum(np.abs(np.diff(np.arctan2(down, across)))) // _SLIGHT_TURN
    stretches = np.diff(np.cumsum(np.hypot(across, down)) // _STRETCH, prepend=0) != 0
    keep[1:-1] = (np.diff(turned, prepend=0) != 0) | stretches[:-1] | stretches[1:]
    return keep


class Line(pg.PlotCurveItem):  # type: ignore[misc]
    """A curve drawn as separate segments, which Qt strokes many times faster than one path."""

    def __init__(self, bounds: QRectF, ratio: Callable[[], float]) -> None:
        """`bounds` is the plot's own rectangle, which it keeps up to date."""
        self._bounds = bounds
        super().__init__(antialias=True, connect="finite")
        self.setSegmentedLineMode("on")
        self._ratio = ratio
        self._style: tuple[str, float, float] | None = None

    def draw(self, x: Floats, y: Floats, colour: str, width: float = 1) -> None:
        """In plot coordinates. NaN leaves a gap."""
        # pyqtgraph's pens are cosmetic, so they are measured in device pixels.
        style = (colour, width, width * look.scale * self._ratio() if width > 1 else 1)
        if style != self._style:
            self._style = style
            pen = pg.mkPen(colour, width=style[2])
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            self.setPen(pen)
        self.setData(x, y)

    def trace(self, points: Floats, colour: str, width: float = 1) -> None:
        self.draw(points[:, 0], points[:, 1], colour, width)

    def erase(self) -> None:
        if self.xData is None or len(self.xData):
            self.setData(_NOTHING, _NOTHING)

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        if not look.recording:
            self.opts["antialias"] = look.smooth(self._ratio())
            super().paint(painter, option, widget)
        elif self._style and len(self.xData):
            path = painter.transform().map(self.getPath())
            painter.resetTransform()
            painter.setRenderHints(paint.SMOOTH)
            painter.strokePath(path, look.pen(*self._style[:2]))

    def boundingRect(self) -> QRectF:
        """The whole view: measuring the data at every frame would cost more than drawing it."""
        return self._bounds

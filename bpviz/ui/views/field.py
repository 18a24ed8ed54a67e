"""A shaded square with outlines and patterns on it: the base of the regions and hidden space."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from bpviz.arrays import Flags, Floats
from bpviz.data.plane import Plane
from bpviz.numbers import brief
from bpviz.training.setup import Setup
from bpviz.ui.kit import paint
from bpviz.ui.kit.plot import Plot
from bpviz.ui.kit.theme import look
from bpviz.ui.views.patterns import Marker, marker_size, markers
from bpviz.ui.views.scatter import Scatter
from bpviz.ui.views.shading import target_range


class FieldPlot(Plot):
    point_hovered = Signal(object)
    grid = _restyled = False
    square = True
    margin_top, margin_right = 4, 8

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setup: Setup | None = None
        self.plane: Plane | None = None
        self.extent = (0.0, 1.0)
        self.image: QImage | None = None
        self.points = np.empty((0, 2))
        self.hovered: int | None = None
        self.outline = self.add_line(3)
        self._scatter, self._rings = Scatter(self.spanned), Scatter(self.spanned)
        for depth, item in enumerate((self._scatter, self._rings), 1):
            item.setZValue(depth)
            self.view.addItem(item, ignoreBounds=True)
        self._style_key: Any = None
        self._size = 8.0
        self._markers: list[Marker] = []

    def show_patterns(self, setup: Setup, plane: Plane, points: Floats) -> None:
        if self.setup is None or setup.dataset is not self.setup.dataset:
            self.extent, self.hovered = target_range(setup), None
        moved = points is not self.points
        self.setup, self.plane, self.points = setup, plane, points
        self._size = marker_size(plane, min(self.area.width(), self.area.height()))
        key = (plane, self._size, look.theme, look.scale)
        if restyled := key != self._style_key:
            self._style_key, self._markers = key, markers(setup, plane, self._size)
            self.ring_wrong(None)
        if restyled or moved:
            self._scatter.draw(points, self._markers)

    def ring_wrong(self, wrong: Flags | None) -> None:
        points = self.points[:0] if wrong is None else self.points[wrong]
        ring = Marker("o", self._size * 1.2 + 2, None, look.theme.ink, 1.1)
        self._rings.draw(points, [ring] * len(points))

    def restyle(self) -> None:
        super().restyle()
        self._restyled = True

    def paintEvent(self, event: QPaintEvent) -> None:
        # One change of layout can resize a plot several times.
        if self._restyled:
            self._restyled = False
            self.refresh()
        super().paintEvent(event)

    def refresh(self) -> None:
        """Draw everything again, after a change of size or theme."""

    def highlight(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.redraw()

    def pointed(self) -> None:
        index = None
        if self.pointer is not None and len(self.points):
            spans = np.array([np.diff(axis.span)[0] for axis in (self.x_axis, self.y_axis)])
            offsets = (self.points - self.values_at(self.pointer)) / spans
            distances = np.hypot(*(offsets * (self.area.width(), self.area.height())).T)
            index = int(distances.argmin()) if distances.min() < self._size + 2 else None
        if index != self.hovered:
            self.hovered = index
            self.point_hovered.emit(index)

    def pattern_title(self, index: int) -> str:
        assert self.setup and self.plane
        table = self.setup.dataset.table
        part = "training" if index < self.plane.training_count else "validation"
        target = table.targets[self.plane.rows[index], 0]
        wanted = (
            f"class {table.classes[int(target)]}" if table.classes else f"target {brief(target, 4)}"
        )
        return f"{part} pattern, {wanted}"

    def paint_under(self, painter: QPainter) -> None:
        if self.image is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawImage(self.area, self.image)
        else:
            paint.box(painter, self.area, None, look.theme.line)

    def paint_over(self, painter: QPainter) -> None:
        if self.hovered is not None and self.hovered < len(self.points):
            centre = self.pixel(*self.points[self.hovered])
            paint.disc(painter, centre, self._size + look.px(3), None, look.theme.accent, 2.6)
        if self.pointer is not None and (lines := self.hover_lines(self.pointer)):
            self.paint_readout(painter, lines)

    def hover_lines(self, pointer: QPointF) -> list[str]:
        return []

"""A figure is a recording of how a widget paints itself, without its controls."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPicture, QRegion
from PySide6.QtWidgets import QApplication, QWidget

from bpviz.api.orders import Size
from bpviz.ui.kit.buttons import Button, Dropdown
from bpviz.ui.kit.layout import Chrome
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.drawing_tools import DrawingTools

_CONTROLS = (Chrome, Dropdown, DrawingTools)
_MARGIN, _TIGHTEST = 6, 0.85


class Figure(NamedTuple):
    picture: QPicture
    size: QSize  # in the widget's own pixels, with a margin
    ground: str  # the colour behind it

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        painter.fillRect(rect, QColor(self.ground))
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / self.size.width(), rect.height() / self.size.height())
        # Qt plays a picture at its recorded size in inches.
        device = painter.device()
        painter.scale(
            self.picture.logicalDpiX() / device.logicalDpiX(),
            self.picture.logicalDpiY() / device.logicalDpiY(),
        )
        painter.drawPicture(0, 0, self.picture)
        painter.restore()


def with_margin(size: QSize) -> QSize:
    return size + QSize(2, 2) * look.px(_MARGIN)


def without_margin(size: QSize) -> QSize:
    return size - QSize(2, 2) * look.px(_MARGIN)


def layout_for(size: Size, usual: QSize) -> QSize:
    """A widget's size for a figure of this shape: its usual area, and neither side much less."""
    (width, height), usual = size, with_margin(usual)
    across, down = usual.width() / width, usual.height() / height
    scale = max(math.sqrt(across * down), _TIGHTEST * across, _TIGHTEST * down)
    return without_margin(QSize(round(width * scale), round(height * scale)))


def _lay_out() -> None:
    for _ in range(4):  # each layout asks the one above it
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


@contextmanager
def posed(widget: QWidget, size: QSize) -> Iterator[None]:
    """At this size, with its controls shrunk to nothing. Hiding them would move the focus."""
    controls: list[QWidget] = [each for kind in _CONTROLS for each in widget.findChildren(kind)]
    controls += widget.findChildren(Button, "round")  # those that add and remove units
    sizes = dict.fromkeys(controls, QSize(0, 0)) | {widget: size}
    before = {each: (each.minimumSize(), each.maximumSize(), each.size()) for each in sizes}
    for each, wanted in sizes.items():
        each.setFixedSize(wanted)
    _lay_out()
    try:
        yield
    finally:
        for each, (least, most, actual) in before.items():
            each.setMaximumSize(most)
            each.setMinimumSize(least)
            each.resize(actual)
        _lay_out()


def draw(widget: QWidget, painter: QPainter) -> None:
    """Inside its margin, on whatever ground the painter has."""
    corner = QPoint(1, 1) * look.px(_MARGIN)
    widget.render(painter, corner, QRegion(), QWidget.RenderFlag.DrawChildren)


@contextmanager
def recording() -> Iterator[None]:
    look.recording = True
    try:
        yield
    finally:
        look.recording = False


def record(widget: QWidget) -> Figure:
    picture = QPicture()
    with recording(), QPainter(picture) as painter:
        draw(widget, painter)
    return Figure(picture, with_margin(widget.size()), look.theme.card)

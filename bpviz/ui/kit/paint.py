"""Small drawing steps that the views share. All text here is drawn as plain text."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPolygonF, QShowEvent
from PySide6.QtWidgets import QWidget

from bpviz.ui.kit.colours import as_image, diverging
from bpviz.ui.kit.theme import SMALL, look

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def prepare(painter: QPainter, widget: QWidget) -> None:
    painter.setRenderHints(SMOOTH)
    if look.recording:  # the window system's own clipping is not recorded
        painter.setClipRect(widget.rect())


class Canvas(QWidget):
    """A widget that paints itself in the current theme."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.damaged = QRect()  # what the paint in hand has to cover
        self._outdated = False
        look.changed.connect(self._follow_look)

    def restyle(self) -> None:
        self.update()

    def _follow_look(self) -> None:
        self.updateGeometry()
        self._outdated = not self.isVisible()
        if not self._outdated:
            self.restyle()

    def showEvent(self, event: QShowEvent) -> None:
        if self._outdated:
            self._follow_look()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.damaged = event.rect()
        with QPainter(self) as painter:
            prepare(painter, self)
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError


@lru_cache(maxsize=2048)
def text_width(words: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(words)


def elided(words: str, font: QFont, width: float) -> str:
    if text_width(words, font) <= width:
        return words
    return QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, width + 1)


def text(
    painter: QPainter,
    x: float,
    y: float,
    words: str,
    colour: str | None = None,
    font: QFont | None = None,
    anchor: float = LEFT,
) -> float:
    """One line, centred on `y`. Returns its width."""
    font = font or look.font(SMALL)
    width = text_width(words, font)
    painter.setFont(font)
    painter.setPen(look.pen(colour or look.theme.muted))
    painter.drawText(QPointF(x - width * anchor, y + font.pixelSize() * 0.36), words)
    return width


def box(
    painter: QPainter,
    rect: QRectF,
    fill: str | None,
    outline: str | None = None,
    radius: float = 0,
    width: float = 1,
) -> None:
    painter.setPen(look.pen(outline, width) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


def disc(
    painter: QPainter,
    centre: QPointF,
    radius: float,
    fill: str | None,
    outline: str | None = None,
    width: float = 1,
) -> None:
    corner = QPointF(radius, radius)
    box(painter, QRectF(centre - corner, centre + corner), fill, outline, radius, width)


def line(
    painter: QPainter,
    start: QPointF,
    end: QPointF,
    colour: str,
    width: float = 1,
    dashed: bool = False,
) -> None:
    painter.setPen(look.pen(colour, width, dashed))
    painter.drawLine(start, end)


def arrow_head(
    painter: QPainter, tip: QPointF, direction: QPointF, size: float, colour: str
) -> None:
    along = direction * (size / (np.hypot(direction.x(), direction.y()) or 1.0))
    across = QPointF(-along.y(), along.x()) * 0.5
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([tip, tip - along + across, tip - along - across]))


def kept_inside(rect: QRectF, bounds: QRectF) -> QRectF:
    x = max(bounds.left(), min(rect.left(), bounds.right() - rect.width()))
    y = max(bounds.top(), min(rect.top(), bounds.bottom() - rect.height()))
    return QRectF(x, y, rect.width(), rect.height())


def pill_rect(centre: QPointF, words: str, font: QFont) -> QRectF:
    height = font.pixelSize() * 1.65
    width = text_width(words, font) + height * 0.7
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def pill(
    painter: QPainter,
    rect: QRectF,
    words: str,
    font: QFont,
    ink: str,
    fill: str,
    outline: str | None = None,
) -> None:
    box(painter, rect, fill, outline, rect.height() / 2)
    text(painter, rect.center().x(), rect.center().y(), words, ink, font, CENTRE)


def readout(painter: QPainter, near: QPointF, lines: Sequence[str], bounds: QRectF) -> None:
    """A tooltip that is part of the picture, so its numbers stay live."""
    theme, gap, step = look.theme, look.px(8), look.px(17)
    fonts = [look.font(SMALL, bold=not index) for index in range(len(lines))]
    width = min(max(map(text_width, lines, fonts)) + 2 * gap, bounds.width())
    rect = QRectF(near.x() + 2 * gap, near.y() + 2 * gap, width, len(lines) * step + gap)
    if rect.right() > bounds.right():
        rect.moveRight(near.x() - 2 * gap)
    if rect.bottom() > bounds.bottom():
        rect.moveBottom(near.y() - gap)
    rect = kept_inside(rect, bounds)
    box(painter, rect, theme.ink, radius=look.px(6))
    for index, (words, font) in enumerate(zip(lines, fonts, strict=True)):
        y = rect.top() + gap / 2 + (index + 0.5) * step
        text(painter, rect.left() + gap, y, elided(words, font, width - 2 * gap), theme.card, font)


def colour_bar(painter: QPainter, rect: QRectF, low: str, high: str, strength: float = 1.0) -> None:
    """The diverging scale, with its ends named on either side of `rect`."""
    painter.drawImage(rect, as_image(diverging(np.linspace(-1, 1, 65)[None], strength)))
    text(painter, rect.left() - look.px(5), rect.center().y(), low, anchor=RIGHT)
    text(painter, rect.right() + look.px(5), rect.center().y(), high)

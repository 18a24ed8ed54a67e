"""A unit's tile: a picture of its function or its weights, or its value for one input."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPath
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPixmap

from bpviz.arrays import Floats
from bpviz.numbers import fixed
from bpviz.ui.kit import paint
from bpviz.ui.kit.colours import Pixels, as_image, diverging_colour
from bpviz.ui.kit.theme import Theme, look
from bpviz.ui.views.pictures import paint_pixels

_FINER = 4


def _tile(painter: QPainter, tile: QRectF, brush: QBrush, hovered: bool) -> None:
    painter.setPen(look.pen(look.theme.ink, 2.4 if hovered else 1))
    painter.setBrush(brush)
    painter.drawRoundedRect(tile, tile.width() / 8, tile.width() / 8)


def paint_blank(painter: QPainter, tile: QRectF, hovered: bool) -> None:
    _tile(painter, tile, QBrush(QColor(look.theme.well)), hovered)


@lru_cache(maxsize=32)
def _frame(side: int, ratio: float, theme: Theme) -> QPixmap:
    """An outline, and corners in the card's colour, to lay over a square picture."""
    pixmap = QPixmap(side + 2, side + 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(paint.SMOOTH)
        inside = QRectF(1, 1, side, side)
        painter.fillRect(inside, QColor(theme.card))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        paint.box(painter, inside, theme.ink, radius=side / 8)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setPen(QPen(QColor(theme.ink), ratio))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(inside, side / 8, side / 8)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


class MapColumn:
    """A layer's maps on whole pixels, under ready-made frames: far quicker than rounded fills."""

    def __init__(self, tiles: Sequence[QRectF], ratio: float) -> None:
        self.ratio, side = ratio, round(tiles[0].width() * ratio)
        self._frame = _frame(side, ratio, look.theme)
        corners = [QPointF((tile.topLeft() * ratio).toPoint()) for tile in tiles]
        self._places = [
            (QRectF(at / ratio, QSizeF(side, side) / ratio), (at - QPointF(1, 1)) / ratio)
            for at in corners
        ]

    def paint(self, painter: QPainter, maps: Pixels) -> None:
        """`maps` is [unit][y][x]."""
        side = maps.shape[-1]
        sheet = as_image(maps.reshape(-1, side))
        for index, (place, corner) in enumerate(self._places):
            painter.drawImage(place, sheet, QRectF(0, index * side, side, side))
            painter.drawPixmap(corner, self._frame)


def paint_map(painter: QPainter, tile: QRectF, hovered: bool, pixels: Pixels) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(tile, tile.width() / 8, tile.width() / 8)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    # PDF smooths no image.
    finer = as_image(pixels).scaledToWidth(
        _FINER * len(pixels), Qt.TransformationMode.SmoothTransformation
    )
    painter.drawImage(tile, finer)
    painter.restore()
    _tile(painter, tile, QBrush(), hovered)


def paint_weights(painter: QPainter, tile: QRectF, hovered: bool, pixels: Pixels) -> None:
    paint_pixels(painter, tile, pixels)
    paint.box(painter, tile, None, look.theme.ink, width=2.4 if hovered else 1)


def paint_curve(painter: QPainter, tile: QRectF, hovered: bool, shares: Floats) -> None:
    _tile(painter, tile, QBrush(QColor(look.theme.card)), hovered)
    xs = np.linspace(tile.left() + 2, tile.right() - 2, len(shares))
    path = arrayToQPath(xs, tile.center().y() - shares * tile.height() * 0.38)
    painter.strokePath(path, look.pen(look.theme.ink, 1.6))


def paint_value(painter: QPainter, tile: QRectF, hovered: bool, value: float, share: float) -> None:
    _tile(painter, tile, QBrush(QColor(diverging_colour(0.6 * share))), hovered)
    words = fixed(value, 2 if abs(value) < 10 else 0)
    size = min(15.0, 1.45 * tile.width() / look.scale / max(4, len(words)))
    if size >= 7.5:
        paint.text(
            painter,
            tile.center().x(),
            tile.center().y(),
            words,
            look.theme.ink,
            look.font(size, True),
            paint.CENTRE,
        )

"""A plot's ticks, names and grid, and the room that they leave for its picture."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis
from bpviz.ui.kit.theme import SMALL, look

_WIDE_MARGIN = 60  # on the right; the name of x then goes there, and the plot is taller
_TICK = 3


def _ticks(axis: Axis, most: float) -> list[tuple[float, str]]:
    """Each as a share of the way along the axis."""
    low, high = axis.span
    shares = (((place - low) / (high - low), words) for place, words in axis.ticks(most))
    return [(share, words) for share, words in shares if -0.001 <= share <= 1.001]


class Rulers:
    """For one size, scale and pair of axes."""

    def __init__(
        self,
        axes: tuple[Axis, Axis],
        whole: QRectF,
        margins: tuple[int, int],
        fitted: Callable[[QRectF], QRectF],
        shaped: bool,
    ) -> None:
        """`fitted` takes the picture's area out of the room that is left.

        `margins` are the top and right ones. A `shaped` picture has ticks as far apart both ways.
        """
        font, px = look.font(SMALL), look.px
        self._x_axis, self._y_axis = x_axis, y_axis = axes
        self._named_below = bool(x_axis.name) and margins[1] < _WIDE_MARGIN
        top, bottom = px(margins[0]), px(37 if self._named_below else 22)
        height = max(1, whole.height() - top - bottom)
        tall = fitted(QRectF(0, 0, whole.width(), height)).height()
        y_ticks = _ticks(y_axis, tall / px(42 if shaped or tall > px(260) else 24))
        labels = max((paint.text_width(words, font) for _, words in y_ticks), default=0)
        left = round(labels) + px(27 if y_axis.name else 10)
        width = max(1, whole.width() - left - px(margins[1]))
        self.area = area = fitted(QRectF(left, top, width, height))
        self._name_x, self._right = area.left() - labels - px(19), whole.right()

        widest = max((paint.text_width(words, font) for _, words in x_axis.ticks(5)), default=0)
        x_ticks = _ticks(x_axis, area.width() / max(px(44), widest + px(14)))
        self._across = [(area.left() + share * area.width(), words) for share, words in x_ticks]
        self._up = [(area.bottom() - share * area.height(), words) for share, words in y_ticks]
        self._grid = [QLineF(area.left(), y, area.right(), y) for y, _ in self._up]
        self._marks = [QLineF(area.left() - _TICK, y, area.left() - 1, y) for y, _ in self._up]
        self._marks += [QLineF(x, area.bottom(), x, area.bottom() + _TICK) for x, _ in self._across]

    def paint_grid(self, painter: QPainter) -> None:
        _hairlines(painter, self._grid, look.theme.well)

    def paint_ticks(self, painter: QPainter) -> None:
        _hairlines(painter, self._marks, look.theme.faint)

    def paint_words(self, painter: QPainter) -> None:
        area, font, px = self.area, look.font(SMALL), look.px
        for x, words in self._across:
            paint.text(painter, x, area.bottom() + px(13), words, None, font, paint.CENTRE)
        for y, words in self._up:
            paint.text(painter, area.left() - px(7), y, words, None, font, paint.RIGHT)
        name = paint.elided(self._x_axis.name, font, area.width())
        if self._named_below:
            paint.text(
                painter, area.center().x(), area.bottom() + px(29), name, anchor=paint.CENTRE
            )
        else:
            paint.text(painter, self._right, area.bottom() + px(13), name, anchor=paint.RIGHT)
        if self._y_axis.name:
            painter.save()
            painter.translate(self._name_x, area.center().y())
            painter.rotate(-90 if len(self._y_axis.name) > 2 else 0)
            name = paint.elided(self._y_axis.name, font, area.height() + px(20))
            paint.text(painter, 0, 0, name, anchor=paint.CENTRE)
            painter.restore()


def _hairlines(painter: QPainter, lines: list[QLineF], colour: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(look.pen(colour))
    painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)

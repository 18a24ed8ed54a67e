"""A plot's ticks, names and grid, and the room that they leave for its picture."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis
from bpviz.ui.kit.theme import SMALL, look

_WIDE_MARGIN = 60  # on the right; the name of x then goes there, and the plot is taller


class Rulers:
    def __init__(self, view: pg.ViewBox) -> None:
        self._items = [pg.AxisItem(side, maxTickLength=3) for side in ("bottom", "left")]
        for item in self._items:
            item.linkToView(view)
            view.scene().addItem(item)
        self._x_axis = self._y_axis = Axis("", 0, 1)
        self._y_ticks: list[tuple[float, str]] = []
        self._area, self._named_below = QRectF(), False
        self._name_x = self._right = 0.0

    @property
    def shown(self) -> bool:
        return bool(self._items[0].isVisible())

    def show(self, shown: bool) -> None:
        for item in self._items:
            item.setVisible(shown)

    def arrange(
        self,
        axes: tuple[Axis, Axis],
        whole: QRectF,
        margins: tuple[int, int],
        fitted: Callable[[QRectF], QRectF],
        shaped: bool,
    ) -> QRectF:
        """Returns the picture's area, as `fitted` takes it out of the room that is left.

        `margins` are the top and right ones. A `shaped` picture has ticks as far apart both ways.
        """
        font, px = look.font(SMALL), look.px
        self._x_axis, self._y_axis = x_axis, y_axis = axes
        self._named_below = bool(x_axis.name) and margins[1] < _WIDE_MARGIN
        top, bottom = px(margins[0]), px(37 if self._named_below else 22)
        height = max(1, whole.height() - top - bottom)
        tall = fitted(QRectF(0, 0, whole.width(), height)).height()
        self._y_ticks = y_axis.ticks(tall / px(42 if shaped or tall > px(260) else 24))
        labels = max((paint.text_width(words, font) for _, words in self._y_ticks), default=0)
        left = round(labels) + px(27 if y_axis.name else 10)
        width = max(1, whole.width() - left - px(margins[1]))
        self._area = fitted(QRectF(left, top, width, height))
        self._name_x, self._right = self._area.left() - labels - px(19), whole.right()
        self._place(labels + px(10))
        return self._area

    def _place(self, y_width: float) -> None:
        font, px, area = look.font(SMALL), look.px, self._area
        widths = (paint.text_width(words, font) for _, words in self._x_axis.ticks(5))
        x_ticks = self._x_axis.ticks(area.width() / max(px(44), max(widths, default=0) + px(14)))
        for item, ticks in zip(self._items, (x_ticks, self._y_ticks), strict=True):
            item.setPen(QPen(Qt.PenStyle.NoPen))
            item.setTickPen(look.pen(look.theme.faint))
            item.setTextPen(QColor(look.theme.muted))
            item.setStyle(
                tickFont=font,
                tickTextOffset=px(5),
                hideOverlappingLabels=px(60),
                autoReduceTextSpace=False,
            )
            item.setTicks([ticks])
        below, beside = self._items
        below.setHeight(px(24))
        below.setGeometry(QRectF(area.left(), area.bottom(), area.width(), px(24)))
        beside.setWidth(y_width)
        beside.setGeometry(QRectF(area.left() - y_width, area.top(), y_width, area.height()))

    def paint_grid(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        area, (low, high) = self._area, self._y_axis.span
        for place, _ in self._y_ticks:
            y = area.bottom() - area.height() * (place - low) / (high - low)
            paint.line(painter, QPointF(area.left(), y), QPointF(area.right(), y), look.theme.well)

    def paint_names(self, painter: QPainter) -> None:
        area, font = self._area, look.font(SMALL)
        name = paint.elided(self._x_axis.name, font, area.width())
        if self._named_below:
            paint.text(
                painter, area.center().x(), area.bottom() + look.px(29), name, anchor=paint.CENTRE
            )
        else:
            paint.text(painter, self._right, area.bottom() + look.px(13), name, anchor=paint.RIGHT)
        if self._y_axis.name:
            painter.save()
            painter.translate(self._name_x, area.center().y())
            painter.rotate(-90 if len(self._y_axis.name) > 2 else 0)
            name = paint.elided(self._y_axis.name, font, area.height() + look.px(20))
            paint.text(painter, 0, 0, name, anchor=paint.CENTRE)
            painter.restore()

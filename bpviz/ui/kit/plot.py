"""The base of every plot: a pyqtgraph view between rulers, with room to draw on top."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QSizePolicy

from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis
from bpviz.ui.kit.line import Line
from bpviz.ui.kit.rulers import Rulers
from bpviz.ui.kit.theme import look

_OBLONG = 1.4  # how far from square a square plot may stretch to fill its card
_FRINGE = QMarginsF(4, 4, 4, 4)  # round the picture: repainted with it, and clear of any label
_FAR = 50  # plot sizes; Qt's line drawing slows to a crawl on points much further out

# The window deletes its own plots, and pyqtgraph's sweep at exit makes PySide 6.8 print a warning.
pg.setConfigOption("exitCleanup", False)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses paint in pixels under and over the items, and follow `pointer`."""

    grid = True
    square = False
    aspect: float | None = None  # an exact width for each unit of height
    margin_top, margin_right = 8, 20

    def __init__(self, name: str) -> None:
        self.x_axis, self.y_axis = Axis("", 0, 1), Axis("", 0, 1)
        self.area = QRectF(0, 0, 1, 1)
        self.pointer: QPointF | None = None
        self._built = self._dragging = self._outdated = False
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        # Items ask for repaints a moment late, which would paint every frame twice.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # There are few items, and their bounds follow the axes, which an index would not notice.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.spanned = QRectF(0, 0, 1, 1)  # what the axes cover, in plot coordinates
        self.view = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.view.disableAutoRange()
        self.scene().addItem(self.view)
        self._ruled = True
        self._rulers: Rulers | None = None
        self._built = True
        look.changed.connect(self._follow_look)

    def sizeHint(self) -> QSize:
        return QSize(look.px(120), look.px(80))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def restyle(self) -> None:
        self._arrange()

    def _follow_look(self) -> None:
        self._outdated = not self.isVisible()
        if not self._outdated:
            self.restyle()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._outdated:
            self._follow_look()

    def redraw(self) -> None:
        self.viewport().update()

    def redraw_picture(self) -> None:
        """Spares the rulers, unless a read-out may lie over them."""
        if self.pointer is None:
            self.viewport().update(self.area.toRect().adjusted(-1, -1, 1, 1))
        else:
            self.redraw()

    def set_axes(self, x_axis: Axis, y_axis: Axis) -> None:
        if (x_axis, y_axis) != (self.x_axis, self.y_axis):
            self.x_axis, self.y_axis = x_axis, y_axis
            self._arrange()

    def show_rulers(self, shown: bool) -> None:
        """Without them there are no ticks, names or grid, and the picture fills the widget."""
        if shown != self._ruled:
            self._ruled = shown
            self._arrange()

    def _arrange(self) -> None:
        whole = QRectF(self.rect())
        axes, margins = (self.x_axis, self.y_axis), (self.margin_top, self.margin_right)
        shaped = bool(self.square or self.aspect)
        self._rulers = Rulers(axes, whole, margins, self._fitted, shaped) if self._ruled else None
        self.area = self._rulers.area if self._rulers else self._fitted(whole)
        (left, right), (low, high) = self.x_axis.span, self.y_axis.span
        self.spanned.setCoords(left, low, right, high)
        self.view.setGeometry(self.area)
        self.view.setRange(xRange=self.x_axis.span, yRange=self.y_axis.span, padding=0)
        self.redraw()

    def _fitted(self, room: QRectF) -> QRectF:
        width, height = room.width(), room.height()
        if self.aspect:
            width, height = min(width, height * self.aspect), min(height, width / self.aspect)
        elif self.square:
            width, height = min(width, height * _OBLONG), min(height, width * _OBLONG)
        area = QRectF(0, 0, width, height)
        area.moveCenter(room.center())
        return QRectF(area.toRect()).united(QRectF(area.topLeft().toPoint(), QSize(1, 1)))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            self.restyle()

    def pixel(self, x: float, y: float) -> QPointF:
        """Where a pair of values is drawn."""
        shares = []
        for axis, value in ((self.x_axis, x), (self.y_axis, y)):
            low, high = axis.span
            shares.append(min(_FAR, max(-_FAR, (float(axis.place(value)) - low) / (high - low))))
        area = self.area
        return QPointF(
            area.left() + shares[0] * area.width(), area.bottom() - shares[1] * area.height()
        )

    def values_at(self, point: QPointF) -> tuple[float, float]:
        area, (left, right), (low, high) = self.area, self.x_axis.span, self.y_axis.span
        across = left + (right - left) * (point.x() - area.left()) / area.width()
        up = low + (high - low) * (area.bottom() - point.y()) / area.height()
        return self.x_axis.value_at(across), self.y_axis.value_at(up)

    def add_line(self, depth: float = 0) -> Line:
        line = Line(self.spanned, self.devicePixelRatioF)
        line.setZValue(depth)
        self.view.addItem(line, ignoreBounds=True)
        return line

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(look.theme.card))
        painter.save()
        paint.prepare(painter, self)
        self.paint_under(painter)
        if self.grid and self._rulers:
            self._rulers.paint_grid(painter)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        paint.prepare(painter, self)
        if self._rulers:
            self._rulers.paint_ticks(painter)
            if not self.area.marginsAdded(_FRINGE).contains(rect):
                self._rulers.paint_words(painter)
        self.paint_over(painter)
        painter.restore()

    def paint_under(self, painter: QPainter) -> None:
        pass

    def paint_over(self, painter: QPainter) -> None:
        pass

    def paint_readout(self, painter: QPainter, lines: Sequence[str]) -> None:
        if self.pointer is not None:
            paint.readout(painter, self.pointer, lines, QRectF(self.rect()))

    def pointed(self) -> None:
        """The pointer has moved, or left."""

    def pressed(self, point: QPointF, first: bool) -> None:
        """The left button went down inside the plot, or was dragged from there."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position() if self.area.contains(event.position()) else None
        if event.buttons() & Qt.MouseButton.LeftButton and self._dragging:
            self.pressed(event.position(), first=False)
        self.pointed()
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        reach = self.area.adjusted(-4, -4, 4, 4)
        self._dragging = event.button() == Qt.MouseButton.LeftButton and reach.contains(
            event.position()
        )
        if self._dragging:
            self.pressed(event.position(), first=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.pointed()
        self.redraw()

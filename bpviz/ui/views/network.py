"""The network: each unit a picture of its function, each weight a line or a cell."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)

from bpviz.apps.catalogue import variant_of
from bpviz.arrays import Floats
from bpviz.lessons.display import Display
from bpviz.lessons.notation import Notation
from bpviz.nn.network import Link, Unit, Wiring
from bpviz.training.snapshot import Snapshot
from bpviz.training.survey import Survey, bounded
from bpviz.ui.kit import paint
from bpviz.ui.kit.colours import Pixels, as_image, diverging
from bpviz.ui.kit.theme import LARGE, SMALL, look
from bpviz.ui.views import unit_tiles
from bpviz.ui.views.edges import SteppedScale, paint_edges
from bpviz.ui.views.incoming import incoming_weights
from bpviz.ui.views.layer_heads import LayerHeads
from bpviz.ui.views.network_layout import NetworkLayout
from bpviz.ui.views.network_readings import edge_values, link_lines, signals, unit_lines
from bpviz.ui.views.pictures import signed
from bpviz.ui.views.shading import signed_share

_WIDEST_LABEL = 96
_IMAGE_SIDE = 400  # a larger layer is sampled: it has more weights than the screen has pixels


class NetworkView(paint.Canvas):
    unit_hovered = Signal(object)
    link_chosen = Signal(object)
    edit_wanted = Signal()

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__("Network")
        self.setAccessibleDescription("Up and Down choose a weight; Enter types its value")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the card and the page
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.heads = LayerHeads(self)
        self.scale = SteppedScale()
        self._snapshot, self._display = snapshot, Display()
        self._survey: Survey | None = None
        self._values, self._recalled = snapshot.network.weights, list[Floats]()
        self._chosen: Link | None = None
        self._pointer: QPointF | None = None
        self._unit: Unit | None = None
        self._link: Link | None = None
        self._layout: NetworkLayout | None = None
        self._map_columns: dict[int, unit_tiles.MapColumn] = {}

    @property
    def wiring(self) -> Wiring:
        return self._snapshot.setup.wiring

    @property
    def places(self) -> NetworkLayout:
        if self._layout is None:
            margins = [
                min(
                    look.px(_WIDEST_LABEL),
                    max(map(partial(paint.text_width, font=self._font(n)), names[:40])),
                )
                + look.px(8)
                for n, names in self._names().items()
            ]
            spacing = (self.width() - sum(margins)) / len(self.wiring.sizes)
            rect = QRectF(self.rect()).adjusted(
                margins[0], self.heads.height(spacing), -margins[1], -1
            )
            self._layout, self._margins = NetworkLayout(self.wiring, rect), margins
            self.heads.arrange(self.wiring, self._layout.columns, spacing)
        return self._layout

    def _names(self) -> dict[int, tuple[str, ...]]:
        dataset = self._snapshot.setup.dataset
        return {0: dataset.input_names, self.wiring.depth: dataset.output_names}

    def _font(self, layer: int) -> QFont:
        names = self._names()[layer]
        return look.font(LARGE if len(names) < 8 and max(map(len, names)) < 7 else SMALL)

    def show_run(
        self, snapshot: Snapshot, display: Display, chosen: Link | None, recalled: list[Floats]
    ) -> None:
        """`recalled` is the outputs of the layers that an input has reached, if one is flowing."""
        before = self._snapshot
        afresh = snapshot.setup is not before.setup or snapshot.position <= before.position
        self._snapshot, self._display, self._chosen = snapshot, display, chosen
        # Change and momentum share a scale, so that the one can be seen as part of the other.
        by_weight = display.edges == "weight"
        largest = np.abs(edge_values(snapshot, "weight" if by_weight else "change")).max()
        self._values, self._recalled = edge_values(snapshot, display.edges), recalled
        if recalled:
            self._values = signals(snapshot.network, recalled)
            largest, by_weight = np.abs(self._values).max(), True
        self.scale.follow(float(bounded(largest)), afresh, 0.1 if by_weight else 1e-9)
        if snapshot.setup.dataset is not before.setup.dataset or self.wiring != before.setup.wiring:
            self.restyle()
        self._redraw()

    def show_survey(self, survey: Survey | None) -> None:
        self._survey = survey
        self._redraw()

    def _redraw(self) -> None:
        """The names and the buttons stay as they are, unless a read-out may lie over them."""
        if self._layout and self._pointer is None:
            self.update(self._layout.extent)
        else:
            self.update()

    def restyle(self) -> None:
        self._layout, self._map_columns = None, {}
        self._point_at(self._pointer, self.places)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def paint(self, painter: QPainter) -> None:
        layout, theme = self.places, look.theme
        painter.fillRect(self.rect(), QColor(theme.card))
        values = self._values
        lit = None
        if self._unit:
            ends = [
                {(link.layer, link.unit), (link.layer - 1, link.source)} for link in layout.links
            ]
            lit = np.array([self._unit in pair for pair in ends], dtype=bool)
        marked = [link for link in (self._chosen, self._link) if link]
        for link in marked:
            if link.layer not in layout.images:
                line = layout.line(link)
                paint.line(
                    painter,
                    line.p1(),
                    line.p2(),
                    theme.ink if link == self._chosen else theme.faint,
                    8,
                )
                paint.line(painter, line.p1(), line.p2(), theme.card, 5.5)
        paint_edges(painter, layout.lines, bounded(values[layout.indices]) / self.scale.top, lit)
        for layer, rect in layout.images.items():
            if not self.wiring.window(layer):
                matrix = self.wiring.matrix(values, layer)
                self._paint_image(painter, rect, matrix[self.wiring.sources(layer).start :])
        for mosaic in layout.mosaics:
            mosaic.paint(painter, bounded(values) / self.scale.top)
        for link in marked:
            if link.layer in layout.images:
                paint.box(
                    painter, layout.cell(link).adjusted(-1, -1, 1, 1), None, theme.ink, width=1.5
                )
        for centre in layout.biases.values():
            paint.disc(painter, centre, layout.bias_radius, theme.card, theme.muted)
            paint.text(painter, centre.x(), centre.y(), "1", anchor=paint.CENTRE)
        for layer, bar in layout.bars.items():
            if not self.wiring.window(layer):
                paint.box(painter, bar, theme.well, theme.muted, look.px(4))
        for layer in layout.tiles_of:
            self._paint_units(painter, layer)
        if look.recording or not layout.extent.contains(self.damaged):
            self._paint_names(painter)
            self.heads.paint(painter)
        if self._unit:
            self._paint_enlarged(painter, self._unit)
        if self.hasFocus():
            paint.box(
                painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), None, theme.accent, look.px(6)
            )
        if self._pointer is not None and (lines := self.hover_lines()):
            paint.readout(painter, self._pointer, lines, QRectF(self.rect()))

    def _paint_image(self, painter: QPainter, rect: QRectF, matrix: Floats) -> None:
        rows, columns = (-(-size // _IMAGE_SIDE) for size in matrix.shape)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(
            rect, as_image(diverging(bounded(matrix[::rows, ::columns]) / self.scale.top))
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, True)
        paint.box(painter, rect, None, look.theme.faint)

    def _weight_images(self) -> Floats | None:
        """If the input is an image, each first-layer unit's weights in its shape."""
        variant = variant_of(self._snapshot.setup)
        if variant is None or variant.picture is None:
            return None
        rows, columns = variant.picture
        return incoming_weights(self._snapshot)[:, : rows * columns].reshape(-1, rows, columns)

    def _paint_enlarged(self, painter: QPainter, unit: Unit) -> None:
        """The weight image of the unit under the pointer, on the side away from its read-out."""
        if unit.layer == 1 and (images := self._weight_images()) is not None:
            tile, width = self.places.tiles[unit], look.px(96)
            rect = QRectF(0, 0, width, width * images.shape[1] / images.shape[2])
            rect.moveCenter(tile.center())
            rect.moveRight(tile.left() - look.px(8))
            rect = paint.kept_inside(rect, QRectF(self.rect()))
            unit_tiles.paint_weights(painter, rect, True, signed(images[unit.number - 1]))

    def _paint_units(self, painter: QPainter, layer: int) -> None:
        survey, tiles = self._survey, self.places.tiles_of[layer]
        hovered = self._unit.number - 1 if self._unit and self._unit.layer == layer else None
        paint_one: Callable[..., None] = unit_tiles.paint_blank
        contents: Sequence[tuple[Any, ...]] = [()] * len(tiles)
        if self._recalled:
            if layer < len(self._recalled):
                values = self._recalled[layer]
                shares = signed_share(values[:, None], self.wiring, layer)[:, 0]
                paint_one, contents = unit_tiles.paint_value, list(zip(values, shares, strict=True))
        elif layer == 1 and (images := self._weight_images()) is not None:
            paint_one, contents = unit_tiles.paint_weights, [(signed(each),) for each in images]
        elif survey and survey.setup is self._snapshot.setup and layer in survey.maps:
            shares = signed_share(survey.maps[layer], self.wiring, layer)
            if not survey.plane.is_line:
                self._paint_maps(
                    painter, layer, diverging(shares)[::-1].transpose(2, 0, 1), hovered
                )
                return
            paint_one, contents = unit_tiles.paint_curve, [(each,) for each in shares.T]
        for index, (tile, content) in enumerate(zip(tiles, contents, strict=True)):
            paint_one(painter, tile, index == hovered, *content)

    def _paint_maps(self, painter: QPainter, layer: int, maps: Pixels, hovered: int | None) -> None:
        tiles, ratio = self.places.tiles_of[layer], painter.device().devicePixelRatioF()
        if not look.recording:
            if layer not in self._map_columns or self._map_columns[layer].ratio != ratio:
                self._map_columns[layer] = unit_tiles.MapColumn(tiles, ratio)
            self._map_columns[layer].paint(painter, maps)
        for index, tile in enumerate(tiles):
            if look.recording or index == hovered:
                unit_tiles.paint_map(painter, tile, index == hovered, maps[index])

    def _paint_names(self, painter: QPainter) -> None:
        gap = look.px(7)
        for layer, names in self._names().items():
            font, room = self._font(layer), self._margins[bool(layer)] - gap
            for name, tile in zip(names, self.places.tiles_of.get(layer, ()), strict=False):
                if tile.height() >= look.px(9):
                    x = tile.right() + gap if layer else tile.left() - gap
                    words, side = (
                        paint.elided(name, font, room),
                        paint.LEFT if layer else paint.RIGHT,
                    )
                    paint.text(painter, x, tile.center().y(), words, look.theme.ink, font, side)

    def hover_lines(self) -> list[str]:
        notation = Notation(self.wiring, self._display.notation)
        if self._link:
            return link_lines(self._snapshot, notation, self._link)
        return unit_lines(self._snapshot, notation, self._unit) if self._unit else []

    def _point_at(self, point: QPointF | None, layout: NetworkLayout) -> None:
        self._pointer = point
        unit = None if point is None else layout.unit_at(point)
        self._link = None if point is None or unit else layout.link_at(point)
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self._link else Qt.CursorShape.ArrowCursor
        )
        if unit != self._unit:
            self._unit = unit
            self.unit_hovered.emit(unit)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position(), self.places)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None, self.places)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position(), self.places)
        if event.button() == Qt.MouseButton.LeftButton:
            self.link_chosen.emit(self._link)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._chosen:
            self.edit_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.link_chosen.emit(
                self.wiring.neighbour(self._chosen, event.key() == Qt.Key.Key_Down)
            )
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit_wanted.emit()
        else:
            super().keyPressEvent(event)

"""Where the units, edges and weight images of a network go in a rectangle."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from bpviz.nn.network import Link, Unit, Wiring
from bpviz.nn.window import SIZE
from bpviz.training.survey import MAPPED_UNITS
from bpviz.ui.kit.theme import look
from bpviz.ui.views.mosaics import Mosaic, detectors_of, maps_of

_MOST_EDGES = 700  # over all layers; past this, the largest layers become images
_SMALLEST_PITCH = 7


class NetworkLayout:
    def __init__(self, wiring: Wiring, rect: QRectF) -> None:
        self.wiring, px = wiring, look.px
        widest = min(px(56), rect.width() / len(wiring.sizes) * 0.5)
        self.spacing = (rect.width() - widest) / wiring.depth
        self.columns = [
            rect.left() + widest / 2 + n * self.spacing for n in range(len(wiring.sizes))
        ]
        self.extent = rect.adjusted(-2, -2, 2, 2).toAlignedRect()  # with the outlines
        self.bias_radius = px(10)
        body = rect.adjusted(0, 0, 0, -px(20) if wiring.biases else 0)

        self.tiles: dict[Unit, QRectF] = {}
        self.tiles_of: dict[int, list[QRectF]] = {}  # by layer
        self.bars: dict[int, QRectF] = {}  # layers with too many units to draw each one
        self._half_widths = []
        for layer, count in enumerate(wiring.sizes):
            x, pitch = self.columns[layer], min(body.height() / count, px(104))
            if window := wiring.window(layer):
                side = min(widest * 0.6, body.height() / window.maps)
                self.bars[layer] = QRectF(x - side / 2, body.top(), side, body.height())
            elif count > MAPPED_UNITS or pitch < px(_SMALLEST_PITCH):
                side = float(px(9))
                self.bars[layer] = QRectF(x - side / 2, body.top(), side, body.height())
            else:
                side = min(pitch * 0.86, widest if layer == wiring.depth else widest * 0.85)
                top = body.center().y() - pitch * (count - 1) / 2 - side / 2
                tiles = [QRectF(x - side / 2, top + n * pitch, side, side) for n in range(count)]
                self.tiles_of[layer] = tiles
                self.tiles |= {Unit(layer, n): tile for n, tile in enumerate(tiles, 1)}
            self._half_widths.append(side / 2)

        self.images = {layer: self._image_rect(layer, body) for layer in self._image_layers()}
        self.mosaics = [each for n in wiring.layers for each in self._mosaics(n)]
        self.biases = {
            layer: QPointF(
                self.columns[layer - 1] + self.spacing * 0.25, rect.bottom() - self.bias_radius
            )
            for layer in wiring.layers
            if wiring.biases and layer not in self.images
        }
        self.links = [
            Link(layer, source, unit + 1)
            for layer in wiring.layers
            if layer not in self.images
            for source in wiring.sources(layer)
            for unit in range(wiring.sizes[layer])
        ]
        self.indices = np.array([wiring.index(link) for link in self.links], dtype=np.intp)
        self.lines = [self.line(link) for link in self.links]
        self._ends = np.array([line.toTuple() for line in self.lines]).reshape(-1, 4)

    def _image_layers(self) -> set[int]:
        counts = {n: b - a for n, (a, b) in enumerate(pairwise(self.wiring.offsets), 1)}
        drawn = [n for n in counts if n not in self.bars and n - 1 not in self.bars]
        drawn.sort(key=counts.__getitem__)
        while sum(counts[layer] for layer in drawn) > _MOST_EDGES:
            drawn.pop()
        return counts.keys() - drawn

    def _image_rect(self, layer: int, body: QRectF) -> QRectF:
        gap = min(look.px(10), self.spacing * 0.08)
        left = self.columns[layer - 1] + self._half_widths[layer - 1] + gap
        room = self.columns[layer] - self._half_widths[layer] - gap - left
        width = min(room, look.px(30) * self.wiring.sizes[layer])
        height = min(body.height(), look.px(30) * len(self.wiring.sources(layer)))
        return QRectF(left + (room - width) / 2, body.center().y() - height / 2, width, height)

    def _mosaics(self, layer: int) -> list[Mosaic]:
        """A windowed layer's detectors stand for its image, and its maps of biases for its bar."""
        if not (window := self.wiring.window(layer)):
            return []
        biases, shared = self.wiring.parts(np.arange(float(self.wiring.offsets[-1])), layer)
        detectors = detectors_of(window, shared).reshape(-1, SIZE, SIZE)
        return [
            Mosaic.fitting(detectors, self.images[layer]),
            Mosaic.fitting(maps_of(window, biases), self.bars[layer]),
        ]

    def line(self, link: Link) -> QLineF:
        end = self.tiles[Unit(link.layer, link.unit)]
        if link.source:
            tile = self.tiles[Unit(link.layer - 1, link.source)]
            start = QPointF(tile.right(), tile.center().y())
        else:
            start = self.biases[link.layer]
        return QLineF(start, QPointF(end.left(), end.center().y()))

    def cell(self, link: Link) -> QRectF:
        """A weight's place in its layer's image: a row for each source, the biases first."""
        if self.wiring.window(link.layer):
            cells = (mosaic.cell_of(self.wiring.index(link)) for mosaic in self.mosaics)
            return next(cell for cell in cells if cell is not None)
        rect, sources = self.images[link.layer], self.wiring.sources(link.layer)
        width, height = rect.width() / self.wiring.sizes[link.layer], rect.height() / len(sources)
        left, top = (link.unit - 1) * width, (link.source - sources.start) * height
        return QRectF(rect.left() + left, rect.top() + top, width, height)

    def unit_at(self, point: QPointF) -> Unit | None:
        return next((unit for unit, tile in self.tiles.items() if tile.contains(point)), None)

    def link_at(self, point: QPointF) -> Link | None:
        for mosaic in self.mosaics:
            if (index := mosaic.index_at(point)) is not None:
                return self.wiring.link_at(index)
        for layer, rect in self.images.items():
            if rect.contains(point) and not self.wiring.window(layer):
                sources, units = self.wiring.sources(layer), self.wiring.sizes[layer]
                row = int((point.y() - rect.top()) / rect.height() * len(sources))
                unit = int((point.x() - rect.left()) / rect.width() * units)
                return Link(layer, sources[min(row, len(sources) - 1)], min(unit + 1, units))
        nearest = nearest_segment(self._ends, point, look.px(6))
        return None if nearest is None else self.links[nearest]


def nearest_segment(ends: np.ndarray, point: QPointF, reach: float) -> int | None:
    """Which of the segments (x₁, y₁, x₂, y₂) passes closest to a point, if any is in reach."""
    if not len(ends):
        return None
    along, offset = ends[:, 2:] - ends[:, :2], np.array([point.x(), point.y()]) - ends[:, :2]
    share = ((offset * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)).clip(0, 1)
    distances = np.hypot(*(offset - share[:, None] * along).T)
    return int(distances.argmin()) if distances.min() <= reach else None

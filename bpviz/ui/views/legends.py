"""The keys to the network's colours and to the regions' markers and lines."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bpviz.numbers import brief, significant
from bpviz.training.setup import Setup
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import SMALL, look
from bpviz.ui.views.patterns import class_shape, paint_marker
from bpviz.ui.views.shading import SURFACE_STRENGTH, numbered_classes

_NAMED_CLASSES = 8
_LINE = 17
Swatch = Callable[[QPainter, QPointF], None]


class ScaleLegend(paint.Canvas):
    def __init__(self) -> None:
        super().__init__("Colour scale")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.top = 1.0

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(_LINE))

    def set_top(self, top: float) -> None:
        if top != self.top:
            self.top = top
            self.update()

    def paint(self, painter: QPainter) -> None:
        low, high = brief(-self.top), "+" + brief(self.top)
        label = max(look.px(30), paint.text_width(low, look.font(SMALL)) + look.px(6))
        width = min(look.px(120), self.width() - 2 * label)
        bar = QRectF(
            self.width() - label - width, self.height() / 2 - look.px(4.5), width, look.px(9)
        )
        paint.colour_bar(painter, bar, low, high)


def _marker(shape: str, colour: str, hollow: bool = False) -> Swatch:
    return lambda painter, at: paint_marker(painter, at, shape, colour, hollow)


def _ringed(painter: QPainter, at: QPointF) -> None:
    paint.disc(painter, at, look.px(3.5), look.theme.muted)
    paint.disc(painter, at, look.px(7), None, look.theme.ink)


def _stroke(colour: str, dashed: bool = False, width: float = 2.2) -> Swatch:
    def draw(painter: QPainter, at: QPointF) -> None:
        for start, end in ((-7, -1.5), (1.5, 7)) if dashed else ((-7, 7),):
            paint.line(
                painter,
                at + QPointF(look.px(start), 0),
                at + QPointF(look.px(end), 0),
                colour,
                width,
            )

    return draw


class RegionsLegend(paint.Canvas):
    """Two or three lines under the plot, where they hide no pattern."""

    def __init__(self) -> None:
        super().__init__("Key to the regions")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._shown: tuple[Setup, int | None, tuple[float, float]] | None = None
        self.unit_lines = False

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(_LINE) * (2 + self._names_need_a_line))

    @property
    def _names_need_a_line(self) -> bool:
        classes = self._shown[0].dataset.table.classes if self._shown else ()
        return len(classes) <= _NAMED_CLASSES and sum(len(name) + 3 for name in classes) > 14

    def show_key(self, setup: Setup, best_epoch: int | None, extent: tuple[float, float]) -> None:
        if (setup, best_epoch, extent) != self._shown:
            self._shown = (setup, best_epoch, extent)
            if self.sizeHint().height() != self.height():
                self.updateGeometry()
            self.update()

    def paint(self, painter: QPainter) -> None:
        if self._shown is None:
            return
        (setup, best_epoch, extent), theme = self._shown, look.theme
        dataset = setup.dataset
        classes, surface = dataset.table.classes, dataset.table.inputs.shape[1] > 1
        parts = [(_marker("o", theme.muted), "training")]
        if setup.validates:
            parts.append((_marker("o", theme.muted, hollow=True), "validation"))
        if classes:
            parts.append((_ringed, "wrong"))
        self._paint_line(painter, 0, parts)

        classes = classes or tuple(map(str, range(numbered_classes(setup))))
        if surface and dataset.target_scaling and not classes:
            ends = dataset.target_scaling.undo(np.array(extent)[:, None])[:, 0]
            low, high = map(significant, ends * (np.abs(ends) > 1e-12 * np.ptp(ends)))
            bar = QRectF(
                self.width() / 2 - look.px(50),
                self.height() * 0.75 - look.px(4.5),
                look.px(100),
                look.px(9),
            )
            paint.colour_bar(painter, bar, low, high, SURFACE_STRENGTH)
            return
        named = classes if len(classes) <= _NAMED_CLASSES else ()
        parts = [
            (_marker(class_shape(n), theme.class_colour(n)), name) for n, name in enumerate(named)
        ]
        if self._names_need_a_line:
            self._paint_line(painter, 1, parts)
            parts = []
        parts.append((_stroke(theme.ink), "now"))
        if self.unit_lines and surface:
            parts.append((_stroke(theme.muted, width=1.2), "a unit's line"))
        elif self.unit_lines and setup.wiring.depth > 1 and setup.wiring.output == "linear":
            parts.append((_stroke(theme.accent, width=1.2), "weighted units, centred"))
        if best_epoch is not None:
            parts.append((_stroke(theme.good, dashed=True), f"best, epoch {best_epoch:,}"))
        self._paint_line(painter, 1 + self._names_need_a_line, parts)

    def _paint_line(self, painter: QPainter, line: int, parts: list[tuple[Swatch, str]]) -> None:
        font, swatch, gap = look.font(SMALL), look.px(18), look.px(8)
        words = [each for _, each in parts]
        room = self.width() - len(parts) * (swatch + gap)
        longest = float(look.px(160))
        while (
            longest > look.px(12)
            and sum(min(longest, paint.text_width(each, font)) for each in words) > room
        ):
            longest *= 0.9
        words = [paint.elided(each, font, longest) for each in words]
        x = max(0.0, (room - sum(paint.text_width(each, font) for each in words)) / 2)
        y = look.px(_LINE) * (line + 0.5)
        for (draw, _), each in zip(parts, words, strict=True):
            draw(painter, QPointF(x + swatch / 2 - 1, y))
            x += swatch + gap + paint.text(painter, x + swatch, y, each, look.theme.ink)

"""The error surface, with each run's path over it and the arrows of the next update."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import arrayToQPath
from PySide6.QtCore import QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPixmap

from bpviz.arrays import Floats
from bpviz.numbers import brief, round_up, significant
from bpviz.training.terrain import Terrain
from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis, covering
from bpviz.ui.kit.plot import Plot
from bpviz.ui.kit.theme import SMALL, look, mix
from bpviz.ui.views.terrain_art import Camera, facet_corners, paint_map, paint_relief, to_unit

_DOTTED = 130  # a path of up to this many points shows each one
_LEAST_STEP = 3  # pixels
_MOST_SEGMENTS = 320
_ARROW_PIXELS = 36
_DRAG_PIXELS = 4
_OFF_THE_MAP = 20  # widths of the map


class Track(NamedTuple):
    points: Floats  # on the section's axes
    colour: str
    faint: bool = False


class Arrows(NamedTuple):
    """On the section's axes. Adam has no separate terms."""

    gradient: Floats | None
    momentum: Floats | None
    total: Floats


class SurfacePlot(Plot):
    start_chosen = Signal(object)  # a point on the section's axes
    grid = False
    margin_top, margin_right = 6, 10

    def __init__(self) -> None:
        super().__init__("Error surface")
        self.terrain: Terrain | None = None
        self.tracks: Sequence[Track] = ()
        self.arrows: Arrows | None = None
        self.camera: Camera | None = None  # None looks straight down
        self.magnified = 1.0
        self._turned = Camera()
        self._names: list[str] = []
        self._backdrop: QPixmap | None = None
        self._grip = self._pressed_at = QPointF()
        self._turning = False

    def show_terrain(self, terrain: Terrain | None, names: list[str], relief: bool) -> None:
        camera = self._turned if relief and terrain and terrain.errors.ndim == 2 else None
        if (terrain, names, camera) == (self.terrain, self._names, self.camera):
            return
        self.terrain, self._names, self.camera, self._backdrop = terrain, names, camera, None
        # Equal scales keep a round bowl round, and gradients square to the contours.
        extents = [high - low for low, high in terrain.section.window] if terrain else []
        self.aspect = extents[0] / extents[1] if len(extents) == 2 and not camera else None
        self.show_rulers(terrain is not None and camera is None)
        if terrain:
            axes = [
                Axis(name, *ends) for name, ends in zip(names, terrain.section.window, strict=True)
            ]
            self.set_axes(*[*axes, covering("training error", 0, float(terrain.errors.max()))][:2])
        self.restyle()

    def show_tracks(self, tracks: Sequence[Track], arrows: Arrows | None) -> None:
        self.tracks, self.arrows = tracks, arrows
        if self.aspect:  # a contour map; along a curve, the ball overhangs the axis
            self.redraw_picture()
        else:
            self.redraw()

    def restyle(self) -> None:
        self._backdrop = None
        super().restyle()

    @property
    def _stage(self) -> QRectF:
        return QRectF(self.rect()) if self.camera else self.area

    def pixels_of(self, points: Floats, on_ground: bool = True) -> Floats:
        """Where points are drawn. Off the ground, all are level with the first."""
        terrain, area = self.terrain, self.area
        assert terrain
        places = to_unit(terrain, points)
        errors = terrain.error_at(points if on_ground else points[[0] * len(points)])
        if self.camera:
            return self.camera.pixels(self._stage, places, terrain.heights(errors))
        if terrain.errors.ndim == 1:
            places = np.column_stack([places, errors / self.y_axis.high])
        return np.asarray(places * (area.width(), -area.height()) + (area.left(), area.bottom()))

    def paint_under(self, painter: QPainter) -> None:
        if self.terrain is None:
            return
        if look.recording:
            self._paint_ground(painter, self.terrain)
            return
        if self._backdrop is None:  # far too much to draw at every frame
            ratio = self.devicePixelRatioF()
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(look.theme.card))
            with QPainter(self._backdrop) as canvas:
                canvas.setRenderHints(paint.SMOOTH)
                self._paint_ground(canvas, self.terrain)
        painter.drawPixmap(0, 0, self._backdrop)

    def _paint_ground(self, painter: QPainter, terrain: Terrain) -> None:
        if self.camera:
            paint_relief(painter, self._stage, terrain, self.camera, self._names)
        elif terrain.errors.ndim == 2:
            paint_map(painter, self.area, terrain)
        else:
            x, y = self.pixels_of(terrain.coordinates[0][:, None]).T
            floor = [self.area.bottom()]
            painter.fillPath(
                arrayToQPath(np.r_[x[0], x, x[-1]], np.r_[floor, y, floor]), QColor(look.theme.well)
            )
            painter.strokePath(arrayToQPath(x, y), look.pen(look.theme.muted, 2.4))

    def paint_over(self, painter: QPainter) -> None:
        if self.terrain is None:
            return
        painter.setClipRect(
            self._stage.adjusted(0, 0, 0, look.px(9) * (self.terrain.errors.ndim == 1))
        )
        for track in self.tracks:
            self._paint_track(painter, track)
        if self.arrows and self.tracks and not self.is_off_the_map(self.tracks[-1]):
            self._paint_arrows(painter, self.arrows, self.tracks[-1].points[-1])
        painter.setClipping(False)
        if (
            self.pointer is not None
            and not self._turning
            and (point := self.point_at(self.pointer)) is not None
        ):
            place = ",  ".join(
                f"{name} = {significant(at)}" for name, at in zip(self._names, point, strict=True)
            )
            error = significant(self.terrain.error_at(point[None])[0], 2)
            self.paint_readout(painter, [f"error about {error}", place, "Click to start from here"])

    def _drawable(self, track: Track) -> int:
        """How much of a path can be drawn truly. Only from above is a point off the map known."""
        assert self.terrain
        reach = _OFF_THE_MAP if self.camera is None and self.terrain.errors.ndim == 2 else 0.0
        outside = (np.abs(to_unit(self.terrain, track.points) - 0.5) > 0.5 + reach).any(axis=1)
        return int(outside.argmax()) if outside.any() else len(track.points)

    def is_off_the_map(self, track: Track) -> bool:
        assert self.terrain
        return bool((np.abs(to_unit(self.terrain, track.points[-1]) - 0.5) > 0.5).any())

    def _paint_track(self, painter: QPainter, track: Track) -> None:
        count = self._drawable(track)
        if not count:
            return
        pixels, theme = self.pixels_of(track.points[:count]), look.theme
        # Points nearer together than the line is thick add nothing but time.
        travelled = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(pixels, axis=0).T))])
        keep = np.flatnonzero(np.diff(travelled // look.px(_LEAST_STEP), prepend=-1) > 0)
        heavy = len(keep) > _MOST_SEGMENTS or travelled[-1] > 25 * self.width()
        keep = keep[:: -(-len(keep) // (3 * _MOST_SEGMENTS))]
        points = [QPointF(x, y) for x, y in pixels[[*keep, -1]].tolist()]
        colour = mix(theme.card, track.colour, 0.5) if track.faint else track.colour
        painter.setPen(look.pen(colour, 1 if track.faint or heavy else 2))
        painter.drawLines(list(map(QLineF, points, points[1:])))
        if track.faint:
            return
        for point in points if len(pixels) <= _DOTTED else ():
            paint.disc(painter, point, look.scale * 2.4, colour)
        paint.disc(painter, points[0], look.px(4), theme.card, colour, 1.6)
        if count == len(track.points):
            paint.disc(painter, points[-1], look.px(7), colour, theme.card, 1.6)

    def _paint_arrows(self, painter: QPainter, arrows: Arrows, here: Floats) -> None:
        theme = look.theme
        named = zip(
            arrows,
            (
                "gradient step",
                "momentum",
                "sum" if arrows.gradient is not None else "next step",
            ),
            (theme.good, theme.accent, theme.ink),
            strict=True,
        )
        shown = [
            (step, words, colour)
            for step, words, colour in named
            if step is not None and np.isfinite(step).all() and step.any()
        ]
        shown = shown[:1] if len(shown) == 2 and np.array_equal(shown[0][0], shown[1][0]) else shown
        if not shown:
            return
        start, *tips = self.pixels_of(
            np.array([here, *(here + step for step, _, _ in shown)]), on_ground=False
        )
        longest = max(float(np.hypot(*(tip - start))) for tip in tips)
        least = look.px(_ARROW_PIXELS)
        if len(here) == 1:  # along a curve there is room to see the steps shrink
            self.magnified = 1.0
        elif not least <= longest * self.magnified <= 4 * least or longest >= least:
            self.magnified = (
                1.0 if longest >= least else min(1e6, round_up(1.3 * least / max(longest, 1e-9)))
            )
        if longest * self.magnified < 1:  # at the very bottom
            return
        origin = QPointF(*start.tolist())
        reach = [QPointF(*((tip - start) * self.magnified).tolist()) for tip in tips]
        for index, ((_, _, colour), step) in reversed(
            list(enumerate(zip(shown, reach, strict=True)))
        ):
            # The momentum arrow starts at the gradient arrow's tip, so that the two visibly add.
            tail = origin + (reach[0] if index == 1 and len(shown) == 3 else QPointF())
            length = float(np.hypot(step.x(), step.y()))
            head = min(length, look.px(17 if index == 2 else 11))
            if 1 < length < _OFF_THE_MAP * self.width():
                paint.line(
                    painter,
                    tail,
                    tail + step * (1 - 0.8 * head / length),
                    colour,
                    5.5 if index == 2 else 2.6,
                )
                paint.arrow_head(painter, tail + step, step, head, colour)
        key = [(words, colour) for _, words, colour in shown]
        key += [(f"drawn ×{brief(self.magnified)}", theme.muted)] * (self.magnified > 1)
        self._paint_key(painter, key)

    def _paint_key(self, painter: QPainter, key: list[tuple[str, str]]) -> None:
        """Words in their colours, in as many rows as the map's width calls for."""
        font, gap, stage = look.font(SMALL, bold=True), look.px(9), self._stage
        rows: list[list[tuple[str, str]]] = [[]]
        widths = [float(gap)]
        for words, colour in key:
            width = paint.text_width(words, font) + gap
            if rows[-1] and widths[-1] + width > stage.width() - gap / 2:
                rows.append([])
                widths.append(gap)
            rows[-1].append((words, colour))
            widths[-1] += width
        height = look.px(21)
        top = stage.bottom() - look.px(5) - len(rows) * height
        for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
            box = QRectF(stage.left() + gap / 2, top + index * height, width, height)
            paint.box(painter, box, look.theme.card, radius=look.px(5))
            x = box.left() + gap
            for words, colour in row:
                x += gap + paint.text(painter, x, box.center().y(), words, colour, font)

    def point_at(self, pixel: QPointF) -> Floats | None:
        terrain = self.terrain
        if terrain is None:
            return None
        if self.camera is None:
            return np.array(self.values_at(pixel))[: terrain.errors.ndim]
        places, errors = facet_corners(terrain)
        heights = terrain.heights(errors)
        distances = np.linalg.norm(
            self.camera.pixels(self._stage, places, heights) - pixel.toTuple(), axis=-1
        )
        near = distances < max(look.px(14), self.height() / len(places) / 1.5)
        if not near.any():
            return None
        # Where the ground overlaps itself, the nearer part is the one that is seen.
        scores = np.where(
            near,
            distances / self.height() + 0.3 * self.camera.view(places, heights)[..., 2],
            np.inf,
        )
        low, high = np.array(terrain.section.window).T
        return np.asarray(low + places.reshape(-1, 2)[scores.argmin()] * (high - low))

    def pressed(self, point: QPointF, first: bool) -> None:
        if first:
            self._grip = self._pressed_at = point
        elif self.camera and (
            self._turning or (point - self._pressed_at).manhattanLength() > _DRAG_PIXELS
        ):
            self.turn(point - self._grip)
            self._grip, self._turning = point, True

    def turn(self, by: QPointF) -> None:
        if self.camera:
            self.look_from(self.camera.turned(by))

    def look_from(self, camera: Camera) -> None:
        self._turned, self._backdrop = camera, None
        self.camera = self.camera and camera
        self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (
            self._dragging
            and not self._turning
            and (point := self.point_at(event.position())) is not None
        ):
            self.start_chosen.emit(point)
        self._turning = False
        super().mouseReleaseEvent(event)

"""The network with its numbers on: values flow forward along the lit edges, and deltas back."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QResizeEvent

from bpviz.lessons.working.formula import Number
from bpviz.lessons.working.stages import Phase
from bpviz.nn.network import Link, Unit
from bpviz.numbers import round_up
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import BODY, SMALL, look, mix
from bpviz.ui.views.edges import edge_style, paint_edges
from bpviz.ui.views.network_layout import nearest_segment
from bpviz.ui.views.step_picture import StepPicture

_PITCH = 36  # the least room for a unit
_MOST_UNITS = 8
_ALL_LABELLED = 17
_FEW_LIT = 9  # more lit edges than this get no halo, and shorter labels
_FLOW_SECONDS, _CROSSING_SECONDS = 2.16, 1.2
_LABEL_PLACES = sorted((n / 20 for n in range(2, 19)), key=lambda along: abs(along - 0.5))


class StepDiagram(paint.Canvas):
    link_chosen = Signal(object)
    link_hovered = Signal(object)
    edit_wanted = Signal()

    def __init__(self) -> None:
        super().__init__("The network, step by step")
        self.setMouseTracking(True)
        self.picture: StepPicture | None = None
        self.centres: dict[Unit, QPointF] = {}
        self.lines: dict[Link, QLineF] = {}
        self.labels: dict[Link, tuple[QRectF, str]] = {}
        self._chosen: Link | None = None
        self._hovered: Link | None = None
        self._radius = self._pitch = self._spacing = self._top = 1.0
        self._omitted: list[tuple[QPointF, int]] = []
        self._flow_began, self._flowing = 0.0, False

    def show_picture(self, picture: StepPicture, chosen: Link | None, hovered: Link | None) -> None:
        before = self.picture
        if before is None or (picture.cursor, picture.chain) != (before.cursor, before.chain):
            self._flow_began, self._flowing = time.monotonic(), bool(picture.flow)
        self.picture, self._chosen, self._hovered = picture, chosen, hovered
        self.restyle()

    def frame(self) -> None:
        if self._flowing:
            self._flowing = time.monotonic() - self._flow_began < _FLOW_SECONDS
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def restyle(self) -> None:
        if self.picture:
            self._place_units(self.picture)
            self._place_labels(self.picture)
        self.update()

    def _place_units(self, picture: StepPicture) -> None:
        wiring, px = picture.name.wiring, look.px
        body = QRectF(self.rect()).adjusted(0, px(12), 0, -px(34 if wiring.biases else 18))
        most = int(np.clip(body.height() / px(_PITCH), 2, _MOST_UNITS))
        shown = [picture.visible(layer, most, self._chosen) for layer in range(len(wiring.sizes))]
        self._pitch = body.height() / max(map(len, shown))
        roomy = min(px(44), body.width() / len(shown) * 0.23)
        self._radius = radius = min(
            roomy, max(self._pitch / 2 - px(13), min(self._pitch * 0.46, px(24)))
        )
        inset = max(radius + px(4), min(px(56), body.width() / len(shown) / 2))
        self._spacing = spacing = (body.width() - inset - radius - px(4)) / wiring.depth
        self.centres, self._omitted = {}, []
        for layer, numbers in enumerate(shown):
            x, pitch = radius + px(4) + layer * spacing, min(body.height() / len(numbers), px(210))
            for place, number in enumerate(numbers):
                y = body.center().y() + (place - (len(numbers) - 1) / 2) * pitch
                self.centres[Unit(layer, number)] = QPointF(x, y)
            if wiring.biases and layer < wiring.depth:
                self.centres[Unit(layer, 0)] = QPointF(x + spacing * 0.3, self.height() - px(17))
            if len(numbers) < wiring.sizes[layer]:
                self._omitted.append(
                    (QPointF(x, body.bottom() + px(8)), wiring.sizes[layer] - len(numbers))
                )
        self.lines = {}
        for start in self.centres:
            for number in shown[start.layer + 1] if start.layer < wiring.depth else ():
                if not wiring.holds(Link(start.layer + 1, start.number, number)):
                    continue
                line = QLineF(self.centres[start], self.centres[Unit(start.layer + 1, number)])
                length = line.length() or 1.0
                ends = line.pointAt(self._size(start) / length), line.pointAt(1 - radius / length)
                self.lines[Link(start.layer + 1, start.number, number)] = QLineF(*ends)
        self._top = round_up(max(0.5, *(abs(picture.trace.before[link]) for link in self.lines)))

    def _size(self, unit: Unit) -> float:
        return self._radius if unit.number else min(self._radius, look.px(15))

    def _label_font(self, lit: bool) -> QFont:
        return look.font(float(np.clip(self._radius / look.scale * 0.36, SMALL, 15)), lit)

    def _place_labels(self, picture: StepPicture) -> None:
        """Each weight's value goes at the first free place on its edge, if there is one."""
        wanted = [link for link in (self._hovered, self._chosen) if link]
        wanted += picture.lit if len(picture.lit) <= _ALL_LABELLED else []
        wanted += self.lines if len(self.lines) <= _ALL_LABELLED else []
        corner = QPointF(self._radius, self._radius) * 0.9
        taken = [QRectF(centre - corner, centre + corner) for centre in self.centres.values()]
        taken += [rect for _, rect in self._captions(picture)]
        self.labels = {}
        for link in dict.fromkeys(link for link in wanted if link in self.lines):
            lit = link in picture.lit and (len(picture.lit) <= _FEW_LIT or link == self._hovered)
            change = picture.change(link) if picture.cursor.phase is Phase.CHANGES and lit else None
            kind = "" if change is None else "Δ " if picture.trace.update else "S "
            number = Number(picture.weight(link) if change is None else change)
            short = min(picture.decimals, 3)
            # Fewer digits are better than no label: the working has them all.
            for decimals in dict.fromkeys((picture.decimals if lit else short, short)):
                words = kind + number.spell(decimals)
                if rect := self._free_place(link, words, lit, taken):
                    taken.append(rect)
                    self.labels[link] = (rect, words)
                    break

    def _free_place(self, link: Link, words: str, lit: bool, taken: list[QRectF]) -> QRectF | None:
        places = [
            paint.pill_rect(self.lines[link].pointAt(at), words, self._label_font(lit))
            for at in _LABEL_PLACES
        ]
        free = [rect for rect in places if not any(rect.intersects(other) for other in taken)]
        # A label that another edge runs through could be taken for that edge's.
        others = np.array([line.toTuple() for each, line in self.lines.items() if each != link])
        clear = (
            rect
            for rect in free
            if nearest_segment(others, rect.center(), rect.height() * 0.62) is None
        )
        fallback = None
        if lit or link in (self._hovered, self._chosen):
            fallback = next(iter(free), places[0] if link == self._hovered else None)
        return next(clear, fallback)

    def _captions(self, picture: StepPicture) -> list[tuple[str, QRectF]]:
        """Deltas above their units, and targets below."""
        captions, bounds = [], QRectF(self.rect())
        clear = self._pitch - 2 * self._radius >= look.px(20)
        outputs = [unit for unit in self.centres if unit.layer == picture.name.wiring.depth]
        for unit, centre in self.centres.items():
            alone = len(outputs) == 1 and unit in outputs
            delta = picture.delta(unit) if unit.number else None
            offset = QPointF(0, self._radius + look.px(13))
            words = "" if delta is None else f"δ = {Number(delta).spell(picture.decimals)}"
            narrow = paint.text_width(words, self._label_font(True)) < self._spacing * 0.95
            if words and ((narrow and (clear or alone)) or picture.active == [unit]):
                captions.append((words, centre - offset))
            if unit in outputs and (alone or self._pitch - 2 * self._radius >= look.px(40)):
                target = Number(picture.trace.target[unit.number - 1]).spell(
                    min(3, picture.decimals)
                )
                captions.append((f"target {target}", centre + offset))
        font = self._label_font(True)
        rects = [paint.pill_rect(at, words, font).adjusted(6, 2, -6, -2) for words, at in captions]
        return [
            (words, paint.kept_inside(rect, bounds))
            for (words, _), rect in zip(captions, rects, strict=True)
        ]

    def paint(self, painter: QPainter) -> None:
        picture, theme = self.picture, look.theme
        if picture is None:
            return
        glow = theme.accent if picture.flow < 0 else theme.muted
        lit = [link for link in picture.lit if link in self.lines]
        picked = [link for link in (self._chosen, self._hovered) if link in self.lines]
        on_top = dict.fromkeys(link for link in (*picked, *lit) if link)
        rest = {link: line for link, line in self.lines.items() if link not in on_top}
        shares = np.array([picture.weight(link) for link in rest]) / self._top
        paint_edges(painter, list(rest.values()), shares, None, pale=bool(lit))
        for link in on_top:
            line, marked = self.lines[link], link in (self._chosen, self._hovered)
            colour, width = edge_style(picture.weight(link) / self._top)
            if marked or (link in lit and len(lit) <= _FEW_LIT):
                halo = (
                    theme.faint
                    if marked and link not in lit
                    else mix(theme.card, glow, 0.4 if marked else 0.17)
                )
                paint.line(painter, line.p1(), line.p2(), halo, 11)
            if lit and link not in lit:
                colour = mix(theme.card, colour, 0.5)
            paint.line(
                painter, line.p1(), line.p2(), colour, max(width, 2.2) if link in lit else width
            )
        elapsed = min(time.monotonic() - self._flow_began, _FLOW_SECONDS)
        elapsed = _FLOW_SECONDS if look.recording else elapsed
        for link in lit if picture.flow else ():
            line, along = self.lines[link], 0.08 + elapsed / _CROSSING_SECONDS % 1 * 0.92
            tip = line.pointAt(along if picture.flow > 0 else 1 - along)
            colour = theme.accent if picture.flow < 0 else theme.ink
            paint.arrow_head(
                painter, tip, (line.p2() - line.p1()) * picture.flow, look.px(12), colour
            )
        for unit in self.centres:
            self._paint_unit(painter, picture, unit)
        for words, rect in self._captions(picture):
            is_delta = words.startswith("δ")
            paint.pill(
                painter,
                rect,
                words,
                self._label_font(is_delta),
                theme.accent if is_delta else theme.muted,
                theme.card,
            )
        for link, (rect, words) in reversed(self.labels.items()):
            strong = link in lit or link in (self._chosen, self._hovered)
            edge = theme.negative if picture.weight(link) < 0 else theme.positive
            paint.pill(
                painter,
                rect,
                words,
                self._label_font(link in lit and len(lit) <= _FEW_LIT),
                theme.ink if strong else theme.muted,
                theme.card,
                edge if strong else theme.line,
            )
        for at, count in self._omitted:
            paint.text(painter, at.x(), at.y(), f"+{count:,}", anchor=paint.CENTRE)

    def _paint_unit(self, painter: QPainter, picture: StepPicture, unit: Unit) -> None:
        theme, centre, radius = look.theme, self.centres[unit], self._size(unit)
        entering = picture.cursor.phase is Phase.INPUT and not picture.chain and not unit.layer
        active = unit.number and (unit in picture.active or entering)
        ring = theme.accent if active else theme.ink if unit.number else theme.muted
        paint.disc(painter, centre, radius, theme.card, ring, 3 if active else 1.5)
        name, value = str(picture.name.unit(unit)), picture.output(unit)
        size = max(8.0, radius / look.scale * 0.42)
        if value is None or not unit.number:
            paint.text(
                painter,
                centre.x(),
                centre.y(),
                name,
                font=look.font(max(BODY, size)),
                anchor=paint.CENTRE,
            )
            return
        words = Number(value).spell(min(picture.decimals, 3 if radius > look.px(23) else 2))
        named = radius >= look.px(16)
        fit = min(1.0, 1.75 * radius / paint.text_width(words, look.font(max(size, SMALL), True)))
        paint.text(
            painter,
            centre.x(),
            centre.y() - radius * 0.38,
            name if named else "",
            font=look.font(max(size * 0.9, 10)),
            anchor=paint.CENTRE,
        )
        paint.text(
            painter,
            centre.x(),
            centre.y() + radius * 0.22 * named,
            words,
            theme.ink,
            look.font(max(size, SMALL) * fit, True),
            paint.CENTRE,
        )

    def link_at(self, point: QPointF) -> Link | None:
        for link, (rect, _) in self.labels.items():
            if rect.contains(point):
                return link
        ends = np.array([line.toTuple() for line in self.lines.values()])
        nearest = nearest_segment(ends, point, look.px(7))
        return None if nearest is None else list(self.lines)[nearest]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        link = self.link_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.ArrowCursor)
        self.link_hovered.emit(link)

    def leaveEvent(self, event: QEvent) -> None:
        self.link_hovered.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.link_chosen.emit(self.link_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._chosen:
            self.edit_wanted.emit()

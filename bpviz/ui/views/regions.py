"""Decision regions, or the fitted curve or surface."""

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from bpviz.arrays import Floats
from bpviz.data.plane import Plane, framed
from bpviz.nn.predictor import Predictor, decide
from bpviz.numbers import significant
from bpviz.training.setup import Setup
from bpviz.training.survey import Survey, bounded, contours
from bpviz.ui.kit import paint
from bpviz.ui.kit.axes import Axis
from bpviz.ui.kit.colours import as_image, diverging
from bpviz.ui.kit.theme import look, mix
from bpviz.ui.views.field import FieldPlot
from bpviz.ui.views.patterns import dashed, thinned
from bpviz.ui.views.shading import (
    SURFACE_STRENGTH,
    boundary_strength,
    class_numbers,
    numbered_classes,
    shade,
    signed_share,
)

_DASH_PIXELS = 12


class RegionsPlot(FieldPlot):
    stroked = Signal(QPointF, bool)  # and whether the button has just gone down

    def __init__(self, name: str = "Decision regions", bare: bool = False) -> None:
        super().__init__(name)
        self.show_rulers(not bare)
        self.survey: Survey | None = None
        self.dragging = False
        self.brush: float | None = None  # while drawing: its reach, as a share of the plot
        self.recalled: Floats | None = None  # an input to mark, in the table's own units
        self._best, self._unit_lines = self.add_line(2.5), self.add_line(0.5)
        self._drawn_best: Floats | None = None
        self._places, self._headroom = np.empty((0, 2)), 0.0

    def show_data(self, setup: Setup, plane: Plane, headroom: float = 0.0) -> None:
        """The patterns alone, until a survey of this setup arrives.

        Round a curve, `headroom` adds that share of the targets' range above and below.
        """
        if plane is not self.plane or headroom != self._headroom:
            self._headroom = headroom
            axes = [Axis(*each) for each in zip(plane.names, plane.low, plane.high, strict=True)]
            self._places = plane.points
            if plane.is_line:
                dataset = setup.dataset
                values = (dataset.targets if dataset.table.classes else dataset.table.targets)[
                    plane.rows
                ]
                heights = (
                    values.max(axis=1)
                    if dataset.table.classes and values.shape[1] > 1
                    else values[:, 0]
                )
                window = dataset.table.window[1:] if not dataset.table.classes else ()
                low, high = framed(values.reshape(-1, 1), window)
                extra = 0.0 if window else headroom * float(high[0] - low[0])
                name = dataset.table.target_names[0]
                axes.append(Axis(name, float(low[0]) - extra, float(high[0]) + extra))
                self._places = np.column_stack([plane.points[:, 0], heights])
            self.square, self.grid = not plane.is_line, plane.is_line
            self.set_axes(*axes)
        self.show_patterns(setup, plane, self._places)
        if self.survey and self.survey.plane is not plane:
            self.show_survey(None)

    def refresh(self) -> None:
        if self.setup and self.plane:
            self._drawn_best = None
            self.show_patterns(self.setup, self.plane, self._places)
            self.show_survey(self.survey)

    def show_survey(self, survey: Survey | None) -> None:
        self.survey, self.image = survey, None
        self.ring_wrong(survey.wrong if survey and not survey.unit else None)
        self.redraw_picture()
        if survey is None or survey.unit:
            self._drawn_best = None
            for line in (self.outline, self._best, self._unit_lines):
                line.erase()
            if survey:
                self._show_unit(survey)
            return

        theme, plane = look.theme, survey.plane
        surface = not (plane.is_line or survey.setup.dataset.table.classes)
        if not plane.is_line:
            self.image = as_image(shade(survey.outputs, survey.setup, self.extent))
        self._show_outline(survey, surface)
        if survey.best_outline is None or surface:
            self._drawn_best = None
            self._best.erase()
        elif survey.best_outline is not self._drawn_best:
            self._drawn_best = survey.best_outline
            dashes = max(8, round(self.area.width() / look.px(_DASH_PIXELS)))
            extent = np.array([axis.high - axis.low for axis in (self.x_axis, self.y_axis)])
            self._best.trace(
                dashed(self._within_reach(survey.best_outline), extent, dashes), theme.good, 2.4
            )
        if survey.unit_lines is None:
            self._unit_lines.erase()
        else:
            lines = self._within_reach(thinned(survey.unit_lines, 3))
            self._unit_lines.trace(lines, theme.accent if plane.is_line else theme.muted, 1.2)

    def _show_outline(self, survey: Survey, surface: bool) -> None:
        setup, plane, outline, strength = survey.setup, survey.plane, survey.outline, 1.0
        if count := numbered_classes(setup):
            xs, ys = plane.coordinates(len(survey.outputs))
            numbers = class_numbers(survey.outputs, setup)
            outline, surface = contours(xs, ys, numbers, np.arange(0.5, count - 1)), False
        elif not (surface or plane.is_line):
            strength = boundary_strength(survey.outputs, setup)
        if strength:
            outline = self._within_reach(thinned(outline, 1 if plane.is_line else 2))
            colour = mix(look.theme.neutral, look.theme.ink, round(strength, 1))
            self.outline.trace(outline, colour, 1 if surface else 2.2)
        else:
            self.outline.erase()

    def _within_reach(self, points: Floats) -> Floats:
        low, high = self.y_axis.span
        return np.column_stack([points[:, 0], points[:, 1].clip(2 * low - high, 2 * high - low)])

    def _show_unit(self, survey: Survey) -> None:
        assert survey.unit and survey.unit_field is not None
        shares = signed_share(survey.unit_field[..., None], survey.setup.wiring, survey.unit.layer)[
            ..., 0
        ]
        if survey.plane.is_line:
            low, high = self.y_axis.span
            heights = (low + high) / 2 + shares * (high - low) * 0.4
            self.outline.draw(
                survey.plane.coordinates(len(shares))[0], heights, look.theme.accent, 2.6
            )
        else:
            self.image = as_image(diverging(shares[::-1], SURFACE_STRENGTH))

    def paint_over(self, painter: QPainter) -> None:
        survey = self.survey
        if survey and survey.unit and survey.unit_field is not None and survey.plane.is_line:
            low, high = significant(survey.unit_field.min()), significant(survey.unit_field.max())
            words = f"from {low} to {high}, stretched to fit"
            paint.text(
                painter,
                self.area.left() + look.px(6),
                self.area.top() + look.px(10),
                words,
                look.theme.accent,
            )
        if self.brush and self.pointer is not None:
            painter.setPen(look.pen(look.theme.ink))
            painter.drawEllipse(
                self.pointer, self.brush * self.area.width(), self.brush * self.area.height()
            )
        if self.recalled is not None and self.plane:
            self._paint_recalled(painter, self.plane.project(self.recalled))
        super().paint_over(painter)

    def _paint_recalled(self, painter: QPainter, place: Floats) -> None:
        at, area = self.pixel(place[0], place[-1]), self.area
        painter.save()
        painter.setClipRect(area)
        paint.line(
            painter,
            QPointF(at.x(), area.top()),
            QPointF(at.x(), area.bottom()),
            look.theme.accent,
            1.4,
        )
        if len(place) > 1:
            paint.line(
                painter,
                QPointF(area.left(), at.y()),
                QPointF(area.right(), at.y()),
                look.theme.accent,
                1.4,
            )
        painter.restore()

    def input_at(self, pointer: QPointF) -> Floats:
        """In the table's own units: the pattern under the pointer, or that point of the plane."""
        assert self.setup and self.plane
        if self.hovered is not None and self.hovered < len(self.plane.rows):
            return np.array(self.setup.dataset.table.inputs[self.plane.rows[self.hovered]])
        return self.plane.lift(np.array(self.values_at(pointer))[: len(self.plane.names)])

    def pressed(self, point: QPointF, first: bool) -> None:
        self.dragging = not first
        self.stroked.emit(point, first)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.dragging = False
        super().mouseReleaseEvent(event)

    def hover_lines(self, pointer: QPointF) -> list[str]:
        survey = self.survey
        if survey is None or self.brush is not None:
            return []
        plane, hovered = survey.plane, self.hovered
        place = self.values_at(pointer) if hovered is None else plane.points[hovered]
        inputs = survey.setup.dataset.network_inputs(self.input_at(pointer)[None])
        return [
            *([] if hovered is None else [self.pattern_title(hovered)]),
            ",  ".join(
                f"{name[:24]} = {significant(at)}"
                for name, at in zip(plane.names, place, strict=False)
            ),
            *answer_words(survey.setup, bounded(Predictor(survey.network).outputs(inputs))),
        ]


def answer_words(setup: Setup, outputs: Floats) -> list[str]:
    """For one row of outputs: the class, or the targets in their own units."""
    dataset = setup.dataset
    if dataset.target_scaling:
        pairs = zip(dataset.output_names[:4], dataset.target_scaling.undo(outputs)[0], strict=False)
        return [f"{name} = {significant(value, 4)}" for name, value in pairs]
    answer = dataset.table.classes[decide(outputs, setup.wiring.output)[0]]
    return [f"y = {significant(outputs.max(), 4)}, so class {answer}"]

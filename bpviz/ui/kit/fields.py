"""Controls for numbers: a slider, a field to type in, and the two together."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QWidget

from bpviz.numbers import as_decimal, as_whole, brief
from bpviz.ui.kit import paint
from bpviz.ui.kit.keys import reserve
from bpviz.ui.kit.layout import STRETCH, column, describe, label, row
from bpviz.ui.kit.theme import look

_WIDEST_FIELD = 112  # that a long value may take
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


def decades(
    low: float, high: float, steps: Sequence[float] = (1, 1.5, 2, 3, 4, 5, 7)
) -> list[float]:
    """Round values from `low` to `high`, about evenly spaced on a log scale."""
    values = (float(f"{step}e{power}") for power in range(-9, 9) for step in steps)
    return [value for value in values if low <= value <= high]


def steps(high: float, step: float) -> list[float]:
    return [round(n * step, 6) for n in range(round(high / step) + 1)]


def counts(low: int, high: int) -> list[int]:
    return sorted({int(value) for value in decades(low, high)})


class Slider(QSlider):
    """Jumps to where it is clicked. `moved` is emitted for the user's moves only."""

    moved = Signal(int)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        describe(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.gesture = object()  # the same for all the moves of one drag
        self.marks: list[tuple[float, str]] = []  # value and colour
        self.reached: int | None = None  # the groove is shaded this far beyond the handle
        self.actionTriggered.connect(self._keyed)

    def sizeHint(self) -> QSize:
        return QSize(look.px(90), look.px(17))

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(40), look.px(17))

    def _keyed(self) -> None:
        if not self.isSliderDown():
            self.gesture = object()
            self.moved.emit(self.sliderPosition())

    def x_of(self, value: float) -> float:
        inset = look.px(8)
        return inset + (self.width() - 2 * inset) * value / max(1, self.maximum())

    def _drag(self, event: QMouseEvent, first: bool) -> None:
        share = (event.position().x() - self.x_of(0)) / (self.width() - 2 * self.x_of(0))
        value = round(min(1.0, max(0.0, share)) * self.maximum())
        if first or value != self.value():
            self.setValue(value)
            self.moved.emit(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.gesture = object()
            self.setSliderDown(True)
            self._drag(event, first=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self._drag(event, first=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        return reserve(event, _ARROWS) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, y = look.theme, self.height() / 2
        ink = theme.ink if self.isEnabled() else theme.faint
        lengths = (
            (self.maximum() or 1, theme.line),
            (self.reached, theme.faint),
            (self.value(), ink),
        )
        with QPainter(self) as painter:
            painter.setRenderHints(paint.SMOOTH)
            for value, colour in lengths:
                if value:
                    paint.line(
                        painter, QPointF(self.x_of(0), y), QPointF(self.x_of(value), y), colour, 3.2
                    )
            ring = theme.accent if self.hasFocus() else ink
            paint.disc(
                painter, QPointF(self.x_of(self.value()), y), look.px(6.5), theme.card, ring, 1.7
            )
            for at, colour in self.marks:
                x, reach = self.x_of(at), look.px(7)
                paint.line(painter, QPointF(x, y - reach), QPointF(x, y + reach), colour, 2.2)


class NumberField(QLineEdit):
    """Emits what was typed, with its comma and minus sign made plain, for settings to judge."""

    entered = Signal(str)

    def __init__(self, name: str, tip: str, whole: bool = False, width: int = 64) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tidy, self._width, self._shown = as_whole if whole else as_decimal, width, ""
        self.editingFinished.connect(self._finish)

    def sizeHint(self) -> QSize:
        needed = round(paint.text_width(self._shown, look.font(bold=True))) + look.px(12)
        return QSize(max(look.px(self._width), min(needed, look.px(_WIDEST_FIELD))), look.px(20))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_text(self, words: str) -> None:
        resized, self._shown = len(words) != len(self._shown), words
        if resized:
            self.updateGeometry()
        if not self.hasFocus() and words != self.text():
            self.setText(words)
            self.setCursorPosition(0)

    def typed(self) -> str:
        return self._tidy(self.text())

    def begin_typing(self) -> None:
        self.setFocus()
        self.selectAll()

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.entered.emit(self.typed())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_text(self._shown)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent):
            # Escape gives up the edit; Space is in no number, so it still means play.
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            if event.key() == Qt.Key.Key_Space:
                self.clearFocus()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        self.clearFocus()


class SliderField(QWidget):
    """A named value: drag for a round one, or type any."""

    edited = Signal(object, object)  # the value or typed text, and the gesture

    def __init__(
        self, name: str, tip: str, stops: Sequence[float], spell: Callable[[Any], str] = brief
    ) -> None:
        super().__init__()
        self.title = label(name)
        self.field = NumberField(name, tip, whole=isinstance(stops[-1], int), width=72)
        self.slider = Slider(name, tip)
        self.slider.setMaximum(len(stops) - 1)
        self.stops, self._spell = stops, spell
        self.setLayout(column(row(self.title, STRETCH, self.field, gap=0), self.slider, gap=0))
        self.slider.moved.connect(self._slid)
        self.field.entered.connect(self._typed)

    def _slid(self, index: int) -> None:
        self.edited.emit(self.stops[index], self.slider.gesture)

    def _typed(self, words: str) -> None:
        self.edited.emit(words, None)

    def mark(self, marks: Sequence[tuple[float, str]]) -> None:
        """Values and colours, each drawn where its value would lie among the stops."""
        places = range(len(self.stops))
        self.slider.marks = [
            (float(np.interp(value, self.stops, places)), colour) for value, colour in marks
        ]
        self.slider.update()

    def show_value(self, value: float | None, words: str | None = None) -> None:
        self.field.show_text(words or self._spell(value))
        distances = [abs(stop - (value or 0)) for stop in self.stops]
        self.slider.setValue(distances.index(min(distances)))

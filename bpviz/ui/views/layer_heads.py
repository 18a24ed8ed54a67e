"""The line above a network's columns: each layer's size, with buttons to change it in place."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from bpviz.nn.network import Wiring
from bpviz.numbers import MINUS, counted
from bpviz.ui.kit import paint
from bpviz.ui.kit.buttons import Button
from bpviz.ui.kit.theme import SMALL, look

_BUTTON = 19
_SIDE_BY_SIDE, _WORDY = 76, 170  # the column spacings that these styles need


class LayerHeads(QObject):
    resized = Signal(int, int)  # a hidden layer, counted from 0, and the units to add

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self.buttons: list[tuple[Button, Button]] = []
        self._labels: list[tuple[float, str]] = []

    def height(self, spacing: float) -> int:
        return look.px(26 if look.bare or spacing >= look.px(_SIDE_BY_SIDE) else 44)

    def _add_buttons(self) -> None:
        index = len(self.buttons)
        pair = (
            Button(
                MINUS,
                f"Remove a unit from hidden layer {index + 1}",
                lambda: self.resized.emit(index, -1),
                "round",
            ),
            Button(
                "+",
                f"Add a unit to hidden layer {index + 1}",
                lambda: self.resized.emit(index, 1),
                "round",
            ),
        )
        for button in pair:
            button.setParent(self._view)
        self.buttons.append(pair)

    def arrange(self, wiring: Wiring, columns: list[float], spacing: float) -> None:
        dense = 1 + len(wiring.windows)  # the first layer whose size can be changed in place
        font, hidden = look.font(SMALL), wiring.sizes[dense:-1]
        side = min(look.px(_BUTTON), int(spacing / 2) - 2)
        stacked, wordy = (
            spacing < look.px(_SIDE_BY_SIDE),
            spacing >= look.px(_WORDY - 2 * _BUTTON * look.bare),
        )
        noun = " hidden" if wordy or (look.bare and not stacked) else ""
        words = [f"{size}{noun}" + f" · {wiring.activation.label}" * wordy for size in hidden]
        first, last = counted(wiring.sizes[0], "input"), counted(wiring.sizes[-1], "output")
        if stacked:
            first, last = f"{wiring.sizes[0]} in", f"{wiring.sizes[-1]} out"
        elif wordy:
            last += f" · {wiring.output.label}"
        self._labels = []
        for x, each in zip(
            columns, [first, *str(wiring).split("-")[1:dense], *words, last], strict=True
        ):
            half = paint.text_width(each, font) / 2
            self._labels.append((min(max(x, half), self._view.width() - half), each))

        while len(self.buttons) < len(hidden):
            self._add_buttons()
        for index, pair in enumerate(self.buttons):
            for sign, button in zip((-1, 1), pair, strict=True):
                button.setVisible(index < len(hidden) and not look.bare)
                if index < len(hidden):
                    clear = 0 if stacked else paint.text_width(words[index], font) / 2 + look.px(6)
                    x = columns[index + dense] + sign * (clear + side / 2) - side / 2
                    button.setGeometry(round(x), look.px(20) if stacked else 1, side, side)

    def paint(self, painter: QPainter) -> None:
        for index, (x, words) in enumerate(self._labels):
            colour = look.theme.ink if 0 < index < len(self._labels) - 1 else look.theme.muted
            paint.text(painter, x, look.px(_BUTTON) / 2 + 1, words, colour, anchor=paint.CENTRE)

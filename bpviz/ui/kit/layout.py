"""Layouts, labels and cards whose spacing follows the scale."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLayout, QSizePolicy, QWidget

from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import BODY, LARGE, SMALL, look

STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


class Box(QBoxLayout):
    """Each part is a widget or layout, one paired with its stretch, or STRETCH for a gap."""

    def __init__(
        self,
        direction: QBoxLayout.Direction,
        parts: tuple[Part, ...],
        gap: int,
        margin: tuple[int, int],
    ) -> None:
        super().__init__(direction)
        self._gap, self._margin = gap, margin
        self._nested: dict[Box, int] = {}  # with the stretch that each has when it is not empty
        for part in parts:
            self.add(part)
        self._rescale()
        look.rescaled.connect(self._rescale)

    def add(self, part: Part) -> None:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            self.addStretch(1)
        elif isinstance(item, QLayout):
            self.addLayout(item, stretch)
            if isinstance(item, Box):
                self._nested[item] = stretch
        else:
            self.addWidget(item, stretch)

    def close_gaps(self) -> None:
        """Qt keeps room for a nested layout even when all that it holds is hidden."""
        for nested, stretch in self._nested.items():
            nested.close_gaps()
            self.setStretchFactor(nested, 0 if nested.isEmpty() else stretch)

    def share(self, nested: "Box", stretch: int) -> None:
        self._nested[nested] = stretch

    def stretch_widget(self, widget: QWidget, stretch: int) -> None:
        """Qt would lay the whole window out again even if the stretch were the same."""
        self.setStretch(self.indexOf(widget), stretch)

    def _rescale(self) -> None:
        across, down = map(look.px, self._margin)
        self.setContentsMargins(across, down, across, down)
        self.setSpacing(look.px(self._gap))


def row(*parts: Part, gap: int = 8, margin: tuple[int, int] = (0, 0)) -> Box:
    return Box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: tuple[int, int] = (0, 0)) -> Box:
    return Box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def frame(layout: QLayout, style: str = "") -> QFrame:
    widget = QFrame()
    widget.setObjectName(style)
    widget.setLayout(layout)
    return widget


def label(words: str = "", style: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(words)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    widget.setWordWrap(wrap)
    return widget


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(f"<qt>{escape(tip)}</qt>")


class Chrome(QFrame):
    """Controls that an audience does not need to see."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        look.changed.connect(self._follow)
        if look.bare:
            self.hide()

    def _follow(self) -> None:
        if self.parent():  # or it would open as a window
            self.setVisible(not look.bare)


class Caption(paint.Canvas):
    """One line that takes what room is left and never pushes its neighbours."""

    def __init__(self, centred: bool = False) -> None:
        super().__init__("")
        self.words, self._centred = "", centred
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(16))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def set_words(self, words: str) -> None:
        if words != self.words:
            self.words = words
            describe(self, words, words)
            self.update()

    def paint(self, painter: QPainter) -> None:
        font = look.font(SMALL if self._centred else BODY)
        words, anchor = paint.elided(self.words, font, self.width()), paint.CENTRE * self._centred
        paint.text(painter, self.width() * anchor, self.height() / 2, words, None, font, anchor)


class Banner(paint.Canvas):
    """A sentence in a strip of fixed height. A long one takes smaller type and two lines."""

    def __init__(self, name: str, size: int = LARGE - 1) -> None:
        super().__init__(name)
        self.words, self._colour, self._size = "", "", size
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(32))

    def set_words(self, words: str, colour: str = "") -> None:
        if (words, colour) != (self.words, self._colour):
            self.words, self._colour = words, colour
            self.setAccessibleDescription(words)
            self.update()

    def paint(self, painter: QPainter) -> None:
        fonts = [look.font(size) for size in range(self._size, BODY - 1, -1)]
        fitting = (font for font in fonts if paint.text_width(self.words, font) < self.width())
        painter.setFont(next(fitting, look.font(SMALL)))
        painter.setPen(look.pen(self._colour or look.theme.ink))
        words = paint.elided(self.words, painter.font(), 1.85 * self.width())
        painter.drawText(
            self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, words
        )


class Card(QFrame):
    """A titled panel. Its size comes from the window, never from what it holds."""

    def __init__(
        self, title: str, body: QWidget | QLayout, *tools: Part, chrome: bool = True
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.subtitle = label(title, "title"), Caption()
        header = row(self.title, (self.subtitle, 1), gap=6)
        if tools:
            header.add(Chrome(row(*tools, gap=6)) if chrome else row(*tools, gap=6))
        self._row = row((column(header, (body, 1), gap=3), 1), gap=14, margin=(11, 8))
        self.setLayout(self._row)

    def set_aside(self, part: Part) -> None:
        """Add a column on the right, of the card's whole height."""
        self._row.add(part)

    def stack_aside(self, below: bool) -> None:
        """In a tall card, it takes less from the body there."""
        ways = QBoxLayout.Direction
        self._row.setDirection(ways.TopToBottom if below else ways.LeftToRight)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

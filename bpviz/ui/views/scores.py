"""The numbers beside the error curves, and the patience that is left."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter

from bpviz.numbers import percent, significant
from bpviz.training.snapshot import Snapshot
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import HUGE, LARGE, SMALL, look


class Scores(paint.Canvas):
    def __init__(self) -> None:
        super().__init__("Scores")
        self.lines: dict[str, tuple[str, str]] = {}  # by part: error, and share right
        self.patience: tuple[int, int] | None = None

    def sizeHint(self) -> QSize:
        return QSize(look.px(176), look.px(70))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_run(self, snapshot: Snapshot, with_test: bool) -> None:
        classes = bool(snapshot.setup.dataset.table.classes)
        self.lines = {
            part: (significant(score.error), f"{percent(score.accuracy)} right" if classes else "")
            for part, score in snapshot.scores.items()
            if with_test or part != "test"
        }
        left = snapshot.patience_left
        self.patience = None if left is None else (left, snapshot.experiment.patience)
        if with_test:
            self.setAccessibleDescription(
                "; ".join(f"{part} {' '.join(words)}" for part, words in self.lines.items())
            )
        self.update()

    def paint(self, painter: QPainter) -> None:
        theme, px, right = look.theme, look.px, self.width() - 1
        roomy = self.height() >= px(128)
        y = 0.0
        for part, title, colour in (
            ("train", "Training", theme.ink),
            ("validation", "Validation", theme.accent),
        ):
            if part not in self.lines:
                continue
            error, share = self.lines[part]
            size = LARGE if len(error) > 7 else HUGE
            if roomy:
                paint.text(painter, 0, y + px(8), title, colour)
                paint.text(painter, 0, y + px(27), error, colour, look.font(size, bold=True))
            else:
                paint.text(painter, 0, y + px(11), title, colour)
                compact = look.font(LARGE if len(error) <= 7 else SMALL, bold=True)
                paint.text(painter, px(64), y + px(10), error, colour, compact)
                share = share.removesuffix(" right") if right < px(220) else share
            paint.text(painter, right, y + px(30 if roomy else 11), share, anchor=paint.RIGHT)
            y += px(44 if roomy else 20)
        if self.patience:
            left, whole = self.patience
            words = f"{left:,} of {whole:,}" if left else "run out"
            paint.text(painter, 0, y + px(7), "Patience", theme.good)
            paint.text(
                painter, right, y + px(7), words, theme.good, look.font(SMALL, True), paint.RIGHT
            )
            for length, colour in ((1.0, theme.well), (left / whole, theme.good)):
                paint.line(
                    painter, QPointF(0, y + px(18)), QPointF(right * length, y + px(18)), colour, 4
                )
            y += px(24)
        if "test" in self.lines and y + px(14) <= self.height():
            error, share = self.lines["test"]
            paint.text(painter, 0, y + px(8), f"Test {error}")
            paint.text(painter, right, y + px(8), share, anchor=paint.RIGHT)

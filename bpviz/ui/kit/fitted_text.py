"""Rich text that takes the largest type at which it fits."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from bpviz.ui.kit.theme import SANS, SERIF, look

_SIZES = (24, 21, 19, 17, 15, 14, 13, 12, 11)
_MAY_WRAP_FROM = 17  # a size down is better than a broken line, until the type gets small
_HOPELESS = 20_000  # characters of markup; so much is slow to try, and fits no larger size


def styled(html: str, size: int) -> str:
    """In the type of formulas, but for what has the class `note`."""
    style = f"font-family:'{SERIF}'; font-size:{look.px(size)}px"
    note = f"font-family:'{SANS}'; font-size:{look.px(max(12, size * 0.72))}px"
    sheet = f".note {{ {note}; color:{look.theme.muted}; }}"
    return f'<style>{sheet}</style><body style="{style}">{html}</body>'


class FittedText(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setOpenLinks(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._layouts: Sequence[str] = [""]
        self._key: object = None
        self._choice = (_SIZES[0], 0)
        self._laid_out_for = QSize()
        self._stale = self._chosen = False

    def sizeHint(self) -> QSize:
        return QSize(look.px(200), look.px(80))

    def show_html(self, layouts: Sequence[str], key: object = None) -> None:
        """One content in one or more layouts. While `key` stays, so do size, layout and scroll."""
        if layouts != self._layouts or key != self._key:
            self._chosen = self._chosen and key is not None and key == self._key
            self._layouts, self._key, self._stale = layouts, key, True
            self.viewport().update()

    def _fit(self) -> None:
        same = self._chosen and self.size() == self._laid_out_for
        self._laid_out_for, scrolled = self.size(), self.verticalScrollBar().value()
        self._choice = self._choice if same else self._best_choice()
        self._stale, self._chosen = False, True
        self.setHtml(self._styled(*self._choice))
        self.verticalScrollBar().setValue(scrolled if same else 0)

    def _styled(self, size: int, layout: int) -> str:
        return styled(self._layouts[layout], size)

    def _best_choice(self) -> tuple[int, int]:
        """If nothing fits, the last layout at the smallest size, which then scrolls."""
        trial, room, chosen = QTextDocument(), self.maximumViewportSize(), {}

        def fits(size: int, layout: int) -> bool:
            trial.setHtml(self._styled(size, layout))
            trial.setTextWidth(room.width())
            height = trial.size().height()
            if height > room.height() or trial.size().width() > room.width():
                return False
            trial.setTextWidth(room.width() * 1.6)
            return size <= _MAY_WRAP_FROM or trial.size().height() == height

        def any_fits(size: int) -> bool:
            tried = (n for n, each in enumerate(self._layouts) if len(each) <= _HOPELESS)
            chosen[size] = next((layout for layout in tried if fits(size, layout)), -1)
            return chosen[size] >= 0

        index = bisect_left(_SIZES, True, key=any_fits)
        return (_SIZES[index], chosen[_SIZES[index]]) if index < len(_SIZES) else (_SIZES[-1], -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Only now, since new content often comes with one or two changes of size.
        if self._stale or self.size() != self._laid_out_for:
            self._fit()
        super().paintEvent(event)

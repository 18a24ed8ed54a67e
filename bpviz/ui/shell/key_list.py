"""The list of keys, under the names of their menus."""

from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAction, QColor, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from bpviz.ui.kit import paint
from bpviz.ui.kit.overlay import Overlay
from bpviz.ui.kit.theme import BODY, HUGE, look
from bpviz.ui.shell.commands import key_names

_FIRST = ("Run", "Edit", "Lesson", "Explore", "File")  # an order that gives level columns
_COLUMNS = 3
_HEADING = 1.5  # rows, with the gap that parts it from the group before


class Group(NamedTuple):
    title: str
    entries: list[tuple[str, str]]  # keys and words


def _menu_title(action: QAction) -> str:
    """Of the menu in the bar, however deep in it the action lies."""
    title = ""
    while menus := [each for each in action.associatedObjects() if isinstance(each, QMenu)]:
        action = menus[0].menuAction()
        title = action.iconText()
    return title


def key_groups(actions: Iterable[QAction]) -> list[Group]:
    groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _FIRST}
    for action in (each for each in actions if each.shortcuts()):
        groups.setdefault(_menu_title(action), []).append((key_names(action), action.iconText()))
    return [Group(*each) for each in groups.items()]


def _rows(column: list[Group]) -> float:
    return sum(_HEADING + len(group.entries) for group in column)


def _in_columns(groups: list[Group]) -> list[list[Group]]:
    """As level as they can be without breaking a group."""
    ways = (
        [groups[start:end] for start, end in pairwise((0, *cuts, len(groups)))]
        for cuts in combinations(range(1, len(groups)), _COLUMNS - 1)
    )
    return min(ways, key=lambda columns: max(map(_rows, columns)))


class KeyList(Overlay):
    def __init__(self, window: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(window, "Keys")
        self.groups = key_groups(actions)
        self.setAccessibleDescription(
            ". ".join(
                f"{title}. {'; '.join(map(': '.join, entries))}" for title, entries in self.groups
            )
        )

    def paint(self, painter: QPainter) -> None:
        theme, px, columns = look.theme, look.px, _in_columns(self.groups)
        painter.fillRect(self.rect(), QColor(theme.card))
        rows = max(map(_rows, columns))
        step = min(px(26), (self.height() - px(48)) / rows)
        area = QRectF(0, 0, min(self.width() - px(24), px(1080)), rows * step)
        area.moveCenter(QRectF(self.rect()).adjusted(0, px(40), 0, 0).center())
        y = area.top() - px(20)
        paint.text(painter, area.left() + px(8), y, "Keys", theme.ink, look.font(HUGE, True))
        paint.text(painter, area.right() - px(8), y, "Any key closes this", anchor=paint.RIGHT)
        width = area.width() / _COLUMNS
        for index, column in enumerate(columns):
            x, y = area.left() + (index + 0.42) * width, area.top()
            for title, entries in column:
                y += (_HEADING - 0.5) * step
                paint.text(painter, x, y, title, theme.accent, look.font(BODY, True))
                for keys, words in entries:
                    y += step
                    bold = look.font(BODY, True)
                    paint.text(painter, x - px(10), y, keys, theme.ink, bold, paint.RIGHT)
                    paint.text(painter, x, y, words, font=look.font(BODY))
                y += step / 2

"""Shows how a table was read, and lets the user say otherwise."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTableView, QWidget

from bpviz.files.tables import SEPARATORS, ReadOptions
from bpviz.files.tables.excerpt import Excerpt
from bpviz.files.tables.options import MARKS
from bpviz.ui.kit.buttons import Button, Dropdown
from bpviz.ui.kit.layout import STRETCH, Banner, column, describe, frame, label, row
from bpviz.ui.kit.theme import BODY, look
from bpviz.ui.state.previews import Preview

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_TOP = QModelIndex()
_LONGEST_CELL = 40
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("Whether the first row names the columns", {True: "yes", False: "no"}),
    "separator": ("What parts the columns", SEPARATORS),
    "decimal": ("The decimal mark", MARKS),
    "sheet": ("The sheet that holds the table", {}),
    "task": ("Learn classes or numbers", {"classify": "classify", "regress": "regress"}),
}
_USES = {
    "input": ("Input", "Give the selected columns to the network"),
    "target": ("Target", "Have the network learn the selected columns, and no others"),
    "ignored": ("Ignore", "Leave the selected columns out"),
}


class _FirstRows(QAbstractTableModel):
    """Views draw a model's text as it stands, so markup in a cell stays text."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows: list[list[str]] = []
        self._titles: list[str] = []
        self._uses: list[str] = []
        self._lines: list[int] = []
        self._dropped: set[int] = set()
        self._blamed: frozenset[int] = frozenset()

    def show(self, preview: Preview, excerpt: Excerpt) -> None:
        self.beginResetModel()
        scan, roles = preview.scan, preview.roles
        self._titles, self._uses, self._blamed = [], [], excerpt.blamed
        if scan and roles:
            self._rows = [[cell.strip()[:_LONGEST_CELL] for cell in row] for row in scan.shown]
            self._lines = scan.lines
            for at, each in enumerate(scan.columns):
                use = "ignored" if at in roles.ignored else "input"
                self._uses.append("target" if at in roles.targets else use)
                self._titles.append(f"{each.name[:_LONGEST_CELL]}\n{self._uses[-1]}")
        else:
            self._rows = [row.cells for row in excerpt.rows]
            self._lines = [row.line for row in excerpt.rows]
            width = max(map(len, self._rows), default=0)
            self._titles = ["As written"] if width == 1 else [str(at + 1) for at in range(width)]
            self._uses = [""] * width
        dropped = preview.reading.dropped_lines if preview.reading else ()
        self._dropped = set(dropped[: len(self._rows)])
        self.endResetModel()

    @property
    def last_blamed(self) -> QModelIndex:
        rows = (at for at in reversed(range(len(self._rows))) if self._lines[at] in self._blamed)
        return self.index(next(rows, -1), 0)

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Role.DisplayRole:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return self._titles[section] if across else str(self._lines[section])

    def data(self, index: Index, role: int = 0) -> str | QColor | None:
        if role == Role.DisplayRole:
            return self._rows[index.row()][index.column()]
        if role != Role.ForegroundRole:
            return None
        use, theme = self._uses[index.column()], look.theme
        if self._lines[index.row()] in self._blamed:
            return QColor(theme.bad)
        if use == "ignored" or self._lines[index.row()] in self._dropped:
            return QColor(theme.faint)
        return QColor(theme.accent if use == "target" else theme.ink)


class TablePreview(QDialog):
    """Not modal. It only asks for a reading; its owner does the work and shows the result."""

    asked = Signal(object)  # ReadOptions

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Open {name}")
        self.preview: Preview | None = None
        self.options = ReadOptions()
        self.pickers: dict[str, Dropdown] = {}
        self._groups: dict[str, QWidget] = {}
        for setting, (tip, _) in _CHOICES.items():
            picker = self.pickers[setting] = Dropdown(setting.capitalize(), tip, {})
            picker.chosen.connect(partial(self._choose, setting))
            self._groups[setting] = frame(row(label(setting.capitalize()), picker, gap=5))
        self._rows = _FirstRows(self)
        self.table = QTableView()
        self.table.setModel(self._rows)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setMinimumSectionSize(look.px(70))
        self.table.horizontalHeader().setResizeContentsPrecision(0)  # by the rows in view
        self.table.verticalHeader().setDefaultSectionSize(look.px(22))
        describe(self.table, "First rows", "Click columns to select them; grey ones are left out")
        self.uses = {
            use: Button(words, tip, partial(self._assign, use))
            for use, (words, tip) in _USES.items()
        }
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.notes.setFixedHeight(look.px(76))
        describe(self.notes, "Notes", "What was left out, and what was assumed")
        self.message = Banner("Message", BODY)
        self.apply = Button("Use this data", "Open this table for training", self.accept, "primary")
        cancel = Button("Cancel", "Close without using this table", self.reject)
        self.setLayout(
            column(
                row(*self._groups.values(), STRETCH, gap=14),
                (self.table, 1),
                row(label("Use the selected columns as"), *self.uses.values(), STRETCH, gap=6),
                self.notes,
                row((self.message, 1), cancel, self.apply),
                margin=(14, 12),
            )
        )
        self.setMinimumSize(look.px(780), look.px(340))
        self.resize(look.px(900), min(look.px(560), parent.height() - look.px(30)))
        self._show_choices(Preview("", self.options))
        self._wait()

    def _wait(self) -> None:
        self.message.set_words("Reading…", look.theme.muted)
        self.apply.setEnabled(False)
        self.table.clearSelection()
        self._follow_selection()

    def _follow_selection(self) -> None:
        has_columns = bool(self.preview and self.preview.roles)
        for button in self.uses.values():
            button.setEnabled(has_columns and self.table.selectionModel().hasSelection())

    def _ask(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._wait()
        self.asked.emit(self.options)

    def _choose(self, setting: str, value: object) -> None:
        # Another separator or sheet brings other columns, which the old choices do not fit.
        afresh = {"inputs": None, "target": None} if setting in ("separator", "sheet") else {}
        self._ask(**afresh, **{setting: value})

    def _assign(self, use: str) -> None:
        if not (self.preview and (roles := self.preview.roles)):
            return
        selected = {index.column() for index in self.table.selectionModel().selectedIndexes()}
        inputs, targets = set(roles.inputs) - selected, set(roles.targets) - selected
        if use == "input":
            inputs |= selected
        elif use == "target":
            inputs, targets = inputs | targets, selected
        task = self.options.task if targets == set(roles.targets) else None
        self._ask(inputs=tuple(sorted(inputs)), target=tuple(sorted(targets)), task=task)

    def show_preview(self, preview: Preview, excerpt: Excerpt) -> None:
        self.preview = preview
        self._rows.show(preview, excerpt)
        self.table.horizontalHeader().setStretchLastSection(self._rows.columnCount() == 1)
        self.table.resizeColumnsToContents()
        self.table.scrollTo(self._rows.last_blamed)
        self._follow_selection()
        self._show_choices(preview)
        if reading := preview.reading:
            self.notes.setPlainText("\n".join(reading.notes))
            self.message.set_words(f"{reading.summary}.")
            self.apply.setEnabled(True)
            self.apply.setFocus()
        else:
            self.notes.setPlainText(preview.problem.rstrip(".") + ".")
            self.message.set_words("This cannot be used as it is read now.", look.theme.bad)

    def _show_choices(self, preview: Preview) -> None:
        for setting, picker in self.pickers.items():
            choices = _CHOICES[setting][1] or {name: name for name in preview.sheets}
            found = getattr(preview.reading if setting == "task" else preview.scan, setting, None)
            automatic = f"{choices[found]} (auto)" if found in choices else "auto"
            chosen = getattr(preview.options, setting)
            picker.set_options({None: automatic if chosen is None else "auto"} | choices)
            picker.show_value(chosen)
        self._groups["sheet"].setVisible(bool(preview.sheets))
        self._groups["separator"].setVisible(not preview.sheets)

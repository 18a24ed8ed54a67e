"""Brings a user's table into the window: from a dialog, a drop or the clipboard."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from bpviz.api.sources import is_table
from bpviz.files.tables import ReadOptions
from bpviz.files.tables.excerpt import Excerpt, excerpt
from bpviz.ui.kit.file_chooser import file_chooser
from bpviz.ui.panels.table_preview import TablePreview
from bpviz.ui.state.errands import Errand
from bpviz.ui.state.previews import Origin, Preview, make_preview, name_of

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow

_FILTER = "Tables (*.csv *.tsv *.txt *.dat *.data *.xlsx *.ods *.arff);;All files (*)"
_POLL_MS = 15


class Importer(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.chooser: QFileDialog | None = None
        self.dialog: TablePreview | None = None
        self._origin: Origin = ""
        self._errand: Errand[tuple[Preview, Excerpt]] = Errand()
        self._wanted: ReadOptions | None = None  # asked for, and not yet begun
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def choose_file(self) -> None:
        if self.chooser is None:  # kept, so that it remembers its folder
            self.chooser = file_chooser(self._window, "Open data", _FILTER, self.open_path)
        self.chooser.show()

    def open_path(self, path: Path) -> None:
        if is_table(path):
            self._open(path)
        else:
            self._window.keeper.open_path(path)

    def paste(self) -> None:
        content = QApplication.clipboard().mimeData()
        if content and _may_be_table(content):
            self._take(content)
        else:
            self._window.status.complain("the clipboard holds no table; copy some rows first")

    def close(self) -> None:
        self._timer.stop()
        self._errand.close()
        for dialog in (self.chooser, self.dialog):
            if dialog:
                dialog.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not _may_be_table(event.mimeData()):
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            self._take(event.mimeData())
        return True

    def _take(self, content: QMimeData) -> None:
        if files := _files(content):
            self.open_path(files[0])
        else:
            self._open(content.text())

    def _open(self, origin: Origin) -> None:
        if self.dialog:
            self.dialog.close()
        self._origin, self.dialog = origin, TablePreview(self._window, name_of(origin))
        self.dialog.asked.connect(self._read)
        self.dialog.finished.connect(self._finish)
        self.dialog.show()
        self._read(self.dialog.options)

    def _read(self, options: ReadOptions) -> None:
        self._wanted = options
        self._timer.start()

    def _poll(self) -> None:
        found = self._errand.collect()
        if self._errand.busy:
            return
        if self.dialog and self._wanted:  # which makes a reading that has just ended stale
            self._errand.begin(partial(_look_at, self._origin, self._wanted, self.dialog.preview))
            self._wanted = None
            return
        self._timer.stop()
        if self.dialog and found:
            self.dialog.show_preview(*found)

    def _finish(self, accepted: int) -> None:
        assert self.dialog
        preview = self.dialog.preview
        self.dialog.deleteLater()
        origin, self.dialog, self._origin = self._origin, None, ""
        if accepted and preview and preview.setup:
            self._window.course.open_setup("table", preview.setup)
            self._window.activateWindow()
            if isinstance(origin, Path):
                self._window.keeper.remember_recent(origin)


def _look_at(
    origin: Origin, options: ReadOptions, earlier: Preview | None
) -> tuple[Preview, Excerpt]:
    preview = make_preview(origin, options, earlier)
    return preview, Excerpt() if preview.roles else excerpt(origin, options, preview.problem)


def _files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def _may_be_table(content: QMimeData) -> bool:
    return bool(_files(content)) or any(end in content.text().strip() for end in "\r\n")

"""Exports from the window. A picture is recorded from the live widgets: it is what is on show."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from bpviz.api.orders import (
    FILMS,
    HANDOUT,
    NUMBERS,
    STILLS,
    UNFILMED,
    WHOLE,
    Order,
    Size,
    check_format,
)
from bpviz.errors import InputError
from bpviz.files.atomic import check_destination
from bpviz.files.saved import Work
from bpviz.lessons.scene import Scene
from bpviz.training.run import FOREVER
from bpviz.ui.export.child import Child, Job
from bpviz.ui.export.dialog import ExportDialog, Subject
from bpviz.ui.export.figure import Figure, layout_for, posed, record, with_margin
from bpviz.ui.export.stills import as_pixels, write_still
from bpviz.ui.export.tables import table_writer
from bpviz.ui.kit.layout import Card
from bpviz.ui.kit.theme import look
from bpviz.ui.state.errands import Errands
from bpviz.ui.views.surface import SurfacePlot

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow

_TICK_MS = 50
_ZOOM = 2  # a picture of no particular size has this many pixels for each of the window's


def _pixels(widget: QWidget) -> Size:
    size = with_margin(widget.size()) * _ZOOM
    return size.width(), size.height()


def _figure(widget: QWidget, size: Size) -> Figure:
    with posed(widget, layout_for(size, widget.size())):
        return record(widget)


class Exporter(QObject):
    """One file at a time."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._errands = window, Errands()
        self._child: Child | None = None
        self._folder: Path | None = None  # of the last export
        self.dialog = ExportDialog(window)
        self.dialog.save_wanted.connect(lambda: self._attempt(self._ask_for_file))
        self.dialog.copy_wanted.connect(lambda: self._attempt(self._copy_chosen))
        self.dialog.cancel_wanted.connect(self.cancel)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    @property
    def busy(self) -> bool:
        return self._child is not None or self._errands.busy

    def _widgets(self) -> dict[str, QWidget]:
        """The page, its panels on show, and the cards that have opened beside them."""
        page = self._window.page
        panels = dict[str, QWidget](page.panels.items())
        for card in page.findChildren(Card):
            if card.parent() is page and card not in panels.values():
                panels[type(card).__name__.removesuffix("Card")] = card
        return {WHOLE: page} | {name: each for name, each in panels.items() if each.isVisible()}

    def _subjects(self) -> dict[str, Subject]:
        window, page = self._window, self._window.page
        view, subjects = window.viewing.display.view, {}
        for name, widget in self._widgets().items():
            filmed = view not in UNFILMED and (name == WHOLE or name in page.panels)
            title = "The whole view" if name == WHOLE else name.replace("_", " ").capitalize()
            subjects[name] = Subject(title, STILLS + FILMS * filmed, _pixels(widget))
        subjects[NUMBERS] = Subject(
            "The study's results" if view == "study" else "The curves' numbers", ("csv",)
        )
        if window.course.lesson:
            subjects[HANDOUT] = Subject("The lesson, as a handout", ("pdf",))
        return subjects

    def _tick(self) -> None:
        try:
            self._errands.collect()
        except Exception:
            self._end("The export failed")  # so that another can begin
            raise
        if self.dialog.isVisible():
            self.dialog.offer(self._subjects())

    def show(self, subject: str | None = None, kind: str | None = None) -> None:
        """Open the dialog, at its last choices unless others are given."""
        dialog = self.dialog
        dialog.offer(self._subjects())
        dialog.choose(subject or dialog.subject, kind or dialog.format)
        dialog.show()
        dialog.activateWindow()

    def _attempt(self, act: Callable[[], None]) -> None:
        try:
            act()
        except InputError as failure:
            self._fail(str(failure)[0].upper() + str(failure)[1:])

    def _fail(self, message: str) -> None:
        self._window.status.tell(f"{message}.", "bad")
        self.dialog.tell(f"{message}.", look.theme.bad)

    def _succeed(self, message: str) -> None:
        self._window.status.tell(message)
        self.dialog.tell(message, look.theme.good)

    def copy(self, subject: str = WHOLE, size: Size | None = None) -> None:
        def copied(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._succeed("The picture is on the clipboard.")

        widget = self._widgets()[subject]
        size = size or _pixels(widget)
        self._errands.send(partial(as_pixels, _figure(widget, size), size), copied, self._fail)

    def _copy_chosen(self) -> None:
        self.dialog.offer(self._subjects())
        self.copy(self.dialog.subject, self.dialog.wanted_size())

    def _ask_for_file(self) -> None:
        """What is exported is what is on show now, however long the choice of a name takes."""
        dialog, window = self.dialog, self._window
        dialog.offer(self._subjects())
        subject, kind, size = dialog.subject, dialog.format, dialog.wanted_size()
        check_format(kind)
        if not window.run.ready:
            raise InputError("the engine is still being prepared")
        proposal = window.keeper.proposal(f".{kind}")
        proposal = (self._folder or proposal.parent) / proposal.name
        if subject == HANDOUT and window.course.lesson:
            proposal = proposal.with_name(
                window.keeper.named(window.course.lesson.title, ".pdf").name
            )
        elif subject != WHOLE:
            proposal = proposal.with_stem(f"{proposal.stem}-{subject.lower()}")
        order = Order(proposal, size, dialog.wanted_seconds(), dialog.notes.isChecked())
        if kind in FILMS or subject == HANDOUT:
            begin = partial(self._delegate, *self._job(order, subject))
        elif size:
            figure = _figure(self._widgets()[subject], size)
            begin = partial(self._write, partial(write_still, kind=kind, figure=figure, size=size))
        elif window.viewing.display.view == "study" and not window.page.evidence().outcomes:
            raise InputError("there are no results yet: Space runs the study")
        else:
            begin = partial(self._write, table_writer(window.page))
        window.keeper.asker.file_to_write("Export", proposal, partial(self._chosen, kind, begin))

    def _chosen(self, kind: str, begin: Callable[[Path], None], path: Path) -> None:
        try:
            if path.suffix.lower() != f".{kind}":
                # The dialog has asked about replacing only the name that was typed.
                path = path.with_name(f"{path.name}.{kind}")
                if os.path.lexists(path):
                    raise InputError(
                        f"{path.name} exists; choose it by its full name to replace it"
                    )
            check_destination(path)
        except InputError as failure:
            self._fail(str(failure))
        else:
            self.dialog.tell(f"Exporting {path.name}…")
            self._folder = path.parent
            begin(path)

    def _write(self, write: Callable[[Path], None], path: Path) -> None:
        self.dialog.show_progress(0.0, cancellable=False)
        self._errands.send(partial(write, path), lambda _: self._end(path), self._end)

    def _job(self, order: Order, subject: str) -> tuple[Job, Work | None]:
        run, viewing, course = self._window.run, self._window.viewing, self._window.course
        lesson, looks = course.lesson, dict[str, Any](dark=viewing.dark)
        if lesson:  # without the data that its scenes have loaded
            lesson = replace(lesson, scenes=tuple(Scene(each.text) for each in lesson.scenes))
        if subject == HANDOUT:
            return Job(order, looks, lesson), None
        looks |= {name: getattr(viewing, name) for name in ("display", "link", "recalled")}
        looks["filled"] = viewing.filled if subject == WHOLE else subject
        begun = run.report.clock > (course.scene.text.start if course.scene else 0)
        begun = begun or viewing.display.view == "step"  # its film is of the update on show
        until, surface = (
            run.report.clock if begun else FOREVER,
            self._window.page.findChild(SurfacePlot),
        )
        job = Job(order, looks, lesson, course.index, until, surface.camera if surface else None)
        return job, Work(run.snapshot, run.report.rivals, viewing.pins)

    def _delegate(self, job: Job, work: Work | None, path: Path) -> None:
        self._child = child = Child(self, job._replace(order=replace(job.order, path=path)))
        child.progressed.connect(self.dialog.show_progress)
        child.succeeded.connect(lambda: self._write(lambda _: child.deliver(), path))
        child.failed.connect(self._end)
        self.dialog.show_progress(0.0)
        self._errands.send(partial(child.prepare, work), lambda _: child.start(), self._end)

    def _end(self, outcome: Path | str | None) -> None:
        """With the file that was written, or what went wrong."""
        self._drop_child()
        self.dialog.show_progress(None)
        if isinstance(outcome, Path):
            self._succeed(f"Exported {outcome.name}.")
        elif outcome:
            self._fail(outcome)

    def _drop_child(self) -> None:
        if child := self._child:
            self._child = None
            child.stop()
            self._errands.send(child.clear_up, lambda _: child.deleteLater(), self._fail)

    def cancel(self) -> None:
        self._end(None)
        self.dialog.tell("Cancelled. Nothing was written.")

    def close(self) -> None:
        """A picture that is being written is finished; a film or handout is given up."""
        self._timer.stop()
        self.dialog.hide()
        self._drop_child()
        self._errands.close()

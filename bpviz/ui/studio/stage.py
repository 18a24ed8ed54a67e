"""The real window, off screen, with its frames given one at a time instead of by the clock."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from bpviz.api.opening import Opening
from bpviz.api.orders import Size
from bpviz.errors import InputError
from bpviz.lessons.display import Panel
from bpviz.lessons.working.stages import Phase
from bpviz.ui.export.figure import Figure, layout_for, posed, record, with_margin, without_margin
from bpviz.ui.kit.style import dress
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.step_page import StepPage
from bpviz.ui.panels.study_page import StudyPage
from bpviz.ui.shell.window import MainWindow
from bpviz.ui.state.errands import await_pictures

Progress = Callable[[float], object]  # the share of the work that is done
# What is laid out, before it is enlarged: these fix how large the type is beside the picture.
_PAGE, _WIDE, _SQUAT = QSize(1140, 630), QSize(860, 480), QSize(640, 480)
_LAYOUTS: dict[Panel | None, QSize] = {
    "network": _WIDE,
    "errors": _WIDE,
    "slopes": _WIDE,
    "regions": _SQUAT,
    "hidden_space": _SQUAT,
    "answers": _SQUAT,
    "surface": _SQUAT,
    "records": _SQUAT,
}
_PAUSE_SECONDS = 0.002


class Stage(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.run, self.viewing = window, window.run, window.viewing
        self.failure: BaseException | None = None
        window.timer.stop()
        window.installEventFilter(self)
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.UpdateRequest  # only the pictures need painting

    def tick(self) -> None:
        self.window.timer.timeout.emit()
        QApplication.processEvents()
        if self.failure:
            raise self.failure

    def rest(self, progress: Progress = lambda share: None) -> None:
        """Until all that was asked for is drawn at its finest."""
        calm = 0
        while calm < 2:  # one thing coming to rest may start the next
            self.tick()
            calm = calm + 1 if self.run.idle and self.window.page.at_rest else 0
            progress(self._share_done)
            time.sleep(_PAUSE_SECONDS)

    def finish(self, progress: Progress = lambda share: None) -> None:
        """Bring the scene, the study or the run to its end."""
        course, page, view = self.window.course, self.window.page, self.viewing.display.view
        trainable = self.run.setup.wiring.trainable
        self.rest()
        if (panel := self.viewing.filled) and (
            panel not in page.panels or page.panels[panel].isHidden()
        ):
            raise InputError(f"a {self.run.setup.wiring} network has no {panel} to show")
        if isinstance(page, StudyPage):
            page.form.show_display(self.viewing.display)
            page.toggle()
        elif course.scene and course.scene.display.view == view:
            course.finish_scene()
        else:
            self.run.finish()
            if isinstance(page, StepPage):
                page.walk.jump(Phase.BACKWARD if trainable else Phase.FORWARD, "phase")
        self.rest(progress)

    @property
    def _share_done(self) -> float:
        if isinstance(page := self.window.page, StudyPage) and page.study:
            return page.study.finished / len(page.study.trials)
        return self.run.snapshot.epoch / max(1, self.run.experiment.epochs)

    def glance(self, position: int) -> None:
        """Go there and draw it as a playing run is drawn, which is many times sooner."""
        run, page = self.run, self.window.page
        run.seek(position)
        while not run.idle:
            time.sleep(_PAUSE_SECONDS / 4)
            run.pull()
            if self.failure:
                raise self.failure
        run.playing = True
        page.frame()
        page.frame()  # the runs of a race take turns
        if await_pictures():
            page.frame()
        run.playing = False
        QApplication.processEvents()

    @property
    def _layout(self) -> QSize:
        panel = self.viewing.filled
        in_a_row = (self.viewing.display.view, panel) == ("compare", "regions")
        return _WIDE if in_a_row else _LAYOUTS.get(panel, _PAGE)

    @property
    def usual_size(self) -> Size:
        return (1600, 1200) if self._layout is _SQUAT else (1920, 1080)

    @contextmanager
    def posing(self, size: Size, to_scale: bool = False) -> Iterator[QWidget]:
        """The page, at rest and laid out for a picture of this shape.

        With `to_scale` it is drawn large, as in presenter mode, and need not be enlarged later.
        """
        page = self.window.page
        layout = layout_for(size, self._layout)
        zoom = max(1.0, size[0] / with_margin(layout).width()) if to_scale else 1.0
        dress(self.window, look.theme, zoom, bare=True)
        with posed(page, without_margin(QSize(*size)) if zoom > 1 else layout):
            self.rest()
            yield page

    def figure(self, size: Size) -> Figure:
        with self.posing(size) as page:
            return record(page)


@contextmanager
def _watching(stage: Stage) -> Iterator[None]:
    """Qt would print and swallow whatever is raised inside it, and the export would hang."""

    def fail(failure: BaseException) -> None:
        stage.failure = stage.failure or failure

    hook, sys.excepthook = sys.excepthook, lambda kind, failure, trace: fail(failure)
    handlers = {
        number: signal.signal(number, lambda *_: fail(KeyboardInterrupt()))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    stage.run.refused.connect(lambda message: fail(InputError(message)))
    try:
        yield
    finally:
        sys.excepthook = hook
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def staged(opening: Opening, looks: dict[str, Any]) -> Iterator[Stage]:
    """`looks` is for `Viewing.set`, and overrides what a scene or saved work asks for."""
    if sys.platform == "win32":  # off screen, Qt does not know where Windows keeps its fonts
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
    application = QApplication.instance() or QApplication(["bpviz", "-platform", "offscreen"])
    setup, lesson, scene = opening.source
    window = MainWindow(setup, 1.0)
    try:
        stage = Stage(window)
        with _watching(stage):
            if lesson:
                window.course.enter_scene(lesson, scene)
            if opening.work:
                window.keeper.resume(opening)
            window.viewing.set(tool=None, **looks)
            yield stage
    finally:
        window.close()
        window.deleteLater()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

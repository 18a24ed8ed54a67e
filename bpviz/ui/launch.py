"""Opens the window and runs it until it closes."""

import gc
import signal
import sys
from pathlib import Path

from bpviz.api.opening import open_source
from bpviz.api.sources import Request
from bpviz.apps.catalogue import names_of
from bpviz.training import presets
from bpviz.ui.desktop import check_desktop, release_free_memory, use_one_heap

# How long a thread in Python code may keep the other waiting. The default is a third of a frame.
_SWITCH_SECONDS = 0.001
_SCREEN_SHARE = 0.88
_PREPARE_MS = 150
_RELEASE_MS = 10_000


def launch(
    request: Request,
    pace: float | None = None,
    present: bool = False,
    display: int | None = None,
    recover: bool = False,
    complaint: str = "",
) -> int:
    """With `recover`, work that a crash or a kill left behind takes the request's place."""
    opening = open_source(request)
    setup, lesson, scene = opening.source
    check_desktop()
    use_one_heap()
    gc.disable()  # start-up makes little garbage, but many objects to search through

    from PySide6.QtCore import QEvent, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    application = QApplication(["bpviz"])
    application.setDesktopFileName("bpviz")
    from bpviz.ui.shell.mishaps import Mishaps
    from bpviz.ui.shell.window import SMALLEST, MainWindow
    from bpviz.ui.state.preferences import user_folder

    screen = application.primaryScreen().availableSize()
    small = screen.width() < 1400
    size = screen if small else screen * _SCREEN_SHARE
    window = MainWindow(
        setup,
        pace or (lesson.scenes[scene].pace if lesson else presets.pace_for(setup.experiment)),
        (max(SMALLEST[0], size.width()), max(SMALLEST[1], size.height())),
    )

    mishaps = Mishaps(user_folder())
    mishaps.install()

    def own_up() -> None:
        if mishaps.notice:
            window.status.tell(mishaps.notice, "notice")
            mishaps.notice = ""

    window.timer.timeout.connect(own_up)
    sys.setswitchinterval(_SWITCH_SECONDS)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: QTimer.singleShot(0, window.keeper.interrupt))
    window.run.became_ready.connect(_settle_memory)
    preparing = QTimer(window, interval=_PREPARE_MS)
    preparing.timeout.connect(lambda: None if window.prepare_a_view() else preparing.stop())
    preparing.start()
    releasing = QTimer(window, interval=_RELEASE_MS)
    releasing.timeout.connect(release_free_memory)
    releasing.start()
    if lesson:
        window.course.enter_scene(lesson, scene)
    elif names_of(setup):
        window.viewing.show(view="exhibit")
    window.keeper.settle(user_folder(), recover)
    if Path(request.source).suffix:
        window.keeper.adopt(Path(request.source), opening)
    if pace:
        window.run.set_pace(pace)  # over the pace that suits saved work
    if small:  # which also leaves room for the title bar
        window.setWindowState(Qt.WindowState.WindowMaximized)
    if omissions := setup.dataset.table.omissions:
        window.status.tell(" ".join(omissions))
    if display:  # one that is not plugged in must not stop a talk
        window.presenter.wanted = application.screens()[:display][-1].name()
    if complaint:
        window.status.tell(complaint, "bad")
    window.viewing.set(presenting=present)
    window.show()
    status = application.exec()
    window.keeper.interrupt()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return status


def _settle_memory() -> None:
    """What is loaded by now stays, and searching it for garbage would cost several frames."""
    gc.freeze()
    gc.enable()

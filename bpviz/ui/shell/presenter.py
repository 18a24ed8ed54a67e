"""Puts the window full screen on one display and the notes on another, as displays come and go."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from bpviz.lessons.display import PANELS, Panel
from bpviz.lessons.measures import Evidence
from bpviz.ui.panels.console import Console, Cues

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow

_SETTLE_MS = 200  # for the desktop to rearrange itself after a display has come or gone
_FULL = Qt.WindowState.WindowFullScreen


def _fill(widget: QWidget, screen: QScreen) -> None:
    if widget.isFullScreen() and widget.isVisible() and widget.geometry() == screen.geometry():
        return
    widget.setWindowState(Qt.WindowState.WindowNoState)
    widget.setScreen(screen)
    # On Wayland this moves nothing, and the window would keep the size afterwards.
    if QGuiApplication.platformName() != "wayland":
        widget.setGeometry(screen.geometry())
    widget.setWindowState(_FULL)


class Presenter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.wanted: str | None = None  # the name of the audience's display
        self.console: Console | None = None
        self._before: tuple[QRect, Qt.WindowState] | None = None  # while presenting
        self._upcoming = ""
        self._held = False
        window.blank.dismissed.connect(self._go_on)
        self._round: list[Panel] = []
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.arrange)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for signal in (application.screenAdded, application.screenRemoved):
            signal.connect(self._screens_changed)
        window.viewing.changed.connect(self._follow)
        window.course.changed.connect(self._look_ahead)

    @property
    def audience(self) -> QScreen:
        """Unless one was chosen, the last display: the first is the lecturer's own."""
        screens = QGuiApplication.screens()
        return next((each for each in screens if each.name() == self.wanted), screens[-1])

    def next_display(self) -> None:
        screens = QGuiApplication.screens()
        index = (screens.index(self.audience) + 1) % len(screens)
        self.wanted = screens[index].name()
        self._window.status.tell(f"The class sees display {index + 1} of {len(screens)}.")
        self.arrange()

    def _screens_changed(self) -> None:
        self._settling.start()

    def _follow(self) -> None:
        window = self._window
        if window.viewing.presenting and self._before is None:
            self._before = (window.normalGeometry(), window.windowState() & ~_FULL)
            self.arrange()
        elif self._before and not window.viewing.presenting:
            (geometry, state), self._before = self._before, None
            self._put_console_away()
            window.setWindowState(Qt.WindowState.WindowNoState)
            if geometry.isValid() and QGuiApplication.screenAt(geometry.center()):
                window.setGeometry(geometry)
            window.setWindowState(state)

    def arrange(self) -> None:
        if self._before is None or not QGuiApplication.screens():
            return
        others = [
            each
            for each in QGuiApplication.screens()
            if each.geometry() != self.audience.geometry()
        ]
        _fill(self._window, self.audience)
        if others:
            self.console = self.console or Console(self._window)
            _fill(self.console, others[0])
            self.console.show()
            self._look_ahead()
        elif self.console:
            self.console.hide()  # and kept, with its clock, in case the display comes back
        self._window.activateWindow()

    def _put_console_away(self) -> None:
        if self.console:
            self.console.hide()
            self.console.deleteLater()
            self.console = None

    def _look_ahead(self) -> None:
        course = self._window.course
        self._upcoming = "The end." if course.lesson else ""
        if self.console and (found := course.neighbour(True)):
            lesson, scene = found[0], found[0].scenes[found[1]]
            caption = scene.words(Evidence([], scene.display)).caption
            self._upcoming = f"{lesson.title}: " * (lesson is not course.lesson) + caption

    def frame(self) -> None:
        window, course = self._window, self._window.course
        if self.console is None:
            return
        cues = Cues("bpviz", remark=window.status.banner.words, notes="No lesson is open.")
        if course.lesson and course.scene:
            cues = cues._replace(
                heading=f"{course.lesson.title}  ·  {window.strip.count.text()}",
                caption=window.strip.caption.words,
                notes=course.scene.notes,
                upcoming=self._upcoming,
            )
        state = (
            "the screen is blank"
            if window.blank.isVisible()
            else "running"
            if window.page.playing
            else "paused"
        )
        self.console.show_cues(cues._replace(progress=state))

    def blank(self) -> None:
        """A run waits behind the blank screen, so that the class misses none of it."""
        window = self._window
        if window.run.playing and not window.blank.isVisible():
            self._held = True
            window.run.pause()
        window.blank.toggle()

    def _go_on(self) -> None:
        if self._held:
            self._held = False
            self._window.run.play()

    def fill_next_panel(self) -> None:
        """Each panel on show in turn, and then all of them again."""
        viewing, page = self._window.viewing, self._window.page
        if viewing.filled is None:
            shown = [name for name, panel in page.panels.items() if panel.isVisible()]
            self._round = sorted(shown, key=PANELS[viewing.display.view].index)
        ahead = (
            self._round[self._round.index(viewing.filled) + 1 :]
            if viewing.filled in self._round
            else self._round
        )
        viewing.set(filled=next(iter(ahead), None))

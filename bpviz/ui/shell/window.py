"""The main window: it lays out the panels and gives them one frame every sixtieth of a second."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QWidget

from bpviz.apps.catalogue import names_of
from bpviz.lessons.lesson import surface_presets
from bpviz.resources import ASSETS
from bpviz.training.setup import Setup
from bpviz.ui.desktop import use_plain_letter_case
from bpviz.ui.kit.buttons import Segments
from bpviz.ui.kit.layout import column, row
from bpviz.ui.kit.overlay import Overlay
from bpviz.ui.kit.style import dress
from bpviz.ui.kit.theme import DARK, LIGHT, Theme, look
from bpviz.ui.panels.lesson_strip import LessonStrip
from bpviz.ui.panels.page import Page
from bpviz.ui.panels.scene_bar import SceneBar
from bpviz.ui.panels.sidebar import Sidebar
from bpviz.ui.panels.status import StatusLine
from bpviz.ui.panels.top_bar import TopBar
from bpviz.ui.panels.transport import Transport
from bpviz.ui.shell.commands import Commands
from bpviz.ui.shell.course import Course
from bpviz.ui.shell.importing import Importer
from bpviz.ui.shell.keeping import Keeper
from bpviz.ui.shell.key_list import KeyList
from bpviz.ui.shell.menus import MENUS
from bpviz.ui.shell.pages import PAGES, Pages
from bpviz.ui.shell.presenter import Presenter
from bpviz.ui.shell.spotlight import Spotlight
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing

if TYPE_CHECKING:
    from bpviz.ui.panels.homework import Homework
    from bpviz.ui.panels.lesson_browser import LessonBrowser
    from bpviz.ui.panels.pattern_editor import PatternEditor
    from bpviz.ui.shell.help import Help
    from bpviz.ui.shell.writing import Author

_FRAME_MS = 16
SMALLEST = (960, 500)  # 1920×1080 at scale 2, less a title bar and a task bar
_ROOMY = (1440, 800)  # the size that scale 1 is meant for
_PRESENTED = (1024, 576)  # presenter mode shows this much, as large as the screen allows


class MainWindow(QWidget):
    page_kinds = PAGES

    def __init__(self, setup: Setup, pace: float, size: tuple[int, int] = _ROOMY) -> None:
        super().__init__()
        use_plain_letter_case()
        self.run, self.viewing = RunController(setup, pace, self), Viewing(self)
        self.course = Course(self.run, self.viewing, lambda: self.page)
        self.keeper = Keeper(self)
        self.homework: Homework | None = None
        self.pattern_editor: PatternEditor | None = None
        self._dressed: tuple[Theme, float, bool] | None = None
        self._arranged: object = None
        self.setWindowTitle("bpviz")
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "bpviz.svg")))
        self.setMinimumSize(*SMALLEST)
        self.resize(*size)
        self._dress()

        self.importer = Importer(self)
        self.blank, self.spotlight = Overlay(self), Spotlight(self)
        self.presenter = Presenter(self)
        self.commands = Commands(self, (command for menu in MENUS for command in menu(self)))
        self.commands.mirror("E&xplore/In this exhibit", lambda: self.page.buttons())
        self.keys = KeyList(self, self.commands.actions.values())
        self.sidebar, self.status = Sidebar(self.run, self.viewing), StatusLine(self.run)
        self.transport = Transport(self.run, self.commands.actions)
        self.strip = LessonStrip(self.commands.actions)
        self.scene_bar = SceneBar(self.run, self.commands.actions)
        self._pages = Pages(self.run, self.viewing, self.commands.actions)
        self.tabs = Segments("View", {name: (kind.title, kind.tip) for name, kind in PAGES.items()})
        self.tabs.chosen.connect(lambda view: self.viewing.show(view=view))
        self._top_bar = TopBar(self.commands.bar, self.tabs, self.commands.actions)
        middle = column(
            self.strip, self.status, (self._pages, 1), self.scene_bar, gap=4, margin=(10, 7)
        )
        self.setLayout(
            column(self._top_bar, (row(self.sidebar, (middle, 1), gap=0), 1), self.transport, gap=0)
        )
        # The window itself holds the focus, so that no control swallows the lecturer's keys.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()

        self.sidebar.picker.chosen.connect(self.course.open_data_set)
        self.viewing.changed.connect(self._follow_viewing)
        self.course.changed.connect(self._follow_course)
        self.course.told.connect(self.status.tell)
        self.run.announced.connect(self._announce)
        self._pages.told.connect(self.status.tell)
        self._follow_viewing()
        self._offer_exhibit()
        self.timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._frame)
        self.timer.start()
        self.status.frame(self.page)
        self._frames, self._since_frame = 0, QElapsedTimer()
        self._since_frame.start()

    @property
    def page(self) -> Page:
        """The view on show."""
        return self._pages.page(self.viewing.display.view)

    def prepare_a_view(self) -> bool:
        """Make one ahead of its first use, if nothing is moving. False once all have been made."""
        missing = self._pages.missing
        in_use = self.keeper.busy or (self.importer.dialog and self.importer.dialog.isVisible())
        if missing and self.run.idle and self.page.at_rest and not in_use:
            self._pages.page(missing[0])
            surface_presets()  # the first lesson to be read takes longest
        return bool(missing)

    def _frame(self) -> None:
        self._frames += 1
        if self._frames == 2:
            self.run.start()  # only now, so that loading the kernel does not delay the first paint
        look.late = self._since_frame.restart() > _FRAME_MS + 1
        try:
            self.run.pull()
            look.moving = self.run.playing
            self.page.frame()
        finally:  # so that a fault in one view leaves the rest alive, with its notice
            self._frame_surroundings()

    def _frame_surroundings(self) -> None:
        self.spotlight.frame()
        if self._frames % 6 == 0 or not self.page.playing:
            stale = "" if self.course.as_written else look.theme.muted
            self.strip.caption.set_words(self.course.words().caption, stale)
            self.status.subdued, self.status.remark = bool(self.course.lesson), self.course.remark()
            self._offer_exhibit()
            self.presenter.frame()
            self.commands.refresh()
        self.status.frame(self.page)
        self.transport.show_playing(self.page.playing)

    def _announce(self, words: str) -> None:
        self.status.tell(words, "notice")
        if words:  # at once, since no frame will come until it is over
            self.status.frame(self.page)
            self.status.repaint()

    def _offer_exhibit(self) -> None:
        offered = names_of(self.run.setup) is not None
        if offered == self.tabs.buttons["exhibit"].isHidden():
            self.tabs.buttons["exhibit"].setVisible(offered)
            self._top_bar.fit()
        if not offered and self.viewing.display.view == "exhibit":
            self.viewing.show(view="train")

    def _follow_course(self) -> None:
        self.strip.show_scene(self.course.lesson, self.course.index)
        self._arrange()

    def _follow_viewing(self) -> None:
        self._pages.setCurrentWidget(self.page)
        self.tabs.show_value(self.viewing.display.view)
        self._dress()
        self._arrange()

    def _arrange(self) -> None:
        scene, viewing = self.course.scene, self.viewing
        by_choice = not viewing.presenting and (scene is None or scene.text.sidebar)
        settings = viewing.all_settings or by_choice
        timed = viewing.display.view not in ("step", "study")
        wanted = (scene, settings, viewing.presenting, look.scale, timed)
        if wanted != self._arranged:
            self._arranged = wanted
            self._top_bar.setVisible(not viewing.presenting)
            self.sidebar.setVisible(settings)
            self.transport.setVisible(not look.bare)
            offered = scene.text.controls if scene and not settings else ()
            self.scene_bar.show_scene(offered, self.strip.count.text() if scene else "", timed)

    def _dress(self) -> None:
        base = _PRESENTED if self.viewing.presenting else _ROOMY
        fit = min(self.width() / base[0], self.height() / base[1])
        steps = 8 if self.viewing.presenting else 4
        wanted = (
            DARK if self.viewing.dark else LIGHT,
            max(1.0, int(fit * steps) / steps),
            self.viewing.presenting and not self.viewing.all_settings,
        )
        if wanted != self._dressed:
            if self._dressed:
                self._pages.set_hidden_aside()
            self._dressed = wanted
            dress(self, *wanted)

    @cached_property
    def author(self) -> "Author":
        from bpviz.ui.shell.writing import Author

        return Author(self)

    @cached_property
    def browser(self) -> "LessonBrowser":
        from bpviz.ui.panels.lesson_browser import LessonBrowser

        browser = LessonBrowser(self)
        browser.chosen.connect(self.course.open_lesson)
        return browser

    @cached_property
    def help(self) -> "Help":
        from bpviz.ui.shell.help import Help

        return Help(self, self.commands.menus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._dress()
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.keeper.may_close():
            event.ignore()
            return
        self.timer.stop()
        self.hide()
        self.run.close()
        self.importer.close()
        if "author" in vars(self):
            self.author.draft.close()
        self._pages.shut_down()
        event.accept()

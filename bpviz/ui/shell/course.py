"""Opens things to teach with, and takes a lesson forward and back."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from bpviz.lessons.lesson import Lesson, course_order, shipped_lesson, surface_presets
from bpviz.lessons.scene import Scene, Words
from bpviz.training import presets
from bpviz.training.diagnosis import Finding
from bpviz.training.setup import Setup
from bpviz.ui.panels.page import Page
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing

_OTHERWISE = "This time it came out differently: results vary with the initial weights."


class Course(QObject):
    told = Signal(str)
    changed = Signal()  # another scene is open, or none

    def __init__(self, run: RunController, viewing: Viewing, page: Callable[[], Page]) -> None:
        super().__init__(run)
        self._run, self._viewing, self._page = run, viewing, page
        self.keep_network = False
        self.lesson: Lesson | None = None
        self.index = 0
        self._visited: dict[Setup, tuple[Lesson, int]] = {}  # the scenes of the latest lesson
        self._shown_setup = run.setup
        run.settings_changed.connect(self._follow_undo)

    @property
    def scene(self) -> Scene | None:
        return self.lesson.scenes[self.index] if self.lesson else None

    def show_scene(self, lesson: Lesson | None, index: int = 0) -> None:
        """Change the words, and leave the run and the view as they are."""
        self.lesson, self.index = lesson, index
        self.changed.emit()

    def close_lesson(self) -> None:
        self.show_scene(None)
        self._viewing.show(panels=())

    def _follow_undo(self) -> None:
        """A scene's run, brought back by Undo or Redo, brings its caption with it."""
        setup = self._run.setup
        if setup is not self._shown_setup and setup in self._visited:
            self.show_scene(*self._visited[setup])
        self._shown_setup = setup

    def open_setup(self, label: str, setup: Setup) -> None:
        self.close_lesson()
        self._viewing.set(tool=None, recalled=None)
        self._run.open(label, setup, presets.pace_for(setup.experiment))
        self._page().begin()

    def open_data_set(self, name: str) -> None:
        kept = self._run.experiment if self.keep_network else None
        self.open_setup("data set", Setup.build(presets.for_data_set(name, kept)))

    def open_lesson(self, name: str) -> None:
        self.open_scene(shipped_lesson(name), 0)

    def open_surface(self, index: int) -> None:
        self.open_scene(surface_presets(), index)

    def open_scene(self, lesson: Lesson, index: int) -> None:
        scene = lesson.scenes[index]
        self._run.set_what_if(False)
        with self._run.opening(str(scene.text.settings.get("data"))):
            self._run.open("scene", scene.setup, scene.pace)
        self.enter_scene(lesson, index)

    def enter_scene(self, lesson: Lesson, index: int) -> None:
        """Show a scene whose run is already loaded."""
        scene, run = lesson.scenes[index], self._run
        self._visited = {each: at for each, at in self._visited.items() if at[0] is lesson}
        self._visited[run.setup] = (lesson, index)
        if scene.text.start:
            run.retrace(scene.changes, scene.text.start)
        if scene.rivals or run.rivals:
            run.set_rivals(None, scene.rivals)
        self.show_scene(lesson, index)
        tool = "curve" if scene.text.draw else None
        self._viewing.set(
            display=scene.display, link=scene.text.weight, tool=tool, recalled=None, filled=None
        )
        self._page().begin(scene)

    def reset_scene(self) -> None:
        if self.lesson:
            self._viewing.set(all_settings=False)
            self.open_scene(self.lesson, self.index)

    def finish_scene(self) -> None:
        if self.scene:
            self._page().finish(self.scene)

    def neighbour(self, forward: bool) -> tuple[Lesson, int] | None:
        """The next or previous scene. Shipped lessons run on into each other."""
        lesson, step, order = self.lesson, 1 if forward else -1, course_order()
        if lesson and 0 <= self.index + step < len(lesson.scenes):
            return lesson, self.index + step
        if lesson and lesson.name and 0 <= order.index(lesson.name) + step < len(order):
            lesson = shipped_lesson(order[order.index(lesson.name) + step])
            return lesson, 0 if forward else len(lesson.scenes) - 1
        return None

    def turn(self, forward: bool) -> None:
        """The clicker's two buttons: the view has the first say, then the lesson."""
        scene = self.scene
        if scene and self._viewing.display.view != scene.display.view:
            self._viewing.set(display=scene.display, filled=None)  # back from answering a question
        elif self._page().turn(forward, scene):
            return
        elif found := self.neighbour(forward):
            self.open_scene(*found)
        elif scene and forward:
            self.told.emit("That was the last scene.")

    @property
    def as_written(self) -> bool:
        """Nothing about the scene has been changed, but perhaps its random weights."""
        scene, run = self.scene, self._run
        if scene is None:
            return False
        own, hand_set = scene.setup, scene.setup.hand_set
        return (
            run.setup.own_table is own.own_table
            and own.experiment.differences(run.setup.experiment).keys() <= {"seed"}
            and (run.setup.start is own.start if hand_set else not run.setup.hand_set)
            and (not run.settled or len(run.snapshot.history.changes) <= len(scene.changes))
            and run.rivals == scene.rivals
            and self._viewing.display.view == scene.display.view
        )

    def words(self) -> Words:
        return self.scene.words(self._page().evidence()) if self.scene else Words("", "", "")

    def remark(self) -> Finding | None:
        """The scene's question; or, once it has run and its claims are borne out, its answer."""
        scene, page = self.scene, self._page()
        if scene is None or not self.as_written:
            return None
        verdict = scene.verdict(page.evidence()) if page.has_finished(scene) else None
        if verdict is False:
            return Finding(_OTHERWISE)
        words = self.words()
        if verdict and words.answer:
            return Finding(words.answer, "good")
        return Finding(words.question, "asking") if words.question else None

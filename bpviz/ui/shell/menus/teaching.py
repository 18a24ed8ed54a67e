"""The Lesson menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from bpviz.apps.catalogue import PREFIX
from bpviz.lessons.lesson import course_order, lesson_title
from bpviz.lessons.notation import Notation
from bpviz.training.setup import Setup
from bpviz.ui.panels.display_choices import DECIMALS, FORMS, GRAINS, NOTATIONS
from bpviz.ui.shell.commands import Command
from bpviz.ui.shell.menus.options import shown, switch

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow


def _browse(window: "MainWindow") -> None:
    names, lesson = window.browser.names, window.course.lesson
    window.browser.mark(names.index(lesson.name) if lesson and lesson.name else 0)
    window.browser.toggle()


def _open_homework(window: "MainWindow") -> None:
    from bpviz.ui.panels.homework import Homework

    if window.homework is not None:
        window.homework.deleteLater()
    window.homework = Homework(window, window.run.snapshot, window.viewing.display.notation)
    window.homework.worked.connect(partial(_work_through, window))
    window.homework.show()


def _work_through(window: "MainWindow", setup: Setup) -> None:
    window.viewing.show(view="step")
    window.course.open_setup("own numbers", setup)


def _copy_solution(window: "MainWindow", form: str) -> None:
    from bpviz.lessons.working.solution import solution

    trace, display = window.page.next_trace(), window.viewing.display
    name = Notation(trace.setup.wiring, display.notation)
    QApplication.clipboard().setText(solution(trace, name, display.decimals, form))
    window.status.tell("The worked solution is on the clipboard.")


def lesson_commands(window: "MainWindow") -> Iterator[Command]:
    course, viewing = window.course, window.viewing
    yield Command(
        "browse",
        "&Lesson/Browse the lessons…",
        "Choose from the whole course",
        partial(_browse, window),
        ("Ctrl+L",),
    )
    for name in course_order():
        title = lesson_title(name)
        yield Command(
            f"lesson: {name}",
            f"&Lesson/{'Applications' if name.startswith(PREFIX) else 'Lessons'}/{title}",
            f"Open {title}",
            partial(course.open_lesson, name),
        )
    yield Command(
        "homework",
        "&Lesson/Own numbers…",
        "Type in any weights, inputs and targets",
        partial(_open_homework, window),
        ("O",),
    )
    yield Command(
        "next",
        "&Lesson/-Forward",
        "The next phase or scene; in Train, first run it and then finish it",
        partial(course.turn, True),
        ("Right", "PgDown"),
    )
    yield Command(
        "previous",
        "&Lesson/Backward",
        "The previous phase or scene",
        partial(course.turn, False),
        ("Left", "PgUp"),
    )
    yield Command(
        "reset scene",
        "&Lesson/Reset the scene",
        "Put back everything that has been changed, and start the scene again",
        course.reset_scene,
        ("0", "Backspace"),
        enabled=lambda: course.lesson,
    )
    yield Command(
        "close lesson",
        "&Lesson/Close the lesson",
        "Keep the run, and put the captions away",
        course.close_lesson,
        enabled=lambda: course.lesson,
    )
    yield Command(
        "add scene",
        "&Lesson/-Add this as a scene",
        "Add the run and view on show to a lesson of your own",
        lambda: window.author.add_scene(),
        ("Ctrl+K",),
        enabled=lambda: window.run.ready,
    )
    yield Command(
        "edit lesson",
        "&Lesson/Edit your lesson…",
        "Word, reorder and save the scenes of your own lesson",
        lambda: window.author.open(),
    )
    yield switch(viewing, "quiz", "&Lesson/-Quiz", "Hide each result until it is asked for", "Q")
    yield from shown(viewing, "&Lesson/Form", "form", FORMS)
    yield from shown(viewing, "&Lesson/Step by", "grain", GRAINS)
    yield from shown(viewing, "&Lesson/Notation", "notation", NOTATIONS)
    yield from shown(
        viewing,
        "&Lesson/Decimals",
        "decimals",
        {count: (words, f"Show {words}") for count, words in DECIMALS.items()},
    )
    for form, title, group in (("markdown", "Markdown", "-"), ("latex", "LaTeX", "")):
        yield Command(
            f"copy {form}",
            f"&Lesson/{group}Copy the working as {title}",
            f"Copy the whole of this update's working as {title}",
            partial(_copy_solution, window, form),
            enabled=lambda: window.run.ready,
        )

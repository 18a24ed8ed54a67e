"""Redraws the lesson browser's pictures: one plot from one finished scene of each lesson."""

import os

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from bpviz.apps.catalogue import PREFIX
from bpviz.lessons.display import PANELS
from bpviz.lessons.lesson import course_order, shipped_lesson
from bpviz.ui.panels.lesson_browser import THUMBNAILS
from tools.benchmark.probe import Probe, Script

_WIDTH = 420
# The scene, from 1, and its panels. Any other shows the main panel of its first scene.
COVERS = {
    "neuron": (1, "network"),
    "perceptron": (1, "regions"),
    "layers": (4, "regions"),
    "xor-by-hand": (1, "network"),
    "matrix-example": (1, "working"),
    "derivation": (2, "network"),
    "hidden-space": (2, "hidden_space regions"),
    "learning-rate": (3, "surface"),
    "momentum": (2, "surface"),
    "adaptive-rate": (1, "errors"),
    "batch": (2, "surface"),
    "initial-weights": (2, "slopes"),
    "local-minima": (3, "study"),
    "scaling": (2, "surface"),
    "early-stopping": (2, "errors"),
    "hidden-units": (1, "regions"),
    "examples-and-coding": (1, "regions"),
    "function-approximation": (2, "regions"),
    "app:encoder": (2, "exhibit"),
}


def thumbnails(on: Probe) -> Script:
    """Of the lessons named in BPVIZ_LESSONS, or else of all."""
    window = on.window
    THUMBNAILS.mkdir(exist_ok=True)
    for name in os.environ.get("BPVIZ_LESSONS", "").split() or course_order():
        lesson = shipped_lesson(name)
        number, panels = COVERS.get(name, (1, PANELS[lesson.scenes[0].display.view][0]))
        window.course.open_scene(lesson, number - 1)
        window.viewing.show(panels=panels.split())
        yield from on.rest()
        window.course.finish_scene()
        yield from on.wait(0.3)
        yield from on.rest()
        inside = window.page.rect().adjusted(8, 8, -8, -8)
        image = window.page.grab(inside).toImage()
        small = image.scaledToWidth(_WIDTH, Qt.TransformationMode.SmoothTransformation)
        path = THUMBNAILS / f"{name.removeprefix(PREFIX)}.png"
        assert small.convertToFormat(QImage.Format.Format_RGB888).save(str(path))

"""Every view with Playground's largest network at unlimited pace; and how soon commands show."""

import time
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

from tools.benchmark.display import probe
from tools.benchmark.figures import Figure
from tools.benchmark.probe import Probe, Script
from tools.benchmark.window import OTHERS, STANDARD

VIEWS = {
    "Train": {"view": "train"},
    "Step": {"view": "step"},
    "Surface": {"view": "surface"},
    "Compare, two runs": {"view": "compare"},
    "Study": {"view": "study"},
}
_SECONDS = 5
# These leave the window, write files, or are timed with their own parts.
_ELSEWHERE = ("quit", "launcher", "lesson: app:", "export", "copy picture")


def frames(on: Probe) -> Script:
    """For each view: frames a second, and how many of them have new regions."""
    from bpviz.ui.views.regions import RegionsPlot

    on.run.set_rivals(None, ({"momentum": 0.0},))
    rates, redrawn, show = {}, Counter(), RegionsPlot.show_survey

    def counted(plot: RegionsPlot, survey: Any) -> None:
        redrawn[id(plot)] += 1
        show(plot, survey)

    RegionsPlot.show_survey = counted
    for name, display in VIEWS.items():
        on.run.pause()
        on.window.viewing.show(**display)
        yield from on.rest()
        on.window.page.toggle()
        yield from on.wait(0.5)
        redrawn.clear()
        rate = yield from on.tick_rate(_SECONDS)
        rates[name] = (rate, min(redrawn.values(), default=0) / _SECONDS)
        assert on.window.page.playing
    return rates


def responses(on: Probe) -> Script:
    """From each command's first use until the window has repainted; and until a whole new frame."""
    from PySide6.QtWidgets import QApplication

    window, times = on.window, {}
    setup = on.run.setup
    yield from on.rest()
    yield from on.wait(2)
    for name, action in window.commands.actions.items():
        if name.startswith(_ELSEWHERE):
            continue
        window.course.open_setup("reset", setup)
        window.viewing.show(view="train")
        on.run.set_what_if(False)
        on.run.set_pace(float("inf"))
        on.run.play()
        yield from on.wait(0.25)
        window.commands.refresh()
        if not action.isEnabled():
            continue
        began = time.time()
        action.trigger()
        on.first_paint = None
        yield
        times[name] = [1000 * (at - began) for at in (on.first_paint or time.time(), time.time())]
        if action.isCheckable() and action.isChecked():
            action.trigger()
        for other in QApplication.topLevelWidgets():
            if other is not window:
                other.hide()
        for sheet in (window.blank, window.keys, window.browser):
            sheet.dismiss()
        window.viewing.set(filled=None, tool=None, link=None)
    window.keeper.drawings.unsaved.clear()
    return times


def measure() -> Iterator[Figure]:
    largest = OTHERS["7-8-8-8-8-8-8-1"]
    for scale, size, target in ((1, "1920x1080", 55), (2, "1920x1080", 45), (2, "3840x2160", None)):
        rates = probe(frames, largest, size, QT_SCALE_FACTOR=str(scale))
        for name, (rate, regions) in rates.items():
            words = f"{name}, {size} at scale {scale}" + f" (regions {regions:.0f})" * (regions > 5)
            yield Figure(words, rate, "frames/s", at_least=target)
    times = probe(responses, STANDARD)
    for column, (words, target) in enumerate((("a repaint", 100), ("a whole new frame", None))):
        taken = {name: each[column] for name, each in times.items()}
        yield Figure(f"Command to {words}, median of {len(taken)}", median(taken.values()), "ms")
        for name in sorted(taken, key=taken.get, reverse=True)[: 3 if target else 1]:
            yield Figure(f"… among the slowest: {name}", taken[name], "ms", at_most=target)

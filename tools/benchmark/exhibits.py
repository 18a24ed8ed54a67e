"""Each application in the window: how soon it opens, and how it runs at full pace."""

import os
import time
from collections.abc import Iterator

from bpviz.api.sources import Request, resolve
from bpviz.apps.catalogue import APPLICATIONS, PREFIX
from tools.benchmark.display import probe
from tools.benchmark.figures import Figure
from tools.benchmark.probe import Probe, Script


def exhibit(on: Probe) -> Script:
    yield from on.rest()
    began, announced = time.time(), []
    on.run.announced.connect(lambda words: announced.append(time.time()))  # after the window's own
    on.window.course.open_lesson(os.environ["PROBE_SOURCE"])
    yield
    yield from on.until(lambda: on.run.settled)
    yield
    answered, opened = announced[0] - began, time.time() - began
    _, lesson, scene = resolve(Request(os.environ["PROBE_SOURCE"]))  # that of its main network
    on.window.course.open_scene(lesson, scene)
    on.run.set_pace(float("inf"))
    yield from on.wait(1)
    began, first = time.time(), on.window._frames
    on.run.play()
    yield from on.until(lambda: on.run.ended)
    trained = time.time() - began
    while time.time() < began + 4:  # too short a run to count frames in is played again
        on.run.toggle()
        yield from on.until(lambda: on.run.ended)
    rate = (on.window._frames - first) / (time.time() - began)
    return 1000 * answered, opened, trained, rate


def measure() -> Iterator[Figure]:
    answers = []
    for name in APPLICATIONS:
        answered, opened, trained, rate = probe(exhibit, "", PROBE_SOURCE=PREFIX + name)
        answers.append(answered)
        yield Figure(f"`{name}` opens", opened, "s", at_most=1)
        yield Figure("… trains at full pace", trained, "s", at_most=20)
        yield Figure("… meanwhile", rate, "frames/s", at_least=55)
    yield Figure("Slowest to say that it is loading", max(answers), "ms", at_most=100)

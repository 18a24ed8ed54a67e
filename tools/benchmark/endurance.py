"""Half an hour through the course at full pace, and 200 launches that close while training."""

import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bpviz.lessons.lesson import course_order, shipped_lesson
from tools.benchmark.display import probe
from tools.benchmark.figures import Figure
from tools.benchmark.probe import Probe, Script

MINUTES, LAUNCHES = float(os.environ.get("BPVIZ_SOAK_MINUTES", "30")), 200


def _megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def soak(on: Probe) -> Script:
    """Memory and threads at the end of each round of the whole course."""
    window, end, rounds = on.window, time.time() + 60 * MINUTES, []
    while time.time() < end:
        for name in course_order():
            lesson = shipped_lesson(name)
            for index in range(len(lesson.scenes)):
                window.course.open_scene(lesson, index)
                on.run.set_pace(float("inf"))
                yield from on.wait(0.05)
                window.course.turn(True)
                yield from on.wait(0.2)
                window.course.finish_scene()
                yield from on.rest()
        del on.frames[:-1]  # or the probe itself would grow
        rounds.append((_megabytes(), threading.active_count()))
    return rounds


def train_and_close(on: Probe) -> Script:
    on.run.play()
    yield from on.until(lambda: on.run.snapshot.position)
    return True


def measure() -> Iterator[Figure]:
    memory, threads = zip(*probe(soak, "--present"), strict=True)
    third = max(1, len(memory) // 3)
    first, middle, last = (
        median(each) for each in (memory[:third], memory[third : 2 * third], memory[-third:])
    )
    each_round = ", ".join(f"{each:.0f}" for each in memory)
    yield Figure(f"Memory in the last third of the rounds ({each_round})", last, "MB")
    yield Figure("… against the first third", last / first, "times", at_most=1.05)
    yield Figure("… against the middle third", last / middle, "times", at_most=1.05)
    yield Figure("Threads gained since the second round", threads[-1] - threads[1], "", at_most=0)
    sources = ("xor", "spirals", "lesson:momentum", "lesson:scaling:2", "wine --hidden 512,512")
    clean = sum(
        probe(train_and_close, f"{sources[n % len(sources)]} --pace max") for n in range(LAUNCHES)
    )
    yield Figure(
        "Launches that train, close and exit cleanly", clean, f"of {LAUNCHES}", at_least=LAUNCHES
    )

"""Redraws the pictures in docs/images, and the lessons' thumbnails, from the real window.

Given the ids of lessons, it draws only their thumbnails.
"""

import subprocess
import sys
from pathlib import Path

from bpviz.lessons.lesson import shipped_lesson
from bpviz.ui.state.races import start_race
from tools.benchmark.display import probe
from tools.benchmark.probe import Probe, Script

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def _save(on: Probe, name: str) -> Script:
    yield from on.wait(0.2)
    yield from on.rest()
    IMAGES.mkdir(exist_ok=True)
    assert on.window.grab().save(str(IMAGES / f"{name}.png"))


def pictures(on: Probe) -> Script:
    window, run = on.window, on.run
    run.finish()
    yield from _save(on, "train")
    start_race(run, window.viewing, "momentum")
    run.finish()
    yield from _save(on, "compare")

    window.course.open_surface(2)
    run.change("momentum", momentum=0.5)
    run.seek(5 * run.setup.epoch_length)
    yield from _save(on, "surface")

    window.course.open_lesson("xor-by-hand")
    yield from on.rest()
    for _ in range(5):
        window.page.step(1)
    yield from on.wait(2.5)
    yield from _save(on, "step")

    window.course.open_data_set("xor")
    run.change("hidden units", hidden=(2,), epochs=2000)
    window.viewing.show(view="study")
    yield from on.rest()
    window.page.toggle()
    yield from _save(on, "study")


def presented(on: Probe) -> Script:
    from PIL import Image, ImageQt

    window, sheet = on.window, Image.new("RGB", (1600, 900))
    window.course.open_scene(shipped_lesson("momentum"), 1)
    window.course.finish_scene()
    yield from _save(on, "presenter")
    for place, name in enumerate(("zip", "nettalk", "alvinn", "backgammon")):
        window.course.open_lesson(f"app:{name}")
        window.course.finish_scene()
        yield from on.wait(1)
        yield from on.rest()
        picture = ImageQt.fromqpixmap(window.grab()).resize((796, 446), Image.Resampling.LANCZOS)
        sheet.paste(picture, (place % 2 * 804, place // 2 * 454))
    sheet.save(IMAGES / "applications.png", optimize=True)


def film() -> None:
    line = "export spirals --seconds 7 --size 960x540 --show log_x -o"
    subprocess.run(
        [sys.executable, "-m", "bpviz", *line.split(), IMAGES / "spirals.gif"], check=True
    )


if __name__ == "__main__":
    from tools import screenshots, thumbnails  # the probe finds a script by its module's name

    probe(thumbnails.thumbnails, "--present", "960x660", BPVIZ_LESSONS=" ".join(sys.argv[1:]))
    if not sys.argv[1:]:
        probe(screenshots.pictures, "", "1440x810")
        probe(screenshots.presented, "--present", "1280x720")
        film()

"""A lesson: one TOML file of scenes, shipped or the user's own."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bpviz.apps.catalogue import APPLICATIONS, PREFIX
from bpviz.errors import InputError
from bpviz.files.text import read_text
from bpviz.lessons.scene import Scene, within
from bpviz.lessons.scene_text import LessonText, SceneText, SharedText
from bpviz.resources import ASSETS

_SURFACES = ASSETS / "surfaces.toml"
_MOST_CHARACTERS = 20_000_000
_LOOKALIKES = {"\N{NO-BREAK SPACE}": "a no-break space"} | dict.fromkeys("“”„‘’", "a curly quote")


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...]
    summary: str = ""
    name: str = ""  # of a shipped one: its id, or `app:ID`


@cache
def _files() -> dict[str, Path]:
    """The number at the start of each file's name gives the course order."""
    numbered = sorted((ASSETS / "lessons").glob("*.toml"))
    return {path.stem.partition("-")[2]: path for path in numbered} | {
        PREFIX + name: ASSETS / "apps" / name / "lesson.toml" for name in APPLICATIONS
    }


def course_order() -> list[str]:
    """The lessons, and then the applications."""
    return list(_files())


def lesson_ids() -> list[str]:
    return [name for name in _files() if not name.startswith(PREFIX)]


def lesson_title(name: str) -> str:
    return _top_line(name, "title")


def lesson_summary(name: str) -> str:
    return _top_line(name, "summary")


def _top_line(name: str, key: str) -> str:
    """Without parsing the rest, since the menus ask for every title as the window opens."""
    line = re.search(f"^{key} *=.*", _files()[name].read_text("utf-8"), re.MULTILINE)
    return str(tomllib.loads(line[0])[key]) if line else ""


def shipped_lesson(name: str) -> Lesson:
    if name not in _files():
        raise InputError(f"lesson must be one of {', '.join(lesson_ids())}, not {name}")
    return parse_lesson(tomllib.loads(_files()[name].read_text("utf-8")), name)


@cache
def surface_presets() -> Lesson:
    """Networks of one or two weights, whose whole error surface can be seen."""
    return parse_lesson(tomllib.loads(_SURFACES.read_text("utf-8")))


def surface_titles() -> list[str]:
    return [scene["title"] for scene in tomllib.loads(_SURFACES.read_text("utf-8"))["scenes"]]


def _as_toml(text: str) -> dict[str, Any]:
    """Word processors and web pages bring characters that look right and are not."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as failure:
        place = re.search(r"line (\d+), column (\d+)\)$", str(failure))
        sign = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
        advice = f": {_LOOKALIKES[sign]}; type a plain one" if sign in _LOOKALIKES else ""
        raise InputError(f"{failure}{advice}") from None


def read_lesson(path: Path) -> Lesson:
    text = read_text(path)
    try:
        if len(text) > _MOST_CHARACTERS:
            raise InputError(f"a lesson may have up to {_MOST_CHARACTERS // 10**6} MB")
        lesson = parse_lesson(_as_toml(text))
        for number, scene in enumerate(lesson.scenes, 1):
            with within(f"scene {number}"):
                scene.check()
    except (InputError, RecursionError) as failure:
        raise InputError(f"{path}: {failure}") from None
    return lesson


def parse_lesson(content: dict[str, Any], name: str = "") -> Lesson:
    lesson, scenes = LessonText.checked(content), []
    shared = {key: content[key] for key in SharedText.model_fields if key in content}
    for number, own in enumerate(lesson.scenes, 1):
        with within(f"scene {number}"):
            text = SceneText.checked(shared | own)
        added = {"settings": lesson.settings | text.settings, "show": lesson.show | text.show}
        scenes.append(Scene(text.model_copy(update=added)))
    return Lesson(lesson.title, tuple(scenes), lesson.summary, name)

"""An order for an export, checked before any work is done."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from bpviz import limits
from bpviz.errors import InputError
from bpviz.files.films import check_video
from bpviz.lessons.display import PANELS, Panel, View
from bpviz.numbers import as_decimal

STILLS, FILMS = ("png", "svg", "pdf"), ("gif", "mp4")
FORMATS = (*STILLS, *FILMS, "csv")
WHOLE = "all"  # the view that is every panel on show
NUMBERS, HANDOUT = "numbers", "handout"  # what the window offers besides its panels
UNFILMED = ("study",)  # it does not follow a run through time
FILM_SIZE, FILM_SECONDS = (1280, 720), 10.0
_LEAST_SIDE, _LONGEST = 16, 20  # pixels; and the longer side over the shorter

Size = tuple[int, int]


@dataclass(frozen=True)
class Order:
    path: Path
    size: Size | None = None  # by default, what suits the view and the format
    seconds: float = FILM_SECONDS
    notes: bool = False  # a handout has the presenter's notes

    @property
    def format(self) -> str:
        return self.path.suffix.lower().removeprefix(".")


def check_format(kind: str) -> None:
    if kind not in FORMATS:
        endings = ", ".join(f".{each}" for each in FORMATS)
        raise InputError(f"the file's name must end in one of {endings}")
    if kind == "mp4":
        check_video()


def read_size(typed: str, kind: str) -> Size:
    """WIDTHxHEIGHT, for a file of this format."""
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", typed)
    if not found:
        raise InputError(f"size must be WIDTHxHEIGHT, such as 1920x1080, not {typed}")
    width, height = size = int(found[1]), int(found[2])
    most = limits.FILM_PIXELS if kind in FILMS else limits.PICTURE_PIXELS
    if not _LEAST_SIDE <= min(size) <= max(size) <= limits.PICTURE_SIDE:
        raise InputError(
            f"size must be from {_LEAST_SIDE} to {limits.PICTURE_SIDE:,} pixels a side, not {typed}"
        )
    if width * height > most:
        raise InputError(f"size must be at most {most:,} pixels in all for .{kind}, not {typed}")
    if max(size) > _LONGEST * min(size):
        raise InputError(f"size must be at most {_LONGEST} times as long as wide, not {typed}")
    if kind == "mp4" and (width % 2 or height % 2):
        raise InputError(f"size must be even both ways for .mp4, not {typed}")
    return size


def read_view(typed: str, current: View) -> tuple[View, Panel | None]:
    """A view, a panel, or VIEW:PANEL. A panel alone is the current view's, if that has one."""
    name, _, part = typed.strip().lower().replace("-", "_").partition(":")
    places: list[tuple[View, Panel | None]] = [(view, None) for view in PANELS]
    places += [(view, panel) for view in (current, *PANELS) for panel in PANELS[view]]
    for view, panel in places:
        if (view, panel) == (name, part or None) or (panel == name and not part):
            return view, panel
    names = dict.fromkeys((WHOLE, *PANELS, *get_args(Panel)))
    raise InputError(f"view must be one of {', '.join(names)}, or VIEW:PANEL, not {typed}")


def read_seconds(typed: str) -> float:
    try:
        seconds = float(as_decimal(typed))
    except ValueError:
        seconds = 0.0
    if not 1 <= seconds <= limits.FILM_SECONDS:
        raise InputError(f"seconds must be from 1 to {limits.FILM_SECONDS}, not {typed}")
    return seconds

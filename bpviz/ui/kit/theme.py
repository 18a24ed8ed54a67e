"""The app's whole palette, light and dark, and the scale at which everything is drawn."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPen

SANS, SERIF = "Bpviz Sans", "Bpviz Serif"
SMALL, BODY, TITLE, LARGE, HUGE = 12, 13, 14, 16, 22  # type sizes, in pixels at scale 1


@dataclass(frozen=True)
class Theme:
    page: str
    card: str
    well: str
    line: str
    ink: str
    muted: str
    faint: str
    negative: str
    neutral: str
    positive: str
    accent: str  # validation error, and deltas
    good: str  # the best epoch
    bad: str
    fourth: str  # of the runs in a race
    more_classes: tuple[str, ...]

    @property
    def is_dark(self) -> bool:
        return QColor(self.card).lightness() < 128

    def class_colour(self, label: int) -> str:
        colours = (self.negative, self.positive, *self.more_classes)
        return colours[label % len(colours)]

    def series_colour(self, index: int) -> str:
        """For runs drawn together. None is a class colour."""
        return (self.ink, self.accent, self.good, self.fourth)[index % 4]


LIGHT = Theme(
    page="#eef0f4",
    card="#ffffff",
    well="#e9ecf1",
    line="#d8dce4",
    ink="#1b2230",
    muted="#5a6478",
    faint="#a9b1c0",
    negative="#ee7d0e",
    neutral="#f5f5f4",
    positive="#1c6dd0",
    accent="#b0179b",
    good="#07835f",
    bad="#c9302c",
    fourth="#8a6d00",
    more_classes=("#6aa80f", "#7d4fd1", "#8c5a2b", "#12a5b8", "#e0609a", "#707a8a"),
)
DARK = Theme(
    page="#10141b",
    card="#1a202b",
    well="#282f3d",
    line="#353e4f",
    ink="#e9edf4",
    muted="#a0aabc",
    faint="#5c677c",
    negative="#f7932f",
    neutral="#232935",
    positive="#4c9af5",
    accent="#f07be0",
    good="#35d0a0",
    bad="#ff7670",
    fourth="#e3c84a",
    more_classes=("#97d13a", "#ab86f5", "#c2925f", "#3fd0e0", "#f58fbd", "#a5afbf"),
)


def mix(base: str, other: str, share: float) -> str:
    first, second = QColor(base), QColor(other)
    channels = zip(first.getRgb()[:3], second.getRgb()[:3], strict=True)  # type: ignore[index]
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in channels)


@lru_cache(maxsize=256)
def _font(family: str, pixels: int, bold: bool) -> QFont:
    font = QFont()
    font.setFamilies([family, SERIF, SANS])
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@lru_cache(maxsize=1024)
def _pen(colour: str, width: float, style: Qt.PenStyle) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


class Look(QObject):
    """The theme and scale in force. Sizes passed in are for scale 1."""

    changed = Signal()
    rescaled = Signal()  # as well, and first

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.scale = 1.0
        self.bare = False  # for an audience: no controls
        # A figure is being recorded, to be enlarged later: no cached pixels and no cosmetic pens.
        self.recording = False
        self.moving = False  # a run is playing
        self.late = False  # the last frame overran its time

    def smooth(self, ratio: float) -> bool:
        """Whether to antialias lines. On dense pixels and in motion, it is slow and goes unseen."""
        return self.recording or not self.moving or ratio < 2

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = BODY, bold: bool = False, family: str = SANS) -> QFont:
        return _font(family, max(1, self.px(size)), bold)

    def pen(self, colour: str, width: float = 1, dashed: bool = False) -> QPen:
        """Hairlines stay hairlines, which also draw several times faster."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return _pen(colour, width * self.scale if width > 1 else 1.0, style)


look = Look()

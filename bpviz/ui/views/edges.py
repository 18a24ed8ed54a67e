"""Weights as lines and images: colour is the signed value, and width its magnitude."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from bpviz.arrays import Flags, Floats
from bpviz.numbers import round_up
from bpviz.ui.kit.theme import Theme, look, mix

_LEVELS = 16
_ALL_WIDE = 130  # a wide line costs four times as much, so past this only the strongest are wide
_STRONGEST = 50
_FAINTEST = 0.28
_THICKEST = 5.0


@lru_cache(maxsize=256)
def _colour(theme: Theme, level: int, dimmed: bool) -> str:
    strength = 0.1 if dimmed else _FAINTEST + (1 - _FAINTEST) * abs(level) / _LEVELS
    return mix(
        theme.card,
        theme.positive if level > 0 else theme.negative if level else theme.muted,
        strength,
    )


def edge_style(share: float, dimmed: bool = False) -> tuple[str, float]:
    """The colour and width for a value between −1 and 1."""
    level = int(np.sign(share) * np.ceil(min(1.0, abs(share)) * _LEVELS))
    return _colour(look.theme, level, dimmed), _width(level)


def _width(level: int) -> float:
    return max(1.0, 0.5 + (_THICKEST - 0.5) * abs(level) / _LEVELS)


def paint_edges(
    painter: QPainter,
    lines: Sequence[QLineF],
    shares: Floats,
    lit: Flags | None,
    pale: bool = False,
) -> None:
    """Weakest first, one call for each pen. Those not `lit` are dimmed, and `pale` fades all."""
    levels = (np.sign(shares) * np.ceil(np.abs(shares).clip(0, 1) * _LEVELS)).astype(int)
    wide = np.ones(len(lines), dtype=bool) if lit is None else lit.copy()
    if wide.sum() > _ALL_WIDE:
        wide[np.argsort(np.abs(shares) * wide)[:-_STRONGEST]] = False
    bright = [True] * len(lines) if lit is None else lit.tolist()
    groups = defaultdict(list)
    for line, level, is_wide, is_bright in zip(
        lines, levels.tolist(), wide.tolist(), bright, strict=True
    ):
        groups[is_bright, abs(level), level, is_wide].append(line)
    painter.save()
    smooth = look.smooth(painter.device().devicePixelRatioF())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    for (is_bright, _, level, is_wide), group in sorted(groups.items()):
        colour = _colour(look.theme, level, not is_bright)
        colour = mix(look.theme.card, colour, 0.5) if pale else colour
        painter.setPen(look.pen(colour, _width(level) if is_wide else 1))
        painter.drawLines(group)
    painter.restore()


class SteppedScale:
    """The value at the ends of the colour scale. It moves in steps, so growth stays visible."""

    def __init__(self) -> None:
        self.top = 1.0

    def follow(self, largest: float, afresh: bool, floor: float) -> None:
        needed = round_up(max(floor, largest))
        if afresh or needed > self.top or needed * 20 <= self.top:
            self.top = needed

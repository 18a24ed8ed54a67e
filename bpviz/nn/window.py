"""A windowed layer: maps of units that each look at a small patch, with shared weights.

Units are numbered by row, then column, then map. All the units of a map share one detector, whose
weights are numbered by row, then column, then the map that they read. Biases are not shared.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt

import numpy as np

from bpviz import limits
from bpviz.arrays import Indices, read_only
from bpviz.errors import InputError

SIZE, STRIDE = 5, 2
MARGIN = SIZE // 2  # how far a window reaches past the edge
BACKGROUND = -1.0  # what lies beyond the edge of the picture
OUTSIDE = -1
MAP_COUNTS = (4, 8, 12, 16)  # whole vectors of the kernel
MOST_LAYERS = 2
_SIDES = range(8, limits.WINDOWED_SIDE + 1)


@dataclass(frozen=True)
class Window:
    side_below: int
    maps_below: int
    maps: int

    @property
    def side(self) -> int:
        return -(-self.side_below // STRIDE)

    @property
    def places(self) -> int:
        return self.side**2

    @property
    def units(self) -> int:
        return self.places * self.maps

    @property
    def taps(self) -> int:
        """The number of weights in one detector."""
        return SIZE**2 * len(self.reads[0])

    @cached_property
    def reads(self) -> Indices:
        """[map][n]: the maps below that each one reads. Two thirds, so that no two learn alike."""
        first = np.arange(self.maps) * self.maps_below // self.maps
        count = round(2 * self.maps_below / 3)
        return read_only((first[:, None] + np.arange(count)) % self.maps_below)

    @cached_property
    def patches(self) -> Indices:
        """[place][cell]: the units below that lie under each window, in every map, or OUTSIDE."""
        side = self.side_below
        below = np.arange(side**2 * self.maps_below).reshape(side, side, -1)
        framed = np.pad(below, [(MARGIN, MARGIN)] * 2 + [(0, 0)], constant_values=OUTSIDE)
        corners = range(0, side, STRIDE)
        cut = [framed[y : y + SIZE, x : x + SIZE].ravel() for y in corners for x in corners]
        return read_only(np.array(cut))

    @cached_property
    def cells(self) -> Indices:
        """[tap][map]: the cell of a patch that each shared weight multiplies."""
        cells = np.arange(SIZE**2)[:, None, None] * self.maps_below + self.reads.T
        return read_only(cells.reshape(self.taps, self.maps))

    @cached_property
    def sources(self) -> Indices:
        """[unit][tap]: the unit below that each weight comes from, or OUTSIDE."""
        return read_only(self.patches[:, self.cells.T].reshape(self.units, self.taps))

    @cached_property
    def examples(self) -> list[tuple[int, int]]:
        """For each shared weight in turn, the first (source, unit) that it joins, from 1."""
        inside = self.patches[:, self.cells] != OUTSIDE
        places = inside.argmax(axis=0)
        sources, units = self.patches[places, self.cells], places * self.maps + range(self.maps)
        return list(zip((sources.ravel() + 1).tolist(), (units.ravel() + 1).tolist(), strict=True))

    def weight_between(self, source: int, unit: int) -> int | None:
        """Which shared weight joins two units, counted from 1, if any does."""
        row = self.sources[unit - 1].tolist()
        if source - 1 not in row:
            return None
        return int(row.index(source - 1)) * self.maps + (unit - 1) % self.maps


def is_picture(inputs: int) -> bool:
    """Windows could slide over this many inputs."""
    return isqrt(inputs) ** 2 == inputs and isqrt(inputs) in _SIDES


@lru_cache(maxsize=16)
def windows_over(inputs: int, maps: tuple[int, ...]) -> tuple[Window, ...]:
    """A stack of layers with these numbers of maps, over a square picture."""
    side, below, stack = isqrt(inputs), 1, []
    if maps and not is_picture(inputs):
        raise InputError(
            f"windows need inputs that make a square picture, from {_SIDES[0]}×{_SIDES[0]} to "
            f"{_SIDES[-1]}×{_SIDES[-1]}, and there are {inputs:,}; set windows to none"
        )
    for count in maps:
        stack.append(Window(side, below, count))
        side, below = stack[-1].side, count
    return tuple(stack)

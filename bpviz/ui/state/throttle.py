"""Numbers that change at every frame cannot be read."""

import time

from bpviz.training.player import Report

_RATE = 12  # times a second


class Throttle:
    def __init__(self) -> None:
        self._due_at = 0.0

    def due(self, report: Report) -> bool:
        """Whether to write them now: always, unless they have just been and newer ones are near."""
        now = time.monotonic()
        if report.playing and report.pace > _RATE and now < self._due_at:
            return False
        self._due_at = now + 1 / _RATE
        return True

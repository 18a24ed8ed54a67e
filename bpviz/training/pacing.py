"""How far a run may go by now. Pace decides when patterns are presented, never which."""

import math
import time

UNLIMITED = math.inf
_WHOLE_EPOCHS_FROM = 4.0  # epochs a second; any faster, and single patterns cannot be seen
_CATCH_UP = 0.25  # seconds of lost time that are made up after a stall
_SHORTEST_WAIT = 0.004
_TURN = 0.006  # seconds of training between two reports
_LEAST_SHARE = 0.1


class Pacer:
    def __init__(self, pace: float) -> None:
        self.pace = pace  # epochs a second
        self.reset()

    def reset(self) -> None:
        self._credit, self._counted_to = 0.0, time.perf_counter()
        self._share = 0.5  # of a chunk, in each turn
        self._flat_out = False  # the last turn took all of that

    def _affordable(self, chunk: int, seconds: float) -> int:
        """A chunk's time varies with the settings and the machine, and could outlast a frame."""
        if self._flat_out:
            self._share = min(1.0, max(_LEAST_SHARE, self._share * _TURN / max(seconds, 1e-6)))
        return math.ceil(chunk * self._share)

    def take(self, position: int, epoch_length: int, chunk: int) -> tuple[int, float]:
        """The patterns to present now, at most `chunk`, and the seconds to wait afterwards."""
        speed, now = self.pace * epoch_length, time.perf_counter()
        passed, self._counted_to = now - self._counted_to, now
        chunk = self._affordable(chunk, passed)
        grain = epoch_length if self.pace >= _WHOLE_EPOCHS_FROM and chunk >= epoch_length else 1
        if self.pace == UNLIMITED:
            self._flat_out = True
            return chunk - (position + chunk) % grain, 0.0
        self._credit = min(self._credit + speed * passed, grain + speed * _CATCH_UP)
        self._flat_out = self._credit >= chunk + grain
        allowed = min(int(self._credit), chunk)
        allowed = max(0, allowed - (position + allowed) % grain)
        self._credit -= allowed
        shortfall = grain - (position + allowed) % grain - self._credit
        return allowed, 0.0 if shortfall <= 0 else max(_SHORTEST_WAIT, shortfall / speed)

"""One car driving in real time, to be watched and pushed about."""

from collections import deque

import numpy as np

from bpviz.apps.alvinn.driving import STRIDE, Drive, Driver

SPEED = 14.0  # metres a second
NUDGE_SHIFT, NUDGE_TURN = 2.0, 0.3  # metres and radians
_NUDGE_TIME, _WAIT_WHEN_LOST = 0.2, 0.9
_TRAIL = 72  # frames


class Outing(Drive):
    """A lost car is put back on the road after a moment, and its tally starts again."""

    def __init__(self, road: int) -> None:
        super().__init__(np.array([road]))
        self.road = road
        self.trail: deque[complex] = deque(maxlen=_TRAIL)
        self.pushed = 0.0  # the seconds of nudging still to come; positive to the left
        self._waited = 0.0

    def push(self, leftward: bool) -> None:
        self.pushed += _NUDGE_TIME if leftward else -_NUDGE_TIME

    def pass_time(self, seconds: float, driver: Driver, moving: bool = True) -> None:
        """However slow the frames, the driver looks at the road at least once in every stride."""
        seconds = min(seconds, STRIDE / SPEED)
        if push := max(-seconds, min(seconds, self.pushed)):
            self.pushed -= push
            self.nudge(NUDGE_SHIFT * push / _NUDGE_TIME, NUDGE_TURN * push / _NUDGE_TIME)
        self.views = self.look()
        self.response = driver.respond(self.views)
        if self.lost[0]:
            self._waited += seconds
            if self._waited >= _WAIT_WHEN_LOST:
                self._start_again()
        elif moving:
            self.move(self.response.steers, SPEED * seconds)
            self.trail.append(complex(self.cars.place[0]))

    def _start_again(self) -> None:
        road, place, _ = self.cars
        self.cars = self.roads.cars(road, self.roads.locate(road, place)[0])
        self._waited = self.pushed = 0.0
        self.trail.clear()
        self.clear_tally()

    def clear_tally(self) -> None:
        self.distance = 0.0
        self.on_road[:], self.hits[:] = 0, 0

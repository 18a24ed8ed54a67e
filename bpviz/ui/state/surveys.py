"""Keeps a survey of the network in step with the run without ever holding up a frame."""

import time
from typing import Any

from bpviz.data.plane import Plane
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot
from bpviz.training.survey import Survey, Surveyor, Wish
from bpviz.ui.kit.theme import look
from bpviz.ui.state.errands import Errand

# Work is counted in weights times cells; this much takes a millisecond or two.
_LIVE_WORK = 5_000_000
_RESTING_WORK = 150_000_000
_LIVE_SIDE, _RESTING_SIDE = 128, 384
_FRAMES_BEFORE_RESTING = 6
_COSTLY_SECONDS = 0.003  # a live survey that takes longer is made at every other frame


class Surveys:
    """Coarse while things move, and fine once they rest. The newest request wins."""

    def __init__(self, live_side: int = _LIVE_SIDE) -> None:
        self.latest: Survey | None = None
        self._live_side = live_side
        self._errand: Errand[Survey] = Errand()
        self._setup: Setup | None = None
        self._surveyor: Surveyor | None = None
        self._wish: Wish | None = None
        self._inputs: tuple[int, ...] = ()
        self._waiting = self._just_made = self._costly = False
        self._frames_to_rest = 0

    @property
    def done(self) -> bool:
        return not (self._waiting or self._errand.busy or self._frames_to_rest)

    def plane_for(self, setup: Setup, inputs: tuple[int, ...] | None = None) -> Plane:
        """Without `inputs`, those that were last asked for."""
        inputs = self._inputs if inputs is None else inputs
        if setup is not self._setup or inputs != self._inputs:
            same = self._setup is not None and setup.dataset is self._setup.dataset
            self.plane: Plane = (
                self.plane
                if same and inputs == self._inputs
                else Plane.through(setup.dataset, inputs)
            )
            self._setup, self._inputs = setup, inputs
            self._surveyor, self.latest, self._wish = None, None, None
        return self.plane

    def ask(self, snapshot: Snapshot, **extras: Any) -> None:
        self.plane_for(snapshot.setup)
        self._wish = Wish(snapshot.network, _LIVE_WORK, self._live_side, **extras)
        self._waiting, self._frames_to_rest = True, _FRAMES_BEFORE_RESTING

    def pull(self, resting: bool) -> bool:
        """Once a frame. True if `latest` is new. It sits out the one after a late frame."""
        survey = self._errand.collect()
        if self._wish is None or self._setup is None:
            self._waiting, self._frames_to_rest = False, 0
        elif self._just_made and (self._costly or look.late) and not resting:
            self._just_made = False
        elif not self._errand.busy:
            self._surveyor = surveyor = self._surveyor or Surveyor(self._setup, self.plane)
            wish, self._just_made = self._wish, self._waiting
            if self._waiting:
                self._waiting = False
                if surveyor.cost(wish) <= 2 * _LIVE_WORK:
                    began = time.thread_time()
                    survey = surveyor.survey(wish)
                    self._costly = time.thread_time() - began > _COSTLY_SECONDS
                else:
                    self._errand.begin(lambda: surveyor.survey(wish))
            elif resting and self._frames_to_rest:
                self._frames_to_rest -= 1
                if not self._frames_to_rest:
                    fine = wish._replace(work=_RESTING_WORK, most_side=_RESTING_SIDE)
                    self._errand.begin(lambda: surveyor.survey(fine))
        if survey is None or survey.setup is not self._setup or survey.plane is not self.plane:
            return False
        self.latest = survey
        return True

    def close(self) -> None:
        self._errand.close()

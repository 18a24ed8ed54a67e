"""The window's handle on one run. It sends commands to the worker and pulls what came of them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from bpviz import limits
from bpviz.apps.catalogue import PREFIX
from bpviz.arrays import Floats
from bpviz.errors import InputError
from bpviz.nn.network import Link, Network
from bpviz.settings import SEED_LIMIT
from bpviz.training.diagnosis import Cure
from bpviz.training.experiment import MID_RUN, Experiment
from bpviz.training.history import Change
from bpviz.training.player import Edit, Player, Report, Rivals
from bpviz.training.run import FOREVER
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot
from bpviz.training.worker import Worker


class RunController(QObject):
    moved = Signal()  # `report` is new
    settings_changed = Signal()  # `experiment` or `pace` is
    refused = Signal(str)
    commanded = Signal()
    announced = Signal(str)  # the window's own thread is about to be busy; empty once it is free
    became_ready = Signal()

    def __init__(self, setup: Setup, pace: float, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.report = Report(Snapshot.unmeasured(setup), False, pace)
        self.ready = False  # the kernel has loaded
        self.settled = False  # the report reflects every command
        # These run ahead of the worker, so that the controls answer at once.
        self.setup, self.experiment, self.pace, self.playing = setup, setup.experiment, pace, False
        self.rivals: Rivals = ()
        self.lane = 0  # the run that the controls change: the main one, or a rival counted from 1
        self.what_if = False  # any change trains the whole run again
        self._expected = 0
        self._worker = Worker(lambda: Player(setup, pace))

    @property
    def snapshot(self) -> Snapshot:
        return self.report.snapshot

    @property
    def idle(self) -> bool:
        return self.settled and not self.playing and self.report.seeking is None

    @property
    def ended(self) -> bool:
        return self.settled and all(lane.ended for lane in self.report.lanes)

    @property
    def edited(self) -> Experiment:
        """The settings that the controls show."""
        with suppress(InputError, IndexError):
            return (
                self.experiment.changed(**self.rivals[self.lane - 1])
                if self.lane
                else self.experiment
            )
        return self.experiment

    @property
    def heading_for(self) -> int:
        """The position once the commands so far are carried out, as nearly as is known."""
        return self.snapshot.position if self.idle or self.playing else self._expected

    def start(self) -> None:
        self._worker.start()

    def close(self) -> None:
        self._worker.stop()

    def pull(self) -> None:
        """Once a frame."""
        while self._worker.faults:
            self.refused.emit(self._worker.faults.popleft())
        report, self.settled = self._worker.pull()
        if report is None or report is self.report:
            return
        self.report = report
        if not self.ready:
            self.ready = True
            self.became_ready.emit()
        if self.settled:
            snapshot, before = (
                report.snapshot,
                (self.setup, self.experiment, self.pace, self.rivals),
            )
            self.rivals, self.lane = report.rivals, min(self.lane, len(report.rivals))
            self.setup, self.experiment = snapshot.setup, snapshot.experiment
            self.pace, self.playing = report.pace, report.playing
            self._expected = snapshot.position if report.seeking is None else report.seeking
            if before != (self.setup, self.experiment, self.pace, self.rivals):
                self.settings_changed.emit()
        self.moved.emit()

    def _send(self, method: Any, *arguments: Any) -> None:
        self.settled = False
        self._worker.send(lambda player: method(player, *arguments))
        self.commanded.emit()

    def play(self) -> None:
        self.playing = True
        self._send(Player.play)

    def pause(self) -> None:
        self.playing = False
        self._send(Player.pause)

    def toggle(self) -> None:
        """Play or pause. At the end of a run, play it again."""
        if self.playing or self.report.seeking is not None:
            self.pause()
            return
        if self.ended and self.snapshot.position:
            self.restart()
        self.play()

    def step(self, count: int, by_epoch: bool = True) -> None:
        stride = self.setup.epoch_length if by_epoch else 1
        self._expected, self.playing = max(0, self.heading_for + count * stride), False
        self._send(Player.step, count, by_epoch)

    def seek(self, position: int) -> None:
        self._expected, self.playing = position, False
        self._send(Player.seek, position)

    def retrace(self, changes: tuple[Change, ...], position: int) -> None:
        self._expected, self.playing = position, False
        self._send(Player.retrace, changes, position)

    def finish(self) -> None:
        """Go to the end of the run as fast as it can be reached."""
        self.seek(FOREVER)

    def seek_epoch(self, epoch: int) -> None:
        """To a recorded epoch; anything later is the newest moment."""
        history, length = self.report.leader.history, self.setup.epoch_length
        self.seek(min(-(-history.end * length // history.epoch_length), epoch * length))

    def seek_best(self) -> None:
        if self.snapshot.best_epoch is not None:
            self.seek_epoch(self.snapshot.history.best_epoch)

    def set_pace(self, pace: float) -> None:
        self.pace = pace
        self._send(Player.set_pace, pace)
        self.settings_changed.emit()

    def travel(self, forward: bool) -> None:
        self.playing = False
        self._send(Player.travel, forward)

    def current_setup(self) -> Setup:
        """The run's start, but with the learning settings as they are now."""
        return self.setup.changed(**self.setup.experiment.differences(self.experiment))

    def change(self, label: str, gesture: Hashable = None, /, **values: Any) -> None:
        """Learning settings apply from here on; any others start a new run."""
        try:
            values = self.edited.with_implied(values) if "output" in values else values
            if self.lane:
                self._change_rival(Edit(label, gesture), values)
            elif values.keys() <= MID_RUN and not self.what_if:
                wanted = self.experiment.changed(**values)
                if different := self.experiment.differences(wanted):
                    self.experiment = wanted
                    self._send(Player.change, Edit(label, gesture), different, {})
            else:
                setup = self.current_setup().changed(**values)
                if setup.experiment != self.experiment:
                    self.load(label, setup, gesture, keep_curve=self.what_if)
        except InputError as failure:
            self.refused.emit(str(failure))
        self.settings_changed.emit()

    def _change_rival(self, edit: Edit, values: dict[str, Any]) -> None:
        wanted = self.current_setup().changed(**self.rivals[self.lane - 1] | values).experiment
        if wanted != self.edited:
            before, after = self.rivals[: self.lane - 1], self.rivals[self.lane :]
            self.rivals = (*before, self.experiment.differences(wanted), *after)
            self._send(Player.set_rivals, edit, self.rivals)

    def set_rivals(self, label: str | None, rivals: Rivals) -> None:
        """Without a label, this undoes together with the change before it."""
        self.rivals = rivals
        self._send(Player.set_rivals, Edit(label) if label else None, rivals)
        self.edit_lane(0)

    def add_rival(self) -> None:
        """A twin of the main run, for the controls to change."""
        self.set_rivals("added run", (*self.rivals, {}))
        self.edit_lane(len(self.rivals))

    def edit_lane(self, lane: int) -> None:
        self.lane = lane
        self.settings_changed.emit()

    def race(self, racing: bool) -> None:
        """Rivals cost time, so they run only while they can be seen."""
        self._send(Player.race, racing)
        self.edit_lane(0)

    def set_what_if(self, on: bool) -> None:
        self.what_if = on
        if on:
            self.finish()

    def start_from(self, weights: Floats) -> None:
        start = Network(
            self.setup.wiring, weights.clip(-limits.WEIGHT_MAGNITUDE, limits.WEIGHT_MAGNITUDE)
        )
        self.load("start", self.current_setup().starting_from(start), keep_curve=True)
        if not self.what_if:
            self.play()

    def set_weight(self, link: Link, typed: str) -> None:
        try:
            value = float(typed)
        except ValueError:
            value = float("nan")
        if not abs(value) <= limits.WEIGHT_MAGNITUDE:
            self.refused.emit(
                f"a weight must be within ±{limits.WEIGHT_MAGNITUDE:,.0f}, not {typed}"
            )
        elif self.setup.wiring.holds(link):
            self._send(Player.change, Edit("weight"), {}, {link: value})

    def load(
        self, label: str, setup: Setup, gesture: Hashable = None, keep_curve: bool = False
    ) -> None:
        self.setup, self.experiment, self._expected = setup, setup.experiment, 0
        self._send(Player.load, Edit(label, gesture), setup, keep_curve, self.what_if)
        self.settings_changed.emit()
        if not self.ready:
            self.report = Report(Snapshot.unmeasured(setup), False, self.pace)
            self.moved.emit()

    def open(self, label: str, setup: Setup, pace: float) -> None:
        """Something new to watch, paused."""
        self.pause()
        self.load(label, setup)
        self.edit_lane(0)
        self.set_pace(pace)

    @contextmanager
    def opening(self, data: str) -> Iterator[None]:
        """Round the making of a setup. An application's data takes some tenths of a second."""
        slow = data.startswith(PREFIX) and data != self.experiment.data
        if slow:
            self.announced.emit("Loading the data…")
        try:
            yield
        finally:
            if slow:
                self.announced.emit("")

    def resume(self, label: str, snapshot: Snapshot, rivals: Rivals) -> None:
        """Saved work, paused where it stood."""
        self.setup, self.experiment, self.rivals = snapshot.setup, snapshot.experiment, rivals
        self._expected, self.playing, self.what_if = snapshot.position, False, False
        self._send(Player.resume, Edit(label), snapshot, rivals)
        self.edit_lane(0)
        if not self.ready:
            self.report = Report(Snapshot.unmeasured(snapshot.setup), False, self.pace)
            self.moved.emit()

    def _with_frozen_kept(self, setup: Setup) -> Setup:
        """Frozen weights stay where they were frozen, so that a pruned network stays pruned."""
        network, frozen = self.snapshot.network, setup.experiment.frozen
        if not frozen or network.wiring != setup.wiring:
            return setup
        held = network.weights.clip(-limits.WEIGHT_MAGNITUDE, limits.WEIGHT_MAGNITUDE)
        weights = np.where(setup.wiring.free(frozen), setup.start.weights, held)
        same = np.array_equal(weights, setup.start.weights)
        return setup if same else setup.starting_from(Network(setup.wiring, weights))

    def restart(self) -> None:
        self.load("replay", self._with_frozen_kept(self.current_setup()), keep_curve=True)
        if self.what_if:
            self.seek(0)

    def new_weights(self) -> None:
        setup = self.current_setup().changed(seed=(self.experiment.seed + 1) % SEED_LIMIT)
        self.load("new weights", self._with_frozen_kept(setup))

    def apply(self, cure: Cure) -> None:
        if cure.from_the_start:
            self.load("replay", self.current_setup().changed(**cure.settings))
        else:
            self.change("stop rule", **cure.settings)
        self.play()

"""Optimal brain damage: cut the weights that matter least, retrain, and cut again."""

from itertools import takewhile
from typing import Literal, NamedTuple

import numpy as np

from bpviz import limits
from bpviz.apps.held_out import held_out
from bpviz.arrays import Flags, Floats
from bpviz.nn.curvature import curvature
from bpviz.training.checkpoint import Status
from bpviz.training.run import Run
from bpviz.training.snapshot import Snapshot

Method = Literal["saliency", "size"]
METHODS: tuple[Method, ...] = ("saliency", "size")
SHARES = (0.0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)  # pruned, after each cut
_HARMLESS = 0.01  # a rise in the share misread
_SAMPLE = 600  # patterns for the second derivatives, which cost a pass for each output
_CHUNKS = 50  # of work, past which a large network gets fewer
MOST_WEIGHTS = 100_000  # each one that is cut goes into the run's history by name


def saliencies(snapshot: Snapshot) -> Floats:
    """½ w² ∂²E/∂w²: at a minimum, how much the error would rise if that weight alone were 0."""
    network, inputs = snapshot.network, snapshot.setup.parts["train"].inputs
    affordable = max(1, _CHUNKS * snapshot.setup.chunk // network.wiring.sizes[-1])
    sample = np.random.default_rng(0).permutation(len(inputs))[: min(_SAMPLE, affordable)]
    return 0.5 * curvature(network, inputs[sample]) * network.weights**2


class Cut(NamedTuple):
    pruned: Flags
    error_at_once: float  # the share of held-out digits misread, before any retraining
    retrained: Snapshot

    @property
    def error(self) -> float:
        return _misread(self.retrained)


def _misread(snapshot: Snapshot) -> float:
    return 1 - snapshot.scores[held_out(snapshot.setup.dataset).part].accuracy


class Pruning:
    """A branch of a run, in which each cut is a mid-run change followed by an epoch of training."""

    def __init__(self, origin: Snapshot, method: Method) -> None:
        self.method, self._run = method, Run.resume(origin)
        self._origin = origin
        self.cuts: list[Cut] = []

    @property
    def done(self) -> bool:
        diverged = self.cuts and self.cuts[-1].retrained.status is Status.DIVERGED
        return bool(diverged) or len(self.cuts) == len(SHARES)

    @property
    def spare(self) -> float:
        """The share that was cut before the error first rose by more than a point."""
        worst = self.cuts[0].error + _HARMLESS + 1e-9
        return SHARES[len(list(takewhile(lambda cut: cut.error <= worst, self.cuts))) - 1]

    def advance(self) -> Cut:
        """The next of SHARES."""
        self.cuts.append(self._cut(self.cuts[-1]) if self.cuts else self._whole())
        return self.cuts[-1]

    def _whole(self) -> Cut:
        origin = self._origin
        if origin.status is Status.EARLY_STOPPED:  # the best weights are the ones on show
            self._run.seek((origin.best_epoch or 0) * origin.setup.epoch_length)
        whole = self._run.snapshot()
        return Cut(np.zeros(len(whole.network.weights), bool), _misread(whole), whole)

    def _cut(self, last: Cut) -> Cut:
        run, before = self._run, last.retrained
        wiring, weights = before.setup.wiring, before.network.weights
        worth = saliencies(before) if self.method == "saliency" else np.abs(weights)
        standing = np.flatnonzero(wiring.free(()) & ~last.pruned)
        count = round(SHARES[len(self.cuts)] * wiring.weight_count) - last.pruned.sum()
        doomed = standing[np.argsort(worth[standing], kind="stable")[:count]]
        links = dict.fromkeys(map(wiring.link_at, doomed.tolist()), 0.0)
        epochs = -(-run.position // before.setup.epoch_length) + 1
        settings = {
            "frozen": tuple(dict.fromkeys((*before.experiment.frozen, *links))),
            "epochs": min(epochs, limits.EPOCHS),
            "goal": None,
            "early_stopping": "off",
        }
        run.change(settings, links)
        at_once = _misread(run.snapshot())
        run.advance()
        pruned = last.pruned.copy()
        pruned[doomed] = True
        return Cut(pruned, at_once, run.snapshot())

    def abandon(self) -> None:
        self._run.abandon()

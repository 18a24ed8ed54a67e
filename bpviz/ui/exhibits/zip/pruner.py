"""The part that prunes the network by saliency and by size, on the side, a cut at a time."""

from contextlib import suppress

import numpy as np
from PySide6.QtWidgets import QWidget

from bpviz.apps.application import Metrics
from bpviz.apps.zip.damage import METHODS, MOST_WEIGHTS, SHARES, Cut, Pruning
from bpviz.nn.workspace import Abandoned
from bpviz.training.checkpoint import Status
from bpviz.training.snapshot import Snapshot
from bpviz.ui.exhibits.zip.share_plot import Curve, SharePlot
from bpviz.ui.exhibits.zip.survivors import Survivors
from bpviz.ui.kit.axes import Axis, covering
from bpviz.ui.kit.buttons import Button
from bpviz.ui.kit.fields import Slider
from bpviz.ui.kit.layout import Card, column, label, row
from bpviz.ui.kit.theme import look
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.errands import Errand

_FIRST_SHOWN = SHARES.index(0.8)
_PRUNED = Axis("weights pruned", 0, 1, percent=True)


def _advance(pruning: Pruning) -> None:
    with suppress(Abandoned):
        pruning.advance()


def _same_moment(one: Snapshot, other: Snapshot) -> bool:
    alike = one.setup is other.setup and one.position == other.position
    return alike and np.array_equal(one.network.weights, other.network.weights)


class Pruner(QWidget):
    def __init__(self, run: RunController) -> None:
        super().__init__()
        self._run, self._errand = run, Errand[None]()
        self._origin: Snapshot | None = None
        self.prunings: list[Pruning] = []
        self.plot = SharePlot("Error against pruning")
        self.slider = Slider("Prune", "The share of the weights to cut")
        self.slider.setMaximum(len(SHARES) - 1)
        self.keep = Button(
            "Keep it",
            "Go on with the network that saliency leaves; Undo takes it back",
            self._keep,
            "chip",
        )
        self._setting = label(style="title")
        controls = row(label("Prune"), (self.slider, 1), self._setting, self.keep)
        self._curves = Card("Optimal brain damage", column((self.plot, 1), controls, gap=2))
        self._curves.subtitle.set_words(
            "cut, retrain for an epoch, and cut again; cut weights are grey"
        )
        self._survivors = [Survivors(f"What pruning by {method} leaves") for method in METHODS]
        self.cards = [
            Card(f"By {method}", view)
            for method, view in zip(METHODS, self._survivors, strict=True)
        ]
        lower = row(*((card, 1) for card in self.cards), gap=9)
        self.setLayout(column((self._curves, 3), (lower, 2), gap=9))
        self.slider.valueChanged.connect(self._draw)
        self.plot.share_chosen.connect(self._choose)
        self.begin()

    def begin(self) -> None:
        self.slider.setValue(_FIRST_SHOWN)

    def _choose(self, share: float) -> None:
        self.slider.setValue(int(np.abs(np.subtract(SHARES, share)).argmin()))

    def _obstacle(self) -> str:
        snapshot = self._run.snapshot
        if snapshot.status is Status.DIVERGED:
            return "This run has diverged, so there is nothing to prune."
        if snapshot.setup.wiring.weight_count > MOST_WEIGHTS:
            return f"Pruning is for networks of up to {MOST_WEIGHTS:,} weights."
        if not (snapshot.position and self._run.idle):
            return "Pruning begins when training ends or is paused."
        return ""

    @property
    def at_rest(self) -> bool:
        finished = self.prunings and all(each.done for each in self.prunings)
        return not self._errand.busy and bool(finished or self._obstacle())

    @property
    def metrics(self) -> Metrics:
        done = (
            self._origin
            and _same_moment(self._origin, self._run.snapshot)
            and self.prunings[0].done
        )
        return {"spare": self.prunings[0].spare} if done else {}

    def _cut(self, method: int) -> Cut | None:
        """The one that the slider is at, if that method has got so far."""
        cuts, index = self.prunings[method].cuts if self.prunings else [], self.slider.value()
        return cuts[index] if index < len(cuts) else None

    def _keep(self) -> None:
        if cut := self._cut(0):
            self._run.resume("pruning", cut.retrained, self._run.rivals)

    def refresh(self) -> None:
        """The curves stay for as long as the run is at their origin or at one of their cuts."""
        cuts = (cut.retrained for each in self.prunings for cut in each.cuts)
        if self._origin and not any(
            _same_moment(self._run.snapshot, each) for each in (self._origin, *cuts)
        ):
            self._abandon()
        self._draw()

    def frame(self) -> None:
        if self._errand.busy:
            self._errand.collect()
            if self._errand.busy:
                return
            self._draw()
        if not self.prunings and not self._obstacle():
            self._origin = self._run.snapshot
            self.prunings = [Pruning(self._origin, method) for method in METHODS]
        if waiting := [each for each in self.prunings if not each.done]:
            behind = min(waiting, key=lambda each: len(each.cuts))
            self._errand.begin(lambda: _advance(behind))

    def _draw(self) -> None:
        theme, index = look.theme, self.slider.value()
        curves, colours = [], (theme.good, theme.accent)
        for at, method in enumerate(METHODS):
            cuts = list(self.prunings[at].cuts) if self.prunings else []
            done = list(zip(SHARES, cuts, strict=False))
            curves += [
                Curve("", colours[at], [(x, cut.error_at_once) for x, cut in done], True),
                Curve(f"by {method}", colours[at], [(x, cut.error) for x, cut in done]),
            ]
            cut = self._cut(at)
            self._survivors[at].show_cut(cut, colours[at])
            words = f"{cut.error:.1%} misread, {cut.error_at_once:.1%} at first" if cut else "…"
            self.cards[at].subtitle.set_words(words)
        # Errors before retraining run off the top, so that the others can be told apart.
        highest = max([0.15, *(y for each in curves if not each.dashed for _, y in each.points)])
        misread = Axis("misread", 0, covering("", 0, highest).high, percent=True)
        curves.append(Curve("before retraining", theme.muted, [], True))
        self.plot.show_curves(
            (_PRUNED, misread), curves, SHARES[index], "" if self.prunings else self._obstacle()
        )
        self._setting.setText(f"{SHARES[index]:.0%}".rjust(3, "\N{FIGURE SPACE}"))
        self.keep.setEnabled(self._cut(0) is not None)

    def _abandon(self) -> None:
        for each in self.prunings:
            each.abandon()
        self._origin, self.prunings = None, []

    def shut_down(self) -> None:
        self._abandon()
        self._errand.close()

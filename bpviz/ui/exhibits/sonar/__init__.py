"""Sonar: the returns and their verdicts, the hidden units' weights, and the paper's sweep."""

from typing import ClassVar

import numpy as np

from bpviz.apps.application import Metrics
from bpviz.apps.sonar import sweep_metrics
from bpviz.apps.sonar.returns import FOLDS, Shares, begin_sweep, swept
from bpviz.training.study import Study
from bpviz.ui.exhibits.exhibit import Exhibit, stacked
from bpviz.ui.exhibits.sonar.profiles import Profiles
from bpviz.ui.exhibits.sonar.spectra import Spectra, Verdicts
from bpviz.ui.exhibits.sonar.sweep import SweepPlot, SweepTable
from bpviz.ui.kit.buttons import Button
from bpviz.ui.kit.layout import Banner, Card, Chrome, column, row
from bpviz.ui.kit.theme import look
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.incoming import how_many


class SonarExhibit(Exhibit):
    parts: ClassVar = {
        "returns": ("Returns", "The echoes as spectra, and what the network makes of each"),
        "weights": ("Weights", "What each hidden unit listens for"),
        "sweep": ("Sweep", "From 0 to 24 hidden units, beside the paper's table"),
    }

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__(run, viewing)
        self.spectra, self.verdicts, self.verdict = Spectra(), Verdicts(), Banner("Verdict")
        self.profiles, self.plot, self.table = Profiles(), SweepPlot(), SweepTable()
        self.next = Button("Next return", "Show another test return", self._choose_next, "chip")
        self.start = Button("Run the sweep", "Train all 78 networks", self._begin_sweep, "chip")
        returns = column((self.spectra, 3), self.verdict, (self.verdicts, 2), gap=0)
        self.cards = {
            "returns": Card("Returns", returns, Chrome(row(self.next))),
            "weights": Card("Weight profiles", self.profiles),
            "sweep": Card("Hidden units", column((self.plot, 1), self.table), self.start),
        }
        self.cards["returns"].subtitle.set_words("each class's mean and middle 80%; click a dot")
        self._stack = stacked(*self.cards.values())
        self.setLayout(column(self._stack))
        self.chosen: int | None = None  # a row of the table
        self.sizes: dict[int, Shares] = {}
        self._study: Study[None] | None = None
        self._seeds: tuple[int, int] | None = None  # of the sweep, once it has begun
        self.verdicts.chosen.connect(self._choose)

    @property
    def metrics(self) -> Metrics:
        return sweep_metrics(self.sizes)

    @property
    def at_rest(self) -> bool:
        return self._study is None

    def begin(self) -> None:
        self.chosen = None
        if self.part == "sweep":
            self._forget_sweep()

    def _tour(self) -> list[int]:
        split = self.run.snapshot.setup.dataset.split
        return list(map(int, split.test if len(split.test) else split.train))

    def _choose(self, chosen: int) -> None:
        self.chosen = chosen
        self.redraw()

    def _choose_next(self) -> None:
        if self.run.snapshot.scores:
            tour, current = self._tour(), self.verdicts.row
            self._choose(next((each for each in tour if each > current), tour[0]))

    def refresh(self) -> None:
        snapshot = self.run.snapshot
        self._stack.setCurrentWidget(self.cards[self.part])
        if self._seeds not in (None, (snapshot.experiment.seed, snapshot.experiment.data_seed)):
            self._forget_sweep()
        # In the other parts it waits, so as not to slow the run that is being watched.
        begun = snapshot.position and snapshot.setup is self.run.setup  # not the last scene's run
        if self._seeds is None and begun and (snapshot.ended or self.part == "sweep"):
            self._begin_sweep()
        if self.part == "returns":
            self._show_return()
        elif self.part == "weights":
            self.profiles.show_run(snapshot)
            words = "a bar for each band, low frequencies on the left"
            self.cards["weights"].subtitle.set_words(
                words + how_many(snapshot.setup.wiring.sizes[1])
            )
        else:
            self._show_sweep()

    def _show_return(self) -> None:
        snapshot, theme = self.run.snapshot, look.theme
        dataset, table = snapshot.setup.dataset, snapshot.setup.dataset.table
        chosen = self._tour()[0] if self.chosen is None else min(self.chosen, len(table) - 1)
        self.spectra.show_return(table, chosen)
        self.verdicts.show_run(snapshot, chosen)
        actual, said = table.labels[chosen], int(self.verdicts.leanings[chosen] > 0)
        seen = "trains on" if np.isin(chosen, dataset.split.train) else "never trains on"
        self.verdict.set_words(
            f"Return {chosen + 1} is a {table.classes[actual]} that it {seen}. "
            f"It says {table.classes[said]}: {'right' if said == actual else 'wrong'}.",
            theme.good if said == actual else theme.bad,
        )

    def _show_sweep(self) -> None:
        study = self._study
        progress = f": {study.finished} of {len(study.trials)} runs" if study else ""
        words = f"the paper's settings, {FOLDS} folds{progress}"
        self.cards["sweep"].subtitle.set_words(words)
        self.start.setVisible(self._seeds is None and not look.bare)
        self.plot.show_sizes(self.sizes)
        self.table.show_sizes(self.sizes)

    def _begin_sweep(self) -> None:
        if self.run.ready:
            self._forget_sweep()
            self._seeds = (
                self.run.snapshot.experiment.seed,
                self.run.snapshot.experiment.data_seed,
            )
            self._study = begin_sweep(*self._seeds, threads=1)

    def _forget_sweep(self) -> None:
        if self._study:
            self._study.cancel()
        self._study, self._seeds, self.sizes = None, None, {}

    def frame(self) -> None:
        if study := self._study:
            if not study.running:
                self._study = None
            if study.finished >= FOLDS * (len(self.sizes) + 1):
                self.sizes = swept(study)
            self._show_sweep()

    def shut_down(self) -> None:
        self._forget_sweep()


EXHIBIT = SonarExhibit

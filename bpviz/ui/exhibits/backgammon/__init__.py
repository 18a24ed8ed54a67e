"""The backgammon exhibit: its four parts, and the switches that change what the network learns."""

import time
from collections.abc import Hashable
from typing import ClassVar

from bpviz.apps.application import Metrics
from bpviz.apps.backgammon import RECIPES, TITLES, WON_THEN, variant_name
from bpviz.apps.backgammon.examples import Corrections, Recipe, table_for
from bpviz.apps.backgammon.judge import Exam, Judge
from bpviz.arrays import Flags
from bpviz.data.table import Table
from bpviz.numbers import counted
from bpviz.ui.exhibits.backgammon.arena import Arena, Entrant
from bpviz.ui.exhibits.backgammon.desk import Desk
from bpviz.ui.exhibits.backgammon.games import Playing, Watching
from bpviz.ui.exhibits.backgammon.positions import Positions
from bpviz.ui.exhibits.exhibit import Exhibit, retrain, stacked
from bpviz.ui.kit.buttons import Button, Switch
from bpviz.ui.kit.layout import STRETCH, column, row
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing

_RANK_SECONDS = 0.3  # between rankings while the network trains


def _data_of(recipe: Recipe) -> str:
    return next(f"app:backgammon:{name}" for name, each in RECIPES.items() if each == recipe)


class BackgammonExhibit(Exhibit):
    parts: ClassVar = {
        "moves": ("Ranked moves", "The network's scores beside its teacher's, in new positions"),
        "watch": ("Watch", "The network plays a conventional program of rules"),
        "play": ("Play it", "Play against the network yourself"),
        "match": ("Match", "A long match against the conventional program"),
    }

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__(run, viewing)
        self.positions, self.watching, self.playing = Positions(), Watching(), Playing()
        self.arena = Arena()
        self._desks: dict[str, Desk] = {
            "moves": self.positions,
            "watch": self.watching,
            "play": self.playing,
        }
        self._stack = stacked(*self._desks.values(), self.arena)
        self.features = Switch(
            "Extra features", "Inputs worked out in advance: pip count, trapping, shots and others"
        )
        self.noise = Switch("Noise examples", "Further moves to train on, given random low scores")
        self.forget = Button("Forget", "Train without your corrections", self._forget, "chip")
        switches = row(self.features, self.noise, STRETCH, self.forget, gap=14, margin=(4, 0))
        self.setLayout(column((self._stack, 1), switches, gap=5))
        for switch in (self.features, self.noise):
            switch.clicked.connect(self._switched)
        for desk in self._desks.values():
            desk.corrected.connect(self._correct)
        self.arena.wanted.connect(self._start_match)
        self._key: Hashable = None  # of the weights on show
        self._entrant: Entrant | None = None  # which lags behind them during training
        self._exam: Exam | None = None
        self._examined: Hashable = None
        self._ranked_at = 0.0

    @property
    def _recipe(self) -> Recipe:
        return RECIPES[variant_name(self.run.snapshot)]

    @property
    def _corrections(self) -> Corrections:
        return Corrections.found_in(self.run.snapshot.setup.dataset.table, self._recipe)

    @property
    def metrics(self) -> Metrics:
        found = {}
        if self._marks is not None:
            found["best_move"] = float(self._marks.mean())
        if self._key in self.arena.results:
            found["win_rate"] = self.arena.results[self._key].win_rate
        return found

    @property
    def at_rest(self) -> bool:
        gliding = self.part == "moves" and self.positions.ranking.gliding
        return not (self._marks is None or self.arena.running or self._match_is_due or gliding)

    def refresh(self) -> None:
        snapshot = self.run.snapshot
        setup = snapshot.setup
        scaling = setup.dataset.input_scaling.centre
        self._key = hash(snapshot.network.weights.tobytes() + scaling.tobytes()), setup.wiring
        self._stack.setCurrentWidget(self._desks.get(self.part, self.arena))
        self.features.setChecked(self._recipe.extra_features)
        self.noise.setChecked(self._recipe.noise_examples)
        self._enter()

    def _enter(self) -> Entrant:
        """Take the weights on show, unless they change too fast to follow."""
        snapshot, now = self.run.snapshot, time.monotonic()
        due = self.run.idle or now > self._ranked_at + _RANK_SECONDS
        if self._entrant is None or (self._entrant.key != self._key and due):
            name, corrected = variant_name(snapshot), self._corrections.positions
            corrections = counted(corrected, "correction")
            seed = snapshot.experiment.seed
            details = {corrections: corrected, f"seed {seed}": seed, f"epoch {snapshot.epoch:,}": 1}
            title = ", ".join([TITLES[name], *filter(details.get, details)])
            then = WON_THEN.get(name) if snapshot.ended else None
            self._entrant, self._ranked_at = Entrant(self._key, Judge(snapshot), title, then), now
            self.forget.setText(f"Forget {corrections}")
            self.forget.setVisible(corrected > 0)
        if self.part in self._desks:
            self._desks[self.part].use(self._entrant.judge)
        return self._entrant

    def frame(self) -> None:
        entrant = self._enter()
        if desk := self._desks.get(self.part):
            if self.run.report.seeking is None:  # or a scene's game would open with random moves
                desk.play_on()
            desk.animate()
        if self._match_is_due:
            self.arena.start(entrant)
        if not self._examine(entrant):
            self.arena.frame()

    def _examine(self, entrant: Entrant) -> bool:
        """Sit a little more of the exam, if there is any to sit."""
        if self._examined != entrant.key and self.run.idle:
            self._exam, self._examined = Exam(entrant.judge.scores), entrant.key
        sitting = self._examined == self._key and self._marks is None
        if sitting and self._exam:
            next(self._exam.work, None)
        self.positions.show_exam(self._marks)
        return sitting

    @property
    def _marks(self) -> Flags | None:
        return self._exam.right if self._exam and self._examined == self._key else None

    @property
    def _match_is_due(self) -> bool:
        """In its own part, whenever training stops; elsewhere, for a finished run's figure."""
        arena = self.arena
        if not self.run.idle or (arena.entrant and arena.entrant.key == self._key):
            return False
        return self.part == "match" or (self.run.ended and self._key not in arena.results)

    def _start_match(self) -> None:
        self.arena.start(self._enter())

    def begin(self) -> None:
        for desk in self._desks.values():
            desk.begin()
        self.arena.clear()

    def _switched(self) -> None:
        recipe = Recipe(self.features.isChecked(), self.noise.isChecked())
        with self.run.opening(_data_of(recipe)):
            self._retrain("examples", recipe, self._corrections.added_to(recipe))

    def _correct(self, correction: Corrections) -> None:
        table = self._corrections.joined(correction).added_to(self._recipe)
        self._retrain("correction", self._recipe, table)
        self.told.emit("Your move is now among the examples. The network is learning again.")

    def _forget(self) -> None:
        self._retrain("forgetting", self._recipe, table_for(self._recipe))

    def _retrain(self, label: str, recipe: Recipe, table: Table) -> None:
        if not retrain(self.run, label, table, data=_data_of(recipe), frozen=()):
            self.refresh()  # which puts the switches back


EXHIBIT = BackgammonExhibit

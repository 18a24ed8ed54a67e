"""The Compare view: up to four runs in step, from the same weights and pattern order."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from bpviz.lessons.display import Panel
from bpviz.lessons.wording import contrasts
from bpviz.nn.kernel.records import TRAIN_ERROR, VALIDATION_ERROR
from bpviz.numbers import brief
from bpviz.training.study import goal_for
from bpviz.ui.kit.buttons import ActionButton
from bpviz.ui.kit.layout import STRETCH, Card, Chrome, column, frame, row
from bpviz.ui.kit.series import Series
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.goal_field import GoalField
from bpviz.ui.panels.lane_card import LETTERS, LaneCard
from bpviz.ui.panels.page import Page
from bpviz.ui.panels.surface_card import SurfaceCard
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.races import RACES
from bpviz.ui.state.throttle import Throttle
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.curves import CurvesPlot, time_axis
from bpviz.ui.views.standings import Standings, standing

_WILD = 4  # times its first error


def _ceiling(series: list[Series]) -> float:
    """A run that blows up leaves the plot, so that the others can still be told apart."""
    curves = [each.values for each in series if len(each.values)]
    tame = any(each[-1] <= _WILD * each[0] for each in curves)
    return _WILD * max(each[0] for each in curves) or np.inf if tame else np.inf


class ComparePage(Page):
    advice = "Pick a race or add a run. Click a run's label to change its settings."
    has_own_status = True

    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(run, viewing)
        self.races = {
            name: ActionButton(actions[f"race: {name}"], race.short, "chip")
            for name, race in RACES.items()
        }
        self.add = ActionButton(actions["add run"], "+ run", "chip")
        self.lanes = [
            LaneCard(n, partial(run.edit_lane, n), partial(self._remove, n))
            for n in range(len(LETTERS))
        ]
        self.curves, self.standings, self.goal = (
            CurvesPlot("Error curves of the race"),
            Standings(),
            GoalField(run, viewing),
        )
        chips = [
            ActionButton(actions[name], words, "chip")
            for name, words in (("held_out", "Validation"), ("log_y", "Log y"))
        ]
        self._results = Card(
            "Error", column((self.curves, 1), self.standings, gap=2), self.goal, *chips
        )
        self.surface = SurfaceCard(run, viewing)
        toolbar = row(
            *self.races.values(),
            STRETCH,
            ActionButton(actions["unpin"], "Unpin all", "chip"),
            self.add,
            gap=5,
        )
        self._grid, self._columns = QGridLayout(), 0
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._regions = frame(self._grid)
        self._arrange_lanes(len(LETTERS))
        lower = row((self._results, 5), (self.surface, 4), gap=9)
        self._body = column((self._regions, 9), (lower, 11), gap=8)
        self.setLayout(column(Chrome(toolbar), (self._body, 1), gap=7))
        self._turn, self._numbers = 0, Throttle()
        self.curves.scrubbed.connect(lambda epoch: run.seek_epoch(round(epoch)))
        run.settings_changed.connect(self.invalidate)

    @property
    def panels(self) -> dict[Panel, QWidget]:
        return {"regions": self._regions, "errors": self._results, "surface": self.surface}

    def _arrange_lanes(self, columns: int) -> None:
        if self._grid.spacing() != look.px(9):  # or the window is laid out again at every frame
            self._grid.setSpacing(look.px(9))
        if columns != self._columns:
            self._columns = columns
            for index, lane in enumerate(self.lanes):
                self._grid.addWidget(lane, *divmod(index, columns))

    def _remove(self, lane: int) -> None:
        self.run.set_rivals("removed run", self.run.rivals[: lane - 1] + self.run.rivals[lane:])

    def refresh(self) -> None:
        report, display, theme, pins = (
            self.run.report,
            self.viewing.display,
            look.theme,
            self.viewing.pins,
        )
        lanes = report.lanes
        words = contrasts([each.experiment for each in lanes])
        words += [contrasts([lanes[0].experiment, pin.experiment])[1] for pin in pins]
        labels = [
            f"{letter}  {each}".strip()
            for letter, each in zip(LETTERS[: len(lanes)], words, strict=False)
        ]
        labels += [f"pin {n}  {each}".strip() for n, each in enumerate(words[len(lanes) :], 1)]
        colours = [theme.series_colour(n) for n in range(len(lanes))] + [theme.muted] * len(pins)
        edited = None if look.bare and not self.run.lane else self.run.lane
        for index, card in enumerate(self.lanes):
            card.setVisible(index < len(lanes))
            if index < len(lanes):
                card.show_lane(
                    lanes[index],
                    labels[index],
                    colours[index],
                    index == edited,
                )

        held_out = display.held_out and lanes[0].setup.validates
        runs = list(zip(labels, colours, (*lanes, *pins), strict=True))
        series = [
            Series(
                label.partition("  ")[0],
                colour,
                each.history.rows[:, VALIDATION_ERROR if held_out else TRAIN_ERROR],
                faint=each in pins,
            )
            for label, colour, each in runs
            if each.setup.validates or not held_out
        ]
        # A run that stopped early may share its whole curve with one that went on.
        series.sort(key=lambda each: (not each.faint, -len(each.values)))
        self.curves.goal = None if held_out else display.goal
        self._results.title.setText("Validation error" if held_out else "Training error")
        leader = report.leader
        self.curves.cursor_x = (
            leader.position / leader.setup.epoch_length if leader.in_the_past else None
        )
        self.curves.show_series(
            series,
            time_axis([*lanes, *pins], log=display.log_x, former=False),
            "error",
            display.log_y,
            ceiling=_ceiling(series),
        )
        goal = self.goal.follow(goal_for(lanes[0].setup, lanes[0].experiment))
        shown_goal = goal if display.goal or not self.viewing.panels else None
        self._results.subtitle.set_words(f"goal {brief(goal)}" if shown_goal and look.bare else "")
        room = max(len(lanes), (self._results.height() - look.px(170)) // look.px(19))
        if self._numbers.due(report):
            self.standings.show_rows([standing(*each, shown_goal) for each in runs[:room]])
        self.show_chosen_panels()
        # Without the surface, the regions have more room beside the curves than above them.
        abreast = set(self.viewing.panels) == {"regions", "errors"}
        self._body.setDirection(
            QBoxLayout.Direction.LeftToRight if abreast else QBoxLayout.Direction.TopToBottom
        )
        self._body.stretch_widget(
            self._regions, 6 if abreast and len(lanes) <= 2 else 9 + 2 * abreast
        )
        self._arrange_lanes((len(lanes) + 1) // 2 if abreast else len(LETTERS))
        # Under the regions of a race the surface is small, and is drawn at every other frame.
        if len(lanes) > 1 and report.playing and self._turn and not self._regions.isHidden():
            self.invalidate()
        elif not self.surface.isHidden():
            self.surface.refresh(lanes)

    def frame(self) -> None:
        super().frame()
        self.surface.frame()
        shown = (
            self.lanes[: len(self.run.report.lanes)]
            if self.run.ready and not self._regions.isHidden()
            else []
        )
        # With more than two, the regions take turns: the curves and the clock matter more.
        self._turn = 1 - self._turn
        for card in shown[self._turn :: 2] if len(shown) > 2 and self.run.playing else shown:
            card.frame(self.run.idle, self.viewing.display.unit_lines)

    def showEvent(self, event: QShowEvent) -> None:
        self.run.race(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.run.race(False)

    @property
    def at_rest(self) -> bool:
        lanes = self.lanes[: len(self.run.report.lanes)]
        return (
            super().at_rest
            and self.surface.terrains.done
            and (self._regions.isHidden() or all(card.at_rest for card in lanes))
        )

    def shut_down(self) -> None:
        self.surface.terrains.close()
        for card in self.lanes:
            card.surveys.close()

"""The Train view: network and regions above, curves below."""

import time
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from bpviz.arrays import Floats
from bpviz.lessons.display import PANELS, Panel
from bpviz.training.answers import recall
from bpviz.training.survey import Survey
from bpviz.ui.kit.buttons import ActionButton, Button
from bpviz.ui.kit.layout import column, row
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.answer_cards import AnswersCard, RecallCard
from bpviz.ui.panels.error_card import ErrorCard, RateCard, WeightCard
from bpviz.ui.panels.hidden_space_card import HiddenSpaceCard
from bpviz.ui.panels.network_card import NetworkCard
from bpviz.ui.panels.page import Page
from bpviz.ui.panels.regions_card import RegionsCard
from bpviz.ui.panels.slope_cards import ActivationsCard, SlopesCard
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing

_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
_FLOW_SECONDS = 0.35  # for a recalled input to cross one layer
_THREE_ABREAST = 980  # narrower than this, a third card takes the place of another


def has_hidden_space(run: RunController) -> bool:
    hidden = run.snapshot.setup.wiring.sizes[1:-1]
    return bool(hidden) and hidden[-1] >= 2


class TrainPage(Page):
    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(run, viewing)
        self.network = NetworkCard(run, viewing, actions)
        more = Button("Show", "More ways to look at what the network does", style="small_dropdown")
        menu = QMenu(more)
        menu.addActions(
            [
                actions[name]
                for name in (
                    "unit_lines",
                    "hidden_space",
                    "slopes",
                    "answers",
                    "recall",
                    "patterns",
                )
            ]
        )
        more.setMenu(menu)
        self._flow: tuple[float, int] | None = None  # when recall began, and the layers reached
        self.regions = RegionsCard(
            run,
            viewing,
            ActionButton(actions["draw"], "Draw", "chip"),
            more,
        )
        self.regions.surveyed.connect(self._share_survey)
        self.errors = ErrorCard(run, viewing, actions)
        self._upper = row((self.network, 3), (self.regions, 2), gap=9)
        self._lower = row((self.errors, 9), gap=9)
        self._rows = column((self._upper, 15), (self._lower, 7), gap=9)
        self.setLayout(self._rows)
        self.network.view.edit_wanted.connect(self.edit_weight)

    @cached_property
    def hidden_space(self) -> HiddenSpaceCard:
        card = HiddenSpaceCard(self.viewing)
        self._upper.insertWidget(self._upper.indexOf(self.regions) + 1, card, 2)
        return card

    @cached_property
    def answers(self) -> AnswersCard:
        card = AnswersCard(self.run)
        self._upper.addWidget(card, 2)
        return card

    @cached_property
    def slopes(self) -> SlopesCard:
        card = SlopesCard(self.run)
        self._upper.insertWidget(1, card, 3)
        return card

    @cached_property
    def activations(self) -> ActivationsCard:
        card = ActivationsCard()
        self._upper.addWidget(card, 5)
        return card

    @cached_property
    def recall(self) -> RecallCard:
        card = RecallCard(self.run, self.viewing)
        self._lower.addWidget(card, 6)
        return card

    @cached_property
    def rate(self) -> RateCard:
        card = RateCard(self.run, self.viewing)
        self._lower.addWidget(card, 4)
        return card

    @cached_property
    def weight(self) -> WeightCard:
        card = WeightCard(self.run, self.viewing)
        card.field.entered.connect(self.set_weight)
        self._lower.addWidget(card, 5)
        return card

    @property
    def panels(self) -> dict[Panel, QWidget]:
        return {name: vars(self)[name] for name in PANELS["train"] if name in vars(self)}

    def _choose_panels(self) -> list[Panel]:
        display, roomy = self.viewing.display, self.width() >= look.px(_THREE_ABREAST)
        possible = {"hidden_space": has_hidden_space(self.run)}
        if chosen := [name for name in self.viewing.panels if possible.get(name, True)]:
            return chosen
        optional: tuple[Panel, ...] = ("hidden_space", "slopes", "answers")
        extra = [name for name in optional if getattr(display, name) and possible.get(name, True)]
        usual: list[Panel] = ["regions", "errors", "network"]
        return usual[: 2 + (len(extra) <= roomy)] + extra[: 1 + roomy]

    def _offer(self, name: str, wanted: bool) -> bool:
        """Show or hide one of the cards above, which are made when first wanted."""
        if wanted or name in vars(self):
            getattr(self, name).setVisible(wanted)
        return wanted

    def edit_weight(self) -> None:
        self.viewing.set(filled=None)
        super().edit_weight()
        self.weight.field.begin_typing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.invalidate()

    def refresh(self) -> None:
        snapshot, viewing = self.run.snapshot, self.viewing
        viewing.fit(snapshot.setup.wiring)
        roomy = self.width() >= look.px(_THREE_ABREAST)
        shown = self._choose_panels()
        for name in PANELS["train"]:
            self._offer(name, name in shown)
        # Two panels make better use of a wide screen side by side.
        abreast = len(shown) == 2 and "errors" in shown
        self._rows.setDirection(_ACROSS if abreast else _DOWN)
        self._lower.setDirection(_DOWN if abreast else _ACROSS)
        self._rows.share(self._lower, 19 if abreast else 9 if viewing.presenting else 7)
        if hidden := "hidden_space" in shown:
            self.hidden_space.plot.highlight(viewing.point)
        if self.run.ready and "slopes" in shown:
            self.slopes.refresh()
        if self.run.ready and "activations" in shown:
            self.activations.refresh()
        recalled = self._recalled()
        # The lower row has room for one card beside the curves, or two if it is wide.
        wanted = {"weight": viewing.link, "recall": recalled, "rate": snapshot.experiment.adaptive}
        beside = [name for name, reason in wanted.items() if reason][: 1 + roomy]
        if "errors" not in shown:
            beside = ["weight"] if viewing.link and not viewing.filled else []
        if self._offer("weight", "weight" in beside):
            self.weight.refresh()
        if self._offer("recall", "recall" in beside) and viewing.recalled:
            self.recall.refresh(viewing.recalled, recalled[-1])
        if self._offer("rate", "rate" in beside):
            self.rate.refresh()
        counting_down = snapshot.experiment.early_stopping == "stop" and snapshot.setup.validates
        self.errors.make_room((abreast and not counting_down) or len(beside) > roomy)
        self.errors.stack_aside(abreast)
        self.network.refresh(recalled[: self._flow[1]] if self._flow else [])
        self.errors.refresh()
        self.regions.refresh(unit_maps=True, hidden_space=hidden)
        self._upper.stretch_widget(self.regions, 3 if self.regions.surveys.plane.is_line else 2)

    def _recalled(self) -> list[Floats]:
        snapshot, point = self.run.snapshot, self.viewing.recalled
        fits = (
            point and self.run.ready and len(point) == snapshot.setup.dataset.table.inputs.shape[1]
        )
        self.regions.plot.recalled = np.array(point) if fits else None
        if not fits:
            self._flow = None
            return []
        if self._flow is None or (point != self._flowing and not self.regions.plot.dragging):
            self._flow = (time.monotonic(), 1)
        self._flowing: object = point
        return recall(snapshot, np.array(point))

    def _share_survey(self, survey: Survey) -> None:
        self.network.view.show_survey(survey)
        if survey.hidden is not None:
            self.hidden_space.show_survey(survey)

    def frame(self) -> None:
        if self._flow and self._flow[1] <= self.run.snapshot.setup.wiring.depth:
            self._flow = (
                self._flow[0],
                1 + int((time.monotonic() - self._flow[0]) / _FLOW_SECONDS),
            )
            self.invalidate()
        super().frame()
        self.regions.frame()
        if "answers" in vars(self) and not self.answers.isHidden():
            self.answers.frame()

    @property
    def at_rest(self) -> bool:
        flowing = self._flow and self._flow[1] <= self.run.snapshot.setup.wiring.depth
        answered = "answers" not in vars(self) or self.answers.at_rest
        return super().at_rest and self.regions.surveys.done and answered and not flowing

    def shut_down(self) -> None:
        self.regions.surveys.close()
        if "answers" in vars(self):
            self.answers.shut_down()

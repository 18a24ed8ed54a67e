"""The Step view: the next update, opened into its arithmetic."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from bpviz.lessons.display import Panel
from bpviz.lessons.measures import Evidence
from bpviz.lessons.notation import Notation
from bpviz.lessons.scene import Scene
from bpviz.lessons.working.chain import chain_rule
from bpviz.lessons.working.stages import Phase, stages
from bpviz.lessons.working.sums import heading, pattern_words, working
from bpviz.nn.network import Link, Unit
from bpviz.numbers import fixed
from bpviz.training.checkpoint import Status
from bpviz.training.trace import StepTrace
from bpviz.ui.kit.buttons import ActionButton, Button, Dropdown, Segments
from bpviz.ui.kit.fields import NumberField
from bpviz.ui.kit.fitted_text import FittedText
from bpviz.ui.kit.layout import STRETCH, Card, Chrome, column, frame, label, row
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.display_choices import DECIMALS, FORMS, GRAINS, NOTATIONS
from bpviz.ui.panels.page import Page
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.state.walk import Walk
from bpviz.ui.views.activation import ActivationPlot
from bpviz.ui.views.step_diagram import StepDiagram
from bpviz.ui.views.step_picture import StepPicture
from bpviz.ui.views.typeset import REVEAL, Matrices, link_from, questions, sums_html

_LIVE_SECONDS = 0.12  # between redraws while the run plays: sums cannot be read any faster


class StepPage(Page):
    advice = "→ goes on by a phase, Step by a unit or layer. Click any weight to pick it."

    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(run, viewing)
        self.walk = Walk(run, self)
        self._hovered: Link | None = None
        self._editing = False
        self._taught = list(Phase)  # an audience sees only the phases that its scene is about
        self._drawn_at, self._grain = 0.0, viewing.display.grain
        self.phases = {
            phase: Button(
                phase.title, f"Go to {phase.title.lower()}", partial(self._jump, phase), "phase"
            )
            for phase in Phase
        }
        self.diagram, self.text, self.activation = (
            StepDiagram(),
            FittedText("The working"),
            ActivationPlot(),
        )
        self.forms, self.grains = (
            Segments("Form", FORMS, small=True),
            Segments("Step by", GRAINS, small=True),
        )
        self.notations = Segments("Notation", NOTATIONS, small=True)
        self.decimals = Dropdown("Decimals", "How many decimals to show", DECIMALS, small=True)
        self._choosers: dict[str, Segments | Dropdown] = {
            "form": self.forms,
            "grain": self.grains,
            "notation": self.notations,
            "decimals": self.decimals,
        }
        self.field = NumberField("Weight", "Type an exact value for the chosen weight", width=92)
        self.field.setObjectName("boxed")
        self._field_name = label()
        self._editor = frame(row(self._field_name, self.field, gap=4))

        copy = Button("Copy", "Copy the whole of this update's working", style="small_dropdown")
        formats = QMenu(copy)
        formats.addActions([actions["copy markdown"], actions["copy latex"]])
        copy.setMenu(formats)
        self._own = own = ActionButton(actions["homework"], "Own numbers…", "chip")
        self._left = Card(
            "",
            column(
                (self.diagram, 1),
                row((Chrome(row(self.grains, STRETCH, own)), 1), self._editor, gap=6),
                gap=2,
            ),
        )
        options = Chrome(row(self.notations, self.decimals, STRETCH, copy, gap=5))
        sheet = column(
            Chrome(row(self.forms, STRETCH, ActionButton(actions["quiz"], "Quiz", "chip"))),
            (self.text, 1),
            options,
            gap=4,
            margin=(11, 8),
        )
        self._curve_card = Card("", self.activation)
        self._right = frame(column((frame(sheet, "card"), 7), (self._curve_card, 4), gap=9))
        self._bar = frame(row(*((button, 1) for button in self.phases.values()), gap=6))
        self.setLayout(column(self._bar, (row((self._left, 1), (self._right, 1), gap=9), 1), gap=9))
        self._connect()

    @property
    def panels(self) -> dict[Panel, QWidget]:
        return {"network": self._left, "working": self._right}

    def _connect(self) -> None:
        viewing = self.viewing
        for option, control in self._choosers.items():
            control.chosen.connect(lambda value, option=option: viewing.show(**{option: value}))
        self.walk.changed.connect(self.invalidate)
        self.diagram.link_chosen.connect(lambda link: viewing.set(link=link))
        self.diagram.link_hovered.connect(self._hover)
        self.diagram.edit_wanted.connect(self.edit_weight)
        self.text.highlighted.connect(lambda url: self._hover(link_from(url.toString())))
        self.text.anchorClicked.connect(self._follow_anchor)
        self.field.entered.connect(self.set_weight)

    def _hover(self, link: Link | None) -> None:
        if link != self._hovered:
            self._hovered = link
            self.invalidate()

    def _follow_anchor(self, url: QUrl) -> None:
        if url.toString() == REVEAL:
            self.walk.reveal()
        else:
            self.viewing.set(link=link_from(url.toString()))

    def _leave_chain(self) -> None:
        if self.viewing.display.form == "chain":
            self.viewing.show(form="sums")

    def _jump(self, phase: Phase) -> None:
        self._leave_chain()
        self.walk.jump(phase, "phase")
        self.refresh_phases()

    def _drawable(self) -> bool:
        return self.run.ready and self.run.snapshot.setup.wiring == self.run.setup.wiring

    def picture(self) -> StepPicture:
        trace, display = self.walk.trace(), self.viewing.display
        name = Notation(trace.setup.wiring, display.notation)
        chain = (
            (self.viewing.link or Link(name.wiring.depth, 1, 1))
            if display.form == "chain"
            else None
        )
        blocks = (
            chain_rule(trace, name, chain)
            if chain
            else working(trace, name, self.walk.cursor.shown)
        )
        picture = StepPicture(trace, name, display.decimals, self.walk.cursor, blocks, chain=chain)
        return replace(
            picture, answered=not display.quiz or self.walk.revealed >= questions(blocks)
        )

    def _answer_first(self, count: int) -> bool:
        """In a quiz, going on shows what is hidden before it moves."""
        hiding = self.viewing.display.quiz and self._drawable() and not self.picture().answered
        if hiding:
            self.walk.reveal(10**6 if self.viewing.display.form == "matrices" else count)
        return hiding

    def step(self, count: int) -> None:
        if not (count > 0 and self._answer_first(1)):
            self._leave_chain()
            self.walk.move(count > 0, self.viewing.display.grain)

    def turn(self, forward: bool, scene: Scene | None) -> bool:
        chain = self.viewing.display.form == "chain"
        if forward and self._answer_first(1 if chain else 10**6):
            return True
        if scene is None:
            self._leave_chain()
            self.walk.move(forward, "phase")
            return True
        here, stops = (self.walk.position, self.walk.cursor.phase), self.walk.stops(scene)
        ahead = [each for each in stops if (each > here if forward else each < here)]
        if ahead:
            self.walk.go_to(*ahead[0 if forward else -1])
        return bool(ahead)

    def finish(self, scene: Scene) -> None:
        self.walk.go_to(*self.walk.stops(scene)[-1])
        self.walk.reveal(10**6)

    def has_finished(self, scene: Scene) -> bool:
        here = (self.walk.position, self.walk.cursor.phase)
        if not (self.run.idle and self._drawable() and here == self.walk.stops(scene)[-1]):
            return False
        return not self.viewing.display.quiz or self.picture().answered

    def evidence(self) -> Evidence:
        return super().evidence()._replace(trace=self.walk.trace() if self.run.ready else None)

    def next_trace(self) -> StepTrace:
        return self.walk.trace()

    def begin(self, scene: Scene | None = None) -> None:
        self._grain = self.viewing.display.grain
        self._editing, self._taught = False, scene.phases if scene else list(Phase)
        self.walk.restart()
        if scene:
            self.walk.go_to(*self.walk.stops(scene)[0])

    def replay(self) -> None:
        self.run.pause()
        self.run.restart()
        self.walk.restart()

    def edit_weight(self) -> None:
        self._editing = True
        self.invalidate()
        super().edit_weight()
        self.field.begin_typing()

    def frame(self) -> None:
        # Between a command and its result, the old trace would be shown at the new stage.
        waiting = not self.run.idle and time.monotonic() - self._drawn_at < _LIVE_SECONDS
        if self._drawable() and (self.run.settled or self.run.playing) and not waiting:
            super().frame()
        self.diagram.frame()

    def refresh_phases(self) -> None:
        reachable = {stage.phase for stage in stages(self.walk.cursor.wiring)}
        for phase, button in self.phases.items():
            button.setCheckable(True)
            button.setChecked(
                phase is self.walk.cursor.phase and self.viewing.display.form != "chain"
            )
            button.setEnabled(phase in reachable)
            button.setVisible(not look.bare or button.isChecked() or phase in self._taught)

    def refresh(self) -> None:
        self._drawn_at, viewing = time.monotonic(), self.viewing
        display, wiring = viewing.display, self.run.snapshot.setup.wiring
        viewing.fit(wiring)
        if display.grain != self._grain:
            self._grain = display.grain
            self.walk.regroup(display.grain)
        picture = self.picture()
        trace, name, link = picture.trace, picture.name, viewing.link
        hovered = self._hovered if self._hovered and wiring.holds(self._hovered) else None

        self.refresh_phases()
        for option, control in self._choosers.items():
            control.show_value(getattr(display, option))
        self.show_chosen_panels()
        self._bar.setVisible(not viewing.panels and not (look.bare and picture.chain))
        restored = self.run.snapshot.status is Status.EARLY_STOPPED
        self._left.title.setText("From the best weights" if restored else heading(trace))
        learning = not look.bare or max(picture.cursor.phase, *self._taught) >= Phase.CHANGES
        self._left.subtitle.set_words(pattern_words(trace, name, learning))
        self._editor.setVisible(link is not None and (self._editing or not look.bare))
        self._own.setVisible(link is None)
        if link:
            self._field_name.setText(f"{name.weight(*link)} =")
            self.field.show_text(fixed(trace.before[link], 6))
        self.diagram.show_picture(picture, link, hovered)

        if display.form == "matrices":
            matrices = Matrices(picture, [link, hovered])
            layouts = [matrices.html(stacked) for stacked in (False, True)]
        else:
            layouts = [
                sums_html(
                    picture.blocks, display.decimals, self.walk.revealed if display.quiz else 10**6
                )
            ]
        key = (
            picture.cursor,
            picture.chain,
            display,
            self.walk.revealed,
            self.run.playing or trace,
        )
        curve = (
            display.form == "sums"
            and picture.cursor.phase <= Phase.BACKWARD
            and len(picture.active) == 1
        )
        self._show_curve(picture, picture.active[0] if curve else None)
        self.text.show_html(layouts, key)

    def _show_curve(self, picture: StepPicture, unit: Unit | None) -> None:
        self._curve_card.setVisible(unit is not None)
        if unit:
            activation = picture.name.wiring.activation_of(unit.layer)
            self._curve_card.title.setText(
                f"Where {picture.name.unit(unit)} sits on its {activation.label}"
            )
            self.activation.show_unit(picture, unit)

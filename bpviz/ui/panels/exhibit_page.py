"""The Exhibit view: an application's own panel, beside the network, its errors and its records."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from bpviz.apps.catalogue import application, names_of, stand_in
from bpviz.lessons.display import Panel
from bpviz.lessons.measures import Evidence, quotes_numbers
from bpviz.lessons.scene import Scene
from bpviz.ui.exhibits.exhibit import Exhibit
from bpviz.ui.kit.buttons import Segments
from bpviz.ui.kit.layout import STRETCH, Chrome, column, frame, row
from bpviz.ui.kit.theme import look
from bpviz.ui.panels.error_card import ErrorCard
from bpviz.ui.panels.network_card import NetworkCard
from bpviz.ui.panels.page import Page
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.records import Records

_THREE_HIGH = 490  # lower than this, the network is left to the Train view


class _Mounted(NamedTuple):
    name: str
    exhibit: Exhibit
    parts: Segments
    holder: QWidget


class ExhibitPage(Page):
    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(run, viewing)
        self.exhibit: Exhibit | None = None
        self._mounted: _Mounted | None = None
        self._waited = False
        self._drawn_to_the_end = False
        self._stage_layout = column()
        self._stage = frame(self._stage_layout)
        self.network, self.errors = (
            NetworkCard(run, viewing, actions, roomy=False),
            ErrorCard(run, viewing, actions),
        )
        self.errors.make_room(True)
        self.records = Records()
        self._records_card = frame(column(self.records, STRETCH, margin=(11, 6)), "card")
        side = column((self.network, 6), (self.errors, 5), self._records_card, gap=9)
        self.setLayout(row((self._stage, 2), (side, 1), gap=9))

    @property
    def panels(self) -> dict[Panel, QWidget]:
        return {
            "exhibit": self._stage,
            "network": self.network,
            "errors": self.errors,
            "records": self._records_card,
        }

    def _mount(self, name: str) -> None:
        """In place of the last application's exhibit, which holds on to its run and data."""
        self.shut_down()
        if self._mounted:
            self._mounted.holder.hide()
            self._mounted.holder.deleteLater()
        self._mounted = None
        exhibit = import_module(f"bpviz.ui.exhibits.{name}").EXHIBIT(self.run, self.viewing)
        exhibit.told.connect(self.told)
        parts = Segments("Part", exhibit.parts, small=True)
        parts.chosen.connect(lambda part: self.viewing.show(part=part))
        holder = frame(column(Chrome(row(parts, STRETCH)), (exhibit, 1), gap=5))
        parts.setVisible(len(exhibit.parts) > 1)
        self._stage_layout.add(holder)
        self._mounted = _Mounted(name, exhibit, parts, holder)

    def buttons(self) -> list[QAbstractButton]:
        found = self._stage.findChildren(QAbstractButton)
        return [each for each in found if each.isVisible() and each.accessibleName()]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.invalidate()

    def refresh(self) -> None:
        snapshot = self.run.snapshot
        self.viewing.fit(snapshot.setup.wiring)
        name = (names_of(snapshot.setup) or [""])[0]
        self.exhibit = None
        if name and (self._mounted is None or self._mounted.name != name):
            self._mount(name)
        if self._mounted:
            self.exhibit = self._mounted.exhibit if name else None
            self._mounted.holder.setVisible(bool(name))
            self._mounted.parts.show_value(self._mounted.exhibit.part)
        if self.height() < look.px(_THREE_HIGH):
            self.show_chosen_panels("network")
        else:
            self.show_chosen_panels()
        self.network.refresh([])
        self.errors.refresh()
        if self.exhibit and snapshot.scores:
            self.exhibit.refresh()

    def frame(self) -> None:
        super().frame()
        if self._waited and self.at_rest:
            self._waited = False
            self.told.emit("")
        snapshot = self.run.snapshot
        if self.exhibit and snapshot.scores and (names := names_of(snapshot.setup)):
            self.exhibit.frame()
            records = application(names[0]).records(snapshot, self.exhibit.metrics)
            self.records.show_records(records, stand_in(*names))
        rested = self._drawn_to_the_end or (self.run.idle and self.at_rest)
        self._drawn_to_the_end = self.run.ended and rested

    def has_finished(self, scene: Scene) -> bool:
        """An answer with no number to wait for is about the picture, so it waits for that."""
        waits = scene.text.question and not quotes_numbers(scene.text.answer)
        return self._drawn_to_the_end if waits else super().has_finished(scene)

    def turn(self, forward: bool, scene: Scene | None) -> bool:
        if super().turn(forward, scene):
            return True
        # A match or a sweep goes on after training, and is often the scene's whole point.
        waiting = forward and not (self._waited or self.exhibit is None or self.exhibit.at_rest)
        if waiting:
            self._waited = True
            self.told.emit("The result is still on its way. Another press goes on without it.")
        return waiting

    def begin(self, scene: Scene | None = None) -> None:
        self._waited = self._drawn_to_the_end = False
        if self._mounted:
            self._mounted.exhibit.begin()
        self.invalidate()

    def evidence(self) -> Evidence:
        return super().evidence()._replace(metrics=self.exhibit.metrics if self.exhibit else {})

    @property
    def at_rest(self) -> bool:
        return super().at_rest and (self.exhibit is None or self.exhibit.at_rest)

    def shut_down(self) -> None:
        if self._mounted:
            self._mounted.exhibit.shut_down()

"""The window's views, each made when it is first wanted."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedLayout

from bpviz.ui.panels.page import Page
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing


class PageKind(NamedTuple):
    title: str
    tip: str
    page: str  # module and class, imported on first use so that the window opens sooner


PAGES = {
    "train": PageKind("Train", "Watch the network learn", "train_page:TrainPage"),
    "step": PageKind("Step", "Open the next update into its arithmetic", "step_page:StepPage"),
    "surface": PageKind(
        "Surface", "The error surface, and the run's path over it", "surface_page:SurfacePage"
    ),
    "compare": PageKind(
        "Compare", "Race up to four runs from the same start", "compare_page:ComparePage"
    ),
    "study": PageKind(
        "Study", "Restarts, cross-validation, sweeps and maps", "study_page:StudyPage"
    ),
    "exhibit": PageKind("Exhibit", "The application at work", "exhibit_page:ExhibitPage"),
}


class Pages(QStackedLayout):
    told = Signal(str)

    def __init__(
        self, run: RunController, viewing: Viewing, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._given = (run, viewing, actions)
        self._made: dict[str, Page] = {}

    def page(self, view: str) -> Page:
        if view not in self._made:
            page = resolve_name(f"bpviz.ui.panels.{PAGES[view].page}")(*self._given)
            self._made[view] = page
            page.told.connect(self.told)
        if self.indexOf(self._made[view]) < 0:
            self.addWidget(self._made[view])
        return self._made[view]

    def set_hidden_aside(self) -> None:
        """Until each is next wanted. Qt restyles all that is in a window, on show or not."""
        for page in self._made.values():
            if page is not self.currentWidget():
                self.removeWidget(page)
                page.setParent(None)

    @property
    def missing(self) -> list[str]:
        return [view for view in PAGES if view not in self._made]

    def shut_down(self) -> None:
        for view in self._made:
            self.page(view).shut_down()  # back in the window, to be deleted with it

"""Commands for drawing patterns, and for asking the network about them."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from bpviz.data import drawing
from bpviz.data.table import Table
from bpviz.training import presets
from bpviz.training.setup import Setup
from bpviz.ui.panels.drawing_tools import tool_in_hand
from bpviz.ui.shell.commands import Command
from bpviz.ui.shell.menus.options import choices, switch
from bpviz.ui.state.pencil import DRAWING, TOOLS, tools_for

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow


def _open_pattern_editor(window: "MainWindow") -> None:
    from bpviz.ui.panels.pattern_editor import PatternEditor

    window.pattern_editor = window.pattern_editor or PatternEditor(
        window, window.run, window.commands.actions["undo"]
    )
    window.pattern_editor.show()


def pattern_commands(window: "MainWindow") -> Iterator[Command]:
    run, viewing = window.run, window.viewing

    def table() -> Table:
        return run.setup.dataset.table

    def take_up(tool: str | None) -> None:
        viewing.show(view="train")
        viewing.set(tool=tool, recalled=None)

    def begin(blank: Table, tool: str) -> None:
        window.course.open_setup(
            "new drawing", Setup.build(presets.for_drawing(DRAWING, blank), blank)
        )
        take_up(tool)

    def toggle_recall() -> None:
        first = tuple(table().inputs[run.setup.dataset.split.train[0]].tolist())
        viewing.show(view="train")
        viewing.set(tool=None, recalled=None if viewing.recalled else first)

    yield Command(
        "draw",
        "&Edit/-Draw on the regions",
        "Add, move, relabel and erase patterns, even while training",
        lambda: take_up(None if viewing.tool else tools_for(table())[0]),
        ("T",),
        lambda: tool_in_hand(viewing, table()) is not None,
        lambda: tools_for(table()),
    )
    yield from choices("&Edit/Drawing tool", TOOLS, lambda: tool_in_hand(viewing, table()), take_up)
    yield Command(
        "patterns",
        "&Edit/Patterns as a table…",
        "Edit the patterns cell by cell",
        partial(_open_pattern_editor, window),
        ("Shift+T",),
    )
    yield Command(
        "new points",
        "&Edit/New drawing of points",
        "Start from two points, and draw the rest",
        lambda: begin(drawing.blank_points(), "spray"),
    )
    yield Command(
        "new curve",
        "&Edit/New drawing of a curve",
        "Start from a flat line, and draw over it",
        lambda: begin(drawing.blank_curve(), "curve"),
    )
    yield switch(
        viewing,
        "answers",
        "&View/-Confusion matrix",
        "Set the network's answers against the right ones",
        "M",
    )
    yield Command(
        "recall",
        "&View/Recall",
        "Type or click an input, and see it flow through the network",
        toggle_recall,
        ("F",),
        lambda: viewing.recalled is not None,
    )

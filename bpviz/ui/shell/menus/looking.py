"""The View and Help menus."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from bpviz.apps.catalogue import names_of
from bpviz.errors import InputError
from bpviz.ui.panels.display_choices import EDGE_MODES
from bpviz.ui.panels.train_page import has_hidden_space
from bpviz.ui.shell.commands import Command
from bpviz.ui.shell.menus.options import shown, switch

if TYPE_CHECKING:
    from bpviz.ui.shell.window import MainWindow


def _leave(window: "MainWindow") -> None:
    if window.spotlight.isVisible():
        window.spotlight.hide()
    elif window.viewing.filled:
        window.viewing.set(filled=None)
    elif window.viewing.presenting:
        window.viewing.set(presenting=False)
    else:
        window.viewing.set(link=None, recalled=None, tool=None)
    window.setFocus()


def view_commands(window: "MainWindow") -> Iterator[Command]:
    run, viewing = window.run, window.viewing
    toggle = partial(switch, viewing)

    def is_on_show(view: str) -> bool:
        return viewing.display.view == view

    for number, (view, page) in enumerate(window.page_kinds.items(), 1):
        yield Command(
            f"view: {view}",
            f"&View/{page.title}",
            page.tip,
            partial(viewing.show, view=view),
            (str(number),),
            partial(is_on_show, view),
            (lambda: names_of(run.setup)) if view == "exhibit" else None,
        )
    yield toggle(
        "unit_lines",
        "&View/-Each unit's line",
        "Draw where each first-layer unit's net input is zero; for a curve, what each unit adds",
        "L",
    )
    yield toggle(
        "hidden_space",
        "&View/Hidden space",
        "Show the patterns as two hidden units see them",
        "H",
        enabled=lambda: has_hidden_space(run),
    )
    yield toggle(
        "slopes", "&View/Units' slopes", "Show where each first-layer unit sits on its activation"
    )
    yield from shown(viewing, "&View/Edges", "edges", EDGE_MODES)
    yield toggle(
        "accuracy",
        "&View/-Accuracy curves",
        "Plot the share of patterns that are right",
        "A",
        enabled=lambda: run.setup.dataset.table.classes,
    )
    yield toggle(
        "by_update",
        "&View/Count updates",
        "Count weight updates along the axis instead of epochs",
        "U",
    )
    yield toggle("log_x", "&View/Logarithmic time", "A logarithmic time axis", "X")
    yield toggle("log_y", "&View/Logarithmic error", "A logarithmic error axis", "Y")
    yield Command(
        "dark",
        "&View/-Dark theme",
        "Switch between the light and dark themes",
        lambda: viewing.set(dark=not viewing.dark),
        ("D",),
        lambda: viewing.dark,
    )
    yield Command(
        "present",
        "&View/Present",
        "Full screen, with large type and no controls",
        lambda: viewing.set(presenting=not viewing.presenting),
        ("F5",),
        lambda: viewing.presenting,
    )
    yield Command(
        "settings",
        "&View/All settings",
        "Show every setting and control, even in a lesson or while presenting",
        lambda: viewing.set(all_settings=not viewing.all_settings),
        ("S",),
        lambda: viewing.all_settings,
    )
    yield Command(
        "next display",
        "&View/Present on the next display",
        "Choose which display the class sees; the notes go on another",
        window.presenter.next_display,
        ("Shift+F5",),
    )
    yield Command(
        "fill",
        "&View/One panel at a time",
        "Let each panel in turn fill the view; or double-click its title",
        window.presenter.fill_next_panel,
        ("J",),
    )
    yield Command(
        "spotlight",
        "&View/Spotlight",
        "Dim everything but what the pointer is on",
        window.spotlight.toggle,
        ("Z",),
        window.spotlight.isVisible,
    )
    yield Command(
        "blank",
        "&View/Blank the screen",
        "Hide everything, and hold the run, until the next key",
        window.presenter.blank,
        ("B",),
    )
    yield Command(
        "leave",
        "&View/Stop presenting, or let go",
        "Leave the spotlight, a single panel or presenter mode, or let go of the chosen weight",
        partial(_leave, window),
        ("Esc",),
    )


def help_commands(window: "MainWindow") -> Iterator[Command]:
    def launcher() -> None:
        from bpviz.ui.state.launcher import add_launcher

        try:
            window.status.tell(f"bpviz is now among your applications, as {add_launcher()}.")
        except InputError as failure:
            window.status.complain(str(failure))

    yield Command(
        "help",
        "&Help/Help",
        "How to begin, and what every key does",
        lambda: window.help.open_at("keys"),
        ("F1",),
    )
    yield Command(
        "keys", "&Help/Keys", "Show all keys over the window", lambda: window.keys.toggle(), ("?",)
    )
    yield Command(
        "credits",
        "&Help/Credits",
        "Whose data and fonts these are",
        lambda: window.help.open_at("credits"),
    )
    yield Command(
        "launcher",
        "&Help/-Add to my applications",
        "Make a launcher that opens bpviz without a console",
        launcher,
    )
